"""All that least squares needs to know of N rows, in a triangle whose size does not depend on N.

Write [features, y] = QR, where Q has orthonormal columns. Q keeps lengths, so the residuals of
any θ have the same sum of squares on the few rows of R as on the N rows of the data. That holds
for any number of leading columns too, so one R serves every degree and every λ.

features (N, 1 + D), y (N,) and θ as in core.ridge.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve_triangular

from core.arrays import Floats
from core.ridge import Ridge, decompose


@dataclass(frozen=True)
class Summary:
    r: Floats
    n: int
    level: float  # taken off y beforehand, so that a large offset costs no digits

    def factor(self, degree: int) -> Ridge:
        """The first feature is all ones, so R's first row has the means. The rest is centered."""
        columns = self.r[:, : degree + 1]
        return decompose(columns, columns[0, 1:] / columns[0, 0], columns[1:, 1:], self.n)

    def solve(self, ridge: Ridge, lam: float) -> Floats:
        """The minimizer θ, for a `ridge` from `factor`."""
        y_mean = self.level + self.r[0, -1] / self.r[0, 0]
        return ridge.solve_centered(self.r[1:, -1], y_mean, self.n * lam)

    def solve_every_degree(self, lam: float) -> Floats:
        """Column d is the θ of degree d, filled up with zeros."""
        size = self.r.shape[1] - 1
        if lam == 0 and len(self.factor(size - 1).s) == size - 1:
            # The data pins down every weight, so degree d solves the first d + 1 rows of R exactly.
            targets = np.triu(np.tile(self.r[:size, -1:], size))
            thetas = solve_triangular(self.r[:size, :size], targets)
            thetas[0] += self.level
            return np.asarray(thetas)
        thetas = np.zeros((size, size))
        for degree in range(size):
            thetas[: degree + 1, degree] = self.solve(self.factor(degree), lam)
        return thetas

    def errors(self, thetas: Floats) -> Floats:
        """The MSE of each column of θ."""
        leveled = np.vstack([thetas[0] - self.level, thetas[1:]])
        residuals = self.r[:, : len(thetas)] @ leveled - self.r[:, -1:]
        return np.asarray(np.sum(residuals**2, axis=0) / self.n)

    def mse(self, theta: Floats) -> float:
        return float(self.errors(theta[:, None])[0])


def triangle(rows: Floats) -> Floats:
    return np.asarray(np.linalg.qr(rows, mode="r"))


def summarize(features: Floats, y: Floats, level: float | None = None) -> Summary:
    """
    >>> line = summarize(np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([1.0, 3, 5]))
    >>> line.solve(line.factor(1), lam=0).round(9).tolist()
    [1.0, 2.0]
    """
    level = float(y.mean()) if level is None else level
    return Summary(triangle(np.column_stack([features, y - level])), len(y), level)


def merged(parts: Sequence[Summary]) -> Summary:
    """The summary of all their rows together. The parts share one level."""
    r = triangle(np.vstack([part.r for part in parts]))
    return Summary(r, sum(part.n for part in parts), parts[0].level)


@dataclass(frozen=True)
class Nested:
    """A summary with its Q, for what needs every row, such as the leverages."""

    features: Floats
    q: Floats
    summary: Summary

    def factor(self, degree: int) -> Ridge:
        """What core.ridge.factor gives for the leading columns, without another large SVD."""
        small = self.summary.factor(degree)
        u = self.q[:, 1:] @ small.u
        return Ridge(self.features[:, : degree + 1], small.mean, u, small.s, small.v)


def nest(features: Floats, y: Floats) -> Nested:
    level = float(y.mean())
    q, r = np.linalg.qr(np.column_stack([features, y - level]))
    return Nested(features, q, Summary(r, len(y), level))
