"""The course map: a card for each lesson. It is one element that never changes, so a rerun leaves it alone."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import count
from urllib.parse import urlencode

import streamlit as st

from ui.guide import opening
from ui.lesson import Lesson
from ui.progress import Goal, goals
from ui.progress_marks import address_of
from ui.routes import api_root
from ui.text import ASSETS

BEHAVIOR = (ASSETS / "course-map.js").read_text(encoding="utf-8")
STYLE = (ASSETS / "course-map.css").read_text(encoding="utf-8")


def tour_address(lesson: Lesson) -> str:
    return f"{address_of(lesson)}?{urlencode(opening(lesson.text.tour[0]), doseq=True)}"


def counter(goal: Goal) -> str:
    """The browser fills in how many are done."""
    marks = f'data-tasks="{" ".join(goal.tasks)}" data-icon="{goal.icon}"'
    return f'<div class="course-count" {marks}><div><span>0</span> of {len(goal.tasks)} {goal.unit}</div></div>'


def counters(*lessons: Lesson) -> str:
    return f'<div class="course-counts">{"".join(map(counter, goals(*lessons)))}</div>'


def summary(lessons: Sequence[Lesson]) -> str:
    return f"""<div class="course-summary" role="group" aria-label="Your progress">
        {counters(*lessons)}
        <p class="course-saved">Your progress is kept in this browser, and nowhere else.</p>
        <p class="course-unsaved">This browser's storage is blocked or full, so new progress is lost when you reload.
            To keep it, allow this site to store data, or free some space.</p>
        <button type="button">Reset progress</button>
    </div>"""


def card(lesson: Lesson, number: int) -> str:
    text, address, tour = lesson.text, address_of(lesson), escape(tour_address(lesson))
    return f"""<li>
        <img alt="" data-source="{api_root()}/thumbnail/{lesson.path}">
        {"<mark>Start here</mark>" if number == 1 else ""}
        <a class="course-lesson" href="{address}"><span>{number}</span> {escape(text.title)}</a>
        <b>{escape(text.question)}</b>
        <p>{escape(text.answer)}</p>
        {counters(lesson)}
        <a class="course-tour" href="{tour}" aria-label="Guided tour of {escape(text.title)}">Guided tour →</a>
    </li>"""


def parts(course: Mapping[str, Sequence[Lesson]]) -> Iterator[str]:
    numbers = count(1)
    for title, lessons in course.items():
        yield f"<h2>{escape(title)}</h2><ol>{''.join(card(lesson, next(numbers)) for lesson in lessons)}</ol>"


def map_html(course: Mapping[str, Sequence[Lesson]]) -> str:
    lessons = [lesson for part in course.values() for lesson in part]
    return summary(lessons) + "".join(parts(course))


def course_map() -> None:
    """The browser fills it with `map_html`, from ui.course_routes."""
    html = '<nav class="course" aria-label="Course map"></nav>'
    mount = st.components.v2.component("course_map", html=html, css=STYLE, js=BEHAVIOR, isolate_styles=False)
    mount(key="course-map", data={"api": api_root()})
