"""The fit beside the U-curve of its training, test and population risk."""

from dataclasses import replace

import numpy as np

from core import risk, validation
from core.arrays import Floats
from pages.overfitting.risks import known, left_out_residuals, left_out_source, risks, risks_over_degree, risks_over_lam
from pages.overfitting.sweep import Sweep, drag_sweep, noise_floor, risk_axis, sweep, sweep_controls, truth_source
from pages.shared.curve_data import (
    EDITING,
    SAMPLE,
    curve_data,
    curve_of,
    curve_size,
    curve_source,
    is_negligible,
    truth_marks,
)
from pages.shared.objective import LAM
from pages.shared.polynomials import (
    DEGREE,
    DEGREES,
    DOWNLOADS,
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
from ui import marks, palette
from ui.cache import prepare
from ui.chart import Chart
from ui.lesson import View
from ui.palette import TRAIN, TRUTH, VALIDATION, YOURS
from ui.readouts import Readout, brief
from ui.scene import Scene
from ui.script import Script
from ui.settings import Values


def loocv(s: Values, degree: int, lam: float) -> float:
    return loocv_at(s.but({DEGREE: degree, LAM: lam}))


@prepare(*SAMPLE, DEGREE, LAM)
def loocv_at(s: Values) -> float:
    return float(np.mean(left_out_residuals(s, s[DEGREE], s[LAM]) ** 2))


def on_new_data(s: Values, models: list[tuple[int, float]], curves: Floats) -> tuple[str, Floats]:
    """The best measure there is of the error on new data, and its curve."""
    if curve_of(s):
        return "population risk", curves[2]
    if curve_data(s).test:
        return "test MSE", curves[1]
    return "leave-one-out MSE", np.array([loocv(s, *model) for model in models])


@prepare(*SAMPLE)
def unpenalized(s: Values) -> Floats:
    """That error for every degree at λ = 0, to tell when a whole curve is too stiff."""
    models = [(degree, 0.0) for degree in DEGREES]
    return on_new_data(s, models, risks_over_degree(s.but({LAM: 0.0})))[1]


def u_chart(s: Values, along: Sweep, curves: Floats, unseen: Floats, gap: tuple[float, float]) -> Chart:
    x, y, data = along.positions, risk_axis(s), curve_data(s)
    cursor, handle = along.cursor(y)
    drawn = [*noise_floor(s, along.axis), cursor, marks.series(x, curves[0], TRAIN, "training")]
    if data.test:
        drawn.append(marks.series(x, curves[1], palette.TEST, "test", symbol="diamond-open"))
    if curve_of(s):
        drawn.append(marks.series(x, curves[2], TRUTH, "population", symbol="star", dash="dash"))
    elif not data.test:
        drawn.append(marks.series(x, unseen, VALIDATION, "leave-one-out", symbol="square"))
    ends = [y.clamp(end) if np.isfinite(gap[1]) else np.nan for end in gap]
    beside = along.now + along.axis.span * (
        -0.04 if along.now > along.axis.at(0.5 if along.over_degree else 0.9) else 0.04
    )
    height = np.sqrt(np.prod(ends)) if max(ends) > 2 * min(ends) else min(ends) * y.at(0) / y.at(0.05)
    drawn += [
        marks.line([along.now] * 2, ends, YOURS, width=7),
        marks.label(beside, height, "gap", YOURS, "middle center"),
    ]
    note = (
        ""
        if curve_of(s)
        else "No population risk: it needs the true function and noise, which this data does not reveal."
    )
    return Chart("The U-curve", along.axis, y, drawn, note, hint="drag the handle", handles=[handle])


def sentence(s: Values, along: Sweep, measure: str, unseen: Floats, now: float) -> str:
    best, write = int(unseen.argmin()), style_for(curve_data(s).y_axis, brief)
    versus = f"The {measure} is {write(now)}, against {write(unseen[best])} at {along.name(best)}."
    if is_negligible(s, now, 1e-6):
        return f"With no noise to mislead it, the fit is all but exact: the {measure} is {write(now)}."
    if now > 1.1 * unseen[best]:
        if not along.too_flexible(best):
            return f"Underfitting: the curve is too stiff to follow the pattern. {versus}"
        use = "swings between the points" if curve_of(s) and not s[NOISE] else "fitting noise"
        return f"Overfitting: the extra freedom goes into {use}. {versus}"
    reachable = unpenalized(s)
    if unseen[best] > 1.2 * reachable.min() and (along.over_degree or s[DEGREE] < reachable.argmin()):
        cause = "λ is too large for any degree" if along.over_degree else "the degree is too low for any λ"
        return (
            f"Underfitting: {cause} to help. The {measure} is {write(now)}, where {write(reachable.min())} is possible."
        )
    wide = along.over_degree and not s[LAM] and np.mean(unseen <= 1.1 * unseen[best]) > 0.5
    return f"Near the bottom of the curve. {versus}" + (" With fewer points the U is sharper: lower n." if wide else "")


def scene(s: Values) -> Scene:
    data, f, along = curve_data(s), fitted(s), sweep(s)
    curves = risks_over_degree(s) if along.over_degree else risks_over_lam(s)
    train, test, population = risks(s, f.theta[:, None]).ravel()
    left_out = loocv(s, s[DEGREE], s[LAM])
    measure, unseen = on_new_data(s, along.models, curves)
    outside = population if curve_of(s) else test
    return Scene(
        [
            [data.chart("The fit", [*truth_marks(s), *data.dots(), fit_mark(data, f)])],
            [u_chart(s, along, curves, unseen, (train, outside))],
        ],
        rank_warning(s) or sentence(s, along, measure, unseen, left_out if np.isnan(outside) else outside),
        ridge_objective(s, f),
        [
            replace(test_mse(data, f), label="test"),
            Readout("population-risk", "population", known(population), TRUTH, absent="unknown"),
            Readout("gap", "gap", known(outside - train), YOURS, style=style_for(data.y_axis)),
            Readout("loocv", "leave-one-out", left_out, VALIDATION, style=style_for(data.y_axis)),
        ],
    )


def code(s: Values) -> Script:
    left_out = left_out_source(s) + 'print("loocv", np.mean(misses**2))\n'
    population = truth_source(s) + '\nprint("population-risk", risk(f))' if curve_of(s) else ""
    return sample_script(s, mse_lines(s) + left_out + population)


VIEW = View(
    "u-curve",
    "The U-curve",
    [
        *curve_source("sine", seed=26),
        *sweep_controls(degree=12),
        TEST.but(default=0.5),
        curve_size(60),
        NOISE,
    ],
    scene,
    code,
    [risk.Population.risk, risk.quadrature, validation.leave_one_out_residuals],
    {**EDITING, "sweep": drag_sweep},
    downloads=DOWNLOADS,
)
