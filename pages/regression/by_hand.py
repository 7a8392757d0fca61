"""Fit a line by hand, see where it stands on the loss surface, and let gradient descent go on.

The line is b + w·u. On a table, or for typed x far from 0 to 10, u is x scaled to [−1, 1],
without which the surface is a valley too narrow to see or to descend. Otherwise u is x itself.
"""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core import descent
from core.arrays import Floats
from core.descent import Descent, critical_rate, four_points, gradient_descent, line_mse, mse_surface
from core.polynomial import UNIT, Domain, Polynomial, fit_polynomial, power_coefficients, scaled
from pages.shared.columns import is_drawn, table_of
from pages.shared.curve_data import (
    EDITING,
    SAMPLE,
    CurveData,
    any_curve_data,
    curve_data,
    curve_file,
    curve_size,
    curve_source,
    is_negligible,
    predictions_file,
)
from pages.shared.sampling import NOISE, slider_along
from pages.shared.supervised import style_for
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.choices import Switch
from ui.lesson import View
from ui.marks import Trace
from ui.palette import MODEL, MUTED, TRAIN, YOURS, tint
from ui.readouts import Readout, brief, linear_formula, percent
from ui.scene import Gesture, Scene
from ui.script import Script, script
from ui.settings import Changes, Values
from ui.sliders import Count, Slider, log_steps, steps
from ui.surfaces import contours, shading

STEPS = 60
GRIPS = {"left": 0.15, "right": 0.85}  # where the line's handles are, across the chart
ASPECT = 2.3  # the chart's width over its height, fixed so that squares are square
INNER_RINGS = 3
MOST_SQUARES = 100
MOST_SUMMED = 1000  # rows, at every step of the descent


def u_domain(s: Values) -> Domain:
    """The interval of x that becomes u from −1 to 1."""
    data = any_curve_data(s)
    tame = 1 < data.x_axis.span < 25 and abs(data.x_axis.middle) < data.x_axis.span
    return UNIT if tame and not table_of(s) else data.domain


def window(s: Values) -> tuple[Axis, Axis]:
    """The slopes and intercepts that the loss surface shows."""
    data = any_curve_data(s)
    u, y = scaled(data.x_axis.grid(2), u_domain(s)), data.y_axis
    slope = 1.4 * y.span / (u[1] - u[0])
    reach = y.span / 2 + abs(u.mean()) * slope / 2
    return Axis("slope w", -slope, slope), Axis("intercept b", y.middle - reach, y.middle + reach)


STEP = Count("step", "Descent", 0, range(STEPS + 1), pace=140, follows=("w", "b"))
W = slider_along("w", "", lambda s: window(s)[0], 0.36).but(label=lambda s: "Start w" if s[STEP] else "Slope w")
B = slider_along("b", "", lambda s: window(s)[1], 0.7).but(label=lambda s: "Start b" if s[STEP] else "Intercept b")
RATES = (*log_steps(0.001, 0.1), *steps(0.15, 1.2, 0.05))
RATE = Slider("rate", "Rate η", lambda s: 0.02 if is_drawn(s) else 0.2, RATES, limits=(1e-9, 10), follows=("data",))
REVEAL = Switch("reveal", "Show the best line", False)


@dataclass(frozen=True)
class Surface:
    u: Floats  # with y, the training set, or for a large one four points with the same MSE
    y: Floats
    best: Floats  # (b, w)
    least: float
    picture: str
    levels: Trace


