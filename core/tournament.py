"""Comparing classifiers fairly: the same folds for all, and no winner within the noise.

x is (N, D), y (N,), and `fold` (N,) says in which of K folds each sample is held out.
`errors` is (models, K): each model's error on each fold.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from core.arrays import Floats, Ints
from core.classifiers import Classifier, decide, error_rate
from core.scaling import standardizer

Fit = Callable[[Floats, Ints], Classifier]
FOLDS = 10


def deal_folds(y: Ints) -> Ints:
    """Deal each class out in turn, like cards, so that every fold gets its share of it.

    >>> deal_folds(np.array([1, 0, 1, 0])).tolist()
    [2, 0, 3, 1]
    """
    return np.argsort(np.argsort(y, kind="stable")) % FOLDS


def trained(fit: Fit, x: Floats, y: Ints, classes: int) -> Callable[[Floats], Floats]:
    """Class probabilities, with the scaling too learned from these samples alone."""
    standardize = standardizer(x)
    present, labels = np.unique(y, return_inverse=True)
    model = fit(standardize(x), labels)
    return lambda points: model.probabilities(standardize(points)) @ np.eye(classes)[present]


def cross_validate(fit: Fit, x: Floats, y: Ints, fold: Ints) -> Floats:
    """(K,): the error on each fold, of a model trained on all the others."""
    errors = np.empty(FOLDS)
    for k in range(FOLDS):
        held = fold == k
        probabilities = trained(fit, x[~held], y[~held], int(y.max()) + 1)
        errors[k] = error_rate(decide(probabilities(x[held])), y[held])
    return errors


def standard_error(values: Floats) -> Floats:
    """Of the mean over the folds. Their training sets overlap, which adds the 1/(K − 1)."""
    k = values.shape[-1]
    return np.asarray(values.std(axis=-1, ddof=1) * np.sqrt(1 / k + 1 / (k - 1)))


@dataclass(frozen=True)
class Standings:
    leader: int  # the model with the lowest mean error
    gaps: Floats  # how far each model's mean error is above the leader's
    noise: Floats  # the gap that chance could explain

    @property
    def beaten(self) -> Ints:
        return np.flatnonzero(self.gaps > self.noise)

    @property
    def winner(self) -> int | None:
        return self.leader if len(self.beaten) == len(self.gaps) - 1 else None


def standings(errors: Floats) -> Standings:
    """Compare each model with the leader fold by fold: a paired t-test at the 5% level."""
    leader = int(errors.mean(axis=1).round(12).argmin())
    differences = errors - errors[leader]
    t = stdtrit(errors.shape[1] - 1, 0.975)
    return Standings(leader, differences.mean(axis=1), t * standard_error(differences))
