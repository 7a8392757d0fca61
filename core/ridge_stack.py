"""The fit of core.ridge for S small samples side by side, each with inputs of its own.

features (S, N, 1 + D), y (S, N) and θ (S, 1 + D).
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.ridge import rounding_of


@dataclass(frozen=True)
class RidgeStack:
    """Each sample's centered features as U·diag(s)·Vᵀ. A direction lost in rounding has s = 0."""

    mean: Floats
    ut: Floats
    s: Floats
    v: Floats

    def solve(self, y: Floats, lam: float) -> Floats:
        """The minimizers θ. Where λ = 0 leaves many, those of least ‖w‖."""
        y_mean = y.mean(axis=1)
        shrunk = self.s / np.where(self.s > 0, self.s**2 + y.shape[1] * lam, 1)
        w = np.matvec(self.v, shrunk * np.matvec(self.ut, y - y_mean[:, None]))
        return np.column_stack([y_mean - np.vecdot(self.mean, w), w])


def factor_stack(features: Floats) -> RidgeStack:
    mean = features[..., 1:].mean(axis=1)
    v, s, ut = np.linalg.svd((features[..., 1:] - mean[:, None]).mT, full_matrices=False)
    real = s > rounding_of(features, features.shape[1])[:, None]
    return RidgeStack(mean, ut, s * real, v)
