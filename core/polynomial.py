"""Polynomial regression with a ridge penalty.

    f(x) = b + w₁P₁(u) + … + w_d P_d(u)

x   inputs (N,)           u   x scaled so that `domain` becomes [−1, 1]
y   targets (N,) or (N, M), for M components or M repeats
P_k the Legendre polynomial of degree k

These span the same functions as 1, x, …, x^d, but stay far from collinear, so a fit of
degree 15 is accurate even when x is a year or a weight in pounds.
"""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial import legendre

from core.arrays import Floats
from core.ridge import Ridge, factor

Domain = tuple[float, float]
UNIT: Domain = (-1.0, 1.0)


def domain_of(x: Floats) -> Domain:
    """The interval that x covers; a single value gets an interval around it."""
    low, high = float(x.min()), float(x.max())
    return (low, high) if low < high else (low - 1, high + 1)


def scaled(x: Floats, domain: Domain) -> Floats:
    """Map the domain onto [−1, 1].

    >>> scaled(np.array([10.0, 15.0, 20.0]), (10, 20))
    array([-1.,  0.,  1.])
    """
    low, high = domain
    return (x - (low + high) / 2) / ((high - low) / 2)


def basis(x: Floats, degree: int, domain: Domain) -> Floats:
    """The columns 1, P₁(u), …, P_d(u)."""
    return np.asarray(legendre.legvander(scaled(x, domain), degree), dtype=np.float64)


@dataclass(frozen=True)
class Polynomial:
    theta: Floats  # b, w₁, …, w_d
    domain: Domain

    def __call__(self, x: Floats) -> Floats:
        return np.asarray(basis(x, len(self.theta) - 1, self.domain) @ self.theta)

    @property
    def squared_norm(self) -> float:
        """R = ‖w‖². The intercept b is not part of it."""
        return float(np.sum(self.theta[1:] ** 2))


def fit_polynomial(x: Floats, y: Floats, degree: int, lam: float, domain: Domain) -> Polynomial:
    """The polynomial that minimizes λ‖w‖² + MSE."""
    return Polynomial(factor(basis(x, degree, domain)).solve(y, lam), domain)


def factor_degrees(x: Floats, degrees: range | tuple[int, ...], domain: Domain) -> dict[int, Ridge]:
    """One factorization for each degree; each then serves every λ."""
    columns = basis(x, max(degrees), domain)
    return {degree: factor(columns[:, : degree + 1]) for degree in degrees}


def power_coefficients(f: Polynomial) -> Floats:
    """The same f as c₀ + c₁x + … + c_d x^d, in the data's own units.

    >>> power_coefficients(Polynomial(np.array([1.0, 2.0]), (0, 4)))  # 1 + 2(x − 2)/2
    array([-1.,  1.])
    """
    low, high = f.domain
    u = np.array([-(low + high), 2]) / (high - low)  # u as a polynomial in x
    *lower, highest = legendre.leg2poly(f.theta)
    c = np.array([highest])
    for coefficient in reversed(lower):  # Horner's rule: c ← c·u + coefficient
        c = np.convolve(c, u)
        c[0] += coefficient
    return np.pad(c, (0, len(f.theta) - len(c)))
