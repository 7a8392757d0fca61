"""Charts in true proportions, so that a right angle looks like one."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.arrays import Floats, Ints, xy
from core.pca import Components, covariance, decode, encode, principal_components
from core.scaling import Scaling
from pages.shared.cloud_data import CLOUD, STANDARDIZE, CloudData, cloud_data, scaling_of
from pages.shared.cloud_display import sampled, to_draw
from pages.shared.columns import COLUMNS, column_axis, is_drawn, is_flat, table_of
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Editable
from ui.marks import Trace
from ui.palette import MUTED
from ui.scene import UnusableError
from ui.settings import Values

MOST_DOTS = 1000
MOST_DROPS = 400
FROM_MEDIAN = "x = x - np.median(x, axis=0)  # changes no distance, and keeps the digits of values far from 0"


def widened(x: Axis, y: Axis, shape: float, ratio: float = 1) -> tuple[Axis, Axis]:
    """The axes, one of them made longer so that the chart is `shape` times as wide as it is high."""
    across = max(x.span, shape * ratio * y.span)
    x, y = (
        replace(axis, low=axis.middle - span / 2, high=axis.middle + span / 2)
        for axis, span in ((x, across), (y, across / shape / ratio))
    )
    return x, y


def steady(total: float) -> float:
    """A little more than a total, in steps of a quarter: an axis this long holds still while a point is dragged."""
    return float(1.25 ** np.ceil(np.log(total) / np.log(1.25)))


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
        Chart("Data", data.axes[0], data.axes[1], drawn, data.note, editable=data.editable_among(slice(1))),
    )


@dataclass(frozen=True)
class Canvas:
    """The first two columns. The axes are in the data's own units, and distances are as PCA sees them."""

    scaling: Scaling
    x: Floats  # (N, 2), scaled
    pca: Components  # of x
    covariance: Floats
    drawn: Ints  # which samples the chart shows
    editable: Editable | None
    x_axis: Axis
    y_axis: Axis
    note: str

    def room(self) -> Floats:
        """The scaled distance from the mean to each edge of the chart."""
        corners = np.array([[self.x_axis.low, self.y_axis.low], [self.x_axis.high, self.y_axis.high]])
        return np.asarray(np.abs(self.scaling(corners) - self.pca.mean))

    def at(self, scaled: Floats) -> tuple[Floats, Floats]:
        return xy(self.scaling.undo(scaled))

    def axis_through_mean(self, direction: Floats) -> tuple[Floats, Floats]:
        return self.at(self.pca.mean + 2 * self.room().max() * np.outer([-1, 1], direction))

    def rebuilt(self, w: Floats, which: slice | Ints) -> Floats:
        """These samples, scaled, after a trip through the directions w."""
        return decode(encode(self.x[which], self.pca.mean, w), self.pca.mean, w)

    def drops(self, w: Floats, color: str) -> list[Trace]:
        """The samples that are drawn, each joined to what the directions w rebuild it as."""
        (x, y), (to_x, to_y) = self.at(self.x[self.drawn]), self.at(self.rebuilt(w, self.drawn))
        size = marks.dot_size(len(x))
        return [
            marks.line(*marks.strokes([x, to_x], [y, to_y]), MUTED, "error", width=1.2),
            marks.train_dots(x, y, size, ""),
            marks.dots(to_x, to_y, color, "projection", symbol="diamond", size=0.75 * size),
        ]

    def chart(self, title: str, drawn: list[Trace], **more: Any) -> Chart:
        ratio = float(self.scaling.spread[0] / self.scaling.spread[1])
        return Chart(title, self.x_axis, self.y_axis, drawn, self.note, editable=self.editable, ratio=ratio, **more)


@prepare(*CLOUD, STANDARDIZE)
def unshaped_canvas(s: Values) -> Canvas:
    data, every = varied_data(s, 2), scaling_of(s)
    scaling = Scaling(every.mean[:2], every.spread[:2])
    x = scaling(data.train.x[:, :2])
    drawn = to_draw(s, x, MOST_DROPS)
    editable = data.editable_among(drawn) if s.uploaded or len(x) <= MOST_DROPS else None
    note = "" if is_flat(s) else "The first two of the chosen columns. "
    note += "Distances are in standard deviations. " * s[STANDARDIZE] + sampled(s, len(x), MOST_DROPS) + data.note
    return Canvas(scaling, x, principal_components(x), covariance(x), drawn, editable, data.axes[0], data.axes[1], note)


def with_date_ticks(s: Values, column: str, axis: Axis) -> Axis:
    """Ticks that are dates must spread over the axis once it is widened."""
    if not (axis.ticks and (table := table_of(s))):
        return axis
    return replace(axis, ticks=column_axis(table, column, axis.grid(2), margin=0).ticks)


def canvas_of(s: Values, shape: float) -> Canvas:
    canvas = unshaped_canvas(s)
    axes = widened(canvas.x_axis, canvas.y_axis, shape, canvas.scaling.spread[0] / canvas.scaling.spread[1])
    across, up = (with_date_ticks(s, column, axis) for column, axis in zip(s[COLUMNS], axes, strict=False))
    return replace(canvas, x_axis=across, y_axis=up)