@prepare(*SAMPLE)
def surface(s: Values) -> Surface:
    train = curve_data(s).train
    u = scaled(train.x, u_domain(s))
    best = fit_polynomial(u, train.y, 1, 0, UNIT).theta
    u, y = four_points(u, train.y) if len(train) > MOST_SUMMED else (u, train.y)
    least = line_mse(best, u, y)
    w, b = (axis.grid(121) for axis in window(s))
    excess = np.sqrt(np.maximum(mse_surface(b[:, None], w, u, y) - least, 0))
    height = excess / excess.max()
    picture = shading(np.zeros(height.shape, int), (1 - height) ** 3, [TRAIN])
    levels = np.linspace(0, 1, 13)[1:] ** 1.5
    inner = contours(w, b, height, levels[:INNER_RINGS])
    outer = contours(w[::3], b[::3], height[::3, ::3], levels[INNER_RINGS:])  # gentle curves need fewer corners
    ring_w, ring_b = np.hstack([inner, outer])
    return Surface(u, y, best, least, picture, marks.line(ring_w, ring_b, tint(MUTED, 0.55), width=1))


@prepare(*SAMPLE, W, B, RATE, STEP)
def run(s: Values) -> Descent:
    return gradient_descent(np.array([s[B], s[W]]), surface(s).u, surface(s).y, s[RATE], s[STEP])


def step_shown(s: Values) -> int:
    """A run that diverges is stopped early."""
    return len(run(s).thetas) - 1


def current_line(s: Values) -> Polynomial:
    return Polynomial(run(s).thetas[-1], u_domain(s))


def grips(data: CurveData) -> Floats:
    return np.array([data.x_axis.at(fraction) for fraction in GRIPS.values()])


def line_chart(s: Values, data: CurveData, f: Polynomial) -> Chart:
    ratio = data.x_axis.span / data.y_axis.span / ASPECT
    some, x = data.drawn_train[-MOST_SQUARES:], data.x_axis.grid(60)
    level = np.clip(f(some.x), *data.y_axis.middle + 5 * data.y_axis.span * np.array([-1, 1]))
    far = some.x + np.abs(level - some.y) * ratio * np.where(some.x < data.x_axis.middle, 1, -1)
    (left, right), (low, high) = np.sort([some.x, far], axis=0), np.sort([some.y, level], axis=0)
    squares = marks.strokes([left, left, right, right, left], [low, high, high, low, low])  # all clockwise
    best_x = x if s[REVEAL] else x[:0]
    drawn = [
        marks.area(*squares, YOURS, "squared residuals", alpha=0.12 if len(some) < 40 else 0.04, edge=0.6),
        data.dots()[0],
        marks.line(
            best_x, Polynomial(surface(s).best, f.domain)(best_x), MODEL, "best line" if s[REVEAL] else "", dash="dot"
        ),
        marks.line(x, f(x), YOURS, "your line"),
    ]
    handles = [
        Handle(name, f"The {name} end of your line", x, y)
        for name, x, y in zip(GRIPS, grips(data), f(grips(data)), strict=True)
    ]
    chart = data.chart("Your line", drawn, handles=handles, ratio=ratio, width=1.45, hint="drag a handle")
    return replace(chart, note=f"{len(some)} squares drawn. {data.note}") if len(some) < len(data.train) else chart


def surface_chart(s: Values, f: Polynomial) -> Chart:
    bowl, (b, w) = surface(s), f.theta
    path = run(s).thetas
    best = bowl.best[None] if s[REVEAL] else np.empty((0, 2))
    drawn = [
        bowl.levels,
        marks.series(path[:, 1], path[:, 0], YOURS, "gradient descent", size=6),
        marks.dots(best[:, 1], best[:, 0], MODEL, "minimum" if s[REVEAL] else "", symbol="star", size=17),
    ]
    low, high = u_domain(s)
    digits = 8 if abs(low) < 1e4 * (high - low) else 15
    scaling = f"Scaled: u = (x − {(low + high) / 2:.{digits}g}) / {(high - low) / 2:.8g}." if f.domain != UNIT else ""
    return Chart(
        "The MSE of every line",
        *window(s),
        drawn,
        note=f"Deeper blue is lower MSE. {scaling}",
        hint="drag your position",
        handles=[Handle("position", "Your line, as a point", w, b)],
        shading=bowl.picture,
    )


