"""Every risk of every polynomial on one sample, from one factorization of its rows."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.polynomial import basis
from core.ridge import Ridge
from core.risk import Population
from core.summary import Nested, Summary, nest
from core.validation import leave_one_out_residuals
from pages.shared.curve_data import SAMPLE, curve_data, curve_of
from pages.shared.polynomials import DEGREES, summaries
from pages.shared.sampling import NOISE
from ui.cache import prepare
from ui.settings import Values

MOST_REFITS = 1000
REFITS = """
misses = np.array([fit(np.delete(x, n), np.delete(y, n))(x[[n]])[0] - y[n] for n in range(len(y))])
"""
SHORTCUT = """
# Leaving a sample out divides its miss by 1 - its leverage. Only where that is about 0 must we refit.
u, s, _ = np.linalg.svd(features(x) - features(x).mean(axis=0), full_matrices=False)
real = s > len(y) * 2.2e-16 * np.linalg.norm(features(x))
u, shrink = u[:, real], s[real] ** 2 / (s[real] ** 2 + (len(y) - 1) * lam)
slack = 1 - 1 / len(y) - u**2 @ shrink
centered = y - y.mean()
misses = (u @ (shrink * (u.T @ centered)) - centered) / np.maximum(slack, 1e-6)
for n in np.flatnonzero(slack < 1e-6):
    misses[n] = fit(np.delete(x, n), np.delete(y, n))(x[[n]])[0] - y[n]
"""


@dataclass(frozen=True)
class Family:
    ridges: dict[int, Ridge]
    train: Summary
    test: Summary | None
    population: Population | None

    def risks(self, degree: int, lam: float) -> tuple[float, float, float]:
        """Training, test and population risk; NaN for one that is not available."""
        theta = self.train.solve(self.ridges[degree], lam)
        return (
            self.train.mse(theta),
            self.test.mse(theta) if self.test else np.nan,
            float(self.population.risk(theta)) if self.population else np.nan,
        )

    def curves(self, models: list[tuple[int, float]]) -> Floats:
        """The three risks (3, M) of M models."""
        return np.array([self.risks(degree, lam) for degree, lam in models]).T


@prepare(*SAMPLE)
def family(s: Values) -> Family:
    data, curve, top = curve_data(s), curve_of(s), DEGREES[-1]
    train, test = summaries(s)
    population = Population(curve.truth, s[NOISE], top, data.domain) if curve else None
    return Family({degree: train.factor(degree) for degree in DEGREES}, train, test, population)


@prepare(*SAMPLE)
def nested(s: Values) -> Nested:
    data = curve_data(s)
    return nest(basis(data.train.x, DEGREES[-1], data.domain), data.train.y)


def left_out_residuals(s: Values, degree: int, lam: float) -> Floats:
    return leave_one_out_residuals(nested(s).factor(degree), curve_data(s).train.y, lam)


def left_out_source(s: Values) -> str:
    """Script lines that find each sample's miss when it is left out."""
    return REFITS if len(curve_data(s).train) <= MOST_REFITS else SHORTCUT


def known(value: float) -> float | None:
    return None if np.isnan(value) else value
