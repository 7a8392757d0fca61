"""Put the stage on a Streamlit page. Its code is in assets/stage/."""

from uuid import uuid4

import streamlit as st

from ui import framing
from ui.classroom import join_origin
from ui.lectures.format import LONGEST_NOTE
from ui.lesson import Lesson
from ui.palette import INKS, dark_colors
from ui.routes import api_root
from ui.stage_files import STAGE

COMPONENT = (STAGE / "component.js").read_text(encoding="utf-8")


def stage(lesson: Lesson, version: str, watched: bool) -> None:
    """The stage fetches its own frames. It has the page rerun after a change only if it is `watched`.

    A new `version` of the visitor's own data makes a new stage, which has kept no frame of the old.
    """
    mount = st.components.v2.component("stage", js=COMPONENT, isolate_styles=False)
    data = {
        "api": api_root(),
        "joinOrigin": join_origin(),
        "lesson": lesson.path,
        "parameters": sorted(lesson.parameters),
        "framing": framing.PARAMETERS,
        "longestNote": LONGEST_NOTE,
        "dark": dark_colors(),
        "inks": INKS,
        "version": version,
        "watched": watched,
        "run": uuid4().hex,  # Streamlit calls a component only if its data is new, and the link may be
    }
    mount(key=f"stage-{lesson.path}-{version}", data=data)
