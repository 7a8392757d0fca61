"""Charts in true proportions, so that a right angle looks like one."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.arrays import Floats, xy
from core.scaling import Scaling
from pages.shared.cloud_data import STANDARDIZE, CloudData, cloud_data, scaling_of
from pages.shared.columns import is_drawn, is_flat
from ui import marks
from ui.chart import Axis, Chart
from ui.marks import Trace
from ui.palette import MUTED
from ui.scene import UnusableError
from ui.settings import Values

MOST_DOTS = 1000
MOST_DROPS = 400


def widened(x: Axis, y: Axis, shape: float, ratio: float = 1) -> tuple[Axis, Axis]:
    """The axes, one of them made longer so that the chart is `shape` times as wide as it is high."""
    across = max(x.span, shape * ratio * y.span)
    x, y = (
        replace(axis, low=axis.middle - span / 2, high=axis.middle + span / 2)
        for axis, span in ((x, across), (y, across / shape / ratio))
    )
    return x, y


def sampled(count: int, most: int) -> str:
    return f"A random {most:,} are drawn. " if count > most else ""


def varied_data(s: Values, columns: int | None = None) -> CloudData:
    """PCA needs something to vary, here in the first so many columns."""
    data = cloud_data(s)
    x = data.train.x
    if np.any(x[:, :columns] != x[:1, :columns]):
        return data
    remedies = ["click the chart to add a point"] * is_flat(s) + ["choose other columns"] * (not is_drawn(s))
    drawn = [marks.train_dots(*xy(x[:1]), 10, "")]
    raise UnusableError(
        f"There is no variance to keep without two samples that differ: {', or '.join(remedies)}.",
        Chart("Data", data.axes[0], data.axes[1], drawn, data.note, editable=data.editable),
    )


@dataclass(frozen=True)
class Canvas:
    """The first two columns. The axes are in the data's own units, and distances are as PCA sees them."""

    data: CloudData
    scaling: Scaling
    x: Floats  # (N, 2), scaled
    x_axis: Axis
    y_axis: Axis
    remark: str

    def room(self) -> Floats:
        """The scaled distance from the mean to each edge of the chart."""
        corners = np.array([[self.x_axis.low, self.y_axis.low], [self.x_axis.high, self.y_axis.high]])
        return np.asarray(np.abs(self.scaling(corners) - self.x.mean(axis=0)))

    def at(self, scaled: Floats) -> tuple[Floats, Floats]:
        return xy(self.scaling.undo(scaled))

    def axis_through_mean(self, direction: Floats) -> tuple[Floats, Floats]:
        return self.at(self.x.mean(axis=0) + 2 * self.room().max() * np.outer([-1, 1], direction))

    def drops(self, rebuilt: Floats, color: str) -> list[Trace]:
        """The samples, each joined to what it is rebuilt as."""
        (x, y), (to_x, to_y) = self.at(self.x[:MOST_DROPS]), self.at(rebuilt[:MOST_DROPS])
        size = marks.dot_size(len(x))
        return [
            marks.line(*marks.strokes([x, to_x], [y, to_y]), MUTED, "error", width=1.2),
            marks.train_dots(x, y, size, ""),
            marks.dots(to_x, to_y, color, "projection", symbol="diamond", size=0.75 * size),
        ]

    def chart(self, title: str, drawn: list[Trace], **more: Any) -> Chart:
        editable = self.data.editable if len(self.x) <= MOST_DROPS else None
        note = f"{self.remark}{sampled(len(self.x), MOST_DROPS)}{self.data.note}"
        ratio = float(self.scaling.spread[0] / self.scaling.spread[1])
        return Chart(title, self.x_axis, self.y_axis, drawn, note, editable=editable, ratio=ratio, **more)


def canvas_of(s: Values, shape: float) -> Canvas:
    data, every = varied_data(s, 2), scaling_of(s)
    scaling = Scaling(every.mean[:2], every.spread[:2])
    axes = widened(data.axes[0], data.axes[1], shape, scaling.spread[0] / scaling.spread[1])
    remark = "" if is_flat(s) else "The first two of the chosen columns. "
    remark += "Distances are in standard deviations. " * s[STANDARDIZE]
    return Canvas(data, scaling, scaling(data.train.x[:, :2]), *axes, remark)
