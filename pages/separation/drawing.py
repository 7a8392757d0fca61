"""Two classes, their hulls, and lines with the street between f = −1 and f = +1."""

from dataclasses import replace
from typing import Any

import numpy as np

from core.arrays import Floats, Ints, xy
from core.lines import scores
from core.margin import Separation, hull
from pages.separation.points import Problem, every_sample
from pages.shared.class_data import class_data
from pages.shared.columns import is_flat, is_synthetic, table_of
from ui import marks
from ui.chart import Axis, Chart
from ui.marks import Trace
from ui.palette import CLASS_SYMBOLS, CLASSES, MISTAKE, MODEL
from ui.readouts import significant
from ui.settings import Values

NOWHERE = np.empty((0, 2))
MOST_RINGS = 300
SCORE_TICKS = {float(np.arcsinh(f)): significant(f) for f in (-1000, -100, -10, -1, 0, 1, 10, 100, 1000)}
SCORE_AXIS = Axis("score f(x), squeezed far from 0", -9, 9, ticks=SCORE_TICKS)


def positions(s: Values, problem: Problem, theta: Floats | None = None) -> Floats:
    """Where each sample is drawn. More than two inputs are spread out by their score, if there is one."""
    at = class_data(s).plane.project(problem.samples.x)
    if theta is not None and not is_flat(s):
        at[:, 0] = np.arcsinh(scores(theta, problem.z)).clip(SCORE_AXIS.low, SCORE_AXIS.high)
    return at


def class_dots(s: Values, problem: Problem, at: Floats, also: Ints) -> list[Trace]:
    """The samples that are always drawn, and `also` those that matter now."""
    shown = np.union1d(problem.drawn, also[:MOST_RINGS])
    return [
        marks.dots(*xy(at[shown[problem.y[shown] == y]]), color, name, symbol=symbol, size=class_data(s).size)
        for y, color, symbol, name in zip((-1, 1), CLASSES, CLASS_SYMBOLS, problem.names, strict=False)
    ]


def rings(s: Values, at: Floats, color: str, name: str) -> Trace:
    symbol = "circle-open" if color == MISTAKE else "diamond-open"
    return marks.dots(*xy(at[:MOST_RINGS]), color, name, symbol=symbol, size=1.7 * class_data(s).size)


def level(s: Values, problem: Problem, theta: Floats | None, value: float) -> Floats:
    """The ends of a segment across the chart, where f has this value."""
    data = class_data(s)
    if theta is None or not theta[1:].any():
        return NOWHERE
    if not is_flat(s):
        return np.column_stack([[np.arcsinh(value)] * 2, data.y_axis.grid(2)])
    low, high = problem.scaling(np.column_stack([data.x_axis.grid(2), data.y_axis.grid(2)]))
    middle, reach, norm = (low + high) / 2, np.linalg.norm(high - low), np.linalg.norm(theta[1:])
    normal = theta[1:] / norm
    foot = middle + normal * np.clip((value - scores(theta, middle)) / norm, -reach, reach)
    return problem.scaling.undo(foot + reach * np.outer([-1, 1], [-normal[1], normal[0]]))


def street(s: Values, problem: Problem, theta: Floats | None, color: str) -> Trace:
    corners = np.vstack([level(s, problem, theta, -1), level(s, problem, theta, 1)[::-1]])
    return marks.area(*xy(corners), color, alpha=0.1, edge=1)


def hulls(problem: Problem, at: Floats, shown: bool) -> list[Trace]:
    outlines = (hull(at[problem.y == y]) if shown else NOWHERE for y in (-1, 1))
    return [
        marks.area(*xy(np.vstack([corners, corners[:1]])), color, alpha=0.12, edge=1)
        for corners, color in zip(outlines, CLASSES, strict=False)
    ]


def meeting(s: Values, problem: Problem, at: Floats, found: Separation) -> list[Trace]:
    """A point in both hulls, tied to the samples that it is an average of."""
    held = np.flatnonzero(found.weights)
    point = class_data(s).plane.project(found.nearest[:1])
    ties = [
        marks.line(*marks.strokes([point[0, 0], ends[:, 0]], [point[0, 1], ends[:, 1]]), color, width=2.5)
        for y, color in zip((-1, 1), CLASSES, strict=False)
        for ends in [at[held[problem.y[held] == y]]]
    ]
    return [*ties, marks.dots(*xy(point), MODEL, "in both hulls", symbol="star", size=20)]


def points_chart(s: Values, title: str, drawn: list[Trace], scored: bool, remark: str = "", **more: Any) -> Chart:
    """Right angles look right, unless that would leave a sliver of a chart."""
    data = class_data(s)
    spread = every_sample(s).scaling.spread
    ratio = float(spread[0] / spread[1])
    height = ratio * data.y_axis.span  # in units of x
    true_shape = is_flat(s) and 0.2 < height / data.x_axis.span < 3
    remark += " ‖w‖ is for standardized inputs." if table_of(s) else ""
    chart = data.chart(title, drawn, remark.strip(), ratio=ratio if true_shape else None, width=1.15, **more)
    if is_synthetic(s):  # these fill less of the canvas
        return replace(chart, y=replace(data.y_axis, low=-1.6, high=1.6).holding(data.train.x[:, 1]))
    if true_shape and table_of(s):  # twice as wide as high, to fill the panel
        half = max(height, data.x_axis.span / 2)
        return replace(chart, x=replace(data.x_axis, low=data.x_axis.middle - half, high=data.x_axis.middle + half))
    return replace(chart, x=SCORE_AXIS) if scored and not is_flat(s) else chart
