"""Every risk of every polynomial on one sample, from one factorization for each degree."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.polynomial import basis, factor_degrees
from core.ridge import Ridge, mse
from core.risk import Population
from pages.shared.curve_data import SAMPLE, curve_data, curve_of
from pages.shared.polynomials import DEGREES
from pages.shared.sampling import NOISE
from ui.cache import prepare
from ui.settings import Values


@dataclass(frozen=True)
class Family:
    ridges: dict[int, Ridge]
    y: Floats
    test_features: Floats
    test_y: Floats
    population: Population | None

    def risks(self, degree: int, lam: float) -> tuple[float, float, float]:
        """Training, test and population risk; NaN for one that is not available."""
        ridge = self.ridges[degree]
        theta = ridge.solve(self.y, lam)
        return (
            mse(ridge.features @ theta, self.y),
            mse(self.test_features[:, : degree + 1] @ theta, self.test_y) if len(self.test_y) else np.nan,
            float(self.population.risk(theta)) if self.population else np.nan,
        )

    def curves(self, models: list[tuple[int, float]]) -> Floats:
        """The three risks (3, M) of M models."""
        return np.array([self.risks(degree, lam) for degree, lam in models]).T


@prepare(*SAMPLE)
def family(s: Values) -> Family:
    data, curve, top = curve_data(s), curve_of(s), DEGREES[-1]
    return Family(
        factor_degrees(data.train.x, DEGREES, data.domain),
        data.train.y,
        basis(data.test.x, top, data.domain),
        data.test.y,
        Population(curve.truth, s[NOISE], top, data.domain) if curve else None,
    )


def known(value: float) -> float | None:
    return None if np.isnan(value) else value
