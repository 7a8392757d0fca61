"""Show progress in Streamlit's navigation and tabs. The server never learns it: the browser draws the marks."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ui.lesson import Lesson
from ui.progress import task_id
from ui.routes import api_root
from ui.text import ASSETS, Challenge, Step

BEHAVIOR = (ASSETS / "progress-marks.js").read_text(encoding="utf-8")


def address_of(lesson: Lesson | None) -> str:
    """With no lesson, the front page's."""
    return api_root().removesuffix("api") + (lesson.path if lesson else "")


def marked(lesson: Lesson, part: Step | Challenge) -> DeltaGenerator:
    """A container that gets a mark once this step or challenge is done."""
    return st.container(key=f"task-{task_id(lesson, part)}")


def progress_marks() -> None:
    mount = st.components.v2.component("progress_marks", js=BEHAVIOR, isolate_styles=False)
    mount(key="progress-marks", data={"api": api_root()})
