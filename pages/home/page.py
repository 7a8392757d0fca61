"""The home page: the first lesson, a way to start or continue the course, and the course map."""

from collections.abc import Mapping

import streamlit as st

from pages.home import HOME
from ui.course_map import course_map
from ui.lesson import Lesson
from ui.page import lesson_body, neighbors, question
from ui.text import read_markdown
from ui.way_in import way_in


def show_map() -> None:
    st.markdown(read_markdown("home.md"))
    course_map()


def home_page(page: st.Page, pages: Mapping[Lesson, st.Page]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="welcome"):
        question(HOME)
        way_in(HOME, list(pages))
    lesson_body(HOME, page, {"Course map": show_map})
    neighbors(None, next(iter(pages.values())))
