"""The course map: a card for each lesson. It is one element that never changes, so a rerun leaves it alone."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import count
from urllib.parse import urlencode

import streamlit as st

from ui.guide import opening
from ui.lesson import Lesson
from ui.routes import api_root
from ui.text import ASSETS

BEHAVIOR = (ASSETS / "course-map.js").read_text(encoding="utf-8")


def card(lesson: Lesson, number: int) -> str:
    text, address = lesson.text, api_root().removesuffix("api") + lesson.path
    tour = escape(f"{address}?{urlencode(opening(text.tour[0]), doseq=True)}")
    return f"""<li>
        <img alt="" data-source="{api_root()}/thumbnail/{lesson.path}">
        {"<mark>Start here</mark>" if number == 1 else ""}
        <a class="course-lesson" href="{address}"><span>{number}</span> {escape(text.title)}</a>
        <b>{escape(text.question)}</b>
        <p>{escape(text.answer)}</p>
        <a class="course-tour" href="{tour}" aria-label="Guided tour of {escape(text.title)}">Guided tour →</a>
    </li>"""


def parts(course: Mapping[str, Sequence[Lesson]]) -> Iterator[str]:
    numbers = count(1)
    for title, lessons in course.items():
        yield f"<h2>{escape(title)}</h2><ol>{''.join(card(lesson, next(numbers)) for lesson in lessons)}</ol>"


def course_map(course: Mapping[str, Sequence[Lesson]]) -> None:
    html = f'<nav class="course" aria-label="Course map">{"".join(parts(course))}</nav>'
    st.components.v2.component("course_map", html=html, js=BEHAVIOR, isolate_styles=False)(key="course-map")
