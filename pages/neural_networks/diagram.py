"""A network drawn as columns of square tiles, one to a unit, with the weights as wires between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from core.arrays import Floats, Ints, xy
from core.network import Network
from ui import marks
from ui.chart import Axis, Chart
from ui.marks import Trace
from ui.palette import CLASSES, MODEL, MUTED, TEST, TRAIN, rgb, tint
from ui.pictures import indexed

ACROSS, UP = 290, 210  # the canvas, in pixels of its picture
HEADING = 14  # room for the columns' names
LARGEST = 44  # a tile's side
SIZES = (0.02, 0.2, 0.5, 1, 1.8, 3)  # a weight of at least this size…
THICKNESS = (0.6, 1.1, 1.8, 2.8, 4, 5.6)  # …gets a wire this thick
COLORS = (TEST, TRAIN, *CLASSES)  # of a map: negative, positive, then each class
LEVELS = 256 // len(COLORS)


@dataclass(frozen=True, eq=False)
class Column:
    left: int
    side: int
    bottoms: Ints  # of its tiles, from the top one down

    @property
    def middles(self) -> Floats:
        return np.asarray(self.bottoms + self.side / 2, dtype=float)


@lru_cache(maxsize=64)
def lay_out(counts: tuple[int, ...], margin: int) -> tuple[Column, ...]:
    """Columns of so many tiles. The margin on the left is for the inputs' names."""
    widest = min(LARGEST, int(0.55 * (ACROSS - margin) / len(counts)))
    pitches = [min((UP - HEADING) // count, widest + 12) for count in counts]
    sides = [min(widest, pitch - 3) for pitch in pitches]
    gap = (ACROSS - 4 - margin - sum(sides)) / (len(counts) - 1)
    columns = []
    for k, (count, pitch, side) in enumerate(zip(counts, pitches, sides, strict=True)):
        top = (UP - HEADING + (count - 1) * pitch - side) // 2
        columns.append(Column(round(margin + sum(sides[:k]) + k * gap), side, top - pitch * np.arange(count)))
    return tuple(columns)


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


@lru_cache(maxsize=64)
def wire_paths(columns: tuple[Column, ...], inputs: tuple[int, ...]) -> Floats:
    """(2, wires, 3): the x and y of each wire's two ends and a gap, in the order of the weights."""
    found = []
    for k, (start, end) in enumerate(pairwise(columns)):
        heights = start.middles if k else start.middles[list(inputs)]
        path = marks.strokes([start.left + start.side, end.left], [heights[:, None], end.middles])
        found.append(np.array(path).reshape(2, -1, 3))
    return np.hstack(found)


def wires(columns: tuple[Column, ...], net: Network, inputs: tuple[int, ...]) -> list[Trace]:
    """One mark for each sign and thickness. `inputs` are the tiles of the network's first inputs."""
    first, *later = (w for w, _ in net.layers)
    w = np.concatenate([first[: len(inputs)], *later], axis=None)
    grade, paths = np.sign(w) * np.digitize(np.abs(w), SIZES), wire_paths(columns, inputs)
    return [
        marks.line(*xy(paths[:, grade == sign * k].reshape(2, -1).T), color, width=width, dash=dash)
        for sign, color, dash in ((1, tint(TRAIN, 0.8), "solid"), (-1, tint(TEST, 0.8), "7px,2px"))
        for k, width in enumerate(THICKNESS, 1)
    ]


def signed(values: Floats) -> tuple[Ints, Floats]:
    """The colors and strengths of maps (units, H, W). One that goes beyond ±1 is scaled to fit."""
    size = np.abs(values, order="C")
    return (values > 0).astype(np.int64), size / size.max(axis=(1, 2), keepdims=True).clip(min=1)


def shades(which: Ints, strength: Floats) -> Ints:
    """The places in the palette of these COLORS at these strengths."""
    return np.asarray(which * LEVELS + np.rint(strength * (LEVELS - 1)), dtype=np.uint8)


@cache
def palette() -> Floats:
    """Each color from see-through to nearly solid, so that one picture suits both themes."""
    return np.array([(*rgb(color), alpha) for color in COLORS for alpha in np.linspace(0, 225, LEVELS)])


def mosaic(columns: Sequence[Column], maps: Sequence[Ints]) -> str:
    """Every tile's map in one picture. Each column brings its shades (units, H, W)."""
    canvas: Ints = np.zeros_like(maps[0], shape=(UP, ACROSS))
    for column, tiles in zip(columns, maps, strict=True):
        pick = (np.arange(column.side) * 2 + 1) * tiles.shape[-1] // (2 * column.side)
        for bottom, tile in zip(column.bottoms, tiles.take(pick, axis=2).take(pick, axis=1), strict=True):
            canvas[bottom : bottom + column.side, column.left : column.left + column.side] = tile
    return indexed(canvas[::-1], palette())


@lru_cache(maxsize=64)
def skeleton(columns: tuple[Column, ...]) -> list[Trace]:
    """The tiles' outlines, and the columns' names."""
    depth = len(columns) - 2
    names = ["input", *(f"layer {k}" if depth < 5 else str(k) for k in range(1, depth + 1)), "output"]
    middles = [min(column.left + column.side / 2, ACROSS - 14) for column in columns]
    return [outlines(columns, MODEL, 1), marks.labels(middles, [UP - HEADING / 2] * len(names), names, MUTED, size=14)]


def diagram(columns: tuple[Column, ...], drawn: Sequence[Trace], **more: Any) -> Chart:
    every = [*drawn, *skeleton(columns)]
    return Chart("The network", Axis.bare(0, ACROSS), Axis.bare(0, UP), every, ratio=1, width=3, **more)
