"""The trade-off between the size of a polynomial's weights and its fit. λ is the slope of the tangent."""

import numpy as np

from core.arrays import Floats
from core.penalties import RidgePath, squared_norm
from core.polynomial import Polynomial
from pages.regularization.frontier import LAM, frontier, trade_off_chart, window
from pages.shared.columns import COLUMN_CHOICES, table_of
from pages.shared.curve_data import EDITING, curve_data, curve_size, curve_source, truth_marks
from pages.shared.polynomials import (
    DEGREE,
    DOWNLOADS,
    curve_grid,
    fit_mark,
    fitted,
    mse_lines,
    rank_warning,
    ridge_objective,
    sample_script,
    test_mse,
)
from pages.shared.sampling import NOISE, TEST
from pages.shared.supervised import style_for
from ui import marks
from ui.chart import Chart
from ui.lesson import View
from ui.palette import YOURS
from ui.readouts import Readout
from ui.scene import Gesture, Scene
from ui.script import Script
from ui.settings import Changes, Values
from ui.sliders import Slider, steps_across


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
    b = data.train.y.mean() - frontier(s).means @ w
    x = curve_grid(data, 200)
    yours = marks.line(x, Polynomial(np.append(b, w), data.domain)(x), YOURS, "yours", width=2, dash="dot")
    return data.chart("The fit", [*truth_marks(s), *data.dots(), yours, fit_mark(data, fitted(s), "best")])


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
        TEST.but(default=lambda s: 0.25 if table_of(s) else 0.5, shown=False, follows=("data",)),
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
