"""Questions on supervised learning."""

import numpy as np
from numpy.random import Generator

from core import evaluation, losses
from core.arrays import Floats
from core.descent import line_mse
from core.lines import scores
from core.polynomial import basis, domain_of, factor_degrees, fit_polynomial, power_coefficients
from core.validation import held_out_residuals, leave_one_out_residuals
from pages.classification import CLASSIFICATION
from pages.medical_test import MEDICAL_TEST
from pages.medical_test.prevalence import PEOPLE
from pages.medical_test.ratios import RATIOS
from pages.overfitting import OVERFITTING
from pages.regression import REGRESSION
from pages.review.writing import added, affine, different, drawn, listed, pick, squares, term
from ui.readouts import fixed, significant
from ui.review.question import Question, Review, Slip


def mse(rng: Generator) -> Question | None:
    b, w, x = pick(rng, [1, 2, 3]), pick(rng, [1, 2]), np.sort(different(rng, 1, 5, 3))
    misses = different(rng, -3, 3, 3)
    y = b + w * x - misses
    if not 0 < y.min() < y.max() < 10:
        return None
    return Question(
        f"What is the MSE of the line f(x) = {affine([b, w], 'x')} on these points?",
        {"x": [*x], "y": [*y]},
        line_mse(np.array([b, w], float), x.astype(float), y.astype(float)),
        f"The line predicts {listed(b + w * x)}, so the MSE is ({squares(misses)}) / 3",
        {"view": "by-hand", **drawn(x, y), "w": w, "b": b},
        "your-mse",
        Slip(float(misses @ misses), "That is the sum of the squares. The MSE is their mean."),
    )


def slope(rng: Generator) -> Question | None:
    x, y = np.sort(different(rng, 1, 8, 3)), different(rng, 1, 9, 3)
    dx, dy = x - x.mean(), y - y.mean()
    if x.mean() % 1 or y.mean() % 1 or not dx @ dy:
        return None
    return Question(
        "What is the slope of the line with the least MSE on these points?",
        {"x": [*x], "y": [*y]},
        power_coefficients(fit_polynomial(x, y, 1, 0, domain_of(x)))[1],
        f"Measured from their means, x is {listed(dx)} and y is {listed(dy)}. "
        f"The slope is Σxy / Σx² = ({added(dx * dy)}) / ({added(dx**2)})",
        {**drawn(x, y), "degree": 1, "lam": 0},
        "coefficient-1",
        Slip(float(x @ y / (x @ x)), "That line goes through the origin. Subtract the means first."),
    )


def held_out(rng: Generator) -> Question | None:
    x, y, out = np.sort(different(rng, 1, 7, 3)), different(rng, 1, 9, 3), pick(rng, range(3))
    (miss,) = held_out_residuals(basis(x, 1, domain_of(x)), y, np.array([out]), 0).round(9)
    if miss % 0.5 or not 0 < abs(miss) < 6:
        return None
    return Question(
        f"In one round of leave-one-out validation, the point at x = {x[out]:g} is held out and a line is fitted. "
        "What is this round's squared error?",
        {"x": [*x], "y": [*y]},
        miss**2,
        f"The line through the other two points predicts {significant(y[out] - miss)} there, "
        f"so the error is ({y[out]:g} − {term(y[out] - miss)})²",
        {"view": "validation", **drawn(x, y), "degree": 1, "method": "loo", "fold": out + 1},
        "fold-mse",
        Slip(abs(miss), "That is the miss itself. Square it."),
    )


def best_degree(rng: Generator) -> Question | None:
    x = np.linspace(0.5, 9.5, 19)
    y = (5 + basis(x, pick(rng, [1, 2, 3]), domain_of(x))[:, -1] * 3 + rng.normal(0, 0.8, len(x))).round(1)
    fits = factor_degrees(x, range(16), domain_of(x)).values()
    train = [float(np.mean((fit.features @ fit.solve(y, 0) - y) ** 2)) for fit in fits][:5]
    left_out = np.array([np.mean(leave_one_out_residuals(fit, y, 0) ** 2) for fit in fits])
    best, second = left_out.argsort()[:2]
    if best > 3 or left_out[second] - left_out[best] < 0.02:
        return None
    return Question(
        "Polynomials of five degrees were fitted to one sample, with these MSEs. Which should you use on new data?",
        {
            "degree": range(5),
            "training": [fixed(error, 2) for error in train],
            "left out": [fixed(error, 2) for error in left_out[:5]],
        },
        int(best),
        f"Degree {best} has the least MSE on points that were left out, {fixed(left_out[best], 2)}. "
        "The training MSE never rises with the degree, so it cannot choose.",
        {"view": "validation", **drawn(x, y), "degree": best, "method": "loo"},
        "best-degree",
        options=[f"Degree {degree}" for degree in range(5)],
    )


