"""A flat slice through data with more than two columns, to have something to draw."""

from dataclasses import dataclass

import numpy as np
from sklearn.decomposition import PCA

from core.arrays import Floats


@dataclass(frozen=True)
class Plane:
    origin: Floats  # (D,)
    unit: Floats  # (D,) the size of one step in each column
    axes: Floats  # (2, D), orthonormal

    def project(self, x: Floats) -> Floats:
        """Where each sample falls on the plane, (N, 2)."""
        return (x - self.origin) / self.unit @ self.axes.T

    def lift(self, positions: Floats) -> Floats:
        """The inputs (N, D) at these positions on the plane."""
        return self.origin + positions @ self.axes * self.unit


def plane_through(x: Floats) -> Plane:
    """Two columns are their own plane. More get the first two principal components."""
    if x.shape[1] == 2:
        return Plane(np.zeros(2), np.ones(2), np.eye(2))
    origin, unit = x.mean(axis=0), x.std(axis=0)
    return Plane(origin, unit, PCA(2).fit((x - origin) / unit).components_)
