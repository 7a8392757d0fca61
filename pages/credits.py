"""Whose data the lessons use."""

import streamlit as st

from ui.text import read_markdown


def credits_page() -> None:
    st.markdown(read_markdown("data.md"), anchors=False)