def sentence(s: Values, f: Polynomial) -> str:
    step, losses, bowl = step_shown(s), run(s).losses, surface(s)
    if step and run(s).diverges:
        stopped = f" It was stopped at step {step}." if step < s[STEP] else ""
        return (
            f"Gradient descent diverges at η = {s[RATE]:g}: each step overshoots the valley floor by more than"
            f" the last, so the MSE soon grows without end.{stopped}"
            f" On this data it converges only for η below {brief(critical_rate(bowl.u))}."
        )
    who = f"After step {step}, the line" if step else "Your line"
    start = f"{who} is f(x) = {linear_formula(power_coefficients(f).tolist(), ['', 'x'], 6)}."
    excess = losses[step] - bowl.least
    if is_negligible(s, excess - 0.01 * bowl.least, 1e-14):
        return f"{start} Its MSE is within 1% of the least possible: it is at the bottom of the bowl."
    above = f"{percent(excess / bowl.least)} above the least possible" if excess < bowl.least else "far from the least"
    advice = "" if step else " Shrink the squares, or press play to let gradient descent do it."
    return f"{start} Its MSE, the mean area of the squares, is {above}.{advice}"


def scene(s: Values) -> Scene:
    data, f = curve_data(s), current_line(s)
    loss, least = run(s).losses[-1], surface(s).least
    u, style = "x" if f.domain == UNIT else "u", style_for(data.y_axis)
    return Scene(
        [[line_chart(s, data, f)], [surface_chart(s, f)]],
        sentence(s, f),
        [Readout("your-mse", "your MSE", loss, YOURS, rf"\frac{{1}}{{N}} \sum_n (b + w \, {u}_n - y_n)^2", style)],
        [
            *[Readout("best-mse", "least possible", least, style=style)] * s[REVEAL],
            Readout("excess", "left to gain", max(loss - least, 0), style=style),
        ],
    )


def place(s: Values, w: float, b: float) -> Changes:
    w_axis, b_axis = window(s)
    return {W: round(w, w_axis.decimals), B: round(b, b_axis.decimals)}


def drag_end(end: int, s: Values, to: Gesture) -> Changes:
    data = curve_data(s)
    heights = [data.y_axis.clamp(height) for height in current_line(s)(grips(data))]
    heights[end] = to.y
    w, b = np.polyfit(scaled(grips(data), u_domain(s)), heights, 1)
    return place(s, w, b)


def code(s: Values) -> Script:
    data = curve_data(s)
    low, high = u_domain(s)
    body = f"""
        u = {f"(x - {(low + high) / 2}) / {(high - low) / 2}" if (low, high) != UNIT else "x"}
        for _ in range(steps):
            residual = b + w * u - y
            b, w = b - rate * 2 * residual.mean(), w - rate * 2 * (residual * u).mean()
        yours = np.mean((b + w * u - y) ** 2)
        print("your-mse", yours)

        best = LinearRegression().fit(u[:, None], y)
        least = np.mean((best.predict(u[:, None]) - y) ** 2)
        {'print("best-mse", least)' if s[REVEAL] else 'print("excess", yours - least)'}
    """
    values = {"b": s[B], "w": s[W], "rate": s[RATE], "steps": step_shown(s), "x": data.train.x, "y": data.train.y}
    return script("from sklearn.linear_model import LinearRegression", body, **values)


VIEW = View(
    "by-hand",
    "By hand",
    [
        *curve_source("line"),
        curve_size(12).but(shown=False),
        NOISE.but(default=0.4, shown=False),
        W,
        B,
        STEP,
        RATE,
        REVEAL,
    ],
    scene,
    code,
    [line_mse, descent.line_gradient, gradient_descent, critical_rate],
    {
        **EDITING,
        **{name: partial(drag_end, end) for end, name in enumerate(GRIPS)},
        "position": lambda s, to: place(s, to.x, to.y),
    },
    downloads={"data": curve_file, "predictions": lambda s: predictions_file(s, current_line(s))},
)
