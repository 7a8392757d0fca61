"""Straight decision lines in the plane, and the best one under each loss.

x (N, 2), labels y = ±1 (N,), and θ = (b, w₁, w₂) for the score f(x) = b + w·x.
"""

import numpy as np
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression

from core.arrays import Floats, Ints
from core.classifiers import NEWTON
from core.ridge import factor

SAME_ANGLE = 1e-9  # radians; points closer than this to one line count as on it


def direction(angle: Floats | float) -> Floats:
    """The unit vector at this angle in radians: (2,), or (2, A) for A angles."""
    return np.array([np.cos(angle), np.sin(angle)])


def line_through(point: Floats, angle: float, steepness: float = 1.0) -> Floats:
    """θ for the line through a point, whose score rises toward `angle` at the rate ‖w‖."""
    w = steepness * direction(angle)
    return np.array([-w @ point, *w])


def scores(theta: Floats, x: Floats) -> Floats:
    return np.asarray(theta[0] + x @ theta[1:])


def best_zero_one_line(x: Floats, y: Ints) -> Floats:
    """A line with the fewest mistakes possible, found exactly in O(N² log N).

    Any line can slide until it touches a sample without changing a decision. So pivot a line
    about each sample in turn: the count changes only when it sweeps over another sample.
    """
    offsets = x[None, :, :] - x[:, None, :]  # (pivot, other, 2)
    at_pivot = ~offsets.any(axis=2)
    bearing = (np.arctan2(offsets[..., 1], offsets[..., 0]) + 1) % (2 * np.pi)  # start off the axes
    on_left = bearing < np.pi
    right_now = (on_left == (y > 0)) & ~at_pivot
    change = np.where(at_pivot, 0, np.where(right_now, 1, -1))  # sweeping over a sample flips it

    order = np.argsort(bearing % np.pi, axis=1)
    crossings = np.take_along_axis(bearing % np.pi, order, axis=1)
    others = (~at_pivot).sum(axis=1, keepdims=True)
    wrong_now = others - right_now.sum(axis=1, keepdims=True)
    wrong = wrong_now + np.take_along_axis(change, order, axis=1).cumsum(axis=1)
    pivot_cost = np.minimum(at_pivot @ (y > 0).astype(int), at_pivot @ (y < 0).astype(int))
    mistakes = np.minimum(wrong, others - wrong) + pivot_cost[:, None]

    gaps = np.diff(crossings, axis=1, append=crossings[:, :1] + np.pi)
    cost = np.where(gaps > SAME_ANGLE, mistakes - gaps / 4, np.inf)  # among equals, the widest gap
    best = np.unravel_index(cost.argmin(), cost.shape)
    return best_cut(x, y, direction(crossings[best] + gaps[best] / 2 - 1 + np.pi / 2))


def best_cut(x: Floats, y: Ints, w: Floats) -> Floats:
    """The line at right angles to w, facing either way, with the fewest mistakes."""
    along = np.sort(x @ w)
    apart = np.diff(along) > 1e-14 * np.abs(x).max()  # a cut needs more room than rounding leaves
    cuts = np.append((along[:-1] + along[1:])[apart] / 2, along[0] - 1)
    wrong = ((x @ w > cuts[:, None]) != (y > 0)).sum(axis=1)
    best = np.minimum(wrong, len(y) - wrong).argmin()
    theta: Floats = np.array([-cuts[best], *w])
    return theta if 2 * wrong[best] <= len(y) else -theta


def best_logistic_line(x: Floats, y: Ints) -> Floats:
    """On separable data there is no minimizer; the solver stops once the loss is nearly 0."""
    model = LogisticRegression(C=np.inf, **NEWTON).fit(x, y)
    return np.concatenate([model.intercept_, model.coef_[0]])


def best_hinge_line(x: Floats, y: Ints) -> Floats:
    """A linear program: minimize Σ ξ_n, where ξ_n ≥ 0 and ξ_n ≥ 1 − y_n·f(x_n)."""
    n = len(y)
    margins = y[:, None] * np.column_stack([np.ones(n), x])
    best = linprog(
        np.concatenate([np.zeros(3), np.ones(n)]),
        A_ub=-np.hstack([margins, np.eye(n)]),
        b_ub=-np.ones(n),
        bounds=[(None, None)] * 3 + [(0, None)] * n,
    )
    return np.asarray(best.x)[:3]


def best_squared_line(x: Floats, y: Ints) -> Floats:
    """Least squares on the labels ±1."""
    return factor(np.column_stack([np.ones(len(y)), x])).solve(y.astype(float), lam=0)
