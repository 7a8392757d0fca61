"""Cross-validation: score each sample with a fit that never saw it.

features (N, 1 + D) and y as in core.ridge. Every refit minimizes λ‖w‖² plus the mean loss
over the rows that it keeps.
"""

import numpy as np

from core.arrays import Floats, Ints
from core.ridge import Ridge, factor
from core.summary import merged, summarize

SHORTCUT_LIMIT = 1e-6  # below this, dividing by 1 − h would only magnify rounding


def folds_of(n: int, k: int) -> list[Ints]:
    """Cut the positions 0 … n − 1 into k runs of nearly equal length.

    >>> [fold.tolist() for fold in folds_of(5, 2)]
    [[0, 1, 2], [3, 4]]
    """
    return np.array_split(np.arange(n), k)


def fit_without(features: Floats, y: Floats, fold: Ints, lam: float) -> Floats:
    """θ from every row outside the fold."""
    return factor(np.delete(features, fold, axis=0)).solve(np.delete(y, fold, axis=0), lam)


def held_out_residuals(features: Floats, y: Floats, fold: Ints, lam: float) -> Floats:
    return np.asarray(y[fold] - features[fold] @ fit_without(features, y, fold, lam))


def k_fold_errors(features: Floats, y: Floats, k: int, lam: float) -> Floats:
    """(degree, fold): a fold's MSE while it is held out, for each number of leading columns."""
    parts = [summarize(features[fold], y[fold], level=y[0]) for fold in folds_of(len(y), k)]
    errors = np.empty((features.shape[1], k))
    for fold, held in enumerate(parts):
        rest = merged(parts[:fold] + parts[fold + 1 :])
        errors[:, fold] = held.errors(rest.solve_every_degree(lam))
    return errors


def leave_one_out_residuals(ridge: Ridge, y: Floats, lam: float) -> Floats:
    """k-fold with k = N, without N fits: divide each residual by 1 − its leverage."""
    n = len(y)
    same_penalty = lam * (n - 1) / n  # a refit averages over N − 1 rows
    residuals = y - ridge.features @ ridge.solve(y, same_penalty)
    slack = 1 - ridge.leverage(same_penalty)
    residuals = (residuals.T / np.maximum(slack, SHORTCUT_LIMIT)).T
    for row in np.flatnonzero(slack < SHORTCUT_LIMIT):  # the fit passes through it, so refit
        residuals[row] = held_out_residuals(ridge.features, y, np.array([row]), lam)[0]
    return np.asarray(residuals)
