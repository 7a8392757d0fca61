"""A density and its points on a chart: a curve over one column, or shading over two."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core.arrays import Floats, xy
from core.density import Density, Histogram, Kernels
from core.mixture import Mixture
from pages.density.data import MOST_COLUMNS, scales
from pages.density.models import MODEL, MOST_SAMPLED, START, every_point, is_huge, is_large, obstacle
from pages.shared.cloud_data import CloudData, cloud_data
from pages.shared.columns import COLUMNS, table_of
from ui import marks, palette
from ui.chart import Axis, Chart, Editable
from ui.marks import Trace
from ui.palette import MUTED
from ui.scene import UnusableError
from ui.settings import Values, shorten
from ui.sliders import steps_across
from ui.surfaces import shading

MOST_DOTS = 600  # of each kind
LANES = {"train": -0.075, "test": -0.18}  # where points stand under a curve, in heights of the chart
GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly


def is_line(s: Values) -> bool:
    return len(s[COLUMNS]) == 1


def is_to_scale(s: Values) -> bool:
    """Both axes have the same unit, so shapes must be true."""
    return not (is_line(s) or table_of(s))


def axes_of(s: Values) -> tuple[Axis, Axis]:
    """The first two columns; or one column and the density, with room for the points below 0."""
    axes = [replace(axis, title=shorten(axis.title, 60)) for axis in every_point(s).axes[:2]]
    if not is_line(s):
        return axes[0], axes[1]
    top = 1.55 * scales(s).peak
    return axes[0], Axis("density p(x)", -0.24 * top, top, ticks={t: f"{t:g}" for t in steps_across(0, top, 3)})


def places(s: Values, x: Floats, lane: str = "train") -> tuple[Floats, Floats]:
    """Where points are drawn. With one column they are spread over a lane, so that equal values show."""
    x = x[-MOST_DOTS:]
    if not is_line(s):
        return xy(x)
    return x[:, 0], axes_of(s)[1].high * (LANES[lane] + 0.08 * (np.arange(len(x)) * GOLDEN % 1 - 0.5))


def editable(data: CloudData) -> Editable | None:
    """Only points that are drawn can be picked up."""
    return replace(data, train=data.train[-MOST_DOTS:]).editable


def dot_size(s: Values, data: CloudData) -> float:
    """Smaller than elsewhere, to leave the density in sight."""
    count = len(data.train) + len(data.test)
    return marks.dot_size(count if count <= 50 else max(count, 300)) + (0 if is_line(s) else 1)


def data_dots(s: Values, data: CloudData) -> list[Trace]:
    size = dot_size(s, data)
    return [marks.train_dots(*places(s, data.train.x), size), marks.test_dots(*places(s, data.test.x, "test"), size)]


def outline(density: Density, axis: Axis) -> Floats:
    """Places along the axis that miss no corner or spike of a density in one column."""
    if isinstance(density, Histogram):
        edges = axis.grid(round(axis.span / density.width[0]) + 1)
        aside = max(1e-6 * density.width[0], 4 * np.spacing(np.abs(edges).max()))
        return np.ravel(edges[:, None] + aside * np.array([-1, 1]))
    if isinstance(density, Kernels):
        if density.h[0] > axis.span / 200:
            return axis.grid(300)
        return np.union1d(axis.grid(600), density.x[-MOST_DOTS:])
    assert isinstance(density, Mixture)
    around = density.means + np.sqrt(density.covariances[:, 0]) * np.array([-5, -2, -1, 0, 1, 2, 5])
    return np.union1d(axis.grid(160), around.clip(axis.low, axis.high))


def curve_marks(density: Density, axis: Axis, alpha: float = 0.2) -> list[Trace]:
    x = outline(density, axis)
    p = np.exp(density.log_density(x[:, None]))
    return [
        marks.area(np.concatenate([x[:1], x, x[-1:]]), np.concatenate([[0], p, [0]]), MUTED, alpha=alpha),
        marks.line(x, p, palette.MODEL, "p(x)", width=2.5),
    ]


def surface(s: Values, density: Density) -> tuple[Floats, Floats, Floats]:
    """A density of two columns on a grid, fine enough for its corners or its narrowest bumps."""
    x, y = axes_of(s)
    fine = isinstance(density, Kernels) and min(density.h / [x.span, y.span]) < 0.012
    count = 330 if isinstance(density, Histogram) else 220 if fine else 90
    across, up = x.grid(count), y.grid(2 * count // 3)
    return across, up, density.on_grid(across, up)


def shade(s: Values, p: Floats) -> str:
    return shading(np.zeros(p.shape, np.int64), 1.25 * np.sqrt(p / scales(s).peak), [MUTED])


def chart(s: Values, title: str, drawn: Sequence[Trace], note: str = "", **more: Any) -> Chart:
    return Chart(title, *axes_of(s), drawn, note, ratio=1 if is_to_scale(s) else None, **more)


def data_note(s: Values, data: CloudData) -> str:
    count, table = len(s[COLUMNS]), table_of(s)
    capped = count == MOST_COLUMNS and table is not None and len(table.measurements) > count
    start = "the best fit to" if is_huge(s) and s.or_else(START, "best") == "best" else "chosen on"
    notes = {
        data.note: True,
        f"EM's start is {start} a random {MOST_SAMPLED:,}.": s[MODEL] == "mixture" and is_large(s),
        f"A random {MOST_DOTS} of each are drawn.": max(len(data.train), len(data.test)) > MOST_DOTS,
        f"Fitted to {count} columns{', the most allowed' * capped}; shown is the marginal of two.": count > 2,
    }
    return " ".join(text for text, applies in notes.items() if applies)


def check(s: Values) -> None:
    if why := obstacle(s):
        data = cloud_data(s)
        crowded = f" At most {MOST_DOTS} of each are drawn." * (max(len(data.train), len(data.test)) > MOST_DOTS)
        raise UnusableError(
            why, chart(s, "The points", data_dots(s, data), data.note + crowded, editable=editable(data))
        )
