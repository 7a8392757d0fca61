"""The lesson frame: the question, the stage, and the tour, challenge, math and code below it."""

import inspect
from html import escape

import streamlit as st

from ui.guide import opening
from ui.lesson import Lesson, State
from ui.scene import UnusableError
from ui.stage import stage
from ui.text import read_markdown


def lesson_page(lesson: Lesson, page: st.Page, before: st.Page, after: st.Page | None) -> None:
    text = lesson.text
    st.html(f'<header class="question"><h1>{escape(text.question)}</h1><p>{escape(text.answer)}</p></header>')
    query = {name: st.query_params.get_all(name) for name in st.query_params}
    stage(lesson, query)

    labels = ["Guided tour", "Challenge", "The math", "The code"]
    tour, challenges, math, code = st.tabs(labels, key=f"tabs-{lesson.path}", on_change="rerun")
    if tour.open:
        with tour:
            list_tour(lesson, page)
    if challenges.open:
        with challenges:
            list_challenges(lesson, page)
    if math.open:
        with math:
            show_math(lesson, lesson.at(query))
    if code.open:
        with code:
            show_code(lesson.at(query))
    neighbors(before, after)


def list_tour(lesson: Lesson, page: st.Page) -> None:
    st.markdown("Each step sets the stage and asks you to predict. Start anywhere.")
    with st.container(gap=None):
        for number, step in enumerate(lesson.text.tour, 1):
            st.page_link(page, label=step.title, icon=f":material/counter_{number}:", query_params=opening(step))


def list_challenges(lesson: Lesson, page: st.Page) -> None:
    challenges = lesson.text.challenges
    for column, challenge in zip(st.columns(len(challenges), border=True), challenges, strict=True):
        column.container(height="stretch").markdown(f"**{challenge.title}**\n\n{challenge.task}")
        column.page_link(page, label="Start", icon=":material/flag:", query_params=opening(challenge))


def show_math(lesson: Lesson, state: State) -> None:
    words, sources = st.columns([5, 7], gap="large")
    words.markdown(read_markdown(lesson.path, f"{state.view.name}.md"), anchors=False)
    with words.expander("Notation, here and in other notes"):
        st.markdown(read_markdown("notation.md"))
    sources.markdown("#### The functions that ran", anchors=False)
    for function in state.view.sources:
        source = inspect.cleandoc("\n" + inspect.getsource(function))
        sources.code(f"# {function.__module__.replace('.', '/')}.py\n{source}")


def show_code(state: State) -> None:
    try:
        script = state.view.script(state.values)
    except UnusableError as problem:
        st.text(problem.sentence)
        return
    st.markdown("This script stands alone, and prints the numbers that are on the stage now.")
    st.code(script)


def neighbors(before: st.Page, after: st.Page | None) -> None:
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        st.page_link(before, icon=":material/arrow_back:")
        if after:
            st.page_link(after, icon=":material/arrow_forward:", icon_position="right")
