"""One center c (D,) for samples x (N, D), under squared or plain distance."""

import numpy as np
from scipy.optimize import minimize
from scipy.spatial.distance import cdist

from core.arrays import Floats


def costs(x: Floats, centers: Floats, power: int) -> Floats:
    """What each sample costs each center, (M, N): its distance, or with power 2 the square."""
    return np.asarray(cdist(centers, x) ** power, float)


def mean(x: Floats) -> Floats:
    """The center of least squared distance."""
    return np.asarray(x.mean(axis=0))


def geometric_median(x: Floats) -> Floats:
    """The center of least plain distance. There is no formula for it."""

    def loss_and_gradient(c: Floats) -> tuple[float, Floats]:
        distance = np.linalg.norm(c - x, axis=1, keepdims=True)
        pull = (c - x) / np.where(distance > 0, distance, 1)  # of length 1, however far
        return distance.sum(), pull.sum(axis=0)

    found = minimize(loss_and_gradient, np.median(x, axis=0), jac=True, method="SLSQP", tol=1e-12)
    candidates = np.vstack([found.x, x])  # the loss has a kink at each sample
    return np.asarray(candidates[costs(x, candidates, 1).sum(axis=1).argmin()])
