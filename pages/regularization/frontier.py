"""The least training MSE at each size of the weights, and the tangent of slope −λ that touches it."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.penalties import Loss, RidgePath, squared_norm
from pages.shared.curve_data import SAMPLE, any_curve_data
from pages.shared.objective import LAM as ANY_LAM
from pages.shared.polynomials import DEGREE, DEGREES, summaries
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.marks import Trace
from ui.palette import MODEL, MUTED, TRAIN, YOURS, tint
from ui.readouts import brief
from ui.settings import Values
from ui.sliders import log_steps, steps_across

LAM = ANY_LAM.but(default=0.1, stops=(0.0, *log_steps(1e-4, 10)), pace=250)
TRACED = np.append(0, np.geomspace(1e-7, 1e3, 120))  # the λ that the curve is drawn through
GUTTER = 0.2  # left of ‖w‖² = 0, as a share of the rest: room for the two terms


@dataclass(frozen=True)
class Frontier:
    """The least training MSE for each size of the weights."""

    path: RidgePath
    means: Floats  # of the features
    loss: Loss
    sizes: Floats
    losses: Floats


@prepare(*SAMPLE, DEGREE)
def frontier(s: Values) -> Frontier:
    train, degree = summaries(s)[0], s[DEGREE]
    svd = train.factor(degree)
    path = RidgePath.of(svd, train.r[1:, -1], train.n)
    rows = train.r[1:] / np.sqrt(train.n)  # without its first row, the triangle is centered
    loss = Loss(rows[:, 1 : degree + 1], rows[:, -1])
    w = path.at(np.append(TRACED, np.inf))
    return Frontier(path, svd.mean, loss, squared_norm(w), loss(w))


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
    across = Axis("size of the weights, R = ‖w‖²", -GUTTER * size, size, ticks=ticks)
    return across, Axis("training MSE", 0, 1.1 * variance)


def two_terms(x: Axis, y: Axis, lam: float, size: float, loss: float) -> list[Trace]:
    """The tangent's slope triangle is R wide and λR high, so it stands the penalty on top of the loss."""
    top, left = loss + lam * size, 0.14 * x.low
    lower = max(loss / 2, 0.035 * y.span)
    upper = max((loss + top) / 2, lower + 0.07 * y.span)
    run = f"R = {brief(size)}" if 0.12 * x.span < size < x.high and loss > 0.08 * y.span else ""
    return [
        marks.area([0, size, 0], [loss, loss, top], MODEL, alpha=0.1),
        marks.boxes(left, 0, 0, loss, TRAIN, alpha=0.85),
        marks.boxes(left, 0, loss, top, MODEL, alpha=0.55),
        marks.label(1.3 * left, lower, "MSE", TRAIN, "middle left"),
        marks.label(1.3 * left, upper, "λ·R", MODEL, "middle left"),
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
        marks.line(*slanted(yours, your_loss), YOURS, "same objective as yours", width=2, dash="dot"),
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
        f"No fit lies under the curve. w multiplies Legendre polynomials of scaled x.{off}",
        hint="drag your fit along the curve",
        handles=[Handle("size", "The size of your weights", yours, your_loss)],
    )
