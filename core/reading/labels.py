"""Cells to categories or text."""

import unicodedata

import pandas as pd

from core.reading.result import Kind, Log, quote
from core.reading.spelling import MAYBE_MISSING, matches, without_apostrophe


def as_labels(
    name: str, cells: pd.Series, counts: pd.Series, kind: Kind | None, gaps: set[str], log: Log
) -> tuple[pd.Series, Kind]:
    """`cells` are distinct and occur `counts` times. `gaps` mark missing numbers in this file."""
    doubtful = matches(cells, MAYBE_MISSING)
    if doubtful.any():
        others = cells[~doubtful]
        missing = [
            row
            for row, cell in cells[doubtful].items()
            if means_missing(name, row, cell, others, gaps, log)
        ]
        cells = cells.drop(missing)
    cells, counts = without_apostrophe(cells), counts[cells.index]
    if kind == "text" or (kind is None and cells.str.len().mean() > 50):
        return cells, "text"
    keys = pd.Series([simplest(cell) for cell in cells.tolist()], cells.index, dtype="str")
    distinct, rows = keys.nunique(), counts.sum()
    if kind is None and (distinct == rows or distinct > max(20, rows / 2)):
        return cells, "text"
    if distinct == 1 < len(cells) and len(keys.iloc[0]) <= 2:  # as genotypes are written
        first, second = map(quote, cells.iloc[:2])
        text = f"{quote(name)} has {first} and {second}. Are they one label?"
        if (
            log.ask(f"case:{name}", text, {"one": "Yes", "apart": "No, the spelling matters"})
            == "apart"
        ):
            return cells, "category"
    commonest_first = counts.sort_values(ascending=False, kind="stable").index
    merged = cells[commonest_first].groupby(keys).transform("first")[cells.index]
    if (changed := merged != cells).any():
        row = changed.index[changed][0]
        log.notes.append(
            f"Labels in {quote(name)} that differ only in case or spacing were merged, "
            f"such as {quote(cells[row])} into {quote(merged[row])}."
        )
    return merged, "category"


def simplest(label: str) -> str:
    """
    >>> simplest("New  YORK")
    'new york'
    """
    return " ".join(unicodedata.normalize("NFC", label).casefold().split())


def means_missing(
    name: str, row: object, cell: str, others: pd.Series, gaps: set[str], log: Log
) -> bool:
    """NA is North America beside EU, and a gap where the number columns use it as one."""
    among_codes = (
        cell == "NA"
        and matches(others, "[A-Z]{2,5}").all()
        and (matches(others, "[A-Z]{2}") & ~others.isin(["NO", "OK"])).any()
    )
    if cell == "NA" and among_codes == (cell in gaps):  # no evidence, or evidence both ways
        text = f"{quote(name)} has “NA” in row {row}. Is that a missing value or a label?"
        options = {"missing": "A missing value", "label": "A label, such as North America"}
        return log.ask(f"na:{name}", text, options) == "missing"
    if cell in gaps:
        log.notes.append(f"{quote(cell)} in {quote(name)} is missing, as in the number columns.")
    return cell in gaps
