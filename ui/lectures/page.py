"""Put the Lectures page, and the bar of a lecture being presented, on a Streamlit page."""

import streamlit as st

from ui.lectures.format import LONGEST_NOTE, LONGEST_TITLE, MOST_BYTES
from ui.lectures.routes import READY
from ui.routes import api_root
from ui.text import ASSETS

COMPONENT = (ASSETS / "lecture-component.js").read_text(encoding="utf-8")
STYLE = "".join((ASSETS / "stage" / name).read_text(encoding="utf-8") for name in ("tools.css", "lectures.css"))
HEADER = """<header class="question"><h1>Lectures</h1>
<p>Pictures from any lessons, in order, with a note on each. Every one stays live.</p></header>"""


def mount(part: str) -> None:
    """`part` names a module in assets/stage/."""
    limits = {"title": LONGEST_TITLE, "note": LONGEST_NOTE, "bytes": MOST_BYTES}
    data = {"api": api_root(), "part": part, "ready": READY, "limits": limits}
    st.components.v2.component("lecture", js=COMPONENT, css=STYLE, isolate_styles=False)(key=part, data=data)


def in_lecture() -> bool:
    return "lecture" in st.query_params and st.query_params.get_all("present") == ["1"]


def lecture_bar() -> None:
    """Call this before the page: it then stays while lessons come and go. It is always one element."""
    if in_lecture():
        mount("lecture-bar")
    else:
        st.empty()


def lectures_page() -> None:
    if not in_lecture():  # or else the bar is on its way to a slide
        st.html(HEADER)
        mount("lecture-page")
