"""A truth table as a Karnaugh map: neighbors differ in one variable, so a term is a block of cells.

With five variables there are two maps side by side, for a = 0 and a = 1.
"""

from functools import cache
from itertools import groupby
from typing import Any

import numpy as np

from core.arrays import Floats, Ints, xy
from core.formula_text import NAMES, write_term
from core.formulas import Formula, coverage, inputs, length, mistakes
from pages.separation.table import TABLE, variables
from ui import marks
from ui.chart import Axis, Chart
from ui.marks import Trace
from ui.painting import painted
from ui.palette import CLASSES, MISTAKE, MODEL, MUTED
from ui.scene import Gesture
from ui.settings import Changes, Values
from ui.sheet import Cell, Sheet

GRAY = {1: ("0", "1"), 2: ("00", "01", "11", "10")}
GUTTER = 0.3  # between the two maps
ROUNDING = 0.13  # the radius of a block's corners
MOST_SPELLED = 24  # literals; a longer formula would crowd out the map
NEXT_LABEL = {"1": "0", "0": "-", "-": "1"}
RELABEL_HINT = "click a cell: 1, 0, no label"


@cache  # one entry for each number of variables
def layout(count: int) -> tuple[list[str], tuple[str, ...], Floats]:
    """The bits of each column and of each row, and the middle of each input's cell. Rows run downward."""
    down = GRAY[min(2, count // 2)]
    across = [half + bits for half in (GRAY[1] if count == 5 else [""]) for bits in GRAY[min(2, count - 1)]]
    split = len(across[0])
    column = np.array([across.index(bits[:split]) for bits in inputs(count)])
    row = np.array([down.index(bits[split:]) for bits in inputs(count)])
    return across, down, np.column_stack([column + GUTTER * (column > 3), -row])


def runs(places: Floats) -> list[tuple[float, float]]:
    """The first and last of each stretch of neighbors."""
    stretches = [list(run) for _, run in groupby(enumerate(np.unique(places)), lambda at: round(at[1] - at[0], 1))]
    return [(run[0][1], run[-1][1]) for run in stretches]


def outline(across: tuple[float, float], up: tuple[float, float], inset: float) -> Floats:
    """A rounded rectangle about these cells, and a NaN to lift the pen."""
    angles = np.linspace(0, np.pi / 2, 4) + np.pi / 2 * np.arange(4)[:, None]
    signs, reach = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]]), 0.5 - inset - ROUNDING
    centers = np.where(signs > 0, [across[1], up[1]], [across[0], up[0]]) + reach * signs
    path = (centers[:, None] + ROUNDING * np.stack([np.cos(angles), np.sin(angles)], axis=-1)).reshape(-1, 2)
    return np.vstack([path, path[0], [np.nan, np.nan]])


def blocks(formula: Formula, count: int, color: str) -> list[Trace]:
    """Each piece of a term carries the term's number. Blocks that overlap differ in size."""
    places, covers = layout(count)[2], coverage(formula, count)
    paths, tags, numbers = [np.empty((0, 2))], [], []
    for t, covered in enumerate(covers.T):
        inset = 0.05 + 0.05 * min(3, int(covers[covered, :t].any(axis=0).sum()))
        side, level = t % 2, 1 - t // 2 % 2
        for across in runs(places[covered, 0]):
            for up in runs(places[covered, 1]):
                paths.append(outline(across, up, inset))
                reach = 0.36 - inset
                tags.append([across[side] + reach * (2 * side - 1), up[level] + reach * (2 * level - 1)])
                numbers.append(str(t + 1))
    return [
        marks.area(*xy(np.vstack(paths)), color, alpha=0.07, edge=2.5),
        marks.labels(*xy(np.reshape(tags, (-1, 2))), numbers, color, size=13),
    ]


def headings(count: int) -> list[Trace]:
    across, down, places = layout(count)
    split = len(across[0])
    x = [*np.unique(places[:, 0]), *[-0.8] * len(down)]
    y = [*[0.68] * len(across), *-np.arange(len(down))]
    names = [NAMES[:split], NAMES[split:count]]
    return [
        marks.labels(x, y, [*across, *down], MUTED),
        marks.labels([-0.62, -0.98], [0.72, 0.42], names, MODEL, size=16),
    ]


def map_chart(s: Values, title: str, formula: Formula | None, color: str, **more: Any) -> Chart:
    """The table, and on it the formula's blocks and mistakes."""
    count, labels = variables(s), np.array(list(s[TABLE]))
    places = layout(count)[2]
    x, y = xy(places)
    wrong = [] if formula is None else mistakes(formula, s[TABLE])

    def cells(which: Ints, color: str, alpha: float) -> Trace:
        return marks.boxes(x[which] - 0.49, x[which] + 0.49, y[which] - 0.485, y[which] + 0.485, color, alpha=alpha)

    zeros, ones, blanks = (np.flatnonzero(labels == label) for label in "01-")
    drawn = [
        cells(blanks, MUTED, alpha=0.05),
        cells(zeros, CLASSES[0], alpha=0.12),
        cells(ones, CLASSES[1], alpha=0.24),
        *blocks(formula or (), count, color),
        marks.labels(x[zeros], y[zeros], ["0"] * len(zeros), CLASSES[0], size=22),
        marks.labels(x[ones], y[ones], ["1"] * len(ones), MODEL, size=22),
        marks.dots(x[wrong], y[wrong], MISTAKE, symbol="circle-open", size=32),
        *headings(count),
    ]
    return Chart(title, Axis.bare(-1.2, x.max() + 0.52), Axis.bare(y.min() - 0.52, 0.92), drawn, **more)


def terms_sheet(heading: str, formula: Formula | None, color: str, **more: Any) -> Sheet:
    """The formula in words, a chip to a term, numbered like the blocks."""
    terms = [write_term(term) for term in formula or ()]
    if length(formula or ()) > MOST_SPELLED:
        heading, terms = f"{heading}, each ∧ left out", [term.replace(" ∧ ", "") for term in terms]
    chips = [Cell(f"{t + 1}: {term}", 0.2, color) for t, term in enumerate(terms)]
    shown = [cell for chip in chips for cell in (Cell("∨"), chip)][1:] or [
        Cell("?" if formula is None else "0, with no terms")
    ]
    return Sheet(heading, [""] * (1 + len(shown)), [["", *shown]], look="flow", **more)


def cells_spanned(s: Values, gesture: Gesture) -> list[int]:
    """The cells in the rectangle from where a stroke began to where it is now."""
    ends = np.array([gesture.stroke[0] if gesture.stroke else (gesture.x, gesture.y), (gesture.x, gesture.y)])
    places = layout(variables(s))[2]
    inside = (places > ends.min(axis=0) - 0.5) & (places <= ends.max(axis=0) + 0.5)
    return np.flatnonzero(inside.all(axis=1)).tolist()


def relabel(s: Values, gesture: Gesture) -> Changes:
    """The cell that was pressed moves on to its next label, and a drag spreads that label."""
    x, y = gesture.stroke[0] if gesture.stroke else (gesture.x, gesture.y)
    pressed = cells_spanned(s, Gesture(gesture.name, x, y))
    return {TABLE: painted(s[TABLE], cells_spanned(s, gesture), NEXT_LABEL[s[TABLE][pressed[0]]])} if pressed else {}
