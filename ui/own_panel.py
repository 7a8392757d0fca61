"""The panel that takes a visitor's file, and puts it on the stage once it is fit for the view."""

from html import escape
from typing import NoReturn

import streamlit as st

from core.reading.limits import MOST_BYTES, MOST_COLUMNS, MOST_PIXELS, MOST_ROWS, MOST_TEXT
from ui.actions import link_for_new_data
from ui.choices import Source
from ui.drafts import Draft
from ui.file_routes import LIMITS, TABLE_SUFFIXES, too_large
from ui.lesson import Lesson
from ui.own import UPLOAD, Medium
from ui.preview import preview
from ui.routes import api_root
from ui.settings import Query
from ui.store import MEGABYTE
from ui.text import ASSETS
from ui.visitors import Visitor

FIELD = (ASSETS / "stage" / "upload.js").read_text(encoding="utf-8")
STYLE = (ASSETS / "stage" / "upload.css").read_text(encoding="utf-8")
INVITATIONS: dict[Medium, tuple[str, str]] = {
    "table": (
        "Choose a table, or drop it here",
        f"CSV, TSV, text or xlsx; up to {MOST_BYTES // MEGABYTE} MB, {MOST_ROWS:,} rows and {MOST_COLUMNS:,} columns.",
    ),
    "text": (
        "Choose text files, or drop them here",
        f"Up to {MOST_TEXT // MEGABYTE} MB of .txt files; or a CSV, TSV or xlsx table with a column of texts.",
    ),
    "photo": (
        "Choose a photo, or drop it here",
        f"JPEG, PNG, WebP, GIF or BMP; up to {MOST_BYTES // MEGABYTE} MB and {MOST_PIXELS // 10**6} megapixels.",
    ),
}
PROMISE = "It is kept in the server's memory, for this browser alone, and is dropped two minutes after you leave."


def file_field(medium: Medium) -> None:
    mount = st.components.v2.component("upload", js=FIELD, css=STYLE, isolate_styles=False)
    invitation, kinds = INVITATIONS[medium]
    data = {"api": api_root(), "medium": medium, "invitation": invitation, "kinds": f"{kinds} {PROMISE}"}
    limits = {each: [LIMITS[each], too_large(each)] for each in LIMITS}
    mount(key=f"upload-{medium}", data=data | {"limits": limits, "tables": TABLE_SUFFIXES}, on_sent_change=lambda: None)


def complain(sentence: str) -> None:
    st.html(f'<p class="complaint" role="alert">{escape(sentence)}</p>')


def suits(draft: Draft | None, source: Source) -> bool:
    return bool(draft and draft.medium in {source.takes, "table" if source.takes == "text" else None})


def go_to(link: Query) -> NoReturn:
    st.query_params.from_dict(link)
    st.rerun()


def try_pending(visitor: Visitor, lesson: Lesson, query: Query, source: Source) -> str:
    """Put the pending file on the stage, or return what is in the way. Until then, the old data stays."""
    draft, before = visitor.pending, visitor.own
    assert draft
    with st.spinner("Reading…", show_time=True):
        own = draft.joined_to(before)
        if isinstance(own, str):
            return own
        if reason := source.obstacle(own):
            own.store.close()
            return f"{draft.name} cannot be used here: {reason}."
        link = link_for_new_data(lesson, query, before, own, draft.has_rows_of(visitor.in_use.get("table")))
    visitor.adopt(draft, own)
    return go_to(link)


def own_panel(visitor: Visitor, lesson: Lesson, query: Query) -> None:
    source = lesson.view_at(query).source
    assert source
    assert source.takes
    file_field(source.takes)
    in_use = [draft for draft in visitor.in_use.values() if suits(draft, source)]
    draft = visitor.pending if suits(visitor.pending, source) else next(reversed(in_use), None)
    if not draft:
        return
    if draft is visitor.pending:
        kept = f" {in_use[-1].name} is still in use." if in_use else ""
        complain(try_pending(visitor, lesson, query, source) + kept)
    elif reason := source.obstacle(visitor.own):
        complain(f"{draft.name} cannot be used here: {reason}.")
    elif query.get("data") != [UPLOAD] and st.button("Put it on the stage", type="primary"):
        go_to(link_for_new_data(lesson, query, visitor.own, visitor.own))

    above = st.container()
    if corrected := preview(draft):
        with above, st.spinner("Reading…", show_time=True):
            outcome = corrected.outcome
        if not isinstance(outcome, str) or isinstance(draft.outcome, str):
            visitor.pending = corrected
            st.rerun()
        with above:  # the preview stays, so that the correction can be taken back
            complain(outcome)
    with st.container(horizontal=True):
        if draft is visitor.pending and in_use and st.button("Keep what is in use"):
            visitor.pending = None
            st.rerun()
        if st.button("Remove my data now"):
            visitor.forget()
            st.rerun()
