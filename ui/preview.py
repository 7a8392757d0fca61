"""What was understood of a file, and the controls that correct it.

A file's own words go only where Streamlit shows plain text: never into a label, which is Markdown.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

import numpy as np
import pandas as pd
import streamlit as st

from core.corpora import UNITS, Corpus
from core.reading.result import Corrections, Kind, Reading
from core.reading.table import ENCODINGS, SEPARATORS
from core.table import Table
from ui.drafts import Draft
from ui.readouts import counted
from ui.settings import shorten

ROWS_SHOWN, COLUMNS_SHOWN = 50, 60


def menu[T](draft: Draft, label: str, options: Mapping[T, str], now: T | None, **more: Any) -> T | None:
    """The option that the visitor has just chosen in place of `now`, if any."""
    index = next((place for place, option in enumerate(options) if option == now), None)
    key = f"{label}-{draft.version}"
    place = st.selectbox(label, range(len(options)), index, list(options.values()).__getitem__, key, **more)
    return None if place is None or place == index else list(options)[place]


def answers(draft: Draft, reading: Reading) -> dict[str, str]:
    given = dict(draft.corrections.answers)
    for number, question in enumerate(reading.questions, 1):
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.text(question.text, width="stretch")
            look: dict[str, Any] = {"label_visibility": "collapsed", "placeholder": "Choose", "width": 420}
            if answer := menu(draft, f"Question {number}", question.options, given.get(question.id), **look):
                given[question.id] = answer
    return given


def layout_menus(draft: Draft, reading: Reading | None) -> Corrections:
    """A change of sheet, separator or encoding makes other columns, so what was said of the old ones goes."""
    now = draft.corrections
    with st.container(horizontal=True):
        if reading and len(reading.sheets) > 1:
            sheet = menu(draft, "Sheet", {name: name for name in reading.sheets}, reading.sheet)
            now = now if sheet is None else Corrections(sheet)
        if reading:
            rows = {row: shorten(f"Row {row}: {' | '.join(cells)}", 70) for row, cells in reading.top}
            header = menu(draft, "Header", {0: "No header"} | rows, reading.header, placeholder=f"Row {reading.header}")
            now = now if header is None else replace(now, header=header, kinds={}, answers={})
        if not (reading and reading.sheets):
            found = reading or now
            separator = menu(draft, "Separator", SEPARATORS, found.separator, placeholder="Detect")
            now = now if separator is None else Corrections(separator=separator, encoding=now.encoding)
            encoding = menu(draft, "Encoding", ENCODINGS, found.encoding, placeholder=found.encoding or "Detect")
            now = now if encoding is None else Corrections(separator=now.separator, encoding=encoding)
    return now


def use_of(table: Table, column: str, kind: str) -> str:
    indicated = any(source == column for source, _ in table.indicators.values())
    uses = {"a number": column not in table.not_numbers, "the class": column in table.labels, "0/1 inputs": indicated}
    reasons = table.not_classes if kind == "category" else table.not_numbers
    found = ", ".join(use for use, possible in uses.items() if possible)
    return found or ("documents" if kind == "text" else f"nothing: {reasons[column]}.")


def kinds(draft: Draft, reading: Reading) -> dict[str, Kind]:
    columns = pd.DataFrame(
        {
            "column": [draft.table.heading(column) for column in reading.frame.columns],
            "kind": [reading.kinds[column] for column in reading.frame.columns],
            "missing": reading.frame.isna().sum().to_numpy(),
            "can be": [use_of(draft.table, column, reading.kinds[column]) for column in reading.frame.columns],
        }
    )
    choice = st.column_config.SelectboxColumn("kind (click to change)", options=get_args(Kind), required=True)
    edited = st.data_editor(
        columns,
        column_config={"kind": choice},
        disabled=["column", "missing", "can be"],
        hide_index=True,
        key=f"kinds-{draft.version}",
    )
    changed = {
        c: kind for c, kind in zip(reading.frame.columns, edited["kind"], strict=True) if kind != reading.kinds[c]
    }
    return {**draft.corrections.kinds, **changed}


def summary(draft: Draft, reading: Reading) -> str:
    rows, columns = reading.frame.shape
    header = f"The header is row {reading.header}." if reading.header else "There is no header."
    missing = counted(int(reading.frame.isna().to_numpy().sum()), "missing cell")
    counts = f"{counted(rows, 'row')}, {counted(columns, 'column')}, {missing}"
    left_out = f"{counted(reading.left_out_count, 'row')} left out."
    return " ".join([f"{draft.name}: {counts}, {left_out}", header, *reading.notes])


def table_preview(draft: Draft, reading: Reading) -> Corrections:
    said = answers(draft, reading)
    st.text(summary(draft, reading))
    laid_out = layout_menus(draft, reading)
    left, right = st.columns([4, 5])
    with left:
        chosen = kinds(draft, reading)
    shown = reading.frame.iloc[:ROWS_SHOWN, :COLUMNS_SHOWN]
    right.dataframe(
        shown.rename_axis("file row"), height=min(400, 38 + 35 * max(3, reading.frame.shape[1])), placeholder="–"
    )
    if reading.left_out:
        st.dataframe([{"row left out": r.row, "why": r.reason, "it reads": r.text} for r in reading.left_out])
    return laid_out if laid_out is not draft.corrections else replace(laid_out, kinds=chosen, answers=said)


def text_preview(draft: Draft, corpus: Corpus) -> Draft | None:
    documents = corpus.documents
    st.text(f"{draft.name}: {counted(len(documents), 'document')}.")
    with st.container(horizontal=True):
        unit = menu(draft, "A document is", UNITS, draft.unit, placeholder=f"Each {corpus.noun}")
        encoding = menu(draft, "Encoding", ENCODINGS, draft.corrections.encoding, placeholder="Detect")
    st.dataframe([{"document": each.name, "begins": shorten(each.text, 160)} for each in documents[:ROWS_SHOWN]])
    if unit or encoding:
        return replace(
            draft, unit=unit or draft.unit, corrections=Corrections(encoding=encoding or draft.corrections.encoding)
        )
    return None


def preview(draft: Draft) -> Draft | None:
    """The draft as the visitor has just corrected it, if they have."""
    outcome = draft.outcome
    if isinstance(outcome, Corpus):
        return text_preview(draft, outcome)
    if draft.medium != "table":
        if isinstance(outcome, np.ndarray):
            st.text(f"{draft.name}, shown at {outcome.shape[1]} × {outcome.shape[0]} pixels.")
        return None
    corrections = table_preview(draft, outcome) if isinstance(outcome, Reading) else layout_menus(draft, None)
    return None if corrections == draft.corrections else replace(draft, corrections=corrections)
