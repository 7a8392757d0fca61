"""The trade-off between the size of a polynomial's weights and its fit. λ is the slope of the tangent."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.penalties import Loss, RidgePath, squared_norm
from core.polynomial import Polynomial
from pages.shared.columns import COLUMN_CHOICES
from pages.shared.curve_data import EDITING, SAMPLE, any_curve_data, curve_data, curve_size, curve_source, truth_marks
from pages.shared.objective import LAM as ANY_LAM
from pages.shared.polynomials import (
    DEGREE,
    DEGREES,
    DOWNLOADS,
    curve_grid,
    fit_mark,
    fitted,
    mse_lines,
    rank_warning,
    ridge_objective,
    sample_script,
    summaries,
    test_mse,
)
from pages.shared.sampling import NOISE, TEST
from pages.shared.supervised import style_for
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.lesson import View
from ui.marks import Trace
from ui.palette import MODEL, MUTED, TRAIN, YOURS, tint
from ui.readouts import Readout, brief
from ui.scene import Gesture, Scene
from ui.script import Script
from ui.settings import Changes, Values
from ui.sliders import Slider, log_steps, steps_across

LAM = ANY_LAM.but(default=0.1, stops=(0.0, *log_steps(1e-4, 10)), pace=250)
TRACED = np.append(0, np.geomspace(1e-7, 1e3, 140))  # the λ that the curve is drawn through
GUTTER = 0.2  # left of ‖w‖² = 0, as a share of the rest: room for the two terms


@dataclass(frozen=True)
class Frontier:
    """The least training MSE for each size of the weights."""

    path: RidgePath
    loss: Loss
    sizes: Floats
    losses: Floats


@prepare(*SAMPLE, DEGREE)
def frontier(s: Values) -> Frontier:
    train, degree = summaries(s)[0], s[DEGREE]
    path = RidgePath.of(train.factor(degree), train.r[1:, -1], train.n)
    rows = train.r[1:] / np.sqrt(train.n)  # without its first row, the triangle is centered
    loss = Loss(rows[:, 1 : degree + 1], rows[:, -1])
    w = path.at(np.append(TRACED, np.inf))
    return Frontier(path, loss, squared_norm(w), loss(w))


@prepare(*SAMPLE)
def window(s: Values) -> tuple[Axis, Axis]:
    """Wide enough for the bend of the curve. Its flat end can run on for many powers of ten."""
    size = variance = 0.0
    if len(any_curve_data(s).train) > 1:
        richest = frontier(s.but({DEGREE: DEGREES[-1]}))
        size, variance = 1.3 * float(squared_norm(richest.path.at(0.003))), float(richest.losses[-1])
    if min(size, variance) <= 1e-26 * any_curve_data(s).y_axis.span ** 2:  # a flat line is the best fit
        size = variance = any_curve_data(s).y_axis.span ** 2 / 4
    ticks = {at: brief(at) if size > 1e-9 else f"{at:g}" for at in steps_across(0, size, 3)}
    return Axis("size of the weights, R = ‖w‖²", -GUTTER * size, size, ticks=ticks), Axis(
        "training MSE", 0, 1.1 * variance
    )


def sizes(s: Values) -> tuple[float, ...]:
    return steps_across(0, window(s)[0].high, 50)


SIZE = Slider(
    "size",
    "Your size R",
    lambda s: sizes(s)[len(sizes(s)) // 25],
    sizes,
    limits=(0, 1e70),
    follows=("data", *COLUMN_CHOICES),
)


def your_weights(s: Values) -> Floats:
    path = frontier(s).path
    return path.at(path.lam_for(s[SIZE]))


def fit_chart(s: Values, w: Floats) -> Chart:
    data = curve_data(s)
    b = data.train.y.mean() - summaries(s)[0].factor(s[DEGREE]).mean @ w
    x = curve_grid(data, 200)
    yours = marks.line(x, Polynomial(np.append(b, w), data.domain)(x), YOURS, "yours", width=2, dash="dot")
    return data.chart("The fit", [*truth_marks(s), *data.dots(), yours, fit_mark(data, fitted(s), "best")])


def two_terms(x: Axis, y: Axis, lam: float, size: float, loss: float) -> list[Trace]:
    """The tangent's slope triangle is R wide and λR high, so it stands the penalty on top of the loss."""
    top, left = loss + lam * size, 0.14 * x.low
    heights = np.array([loss / 2, max((loss + top) / 2, loss / 2 + 0.07 * y.span)]) + 0.03 * y.span * (
        loss < 0.06 * y.span
    )
    run = f"R = {brief(size)}" if 0.12 * x.span < size < x.high and loss > 0.08 * y.span else ""
    return [
        marks.area([0, size, 0], [loss, loss, top], MODEL, alpha=0.1),
        marks.boxes(left, 0, 0, loss, TRAIN, alpha=0.85),
        marks.boxes(left, 0, loss, top, MODEL, alpha=0.55),
        marks.label(1.3 * left, heights[0], "MSE", TRAIN, "middle left"),
        marks.label(1.3 * left, heights[1], "λ·R", MODEL, "middle left"),
        marks.label(size / 2, loss - 0.045 * y.span, run, MODEL, "middle center"),
    ]


