"""The glossary's page, and the route from which a lesson fetches one definition."""

from collections.abc import Sequence
from html import escape

import streamlit as st
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from ui.glossary import ENTRIES, Entry, search
from ui.lesson import Lesson
from ui.readouts import typeset
from ui.routes import api_root
from ui.settings import shorten
from ui.text import ASSETS, preset, read_markdown

GLOSSARY = "glossary"
BEHAVIOR = (ASSETS / "glossary.js").read_text(encoding="utf-8")
STYLE = (ASSETS / "stage" / "terms.css").read_text(encoding="utf-8")


def address_of(link: str) -> str:
    return api_root().removesuffix("api") + link


def described(entry: Entry, *, brief: bool = False) -> str:
    pieces = (entry.definition if brief else f"{entry.definition} {entry.remark}").split("$")
    words = "".join(typeset(piece) if i % 2 else escape(piece) for i, piece in enumerate(pieces))
    return f"<div><dfn>{escape(entry.term)}</dfn> <small>{escape(', '.join(entry.also))}</small></div><p>{words}</p>"


def anchor(link: str, label: str, *, new_tab: bool) -> str:
    target, arrow = ("_blank", "↗") if new_tab else ("_self", "→")
    return f'<a href="{escape(address_of(link))}" target="{target}">{escape(label)}&nbsp;{arrow}</a>'


def picture_link(entry: Entry, lessons: Sequence[Lesson], *, new_tab: bool) -> str:
    path, _, query = entry.picture.partition("?")
    lesson = next(lesson for lesson in lessons if lesson.path == path)
    places = dict.fromkeys([lesson.text.title, lesson.view_at(preset(query)).label])
    return anchor(entry.picture, f"See it in {': '.join(places)}", new_tab=new_tab)


def definition_route(lessons: Sequence[Lesson]) -> Route:
    """The links open a new tab, so that the lesson stays as the learner has it."""

    def serve(request: Request) -> Response:
        key = request.path_params["entry"]
        if not (entry := ENTRIES.get(key)):
            raise HTTPException(404, "The glossary has no such term.")
        if "brief" in request.query_params:
            return HTMLResponse(described(entry, brief=True) + "<small>There is more once you have answered.</small>")
        links = picture_link(entry, lessons, new_tab=True) + anchor(f"{GLOSSARY}?term={key}", "Glossary", new_tab=True)
        return HTMLResponse(f"{described(entry)}<footer>{links}</footer>")

    return Route(f"{api_root()}/definition/{{entry}}", serve)


def card(key: str, lessons: Sequence[Lesson], named: str) -> str:
    current = 'aria-current="true" tabindex="-1"' if key == named else ""
    footer = f"<footer>{picture_link(ENTRIES[key], lessons, new_tab=False)}</footer>"
    return f'<article class="term-card" data-term="{key}" {current}>{described(ENTRIES[key])}{footer}</article>'


def forget_term() -> None:
    st.query_params.pop("term", None)


def list_terms(lessons: Sequence[Lesson]) -> None:
    words = st.text_input(
        "Search the glossary",
        type="search",
        live=True,
        max_chars=100,
        placeholder=f"Search {len(ENTRIES)} terms",
        label_visibility="collapsed",
        on_change=forget_term,
        width=420,
    )
    found, named, notice = search(words), st.query_params.get("term", ""), st.empty()
    if named and named not in ENTRIES:
        notice.text(f"The glossary has no term “{shorten(named)}”. Search for it, or look through the list.")
    elif not found:
        notice.text(f"No entry has “{words}”. Try fewer words, or the start of one.")
    font = f'@font-face {{ font-family: "Stage Math"; src: url("{api_root()}/stage/math.woff2"); }}'
    mount = st.components.v2.component(
        GLOSSARY, html='<div class="term-list"></div>', css=font + STYLE, js=BEHAVIOR, isolate_styles=False
    )
    mount(key=GLOSSARY, data="".join(card(key, lessons, named) for key in found))


def glossary_page(lessons: Sequence[Lesson]) -> None:
    st.html('<header class="question"><h1>Glossary</h1><p>Each term links to a picture that shows it.</p></header>')
    terms, notation = st.tabs(["Terms", "Notation"])
    with terms:
        list_terms(lessons)
    notation.markdown(read_markdown("notation.md"), width=900)
