"""Digits as pictures with their hidden pixels marked, and the pixels that a stroke crosses."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core.arrays import Floats
from core.masked_pixels import FULL_INK, Mask
from ui import marks
from ui.chart import Chart
from ui.painting import cells_crossed
from ui.palette import MUTED
from ui.pictures import gallery
from ui.scene import Gesture

SIDE = 8


def boards(title: str, digits: Floats, hidden: Mask, color: str, captions: Sequence[str] = (), **more: Any) -> Chart:
    """Digits (rows, columns, 64). A pixel that is NaN is covered; the other hidden ones are tinted."""
    rows, columns, _ = digits.shape
    images = np.nan_to_num(digits).reshape(rows, columns, SIDE, SIDE) / FULL_INK
    chart = gallery(title, images, captions, **more)

    def squares(which: Mask, **style: float) -> marks.Trace:
        """One box for each run of pixels along a row."""
        edges = np.diff(which.reshape(images.shape).astype(int), prepend=0, append=0)
        (row, column, down, start), end = np.nonzero(edges > 0), np.nonzero(edges < 0)[-1]
        left, top = column * (SIDE + 1), chart.y.high * (1 - row / rows) - down
        return marks.boxes(left + start, left + end, top - 1, top, color, "", **style)

    covered, inner = np.isnan(digits), np.arange(1, SIDE if chart.brush else 0)
    grid = np.concatenate(
        [marks.strokes([inner] * 2, [1, SIDE + 1]), marks.strokes([0, SIDE], [inner + 1] * 2)], axis=1
    )
    outlines = squares(hidden & ~covered, alpha=0.06, edge=1 if chart.brush else 0)
    drawn = [marks.line(grid[0], grid[1], MUTED, width=0.5), squares(covered, alpha=0.35), outlines]
    return replace(chart, marks=[*chart.marks, *drawn])


def pixels_crossed(stroke: Gesture) -> list[int]:
    """On a board of one digit, which has a margin of one pixel below it."""
    cells = cells_crossed(stroke, SIDE, SIDE + 1)
    return [(SIDE - cell // SIDE) * SIDE + cell % SIDE for cell in cells if cell >= SIDE]
