"""Do probabilities come true as often as they say? And a temperature, to mend them.

x (N, D) inputs;  y (N,) classes 0 … C − 1;  scores and p (C, N);  T > 0, the temperature
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar
from sklearn.linear_model import LogisticRegression

from core.arrays import Floats, Ints
from core.classifiers import NEWTON, inverse_strength, rbf
from core.scaling import standardizer

BUMPS = 60
BINS = 10
COLDEST, HOTTEST = 0.1, 30.0


def fit_scores(x: Floats, y: Ints, lam: float) -> Callable[[Floats], Floats]:
    """Logistic regression on bumps around the first training points. Every class must occur."""
    scale = standardizer(x)

    def features(points: Floats) -> Floats:
        return rbf(scale(points), scale(x[:BUMPS]), gamma=6 / x.shape[1])

    model = LogisticRegression(C=inverse_strength(lam, len(y)), **NEWTON).fit(features(x), y)

    def scores(points: Floats) -> Floats:
        f = model.coef_ @ features(points).T + model.intercept_[:, None]
        return np.asarray(f if len(f) > 1 else np.vstack([np.zeros_like(f), f]))

    return scores


def log_tempered(scores: Floats, temperature: float) -> Floats:
    """log softmax(scores / T). The order of the classes is the same for every T."""
    z = (scores - scores.max(axis=0)) / temperature
    return np.asarray(z - np.log(np.exp(z).sum(axis=0)))


def tempered_nll(scores: Floats, y: Ints) -> Callable[[float], float]:
    """The NLL as a function of T. What does not depend on T is worked out once."""
    behind = scores - scores.max(axis=0)
    own = behind[y, np.arange(len(y))].mean()
    return lambda t: float(np.log(np.exp(behind / t).sum(axis=0)).mean() - own / t)


def best_temperature(scores: Floats, y: Ints) -> float:
    """The NLL is convex in 1/T, so there is one valley to find."""
    found = minimize_scalar(tempered_nll(scores, y), bounds=(COLDEST, HOTTEST), method="bounded")
    return float(found.x)


@dataclass(frozen=True)
class Reliability:
    """One entry for each bin that is not empty."""

    bins: Ints
    share: Floats  # of all forecasts
    said: Floats  # their mean probability
    happened: Floats  # the share of them that came true

    @property
    def error(self) -> float:
        """The mean distance from the diagonal, or expected calibration error."""
        return float(self.share @ np.abs(self.said - self.happened))


def reliability(p: Floats, y: Ints) -> Reliability:
    """Sort every class's forecasts into bins. Of two classes, the second says it all."""
    classes = np.arange(len(p)) if len(p) > 2 else np.array([1])
    said, happened = p[classes].ravel(), (y == classes[:, None]).ravel()
    which = np.minimum((said * BINS).astype(np.int64), BINS - 1)
    counts = np.bincount(which)
    bins = np.flatnonzero(counts)
    means = (np.bincount(which, values)[bins] / counts[bins] for values in (said, happened))
    return Reliability(bins, counts[bins] / len(said), *means)
