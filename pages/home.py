"""The home page: the one idea of the course, and its lessons."""

from collections.abc import Mapping

import streamlit as st

from pages import COURSE
from ui.guide import opening
from ui.lesson import Lesson
from ui.text import read_markdown
from ui.thumbnail import thumbnail


def home_page(pages: Mapping[Lesson, st.Page]) -> None:
    with st.container(horizontal_alignment="center"), st.container(width=1100):
        st.markdown(read_markdown("home.md"), anchors=False)
        for part, lessons in COURSE.items():
            st.subheader(part, anchor=False)
            for place, lesson in zip(st.columns(max(map(len, COURSE.values()))), lessons, strict=False):
                card = place.container(border=True, height="stretch")
                card.image(thumbnail(lesson, dark=st.context.theme.type == "dark"), width="stretch")
                card.container(height="stretch").markdown(f"**{lesson.text.question}**  \n{lesson.text.answer}")
                with card.container(horizontal=True, horizontal_alignment="distribute"):
                    st.page_link(pages[lesson], label=f"**{lesson.text.title}**")
                    st.page_link(
                        pages[lesson],
                        label="Guided tour",
                        icon=":material/arrow_forward:",
                        icon_position="right",
                        query_params=opening(lesson.text.tour[0]),
                    )
