"""What is estimated from a completed table, how sure it looks, and how several tables are pooled.

x and y are (N,), or (N, R) for R repeats. Each result is then one number, or (R,).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from core.arrays import Floats
from core.scaling import centered

LEVEL = 0.95


def ratio(top: Floats, bottom: Floats) -> Floats:
    """top / bottom, or 0 where the bottom is 0."""
    return np.asarray(top / np.where(bottom > 0, bottom, np.inf))


def dot(a: Floats, b: Floats) -> Floats:
    return np.asarray(np.einsum("n...,n...->...", a, b))


@dataclass(frozen=True)
class Line:
    center: Floats  # the mean of x
    height: Floats  # of the line there
    slope: Floats
    sigma: Floats  # the spread of y about the line
    sxx: Floats  # Σ (x − center)²

    def __call__(self, x: Floats) -> Floats:
        return self.height + self.slope * (x - self.center)


def least_squares(x: Floats, y: Floats) -> Line:
    """If x is constant, the line is flat."""
    dx, dy = centered(x), centered(y)
    sxx, sxy = dot(dx, dx), dot(dx, dy)
    slope = ratio(sxy, sxx)
    squares = np.maximum(dot(dy, dy) - slope * sxy, 0)
    return Line(x.mean(axis=0), y.mean(axis=0), slope, np.sqrt(squares / (len(y) - 2)), sxx)


def summary(x: Floats, y: Floats) -> Floats:
    """The mean and standard deviation of y, and its correlation with x: NaN if either is flat."""
    varies = all(np.ptp(v) > 1e-12 * np.abs(v).max() for v in (x, y))
    dx, dy = centered(x), centered(y)
    correlation = dx @ dy / np.sqrt((dx @ dx) * (dy @ dy)) if varies else np.nan
    return np.array([y.mean(), np.sqrt(dy @ dy / (len(y) - 1)), correlation])


@dataclass(frozen=True)
class Estimate:
    value: Floats
    variance: Floats  # the square of its standard error
    freedom: Floats | float  # the degrees of freedom of Student's t

    def margin(self) -> Floats:
        """Half the width of the 95% interval."""
        return np.asarray(stdtrit(self.freedom, (1 + LEVEL) / 2) * np.sqrt(self.variance))


def mean_estimate(_x: Floats, y: Floats) -> Estimate:
    n, dy = len(y), centered(y)
    return Estimate(y.mean(axis=0), dot(dy, dy) / (n - 1) / n, n - 1)


def slope_estimate(x: Floats, y: Floats) -> Estimate:
    line = least_squares(x, y)
    return Estimate(line.slope, ratio(line.sigma**2, line.sxx), len(y) - 2)


def pool(copies: Sequence[Estimate]) -> Estimate:
    """Rubin's rules, with the degrees of freedom of Barnard and Rubin."""
    m, full = len(copies), copies[0].freedom
    if m == 1:
        return copies[0]
    values = np.array([copy.value for copy in copies])
    within = np.mean([copy.variance for copy in copies], axis=0)
    between = (1 + 1 / m) * values.var(axis=0, ddof=1)
    lost = ratio(between, within + between)
    seen = (full + 1) / (full + 3) * full * (1 - lost)
    return Estimate(values.mean(axis=0), within + between, 1 / (lost**2 / (m - 1) + 1 / seen))