def trade_off_chart(s: Values, w: Floats) -> Chart:
    curve, lam, (x, y) = frontier(s), s[LAM], window(s)
    best = curve.path.at(lam)
    (size, yours), (loss, your_loss) = squared_norm(np.stack([best, w])), curve.loss(np.stack([best, w]))
    ends = np.array([0, x.high])

    def slanted(through: float, height: float) -> tuple[Floats, Floats]:
        """The line of slope −λ through a point, as far as the floor."""
        across = np.minimum(ends, through + height / lam) if lam else ends
        return across, height - lam * (across - through)

    drawn = [
        marks.band(
            np.append(max(x.high, curve.sizes[0]), curve.sizes),
            0,
            np.append(curve.losses[0], curve.losses),
            MUTED,
            alpha=0.07,
        ),
        *two_terms(x, y, lam, size, loss),
        marks.line(curve.sizes, curve.losses, TRAIN, "least MSE at each size", width=3.5),
        marks.line(*slanted(yours, your_loss), YOURS, "equal to yours", width=2, dash="dot"),
        marks.line(*slanted(size, loss), MODEL, "tangent", width=2),
        marks.dots([size], [loss], MODEL, size=14),
        marks.label(x.at(0.97), y.at(0.92), f"slope = −λ = {brief(-lam)}", MODEL, "middle left"),
        marks.line([0, 0], [0, y.high], tint(MUTED, 0.8), width=1),
    ]
    off = f" The best fit is off the chart, at R = {brief(size)}." if size > x.high else ""
    return Chart(
        "The trade-off",
        x,
        y,
        drawn,
        f"No fit lies under the curve. w multiplies Legendre polynomials of x.{off}",
        hint="drag your fit along the curve",
        handles=[Handle("size", "The size of your weights", yours, your_loss)],
    )


def sentence(s: Values, yours: float, excess: float) -> str:
    lam, best = s[LAM], fitted(s).squared_norm
    if not s[DEGREE]:
        return "A flat line has no weights, and its intercept is free, so λ has nothing to act on. Raise the degree."
    start = (
        f"At λ = {lam:g}, a unit of size must save {lam:g} of MSE to be worth its price."
        " The best fit is where the curve falls exactly that fast."
        if lam
        else "At λ = 0 size is free, so the best fit is at the flat end of the curve: plain least squares."
    )
    if excess <= 1e-3 * window(s)[1].span:
        return f"{start} Your objective is all but as low."
    verdict = (
        "smaller, and growing would save more than it costs"
        if yours < best
        else "larger, and pays more for its size than it saves"
    )
    return f"{start} Yours is {verdict}."


def scene(s: Values) -> Scene:
    data, f, w = curve_data(s), fitted(s), your_weights(s)
    curve, style = frontier(s), style_for(data.y_axis)
    both = np.stack([w, curve.path.at(s[LAM])])
    yours, least = s[LAM] * squared_norm(both) + curve.loss(both)
    return Scene(
        [[fit_chart(s, w)], [trade_off_chart(s, w)]],
        rank_warning(s) or sentence(s, float(squared_norm(w)), yours - least),
        ridge_objective(s, f),
        [
            Readout("weight-norm", "R = ‖w‖²", f.squared_norm, style=style),
            Readout("your-objective", "your objective", yours, YOURS, style=style),
            test_mse(data, f),
        ],
    )


def drag(s: Values, to: Gesture) -> Changes:
    return {SIZE: max(0.0, round(to.x, window(s)[0].decimals))}


def code(s: Values) -> Script:
    body = """
w = Ridge(alpha=len(y) * lam, solver="svd").fit(features(x), y).coef_
print("weight-norm", w @ w)
print("penalty", lam * w @ w)
print("objective", lam * w @ w + np.mean((f(x) - y) ** 2))
"""
    return sample_script(s, mse_lines(s) + (body if s[LAM] else ""))


VIEW = View(
    "trade-off",
    "Trade-off",
    [
        *curve_source("sine", seed=11),
        LAM,
        DEGREE.but(default=10, pace=None),
        TEST.but(default=0.5, shown=False),
        curve_size(40).but(shown=False),
        NOISE.but(shown=False),
        SIZE,
    ],
    scene,
    code,
    [squared_norm, RidgePath.at, RidgePath.lam_for],
    {**EDITING, "size": drag},
    downloads=DOWNLOADS,
)
