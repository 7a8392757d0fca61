"""The separator of least norm: minimize ‖w‖² subject to y_n·f(x_n) ≥ 1 for every sample.

x (N, D), labels y = ±1 (N,) with both present, and θ = (b, w) for the score f(x) = b + w·x.
A class's convex hull is all the weighted averages of its samples.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import nnls
from scipy.spatial import ConvexHull, QhullError

from core.arrays import Floats, Ints
from core.lines import scores

BALANCE = 1e4  # how much more it matters that the two classes' weights have equal sums
TOUCHING = 1e-11  # a gap this small, against the size of the data, is rounding
ON_MARGIN = 1e-6  # how near to 1 a margin must be to count as 1


@dataclass(frozen=True)
class Separation:
    weights: Floats  # (N,), mostly 0; those of each class add up to 1
    nearest: Floats  # (2, D): the averages that they give, of class −1 and of class +1
    theta: Floats | None  # None if those are one and the same point


def squared_norm(theta: Floats) -> float:
    """R. The intercept is free."""
    return float(theta[1:] @ theta[1:])


def nearest_weights(x: Floats, y: Ints) -> Floats:
    """The weights of the two nearest points of the hulls, by nonnegative least squares.

    It looks for u ≥ 0 with Σ u y x = 0, Σ u y = 0 and Σ u = 1, or for the next best thing.
    """
    system = np.vstack([y * x.T, BALANCE * y, np.ones(len(y))])
    u = nnls(system, np.eye(len(system))[-1], maxiter=1000 * len(system))[0]
    return np.asarray(u / np.where(y > 0, u[y > 0].sum(), u[y < 0].sum()))


def least_norm(x: Floats, y: Ints) -> Separation:
    """If the hulls are apart, the samples that hold their nearest points get f = y exactly."""
    center = x.mean(axis=0)
    size = np.abs(x - center).max() or 1.0
    z = (x - center) / size
    weights = nearest_weights(z, y)
    nearest = np.array([weights[y == label] @ x[y == label] for label in (-1, 1)])
    if np.linalg.norm(weights * y @ z) < TOUCHING:
        return Separation(weights, nearest, None)
    held, labels = z[weights > 1e-12], y[weights > 1e-12]
    w = np.linalg.lstsq(held - held[0], labels - labels[0], rcond=TOUCHING / 100)[0]
    b = labels[0] - w @ held[0]
    return Separation(weights, nearest, np.array([b - w @ center / size, *w / size]))


def is_proven(found: Separation, x: Floats, y: Ints) -> bool:
    """Two checks: θ keeps every constraint, and ‖w‖ ≥ 2 / gap leaves no room for a smaller norm.

    With no θ, the proof is the point in both hulls.
    """
    if found.theta is None:
        return True
    gap = np.linalg.norm(found.weights * y @ (x - x.mean(axis=0)))
    ones = [np.min(y * scores(found.theta, x)), np.linalg.norm(found.theta[1:]) * gap / 2]
    return np.allclose(ones, 1, rtol=0, atol=ON_MARGIN)


def tightened(theta: Floats, x: Floats, y: Ints) -> Floats | None:
    """The same line, scaled so that its least margin y·f is 1. None if it makes a mistake."""
    least = np.min(y * scores(theta, x))
    return theta / least if least > 0 else None


def norms_by_direction(minus: Floats, plus: Floats, directions: Floats) -> Floats:
    """The least ‖w‖² along each unit vector (2, A): f must climb by 2 across the classes' gap."""
    gaps = (plus @ directions).min(axis=0) - (minus @ directions).max(axis=0)
    return np.asarray(4 / np.where(gaps > 0, gaps, np.nan) ** 2)


def hull(points: Floats) -> Floats:
    """The corners of the convex hull of points (N, 2), in order. On one line, its two ends."""
    try:
        return points[ConvexHull(points - points[0]).vertices]
    except QhullError:
        return points[np.lexsort(points.T)[[0, -1]]]


def arrival(weights: Floats, theta: Floats) -> float:
    """From this λ down, the regularized hinge loss has the least-norm separator as minimizer."""
    return float(1 / (len(weights) * weights.max() * squared_norm(theta)))
