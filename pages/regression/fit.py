"""A polynomial fit, with its residuals and its coefficients."""

import math

import numpy as np

from core import polynomial, ridge, summary
from core.polynomial import Polynomial, power_coefficients
from core.samples import Samples
from pages.shared.columns import table_of
from pages.shared.curve_data import EDITING, CurveData, curve_data, curve_size, curve_source, is_negligible, truth_marks
from pages.shared.objective import LAM
from pages.shared.polynomials import (
    DEGREE,
    DOWNLOADS,
    fit_mark,
    fitted,
    mse_lines,
    rank_warning,
    ridge_objective,
    sample_script,
    table_errors,
    test_mse,
)
from pages.shared.sampling import NOISE, TEST
from pages.shared.supervised import style_for
from ui import marks
from ui.chart import SUPERSCRIPTS, Axis, Chart
from ui.choices import Switch
from ui.lesson import View
from ui.palette import MODEL, TRAIN, tint
from ui.readouts import Readout, brief, percent, significant
from ui.scene import Scene
from ui.settings import Values
from ui.sheet import Sheet

MOST_RESIDUALS = 400
STEMS = Switch("residuals", "Draw residuals", True)


def some_of(data: CurveData) -> tuple[Samples[np.float64], Samples[np.float64]]:
    """The training and test samples whose residuals are drawn. Rows are in random order."""
    train, test = data.drawn_train, data.drawn_test
    share = MOST_RESIDUALS / (len(train) + len(test))
    return train[-math.ceil(share * len(train)) :], test[: int(share * len(test))]


def fit_chart(s: Values, data: CurveData, f: Polynomial) -> Chart:
    train = some_of(data)[0] if s[STEMS] else data.train[:0]
    stems = marks.line(*marks.strokes([train.x, train.x], [train.y, f(train.x)]), tint(TRAIN, 0.45), width=1.2)
    return data.chart("The fit", [stems, *truth_marks(s), *data.dots(), fit_mark(data, f)], width=3.2)


def residual_chart(s: Values, data: CurveData, f: Polynomial) -> Chart:
    train, test = some_of(data)
    reach = 4 * math.sqrt(table_errors(s)[1]) if table_of(s) else 0
    if reach < 1e-9 * data.y_axis.span:  # no table, or one that lies on a line
        reach = 0.4 * data.y_axis.span
    size = 0.8 * marks.dot_size(len(train) + len(test))
    residuals = train.y - f(train.x), test.y - f(test.x)
    drawn = [
        marks.line([data.x_axis.low, data.x_axis.high], [0, 0], MODEL, width=2),
        marks.train_dots(train.x, residuals[0], size),
        marks.test_dots(test.x, residuals[1], size),
    ]
    outside = sum(int(np.sum(np.abs(r) > reach)) for r in residuals)
    some = "A random" if len(data.drawn_train) == len(data.train) else "Only"
    sampled = f"{some} {len(train) + len(test)} of the residuals. " if len(train) < len(data.train) else ""
    note = sampled + (f"{outside:,} off the chart." if outside else "")
    return Chart("What is left over", data.x_axis, Axis("residual, y − f(x)", -reach, reach), drawn, note, width=2)


def coefficient_sheet(data: CurveData, f: Polynomial) -> Sheet:
    x = data.drawn_train.x
    with np.errstate(over="ignore", invalid="ignore"):  # high powers of a huge or tiny x
        c = power_coefficients(f)
        printed = np.polyval([float(f"{value:.6g}") for value in c[::-1]], x)
    times = [value if np.isfinite(value) else None for value in c]
    terms = ["1", "x", *(f"x{power}".translate(SUPERSCRIPTS) for power in range(2, len(c)))]
    rows: list[list[str | Readout]] = [
        [
            term,
            Readout(f"coefficient-{k}", term, times[k], style=significant, absent="too large"),
            significant(f.theta[k], 4) if k else "–",
        ]
        for k, term in enumerate(terms[: len(c)])
    ]
    faithful = np.abs(printed - f(x)).max() < 0.01 * data.y_axis.span
    units = "In the data's own units." if faithful else "Six digits cannot redraw this curve."
    return Sheet(
        "Coefficients", ["term", "times", "w"], rows, f"{units} λ acts on w, the weights of a scaled basis.", width=1.3
    )


def sentence(s: Values, data: CurveData, f: Polynomial) -> str:
    residuals = data.train.y - f(data.train.x)
    shape = {0: "flat line", 1: "straight line"}.get(s[DEGREE], f"curve of degree {s[DEGREE]}")
    squares = residuals**2
    if is_negligible(s, squares.max(), 1e-12):
        return f"This {shape} passes through every training point. That says nothing yet about new points."
    best = f"No {shape} has a lower " + ("objective" if s[LAM] else "training MSE") + " than this one."
    share = squares.max() / squares.sum()
    if share > 0.4 and len(squares) >= 10:
        return f"{best} A single point causes {percent(share)} of the error: squaring gives an outlier a long lever."
    miss = style_for(data.y_axis, brief)(np.sqrt(squares.mean()))
    return f"{best} Its typical miss, √MSE, is {miss} in the units of {data.y_axis.title}."


def scene(s: Values) -> Scene:
    data, f = curve_data(s), fitted(s)
    return Scene(
        [[fit_chart(s, data, f)], [residual_chart(s, data, f)], [coefficient_sheet(data, f)]],
        rank_warning(s) or sentence(s, data, f),
        ridge_objective(s, f),
        [test_mse(data, f), Readout("weight-norm", "‖w‖²", f.squared_norm, style=style_for(data.y_axis))],
    )


VIEW = View(
    "fit",
    "Fit",
    [*curve_source("sine"), DEGREE, STEMS, LAM, TEST, curve_size(40), NOISE],
    scene,
    lambda s: sample_script(s, mse_lines(s)),
    [
        polynomial.basis,
        summary.summarize,
        summary.Summary.factor,
        ridge.decompose,
        ridge.Ridge.solve_centered,
        ridge.mse,
        power_coefficients,
    ],
    EDITING,
    downloads=DOWNLOADS,
)
