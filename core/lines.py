"""Straight decision lines in the plane, and the best one under each loss.

x (N, 2), labels y = ±1 (N,), and θ = (b, w₁, w₂) for the score f(x) = b + w·x.
"""

import numpy as np
from scipy.optimize import linprog

from core.arrays import Floats, Ints
from core.logistic import Objective, newton
from core.ridge import factor

START = -1.0  # radians; a sweep starts at an angle that no row of gridded points has
IN_DOUBT = 2000  # samples in the first linear program for the hinge loss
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


def sweep(x: Floats, y: Ints) -> tuple[Floats, Floats]:
    """Turn a line half a circle about each sample. Its mistakes change only as it crosses another.

    Returns (pivot, crossing) arrays: the line's angle at each crossing, in order, and its
    mistakes just after, facing the better way and passing the pivot on the better side.
    """
    places = x[:, 0] + 1j * x[:, 1]
    offsets = places - places[:, None]
    at_pivot = offsets == 0
    bearing = np.angle(offsets) - START
    half_turns = np.floor(bearing / np.pi)
    crossing = bearing - np.pi * half_turns
    right = ((half_turns == 0) == (y > 0)) & ~at_pivot  # at the start, with +1 on the left
    wrong = ~right & ~at_pivot

    order = np.argsort(crossing, axis=1)
    flips = np.take_along_axis(right.astype(np.int8) - wrong, order, axis=1)
    one_way = wrong.sum(axis=1, keepdims=True) + flips.cumsum(axis=1)
    other_way = (~at_pivot).sum(axis=1, keepdims=True) - one_way
    pivot = np.minimum((at_pivot & (y > 0)).sum(axis=1), (at_pivot & (y < 0)).sum(axis=1))
    angles = START + np.take_along_axis(crossing, order, axis=1)
    return angles, np.minimum(one_way, other_way) + pivot[:, None]


def best_zero_one_line(x: Floats, y: Ints) -> Floats:
    """A line with the fewest mistakes possible, found exactly in O(N² log N).

    Any line can slide until it touches a sample without changing a decision, so the sweep
    meets the best one. Among equals, take the one with most room to turn.
    """
    angles, mistakes = sweep(x, y)
    room = np.diff(angles, axis=1, append=angles[:, :1] + np.pi)
    mistakes = np.where(room > SAME_ANGLE, mistakes, np.inf)
    best = np.argmax(room * (mistakes == mistakes.min()))
    along = angles.flat[best] + room.flat[best] / 2
    return best_cut(x, y, direction(along + np.pi / 2))


def best_cut(x: Floats, y: Ints, w: Floats) -> Floats:
    """The line at right angles to w, facing either way, with the fewest mistakes."""
    heights = x @ w
    along = np.sort(heights)
    apart = np.diff(along) > 1e-14 * np.abs(x).max()  # a cut needs more room than rounding leaves
    cuts = np.append((along[:-1] + along[1:])[apart] / 2, along[0] - 1)
    plus, minus = (
        np.searchsorted(np.sort(heights[y == label]), cuts, "right") for label in (1, -1)
    )
    wrong = plus + np.sum(y < 0) - minus  # the +1 below each cut, and the −1 above it
    best = np.minimum(wrong, len(y) - wrong).argmin()
    theta: Floats = np.array([-cuts[best], *w])
    return theta if 2 * wrong[best] <= len(y) else -theta


def mistakes_by_angle(offsets: Floats, y: Ints, angles: Floats) -> Ints:
    """For lines through the origin, with w at these angles from −π to π, in O(N log N).

    A sample is right when w is within a quarter turn of y·x.
    """
    toward = (y[:, None] * offsets)[offsets.any(axis=1)]
    bearings = np.sort(np.arctan2(toward[:, 1], toward[:, 0]))
    around = np.concatenate([bearings - 2 * np.pi, bearings, bearings + 2 * np.pi])
    first = np.searchsorted(around, angles - np.pi / 2, "right")
    return np.asarray(len(y) - (np.searchsorted(around, angles + np.pi / 2) - first))


def best_logistic_line(x: Floats, y: Ints) -> Floats:
    """On separable data there is no minimizer; the solver stops once the loss is nearly 0."""
    phi = np.array([np.ones(len(y)), *x.T])
    return np.asarray(newton(Objective(phi, (y > 0).astype(np.int64), lam=0))[0])


def hinge_program(free: Floats, paying: Floats) -> Floats | None:
    """A linear program: minimize Σ ξ_n, where ξ_n ≥ 0 and ξ_n ≥ 1 − y_n·f(x_n).

    Its dual has only three constraints, and θ is their multipliers: maximize Σ α_n, where
    0 ≤ α_n ≤ 1 and Σ α_n y_n (1, x_n) = 0. The rows are y_n (1, x_n); those paying have α_n = 1.
    """
    dual = linprog(
        -np.ones(len(free)),
        A_eq=free.T,
        b_eq=-paying.sum(axis=0),
        bounds=(0, 1),
        options={"presolve": False},
    )
    return -np.asarray(dual.eqlin.marginals) if dual.success else None


def best_hinge_line(x: Floats, y: Ints) -> Floats:
    """Only samples with a margin near 1 are in doubt, and a fit to every tenth says which.

    The others are held to their side of 1. If the answer leaves them there, it is exact.
    """
    rows = y[:, None] * np.column_stack([np.ones(len(y)), x])
    guess = best_hinge_line(x[::10], y[::10]) if len(y) > IN_DOUBT else np.zeros(3)
    beyond, count = rows @ guess - 1, IN_DOUBT
    rank = np.abs(beyond).argsort().argsort()
    while True:
        held = rank >= count
        theta = hinge_program(rows[~held], rows[held & (beyond < 0)])
        if theta is not None and np.all((rows[held] @ theta < 1) == (beyond[held] < 0)):
            return theta
        if not held.any():  # the solver gave up
            return guess
        count *= 3


def best_squared_line(x: Floats, y: Ints) -> Floats:
    """Least squares on the labels ±1."""
    return factor(np.column_stack([np.ones(len(y)), x])).solve(y.astype(float), lam=0)
