"""Choosing a degree from the training set alone, by k-fold or leave-one-out validation."""

import numpy as np

from core.arrays import Floats, Ints
from core.polynomial import Polynomial
from core.validation import fit_without, folds_of, held_out_residuals, k_fold_residuals, leave_one_out_residuals
from pages.overfitting.risks import family, known
from pages.overfitting.sweep import drag_sweep, noise_floor, risk_axis, sweep
from pages.shared.curve_data import (
    EDITING,
    SAMPLE,
    any_curve_data,
    curve_data,
    curve_of,
    curve_size,
    curve_source,
    truth_marks,
)
from pages.shared.polynomials import DEGREE, fit_mark, sample_script
from pages.shared.sampling import NOISE
from ui import marks
from ui.cache import prepare
from ui.chart import Chart
from ui.choices import Choice
from ui.lesson import View
from ui.palette import TRAIN, TRUTH, VALIDATION, tint
from ui.readouts import Readout, brief, counted, whole
from ui.scene import Scene
from ui.script import Script
from ui.settings import Values
from ui.sliders import Count

METHOD = Choice("method", "Method", "k-fold", {"k-fold": "k-fold", "loo": "leave one out"}, kind="buttons")
MOST_FOLDS = 10
MOST_STOPS = 100


def training_size(s: Values) -> int:
    """With too few points to fit, any number of folds may stay in the link."""
    size = len(any_curve_data(s).train)
    return size if size >= 2 else MOST_FOLDS


FOLDS = Count(
    "folds",
    "Folds k",
    lambda s: min(5, training_size(s)),
    lambda s: range(2, min(MOST_FOLDS, training_size(s)) + 1),
    shown=lambda s: s[METHOD] == "k-fold",
)


def fold_count(s: Values) -> int:
    return s[FOLDS] if s[METHOD] == "k-fold" else training_size(s)


FOLD = Count(
    "fold",
    "Held out",
    1,
    lambda s: range(1, min(fold_count(s), MOST_STOPS) + 1),
    limits=lambda s: (1, fold_count(s)),
    pace=650,
    follows=("folds", "method", "data", "n"),
)


@prepare(*SAMPLE, METHOD, FOLDS)
def residuals(s: Values) -> Floats:
    """(degree, sample): each sample's residual while it is held out."""
    ridges, y = family(s).ridges.values(), family(s).y
    if s[METHOD] == "loo":
        return np.array([leave_one_out_residuals(ridge, y, 0) for ridge in ridges])
    return np.array([k_fold_residuals(ridge.features, y, s[FOLDS], 0) for ridge in ridges])


def fold_chart(s: Values, fold: Ints) -> Chart:
    data = curve_data(s)
    held, kept = data.train[fold], data.train.without(data.train.rows[fold].tolist())
    f = Polynomial(fit_without(family(s).ridges[s[DEGREE]].features, data.train.y, fold, 0), data.domain)
    size = marks.dot_size(len(data.train))
    drawn = [
        *truth_marks(s),
        marks.line(
            *marks.strokes([held.x, held.x], [held.y, f(held.x)]),
            tint(VALIDATION, 0.7),
            width=max(size / 5, 4 - len(held)),
        ),
        marks.train_dots(kept.x, kept.y, size, "fitted on"),
        marks.dots(held.x, held.y, VALIDATION, "held out", symbol="square", size=max(size + 1, 15 - len(held))),
        fit_mark(data, f, "fit without them"),
    ]
    return data.chart(f"Round {s[FOLD]} of {fold_count(s):,}", drawn)


def score_chart(s: Values, curves: Floats, scores: Floats, this_round: Floats) -> Chart:
    along, y = sweep(s), risk_axis(s)
    x, best = along.positions, int(scores.argmin())
    cursor, handle = along.cursor(y)
    drawn = [
        *noise_floor(s, along.axis),
        cursor,
        marks.line(x, this_round, tint(VALIDATION, 0.5), "this round", width=1.5),
        marks.series(x, curves[0], TRAIN, "training"),
        *([marks.series(x, curves[2], TRUTH, "population", symbol="star", dash="dash")] if curve_of(s) else []),
        marks.series(x, scores, VALIDATION, "all rounds", symbol="square"),
        marks.dots(best, y.clamp(scores[best]), VALIDATION, symbol="circle-open", size=22),
    ]
    note = "The ring marks the degree that validation picks."
    return Chart("Validation error", along.axis, y, drawn, note, hint="drag the handle", handles=[handle])


def scene(s: Values) -> Scene:
    fold = folds_of(len(curve_data(s).train), fold_count(s))[s[FOLD] - 1]
    squares, degree = residuals(s) ** 2, s[DEGREE]
    scores, this_round = squares.mean(axis=1), squares[:, fold].mean(axis=1)
    curves = family(s).curves(sweep(s).models)
    best = int(scores.argmin())
    verdict = (
        f" The population risk, which it cannot see, is least at degree {curves[2].argmin()}." if curve_of(s) else ""
    )
    formula = r"\frac{1}{N} \sum_n (f_{\text{without } n}(x_n) - y_n)^2"
    return Scene(
        [[fold_chart(s, fold)], [score_chart(s, curves, scores, this_round)]],
        f"This round scores the fit on the {counted(len(fold), 'point')} that it did not see. Over all rounds,"
        f" validation picks degree {best}, with an MSE of {brief(scores[best])}.{verdict}",
        [Readout("cv-mse", "validation MSE, all rounds", scores[degree], VALIDATION, formula)],
        [
            Readout("fold-mse", "this round", this_round[degree], VALIDATION),
            Readout("population-risk", "population", known(curves[2, degree]), TRUTH, absent="unknown"),
            Readout("best-degree", "degree picked", best, style=whole),
        ],
    )


def code(s: Values) -> Script:
    body = """
        squares = [
            (fit(x[kept], y[kept])(x[held]) - y[held]) ** 2
            for kept, held in KFold(folds).split(x)  # the rows are already in random order
        ]
        print("fold-mse", squares[fold - 1].mean())
        print("cv-mse", np.concatenate(squares).mean())
    """
    return sample_script(s, body, "from sklearn.model_selection import KFold", folds=fold_count(s), fold=s[FOLD])


VIEW = View(
    "validation",
    "Validation",
    [
        *curve_source("sine", seed=26),
        curve_size(30),
        NOISE.but(shown=False),
        METHOD,
        FOLDS,
        FOLD,
        DEGREE.but(default=7, pace=None),
    ],
    scene,
    code,
    [folds_of, held_out_residuals, k_fold_residuals, leave_one_out_residuals],
    {**EDITING, "sweep": drag_sweep},
)
