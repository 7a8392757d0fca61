"""The lesson frame: the question, the stage, and the tour, challenge, math and code below it."""

import inspect
from collections.abc import Callable, Mapping
from html import escape
from urllib.parse import urlencode

import streamlit as st

from ui.choices import Choice, Several
from ui.file_routes import tables_on_offer
from ui.framing import Framing
from ui.glossary_page import GLOSSARY, address_of
from ui.guide import opening
from ui.lesson import Lesson, State, View
from ui.own import UPLOAD
from ui.own_panel import own_panel
from ui.progress_marks import marked
from ui.routes import api_root
from ui.scene import UnusableError
from ui.script import DATA_FILE, NOTEBOOK_FILE, SCRIPT_FILE
from ui.settings import Query, shorten
from ui.stage import stage
from ui.terms import with_links
from ui.text import ASSETS, read_markdown
from ui.visitors import Visitor, visitor_of

WATCHING = MATH, CODE, FILES = "The math", "The code", "Your data"  # the tabs that follow the settings
STYLE, PROGRESS_STYLE, PRESENTING_STYLE = (
    (ASSETS / name).read_text(encoding="utf-8") for name in ("app.css", "progress.css", "presenting.css")
)


def current_query() -> Query:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def is_presenting() -> bool:
    return Framing.of(current_query()).present


def page_style() -> None:
    """Always one element, so that the stage keeps its place on the page."""
    st.html(f"<style>{STYLE}{PROGRESS_STYLE}{PRESENTING_STYLE if is_presenting() else ''}</style>")


def lesson_page(lesson: Lesson, page: st.Page, before: st.Page, after: st.Page | None) -> None:
    question(lesson)
    lesson_body(lesson, page, {})
    neighbors(before, after)


def question(lesson: Lesson) -> None:
    text = lesson.text
    st.html(f'<header class="question"><h1>{escape(text.question)}</h1><p>{escape(text.answer)}</p></header>')


def lesson_body(lesson: Lesson, page: st.Page, first_tabs: Mapping[str, Callable[[], None]]) -> None:
    """The stage, and under it the tabs. Only the open one is filled."""
    query = current_query()
    visitor = visitor_of(st.context.cookies)
    if lesson.awaits_file(query, visitor.own):
        ask_for_file(visitor, lesson, query, page)
        return
    key, first = f"tabs-{lesson.path}", FILES if query.get("data") == [UPLOAD] else None
    stage(lesson, visitor.own.version, not is_presenting() and st.session_state.get(key, first) in WATCHING)
    if is_presenting():
        return

    tabs: dict[str, Callable[[], None]] = {
        **first_tabs,
        "Guided tour": lambda: list_tour(lesson, page),
        "Challenge": lambda: list_challenges(lesson, page),
        MATH: lambda: show_math(lesson, lesson.view_at(query)),
        CODE: lambda: show_code(lesson, lesson.at(query, visitor.own)),
    }
    if any(view.source or view.downloads for view in lesson.views):
        tabs[FILES] = lambda: show_files(visitor, lesson, query)
    places = st.tabs(list(tabs), default=first if FILES in tabs else None, key=key, on_change="rerun")
    for place, fill in zip(places, tabs.values(), strict=True):
        if place.open:
            with place:
                fill()


def ask_for_file(visitor: Visitor, lesson: Lesson, query: Query, page: st.Page) -> None:
    """This stands in for the stage, and leaves the link as it is."""
    menus = [
        each.name for each in lesson.view_at(query).settings if isinstance(each, Choice | Several) and each.objection
    ]
    if named := [text for name in menus for text in query.get(name, []) if text]:
        st.text(f"This link is for a file with these columns: {shorten(', '.join(named), 200)}")
    own_panel(visitor, lesson, query)
    rest = {name: texts for name, texts in lesson.at(query).query.items() if name in query and name != "data"}
    st.page_link(page, label="Use the lesson's data instead", icon=":material/undo:", query_params=rest)


def list_tour(lesson: Lesson, page: st.Page) -> None:
    st.markdown("Each step sets the stage and asks you to predict. Start anywhere.")
    with st.container(gap="xsmall"):
        for number, step in enumerate(lesson.text.tour, 1):
            icon = f":material/counter_{number}:"
            marked(lesson, step).page_link(page, label=step.title, icon=icon, query_params=opening(step))


def list_challenges(lesson: Lesson, page: st.Page) -> None:
    challenges = lesson.text.challenges
    for column, challenge in zip(st.columns(len(challenges), border=True), challenges, strict=True):
        with column.container(height="stretch"):
            marked(lesson, challenge).markdown(f"**{challenge.title}**\n\n{challenge.task}")
        column.page_link(page, label="Start", icon=":material/flag:", query_params=opening(challenge))


def show_math(lesson: Lesson, view: View) -> None:
    words, sources = st.columns([5, 7], gap="large")
    text = read_markdown(lesson.path, f"{view.name}.md")
    words.markdown(with_links(text, lesson.path, address_of(GLOSSARY)), anchors=False)
    with words.expander("Notation, here and in other notes"):
        st.markdown(read_markdown("notation.md"))
    sources.markdown("#### The functions that ran", anchors=False)
    for function in view.sources:
        source = inspect.cleandoc("\n" + inspect.getsource(function))
        sources.code(f"# {function.__module__.replace('.', '/')}.py\n{source}")


def download_link(lesson: Lesson, state: State, name: str) -> None:
    query = state.query | {"version": [state.values.own.version]}
    address = f"{api_root()}/download/{lesson.path}/{name}?{urlencode(query, doseq=True)}"
    st.link_button(name, address, icon=":material/download:")


def show_files(visitor: Visitor, lesson: Lesson, query: Query) -> None:
    state = lesson.at(query, visitor.own)
    if names := tables_on_offer(state):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Download what is on the stage:", width="content")
            for name in names:
                download_link(lesson, state, name)
    if state.view.source:
        own_panel(visitor, lesson, query)
    elif takers := " or ".join(f"**{view.label}**" for view in lesson.views if view.source):
        st.markdown(f"This view needs its own data. To use a file of yours, go to {takers}.")
    else:
        st.markdown("This lesson keeps to its own data. Other lessons take a file of yours in this tab.")


def show_code(lesson: Lesson, state: State) -> None:
    try:
        script = state.view.script(state.values)
    except UnusableError as problem:
        st.text(problem.sentence)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("This script stands alone, and prints the numbers that are on the stage now.", width="content")
        for name in (SCRIPT_FILE, NOTEBOOK_FILE):
            download_link(lesson, state, name)
    if script.arrays:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Its data is too long to write out. Save this file beside either one.", width="content")
            download_link(lesson, state, DATA_FILE)
    st.code(script)


def neighbors(before: st.Page | None, after: st.Page | None) -> None:
    if is_presenting():
        return
    with st.container(horizontal=True, horizontal_alignment="distribute" if before else "right"):
        if before:
            st.page_link(before, icon=":material/arrow_back:")
        if after:
            st.page_link(after, icon=":material/arrow_forward:", icon_position="right")
