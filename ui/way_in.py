"""The front page's button: it starts the course, or continues it where it was left."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from ui.course_map import tour_address
from ui.lesson import Lesson
from ui.progress import place_id
from ui.progress_marks import address_of
from ui.routes import api_root
from ui.text import ASSETS

BEHAVIOR = (ASSETS / "way-in.js").read_text(encoding="utf-8")


def ways_back(front: Lesson, lessons: Sequence[Lesson]) -> list[dict[str, str | bool]]:
    """Every visit passes the front page, so only a step or challenge of it is a place to return to."""
    places = [(front, True), *((lesson, guided) for lesson in lessons for guided in (True, False))]
    return [
        {
            "place": place_id(lesson, guided=guided),
            "label": f"Continue: {front.text.question if lesson is front else lesson.text.title}",
            "address": address_of(None if lesson is front else lesson),
            "here": lesson is front,
        }
        for lesson, guided in places
    ]


def way_in(front: Lesson, lessons: Sequence[Lesson]) -> None:
    start = {"label": f"Start the course: {lessons[0].text.title}", "href": tour_address(lessons[0])}
    html = f'<a class="way-in" href="{escape(start["href"])}">{escape(start["label"])}</a>'
    mount = st.components.v2.component("way_in", html=html, js=BEHAVIOR, isolate_styles=False)
    mount(key="way-in", data={"api": api_root(), "start": start, "ways": ways_back(front, lessons)}, width="content")
