"""What the three views draw: penguins, markers, the region of each marker, and learning curves."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats, xy
from core.cells import cells
from core.learning import K, guess
from core.projection import Plane
from pages.home.penguins import SPECIES, Penguins
from ui import marks
from ui.chart import Axis
from ui.marks import Trace
from ui.palette import CLASS_SYMBOLS, CLASSES, MISTAKE, MODEL, MUTED

FLIPPER = Axis("flipper length (mm)", 167, 236)
BILL = Axis("bill length (mm)", 30, 62)
RIGHT = Axis("right guesses (%)", 0, 104)
FLAT = Plane(np.zeros(2), np.eye(2), np.eye(2))


def regions(markers: Floats, colors: Sequence[str] = CLASSES) -> list[Trace]:
    """Each marker tints the places that are nearest to it."""
    placed = np.flatnonzero(~np.isnan(markers[:, 0]))
    found = cells(markers[placed], FLAT, complex(FLIPPER.low, BILL.low), complex(FLIPPER.high, BILL.high))
    corners = dict(zip(placed.tolist(), found, strict=True))
    outlines = (np.array(corners.get(k, []), dtype=np.complex128) for k in range(K))
    return [marks.area(each.real, each.imag, colors[k], alpha=0.13) for k, each in enumerate(outlines)]


def species_dots(penguins: Penguins, size: float, *, named: bool = False, hollow: bool = False) -> list[Trace]:
    return [
        marks.dots(
            *xy(penguins.x[penguins.y == k]),
            CLASSES[k],
            SPECIES[k] * named,
            symbol=CLASS_SYMBOLS[k] + "-open" * hollow,
            size=size,
        )
        for k in range(K)
    ]


def mistake_rings(penguins: Penguins, markers: Floats, size: float) -> Trace:
    wrong = (guess(penguins.x, markers) != penguins.y) & ~np.isnan(markers).all()
    ring = marks.dots(*xy(penguins.x[wrong]), MISTAKE, "wrong guess", symbol="circle-open", size=size)
    ring["marker"]["line"]["width"] = 1.3
    return ring


def stars(markers: Floats, name: str = "", size: float = 20) -> Trace:
    return marks.dots(*xy(markers), MODEL, name, symbol="star", size=size)


def captions(markers: Floats, names: Sequence[str] = SPECIES, lift: float = 2.6, size: float = 16) -> Trace:
    return marks.labels(markers[:, 0], markers[:, 1] + lift, names, MODEL, size=size)


def experience_axis(most: int) -> Axis:
    return Axis("experience E: penguins met", -0.02 * most, 1.03 * most)


def blind_guessing(most: int) -> list[Trace]:
    level = 100 / K
    return [
        marks.line([0, most], [level, level], MUTED, width=1.5, dash="dot"),
        marks.labels([most], [level - 4], ["blind guessing"], MUTED, "middle left", size=14),
    ]


def so_far(curve: Floats, n: int) -> tuple[Floats, Floats]:
    """A learning curve up to n penguins, in percent."""
    return np.arange(n + 1.0), 100 * curve[: n + 1]
