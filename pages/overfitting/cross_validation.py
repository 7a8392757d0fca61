"""Choosing a degree from the training set alone, by k-fold or leave-one-out validation."""

import numpy as np
import pandas as pd

from core.arrays import Floats, Ints
from core.polynomial import Polynomial
from core.validation import fit_without, folds_of, held_out_residuals, k_fold_errors, leave_one_out_residuals
from pages.overfitting.risks import MOST_REFITS, known, left_out_residuals, left_out_source, nested, risks_over_degree
from pages.overfitting.sweep import drag_sweep, noise_floor, risk_axis, sweep
from pages.shared.curve_data import (
    EDITING,
    SAMPLE,
    any_curve_data,
    curve_data,
    curve_file,
    curve_of,
    curve_size,
    curve_source,
    named,
    truth_marks,
)
from pages.shared.downloads import results_file
from pages.shared.polynomials import DEGREE, DEGREES, fit_mark, is_lost_in_rounding, rank_warning, sample_script
from pages.shared.sampling import NOISE
from pages.shared.supervised import style_for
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
def errors(s: Values) -> tuple[Floats, Floats]:
    """Each round's MSE (degree, round), and each degree's mean over all samples."""
    if s[METHOD] == "loo":
        squares = np.array([left_out_residuals(s, degree, 0) for degree in DEGREES]) ** 2
        return squares, squares.mean(axis=1)
    y = curve_data(s).train.y
    rounds = k_fold_errors(nested(s).features, y, s[FOLDS], 0)
    return rounds, np.average(rounds, axis=1, weights=[len(fold) for fold in folds_of(len(y), s[FOLDS])])


def features_of(s: Values) -> Floats:
    return nested(s).features[:, : s[DEGREE] + 1]


def held_out(s: Values) -> Ints:
    """The positions of this round's samples."""
    if s[METHOD] == "loo":
        return np.array([s[FOLD] - 1])
    return folds_of(len(curve_data(s).train), s[FOLDS])[s[FOLD] - 1]


def fold_chart(s: Values, fold: Ints) -> Chart:
    data = curve_data(s)
    in_fold = np.isin(data.drawn_train.rows, data.train.rows[fold])
    held, kept = data.drawn_train[in_fold] or data.train[fold[:1]], data.drawn_train[~in_fold]
    f = Polynomial(fit_without(features_of(s), data.train.y, fold, 0), data.domain)
    size = marks.dot_size(len(data.drawn_train))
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
    fold, degree, (rounds, scores) = held_out(s), s[DEGREE], errors(s)
    this_round, y_axis = rounds[:, s[FOLD] - 1], curve_data(s).y_axis
    curves = risks_over_degree(s)
    best = int(scores.argmin())
    verdict = (
        f" The population risk, which it cannot see, is least at degree {curves[2].argmin()}." if curve_of(s) else ""
    )
    formula = r"\frac{1}{N} \sum_n (f_{\text{without } n}(x_n) - y_n)^2"
    return Scene(
        [[fold_chart(s, fold)], [score_chart(s, curves, scores, this_round)]],
        rank_warning(s)
        if is_lost_in_rounding(s)
        else f"This round scores the fit on the {counted(len(fold), 'point')} that it did not see. Over all rounds,"
        f" validation picks degree {best}, with an MSE of {style_for(y_axis, brief)(scores[best])}.{verdict}",
        [Readout("cv-mse", "validation MSE, all rounds", scores[degree], VALIDATION, formula, style_for(y_axis))],
        [
            Readout("fold-mse", "this round", this_round[degree], VALIDATION, style=style_for(y_axis)),
            Readout("population-risk", "population", known(curves[2, degree]), TRUTH, absent="unknown"),
            Readout("best-degree", "degree picked", best, style=whole),
        ],
    )


def predictions(s: Values) -> pd.DataFrame:
    """Each sample as predicted in the round that held it out."""
    train = curve_data(s).train
    if s[METHOD] == "loo":
        rounds, residuals = np.arange(len(train)), left_out_residuals(s, s[DEGREE], 0)
    else:
        folds = folds_of(len(train), s[FOLDS])
        rounds = np.repeat(np.arange(len(folds)), [len(fold) for fold in folds])
        residuals = np.concatenate([held_out_residuals(features_of(s), train.y, fold, 0) for fold in folds])
    results = {"round": rounds + 1, "prediction": train.y - residuals, "residual": residuals}
    return results_file(s, train.rows, named(s, train), results)


def code(s: Values) -> Script:
    if fold_count(s) > MOST_REFITS:
        prints = 'print("fold-mse", misses[fold - 1] ** 2)\nprint("cv-mse", np.mean(misses**2))'
        return sample_script(s, left_out_source(s) + prints, fold=s[FOLD])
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
    [folds_of, held_out_residuals, k_fold_errors, leave_one_out_residuals],
    {**EDITING, "sweep": drag_sweep},
    downloads={"data": curve_file, "held-out-predictions": predictions},
)
