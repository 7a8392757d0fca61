"""Least squares with a ridge penalty: minimize λ‖w‖² + (1/N) Σ (b + w·φ_n − y_n)².

features  (N, 1 + D); the first column is all ones, for the intercept b
y         (N,) or (N, M); each column is a problem of its own
θ         (1 + D,) or (1 + D, M): b, then w
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats


def mse(predicted: Floats, y: Floats) -> float:
    """Mean squared error. The components of a target add up inside the mean.

    >>> mse(np.array([1.0, 2.0]), np.array([1.0, 5.0]))
    4.5
    """
    return float(np.sum((predicted - y) ** 2) / len(y))


@dataclass(frozen=True)
class Ridge:
    """The centered features as U·diag(s)·Vᵀ, which solves the problem for every y and λ."""

    features: Floats
    mean: Floats
    u: Floats
    s: Floats
    v: Floats

    def solve(self, y: Floats, lam: float) -> Floats:
        """The minimizer θ. Where λ = 0 leaves many, the one of least ‖w‖."""
        y_mean = y.mean(axis=0)
        return self.solve_centered(y - y_mean, y_mean, len(y) * lam)

    def solve_centered(self, centered_y: Floats, y_mean: Floats, n_lam: float) -> Floats:
        shrunk = self.s / (self.s**2 + n_lam)
        w = (self.v * shrunk) @ (self.u.T @ centered_y)
        b = y_mean - self.mean @ w
        return np.concatenate([[b], w])

    def leverage(self, lam: float) -> Floats:
        """h_n: how far the fit at x_n moves when y_n moves by 1."""
        n = len(self.u)
        return np.asarray(1 / n + self.u**2 @ (self.s**2 / (self.s**2 + n * lam)))


def factor(features: Floats, tolerance: float = 0) -> Ridge:
    """Center the features, which frees the intercept from the penalty, and take their SVD."""
    mean = features[:, 1:].mean(axis=0)
    return decompose(features, mean, features[:, 1:] - mean, len(features), tolerance)


def rounding_of(features: Floats, n: int) -> Floats:
    """The largest singular value that the rounding in n rows could cause."""
    size = np.sqrt(np.einsum("...nd,...nd->...", features, features))
    return np.asarray(np.finfo(float).eps * max(n, features.shape[-1]) * size)


def decompose(
    features: Floats, mean: Floats, centered: Floats, n: int, tolerance: float = 0
) -> Ridge:
    """The SVD, less the directions that are only the rounding in n rows, or below the tolerance."""
    u, s, vt = np.linalg.svd(centered, full_matrices=False)
    real = s > rounding_of(features, n)
    real &= s > tolerance * s.max(initial=0)
    return Ridge(features, mean, u[:, real], s[real], vt[real].T)
