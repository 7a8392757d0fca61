"""Population risk and its parts, where the true function f* is known.

x is uniform on [−1, 1] and y = f*(x) + noise of standard deviation σ. An average over x is
a weighted sum over Gauss–Legendre nodes, taken on each side of 0 so that a jump there does
no harm. It is exact for the square of any polynomial up to MAX_DEGREE.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import roots_legendre

from core.arrays import Floats
from core.curves import Function
from core.polynomial import UNIT, Domain, basis
from core.ridge import Ridge

MAX_DEGREE = 200


@cache
def quadrature() -> tuple[Floats, Floats]:
    """Nodes in [−1, 1], and weights that add up to 1."""
    nodes, weights = roots_legendre(MAX_DEGREE + 1)
    return np.concatenate([nodes - 1, nodes + 1]) / 2, np.tile(weights, 2) / 4


@dataclass(frozen=True)
class Decomposition:
    squared_bias: float
    variance: float
    noise: float

    @property
    def expected_risk(self) -> float:
        return self.squared_bias + self.variance + self.noise


class Population:
    """Everything that could be drawn, as seen by polynomials up to one degree."""

    def __init__(self, truth: Function, sigma: float, degree: int, domain: Domain = UNIT) -> None:
        nodes, self.weights = quadrature()
        self.columns = basis(nodes, degree, domain)
        self.truth = truth(nodes)
        self.sigma = sigma

    def values(self, theta: Floats) -> Floats:
        """f at every node, along the last axis. θ is (1 + d,), or (1 + d, M) for M fits."""
        return np.asarray(theta.T @ self.columns[:, : len(theta)].T)

    def risk(self, theta: Floats) -> Floats:
        """E[(f(x) − y)²] = E[(f(x) − f*(x))²] + σ²."""
        return np.asarray((self.values(theta) - self.truth) ** 2 @ self.weights + self.sigma**2)

    def decompose(self, ridge: Ridge, clean_y: Floats, lam: float) -> Decomposition:
        """Split the risk, averaged over all draws of the noise at fixed inputs.

        The fit is linear in y. So the average fit is the fit to the noiseless y, and each
        sample's noise adds σ² times the square of the fit to that one sample's unit bump.
        """
        average_fit = self.values(ridge.solve(clean_y, lam))
        bumps = self.values(ridge.solve(np.eye(len(clean_y)), lam))
        return Decomposition(
            squared_bias=float((average_fit - self.truth) ** 2 @ self.weights),
            variance=float(self.sigma**2 * np.sum(bumps**2 @ self.weights)),
            noise=self.sigma**2,
        )
