"""The panel that works out a chosen cell, and its rows for a dot product."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.tfidf import best
from ui.palette import TRAIN
from ui.readouts import fixed, significant
from ui.settings import shorten
from ui.sheet import Cell, Entry, Sheet

MOST_TERMS = 4


def factor(value: float) -> str:
    """With enough digits for a product to come out."""
    return significant(value, 4) if abs(value) >= 0.01 else fixed(value, 5).rstrip("0").rstrip(".")


def later_factor(value: float) -> str:
    """A negative number after a sign needs brackets."""
    text = factor(value)
    return f"({text})" if text.startswith("−") else text


def dot_product(name: str, names: Sequence[str], x: Floats, y: Floats) -> list[list[Entry]]:
    """The largest terms of x · y, the rest in one row, and the sum.

    It is the running total that is rounded, so the terms on show add up to the sum on show.
    """
    terms = x * y
    shown = sorted(j for j in best(np.abs(terms), MOST_TERMS) if terms[j])
    lines = [(shorten(names[j], 10), f"{factor(x[j])} × {later_factor(y[j])}", terms[j]) for j in shown]
    if more := np.count_nonzero(terms) - len(shown):
        lines.append(("…", f"{more:,} more", terms.sum() - terms[shown].sum()))
    size = np.abs(terms).sum()
    places = 4 if size < 1 else 3 if size < 10 else 2 if size < 100 else 1
    totals = np.cumsum([0, *(term for *_, term in lines)]).round(places)
    rows: list[list[Entry]] = [
        [label, working, fixed(term, places)] for (label, working, _), term in zip(lines, np.diff(totals), strict=True)
    ]
    return [*rows, result(name, "the sum", fixed(totals[-1], places))]


def result(name: str, working: str, value: str) -> list[Entry]:
    return [name, Cell(working, 0.3, TRAIN), Cell(value, 0.3, TRAIN)]


def worked(heading: str, rows: list[list[Entry]], note: str = "") -> Sheet:
    """Each row has a name, its working and its value."""
    return Sheet("The arithmetic", ["", heading, ""], rows, note, width=1.15, look="grid")
