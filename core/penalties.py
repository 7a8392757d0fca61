"""Minimize λ·R(w) + MSE(w) for every λ at once: the two penalties, and the path of ridge.

w    (D,) weights, or (L, D) with a row for each of L values of λ
lam  a number, or (L,)
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq

from core.arrays import Floats
from core.ridge import Ridge, decompose
from core.summary import triangle

FAINTEST = 1e-7  # a direction with a smaller share of the largest spread is taken for rounding


def squared_norm(w: Floats) -> Floats:
    """Ridge's R(w) = ‖w‖². Equal values lie on a circle."""
    return np.asarray(np.sum(w**2, axis=-1))


def absolute_norm(w: Floats) -> Floats:
    """The lasso's R(w) = ‖w‖₁. Equal values lie on a diamond."""
    return np.asarray(np.sum(np.abs(w), axis=-1))


@dataclass(frozen=True)
class Loss:
    """MSE(w) = ‖a·w − y‖², on at most D + 1 rows that stand for all N. See core.summary."""

    a: Floats
    y: Floats

    def __call__(self, w: Floats) -> Floats:
        return squared_norm(w @ self.a.T - self.y)

    def pull(self, w: Floats) -> Floats:
        """Minus the gradient: how fast the MSE falls as each weight grows."""
        return np.asarray(2 * (self.y - self.a @ w) @ self.a)


def loss_on(z: Floats, y: Floats) -> Loss:
    """The mean of (w·z_n − y_n)², for z (N, D) and y (N,).

    >>> float(loss_on(np.array([[1.0], [2]]), np.array([1.0, 5]))(np.array([1.0])).round(9))
    4.5
    """
    r = triangle(np.column_stack([z, y])) / np.sqrt(len(y))
    return Loss(r[:, :-1], r[:, -1])


@dataclass(frozen=True)
class RidgePath:
    """Along each of K principal directions of the inputs, ridge is a problem in one weight."""

    directions: Floats  # (D, K)
    variances: Floats  # (K,) of the inputs
    covariances: Floats  # (K,) with y

    @classmethod
    def of(cls, svd: Ridge, centered_y: Floats, n: int) -> RidgePath:
        return cls(svd.v, svd.s**2 / n, svd.s * (centered_y @ svd.u) / n)

    def at(self, lam: float | Floats) -> Floats:
        """The minimizer of λ‖w‖² + MSE. Where λ = 0 leaves many, the one of least ‖w‖."""
        shrunk = self.covariances / np.add.outer(lam, self.variances)
        return np.asarray(shrunk @ self.directions.T)

    def lam_for(self, size: float) -> float:
        """The λ whose minimizer has ‖w‖² = size. No w of at most that size has a lower MSE."""
        if squared_norm(self.at(0)) <= size:
            return 0.0
        if size == 0:
            return np.inf
        log_lam = brentq(lambda t: float(squared_norm(self.at(np.exp(t)))) - size, -700, 700)
        return float(np.exp(log_lam))


def ridge_path(loss: Loss) -> RidgePath:
    """One singular value decomposition serves every λ."""
    svd = decompose(loss.a, np.zeros(loss.a.shape[1]), loss.a, len(loss.a), FAINTEST)
    return RidgePath.of(svd, loss.y, n=1)