def scored_points(rng: Generator, count: int) -> tuple[str, dict[str, list[float]], Floats, dict[str, object]]:
    """A linear score, a table of points of both classes, their margins, and the picture of all that."""
    b, w = pick(rng, [-1, 1]), rng.choice([-2.0, -1, 1, 2], 2)
    x = np.column_stack([different(rng, -3, 3, count), rng.integers(-2, 3, count)])
    y = rng.permutation(np.resize([1, -1], count))
    anchor_x, anchor_y = -b * w / (w @ w)
    line = {"angle": np.degrees(np.arctan2(w[1], w[0])), "norm": np.hypot(*w), "anchor_x": anchor_x}
    points = drawn(*x.T, np.where(y > 0, "B", "A"))
    return (
        f"f(x) = {affine([b, *w], 'x₁', 'x₂')}",
        {"x₁": [*x[:, 0]], "x₂": [*x[:, 1]], "y": [*y]},
        y * scores(np.array([b, *w]), x),
        {"view": "losses", **points, "positive": "B", **line, "anchor_y": anchor_y},
    )


def error_rate(rng: Generator) -> Question | None:
    formula, given, margins, picture = scored_points(rng, 5)
    wrong = losses.zero_one(margins)
    if not margins.all() or wrong.all() or not wrong.any():
        return None
    return Question(
        f"A classifier decides by the sign of {formula}. What is its misclassification rate on these points?",
        given,
        wrong.mean(),
        f"The scores are {listed(margins * given['y'])}. The share without the sign of y is {wrong.sum():g} / 5",
        {**picture, "loss": "zero-one"},
        "your-error",
        Slip(1 - wrong.mean(), "That is the share that it gets right."),
    )


def hinge_loss(rng: Generator) -> Question | None:
    formula, given, margins, picture = scored_points(rng, 3)
    if not -3 <= margins.min() < 1 < margins.max() <= 4:
        return None
    return Question(
        f"The hinge loss is max(0, 1 − y·f). What is its mean on these points, for {formula}?",
        given,
        losses.hinge(margins).mean(),
        f"The margins y·f are {listed(margins)}, so the mean loss is ({added(losses.hinge(margins))}) / 3",
        {**picture, "loss": "hinge"},
        "mean-loss",
        Slip(1 - margins.mean(), "A margin above 1 costs 0. It earns nothing back."),
    )


def four_counts(rng: Generator) -> Question:
    c = evaluation.Counts(*map(int, 5 * different(rng, 1, 12, 4)))
    name, other = pick(rng, [("precision", "recall"), ("recall", "precision"), ("accuracy", "error-ratio")])
    ratio = RATIOS[name]
    return Question(
        f"A test for an illness gave these results. What is its {name}?",
        {"": ["truly ill", "truly healthy"], "called ill": [c.tp, c.fp], "called healthy": [c.fn, c.tn]},
        ratio.of(c) or 0,
        f"{ratio.meaning} {ratio.symbols()} = {ratio.numbers(c)}",
        {"view": "counts", **c._asdict()},
        name,
        Slip(RATIOS[other].of(c) or 0, f"That is its {RATIOS[other].label.lower()}."),
    )


def rare_illness(rng: Generator) -> Question:
    ill, found, cleared = pick(rng, [0.01, 0.02, 0.05]), pick(rng, [0.8, 0.9, 0.95]), pick(rng, [0.9, 0.95, 0.98])
    c = evaluation.screened(PEOPLE, ill, found, cleared)
    return Question(
        f"In a town, {ill:.0%} are ill. A test finds {found:.0%} of the ill, and clears {cleared:.0%} of the healthy. "
        "Of those it calls ill, what share are?",
        {},
        evaluation.precision(c) or 0,
        f"Among {PEOPLE:,} people it finds {c.tp:,} ill, and raises {c.fp:,} false alarms: "
        f"{RATIOS['precision'].numbers(c)}",
        {"view": "prevalence", "prevalence": ill, "sensitivity": found, "specificity": cleared},
        "precision",
        Slip(found, "That is the share of the ill who are called ill. Count the false alarms too."),
    )


REVIEW = Review(
    "review-supervised",
    {
        REGRESSION: [mse, slope],
        OVERFITTING: [held_out, best_degree],
        CLASSIFICATION: [error_rate, hinge_loss],
        MEDICAL_TEST: [four_counts, rare_illness],
    },
)
