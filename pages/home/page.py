"""The home page: the first lesson, a way to start the course, and the course map."""

from collections.abc import Mapping

import streamlit as st

from pages import COURSE
from pages.home import HOME
from ui.course_map import course_map
from ui.guide import opening
from ui.lesson import Lesson
from ui.page import lesson_body, neighbors, question
from ui.text import read_markdown


def show_map() -> None:
    st.markdown(read_markdown("home.md"))
    course_map(COURSE)


def home_page(page: st.Page, pages: Mapping[Lesson, st.Page]) -> None:
    first = next(iter(pages))
    with st.container(horizontal=True, vertical_alignment="center", key="welcome"):
        question(HOME)
        st.page_link(
            pages[first],
            label=f"Start the course: {first.text.title}",
            icon=":material/arrow_forward:",
            icon_position="right",
            query_params=opening(first.text.tour[0]),
        )
    lesson_body(HOME, page, {"Course map": show_map})
    neighbors(None, pages[first])
