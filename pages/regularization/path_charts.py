"""The weights and the errors over λ. Only the cursor depends on the slider."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import isotonic_regression

from core.arrays import Floats, Ints
from core.lasso import LassoPath
from pages.regularization.models import MODEL, model_of
from pages.regularization.table import INPUTS, LAM, SIZE, SOURCE, every_row, fits, lambdas
from pages.shared.sampling import describe_sample
from ui import marks, palette
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle, log_ticks
from ui.marks import Trace
from ui.palette import CLASSES, MUTED, TRAIN, VALIDATION, tint
from ui.readouts import significant
from ui.settings import Values, shorten

MOST_NAMED = len(CLASSES)
MOST_GRAY = 20
MOST_KNOTS = 40  # more corners than this are too close to tell apart
LINE = 0.062  # the height of a name, as a share of the chart's


@dataclass(frozen=True)
class Window:
    named_lam: Axis  # with room for the names
    lam: Axis
    w: Axis
    error: Axis


@prepare(*SOURCE, MODEL)
def window(s: Values) -> Window:
    """From the fit to every row, so that the axes hold still along n."""
    rows, lams = every_row(s), np.array(lambdas(s))
    fit, variance = fits(s.but({SIZE: len(rows)})), float(rows.y.var())
    low, high = lams[0], lams[-1]
    ticks = {at: text for at, text in log_ticks(low / 10, high).items() if at >= low}
    room = 0.09 + 0.028 * min(14, max(map(len, s[INPUTS])))
    w = np.append(fit.whole.path.at(lams), [0, 0.1 * variance**0.5])
    worst = np.clip(1.1 * fit.folds.mse(lams).max(), 1.3 * variance, 3 * variance)
    return Window(
        Axis("λ", low * (low / high) ** room, 1.15 * high, log=True, ticks=ticks),
        Axis("λ", low / 1.15, 1.15 * high, log=True, ticks=ticks),
        Axis.around("weight w of a standardized input", w, 0.1),
        Axis("MSE", 0, float(worst)),
    )


def spread_out(heights: Floats, axis: Axis) -> Floats:
    """The nearest heights inside the chart that are a line apart, in the same order."""
    order, gap = np.argsort(heights), LINE * axis.span
    stairs = gap * np.arange(len(heights))
    level = np.clip(
        isotonic_regression(heights[order] - stairs).x, axis.low + gap / 2, axis.high - gap / 2 - stairs[-1]
    )
    return np.asarray(level + stairs)[np.argsort(order)]


@dataclass(frozen=True)
class Drawing:
    ranked: Ints  # the inputs that are named, in the order of the sheet
    weights: list[Trace]
    errors: list[Trace]
    best: float  # the stop of λ with the least validation MSE
    least: float


def color_of(j: int, named: Ints) -> str:
    """By its place in the table, so that an input keeps its color when the order changes."""
    return CLASSES[int(np.sum(named < j))]


def weight_marks(s: Values, ranked: Ints) -> list[Trace]:
    path, axes, stops = fits(s).whole.path, window(s), np.array(lambdas(s))
    named, gray = ranked[:MOST_NAMED], ranked[MOST_NAMED : MOST_NAMED + MOST_GRAY]
    lams, entries = stops, np.zeros(len(ranked))
    if isinstance(path, LassoPath):
        knots, entries = path.knots[(stops[0] < path.knots) & (path.knots < stops[-1])], path.entries
        lams = np.union1d(stops, knots[-MOST_KNOTS:])
    w, x = path.at(lams), [float(f"{lam:.4g}") for lam in lams]
    drawn = [
        marks.line(*marks.strokes(list(stops), list(path.at(stops)[:, gray])), tint(MUTED, 0.45), width=1),
        marks.line(stops[[0, -1]], [0, 0], MUTED, width=1),
    ]
    heights, edge = spread_out(w[0, named], axes.w), stops[0] * (stops[0] / stops[-1]) ** 0.04
    for j, height in sorted(zip(named.tolist(), heights, strict=True)):
        color, entry = color_of(j, named), entries[[j]][entries[[j]] > stops[0]]
        drawn += [
            marks.line([edge, *x], [height, *w[:, j]], color, width=2.5),
            marks.labels([edge / 1.05], [height], [shorten(s[INPUTS][j], 14)], color, "middle left", 14),
            marks.dots(entry, 0 * entry, color, symbol="diamond", size=10),
        ]
    return drawn


@prepare(*SOURCE, MODEL, SIZE)
def drawing(s: Values) -> Drawing:
    fit, lams = fits(s), np.array([0, *lambdas(s)])
    path, validation = fit.whole.path, fit.folds.mse(lams)
    if isinstance(path, LassoPath):
        ranked = path.order
    else:  # the largest weights, in the order of the table
        ranked = np.argsort(-np.abs(path.at(0.1)))
        ranked[:MOST_NAMED].sort()
    best = int(validation.argmin())
    errors = [
        marks.line(lams[1:], fit.whole.loss(path.at(lams[1:])), TRAIN, "training"),
        marks.series(lams[1:], validation[1:], VALIDATION, "validation", symbol="square"),
        marks.dots([lams[max(best, 1)]], [validation[best]], VALIDATION, "least", symbol="star", size=18),
    ]
    return Drawing(ranked[:MOST_NAMED], weight_marks(s, ranked), errors, float(lams[best]), float(validation[best]))


def cursor(s: Values, y: Axis) -> tuple[float, Trace]:
    """A λ beyond the stops, such as 0, is shown at the nearer end."""
    at = min(max(s[LAM], lambdas(s)[0]), lambdas(s)[-1])
    return at, marks.line([at, at], [y.low, y.high], palette.YOURS, width=2)


def weight_chart(s: Values) -> Chart:
    axes, count, named = window(s), len(s[INPUTS]), drawing(s).ranked
    at, line = cursor(s, axes.w)
    w = fits(s).whole.path.at(s[LAM])[named]
    note = f"{MOST_NAMED + MOST_GRAY} of {count:,} paths drawn. " if count > MOST_NAMED + MOST_GRAY else ""
    return Chart(
        f"{model_of(s).label} paths",
        axes.named_lam,
        axes.w,
        [*drawing(s).weights, line, marks.dots(np.full(np.count_nonzero(w), at), w[w != 0], palette.MODEL, size=7)],
        note + describe_sample(s, s[SIZE], 0, len(every_row(s))),
        hint="drag λ",
        width=2.1,
        handles=[Handle("lam", "The penalty λ", at, axes.w.at(0.04))],
    )


def error_chart(s: Values) -> Chart:
    axes, folds = window(s), len(fits(s).folds.paths)
    note = f"Validation: the mean of {folds} folds."
    if drawing(s).least > axes.error.high:
        note += f" Off the chart, from {significant(drawing(s).least, 3)} up."
    at, line = cursor(s, axes.error)
    if at != s[LAM]:
        note += f" λ = {significant(s[LAM])} is drawn at the end."
    return Chart("Error", axes.lam, axes.error, [line, *drawing(s).errors], note, width=1.4)
