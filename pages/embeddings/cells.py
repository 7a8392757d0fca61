"""Cells that several views share: tinted numbers, cosines as bars, and sums worked out."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from pages.embeddings.space import two
from ui.palette import TEST, TRAIN
from ui.readouts import fixed
from ui.settings import shorten
from ui.sheet import Bar, Cell, Entry, Sheet

ARITHMETIC = "The arithmetic"
MOST_TERMS = 4


def tile(value: float, largest: float, chosen: bool = False, text: str = "") -> Cell:
    """Blue is positive and orange negative."""
    fill = min(1.0, abs(value) / largest) if largest else 0
    return Cell(text or (two(value) if value else "0"), fill, TRAIN if value >= 0 else TEST, chosen=chosen)


def bar(cosine: float | None, color: str = TRAIN) -> Cell:
    """From 0 to 1. A negative cosine has no length."""
    return Cell(bars=[Bar(0, round(max(cosine or 0, 0.004), 3), color)])


def result(name: str, working: str, value: str) -> list[Entry]:
    return [name, Cell(working, 0.3, TRAIN), Cell(value, 0.3, TRAIN)]


def factor(value: float) -> str:
    """A small factor needs a third decimal for its product to come out."""
    text = fixed(value, 3 if 0 < abs(value) < 0.1 else 2)
    return f"({text})" if text.startswith("−") else text


def products(names: Sequence[str], x: Floats, y: Floats) -> list[list[Entry]]:
    """The largest terms of x · y, and the rest in one row."""
    terms = x * y
    shown = np.sort(np.argsort(-np.abs(terms), kind="stable")[: min(MOST_TERMS, np.count_nonzero(terms))])
    rows: list[list[Entry]] = [[shorten(names[j], 10), f"{two(x[j])} × {factor(y[j])}", two(terms[j])] for j in shown]
    if more := np.count_nonzero(terms) - len(shown):
        rows.append(["…", f"{more:,} more", two(terms.sum() - terms[shown].sum())])
    return rows


def dimensions(count: int) -> list[str]:
    return [f"dim {k}" for k in range(1, count + 1)]


def rebuilding(word: Floats, context: Floats, target: float) -> list[list[Entry]]:
    """One cell's part in the objective."""
    rebuilt = float(word @ context)
    return [
        *products(dimensions(len(word)), word, context),
        result("w · c", "the sum", two(rebuilt)),
        ["error²", f"({two(target)} − {factor(rebuilt)})²", two((target - rebuilt) ** 2)],
    ]


def worked(heading: str, rows: list[list[Entry]], note: str, width: float) -> Sheet:
    return Sheet(ARITHMETIC, ["", heading, ""], rows, note, width=width, look="grid")
