"""The fit beside the U-curve of its training, test and population risk."""

from dataclasses import replace

import numpy as np

from core import risk, validation
from core.arrays import Floats
from core.validation import leave_one_out_residuals
from pages.overfitting.risks import family, known
from pages.overfitting.sweep import OVER, Sweep, drag_sweep, noise_floor, risk_axis, sweep, truth_source
from pages.shared.curve_data import EDITING, curve_data, curve_of, curve_size, curve_source, truth_marks
from pages.shared.objective import LAM
from pages.shared.polynomials import (
    DEGREE,
    fit_mark,
    fitted,
    mse_lines,
    rank_warning,
    ridge_objective,
    sample_script,
    test_mse,
)
from pages.shared.sampling import NOISE, TEST
from ui import marks, palette
from ui.chart import Chart
from ui.lesson import View
from ui.palette import TRAIN, TRUTH, VALIDATION, YOURS
from ui.readouts import Readout, brief
from ui.scene import Scene
from ui.settings import Values


def loocv(s: Values, degree: int, lam: float) -> float:
    return float(np.mean(leave_one_out_residuals(family(s).ridges[degree], family(s).y, lam) ** 2))


def on_new_data(s: Values, along: Sweep, curves: Floats) -> tuple[str, Floats]:
    """The best measure there is of the error on new data, and its curve."""
    if curve_of(s):
        return "population risk", curves[2]
    if curve_data(s).test:
        return "test MSE", curves[1]
    return "leave-one-out MSE", np.array([loocv(s, *model) for model in along.models])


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
    side = "middle left" if along.now > along.axis.middle else "middle right"
    drawn += [
        marks.line([along.now] * 2, ends, YOURS, width=7),
        marks.label(along.now, np.sqrt(np.prod(ends)), "  gap  ", YOURS, side),
    ]
    note = (
        ""
        if curve_of(s)
        else "No population risk: it needs the true function and noise, which this data does not reveal."
    )
    return Chart("The U-curve", along.axis, y, drawn, note, hint="drag the handle", handles=[handle])


def sentence(along: Sweep, measure: str, unseen: Floats, now: float) -> str:
    best = int(unseen.argmin())
    least = f"{brief(unseen[best])} at {along.name(best)}"
    if now <= 1.1 * unseen[best] + 1e-12:
        wide = along.over_degree and np.mean(unseen <= 1.1 * unseen[best]) > 0.5
        advice = " The bottom is wide with this many points: lower n to sharpen the U." if wide else ""
        return f"Near the bottom: the {measure} is {brief(now)}, and its least is {least}.{advice}"
    if along.too_flexible(best):
        return (
            f"Overfitting: the extra freedom goes into fitting noise. The {measure} is {brief(now)}, against {least}."
        )
    return (
        f"Underfitting: the curve is too stiff to follow the pattern. The {measure} is {brief(now)}, against {least}."
    )


def scene(s: Values) -> Scene:
    data, f, along = curve_data(s), fitted(s), sweep(s)
    curves = family(s).curves(along.models)
    train, test, population = family(s).risks(s[DEGREE], s[LAM])
    left_out = loocv(s, s[DEGREE], s[LAM])
    measure, unseen = on_new_data(s, along, curves)
    outside = population if curve_of(s) else test
    return Scene(
        [
            [data.chart("The fit", [*truth_marks(s), *data.dots(), fit_mark(data, f)])],
            [u_chart(s, along, curves, unseen, (train, outside))],
        ],
        rank_warning(s) or sentence(along, measure, unseen, left_out if np.isnan(outside) else outside),
        ridge_objective(s, f),
        [
            replace(test_mse(data, f), label="test"),
            Readout("population-risk", "population", known(population), TRUTH, absent="unknown"),
            Readout("gap", "gap", known(outside - train), YOURS),
            Readout("loocv", "leave-one-out", left_out, VALIDATION),
        ],
    )


def code(s: Values) -> str:
    left_out = """
misses = [fit(np.delete(x, n), np.delete(y, n))(x[[n]]) - y[n] for n in range(len(y))]
print("loocv", np.mean(np.square(misses)))
"""
    population = truth_source(s) + '\nprint("population-risk", risk(f))' if curve_of(s) else ""
    return sample_script(s, mse_lines(s) + left_out + population)


VIEW = View(
    "u-curve",
    "The U-curve",
    [
        *curve_source("sine", seed=26),
        DEGREE.but(default=12),
        OVER,
        LAM,
        TEST.but(default=0.5),
        curve_size(60),
        NOISE,
    ],
    scene,
    code,
    [risk.Population.risk, risk.quadrature, validation.leave_one_out_residuals],
    {**EDITING, "sweep": drag_sweep},
)
