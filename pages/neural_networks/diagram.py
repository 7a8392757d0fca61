"""A network drawn as columns of square tiles, one to a unit, with the weights as wires between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np

from core.arrays import Floats, Ints
from core.network import Network
from ui import marks
from ui.chart import Axis, Chart
from ui.marks import Trace
from ui.palette import CLASSES, MODEL, MUTED, TEST, TRAIN, rgb, tint
from ui.pictures import indexed

ACROSS, UP = 320, 210  # the canvas, in pixels of its picture
HEADING = 14  # room for the columns' names
LARGEST = 44  # a tile's side
SIZES = (0.02, 0.2, 0.5, 1, 1.8, 3)  # a weight of at least this size…
THICKNESS = (0.6, 1.1, 1.8, 2.8, 4, 5.6)  # …gets a wire this thick
COLORS = (TEST, TRAIN, *CLASSES)  # of a map: negative, positive, then each class
LEVELS = 256 // len(COLORS)


@dataclass(frozen=True)
class Column:
    left: int
    side: int
    bottoms: Ints  # of its tiles, from the top one down

    @property
    def middles(self) -> Floats:
        return np.asarray(self.bottoms + self.side / 2, dtype=float)


@lru_cache(maxsize=64)
def lay_out(counts: tuple[int, ...], margin: int) -> list[Column]:
    """Columns of so many tiles. The margin on the left is for the inputs' names."""
    widest = min(LARGEST, int(0.55 * (ACROSS - margin) / len(counts)))
    pitches = [min((UP - HEADING) // count, widest + 12) for count in counts]
    sides = [min(widest, pitch - 3) for pitch in pitches]
    gap = (ACROSS - 4 - margin - sum(sides)) / (len(counts) - 1)
    columns = []
    for k, (count, pitch, side) in enumerate(zip(counts, pitches, sides, strict=True)):
        top = (UP - HEADING + (count - 1) * pitch - side) // 2
        columns.append(Column(round(margin + sum(sides[:k]) + k * gap), side, top - pitch * np.arange(count)))
    return columns


def tile_at(columns: Sequence[Column], x: float, y: float) -> tuple[int, int] | None:
    """The layer and unit there. An input's name counts as part of its tile."""
    for layer, column in enumerate(columns):
        units = np.flatnonzero(np.abs(column.middles - y) <= column.side / 2 + 1)
        if len(units) and (layer == 0 or column.left <= x) and x <= column.left + column.side:
            return layer, int(units[0])
    return None


def outlines(columns: Sequence[Column], color: str, width: float) -> Trace:
    tiles = [(column.left, bottom, column.side) for column in columns for bottom in column.bottoms]
    x, y, side = np.array(tiles).reshape(-1, 3).T
    corners = marks.strokes([x, x + side, x + side, x, x], [y, y, y + side, y + side, y])
    return marks.line(*corners, color, width=width)


def wires(columns: Sequence[Column], net: Network, inputs: Sequence[int]) -> list[Trace]:
    """One mark for each sign and thickness. `inputs` are the tiles of the network's first inputs."""
    found = []
    for k, (w, _) in enumerate(net.layers):
        start, end = columns[k : k + 2]
        heights = start.middles if k else start.middles[list(inputs)]
        parts = w[: len(heights)], start.left + start.side, end.left, heights[:, None], end.middles
        found.append(np.reshape(np.broadcast_arrays(*parts), (5, -1)))
    w, *ends = np.hstack(found)
    x, y = map(np.asarray, marks.strokes(ends[:2], ends[2:]))
    grade = np.sign(w) * np.digitize(np.abs(w), SIZES)
    return [
        marks.line(x[grade == sign * k], y[grade == sign * k], tint(color, 0.8), width=width, dash=dash)
        for k, width in enumerate(THICKNESS, 1)
        for sign, color, dash in ((1, TRAIN, "solid"), (-1, TEST, "7px,2px"))
    ]


def signed(values: Floats) -> tuple[Ints, Floats]:
    """The colors and strengths of maps (units, H, W). One that goes beyond ±1 is scaled to fit."""
    size = np.abs(values)
    return (values > 0).astype(np.int64), size / size.max(axis=(1, 2), keepdims=True).clip(min=1)


@cache
def palette() -> Floats:
    """Each color from see-through to nearly solid, so that one picture suits both themes."""
    return np.array([(*rgb(color), alpha) for color in COLORS for alpha in np.linspace(0, 225, LEVELS)])


def mosaic(columns: Sequence[Column], maps: Sequence[tuple[Ints, Floats]]) -> str:
    """Every tile's map in one picture. Each column brings its places in COLORS, and their strengths."""
    canvas = np.zeros((UP, ACROSS), np.int64)
    for column, (which, strength) in zip(columns, maps, strict=True):
        tiles = (which * LEVELS + np.rint(strength * (LEVELS - 1))).astype(np.int64)
        pick = (np.arange(column.side) * 2 + 1) * tiles.shape[-1] // (2 * column.side)
        for bottom, tile in zip(column.bottoms, tiles[:, pick][:, :, pick], strict=True):
            canvas[bottom : bottom + column.side, column.left : column.left + column.side] = tile
    return indexed(canvas[::-1], palette())


def diagram(columns: Sequence[Column], drawn: Sequence[Trace], **more: Any) -> Chart:
    depth = len(columns) - 2
    names = ["input", *(f"layer {k}" for k in range(1, depth + 1)), "output"]
    middles = [min(column.left + column.side / 2, ACROSS - 14) for column in columns]
    headings = marks.labels(middles, [UP - HEADING / 2] * len(names), names, MUTED, size=14)
    every = [*drawn, outlines(columns, MODEL, 1), headings]
    return Chart("The network", Axis.bare(0, ACROSS), Axis.bare(0, UP), every, ratio=1, **more)
