"""A flat slice through data with more than two columns, to have something to draw."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh

from core.arrays import Floats, Ints
from core.pca import principal_components


@dataclass(frozen=True)
class Plane:
    origin: Floats  # (D,)
    onto: Floats  # (D, 2)
    back: Floats  # (2, D)

    def project(self, x: Floats) -> Floats:
        """Where each sample falls on the plane, (N, 2)."""
        return (x - self.origin) @ self.onto

    def lift(self, positions: Floats) -> Floats:
        """The inputs (N, D) that are typical of the samples at these positions."""
        return self.origin + positions @ self.back


def plane_through(x: Floats, y: Ints) -> Plane:
    """Two columns are their own plane. More get the two directions that best part the classes.

    These are Fisher's discriminants: the spread of the class means is greatest against the total
    spread. Two classes have only one, and the second is then the widest direction left.
    """
    if x.shape[1] == 2:
        return Plane(np.zeros(2), np.eye(2), np.eye(2))
    origin, unit = x.mean(axis=0), x.std(axis=0)
    z = (x - origin) / unit
    total = np.cov(z.T)
    between = np.cov(np.array([z[y == c].mean(axis=0) for c in range(y.max() + 1)])[y].T)
    axes = eigh(between + 1e-6 * total @ total, total)[1][:, [-1, -2]]
    axes *= np.sign(axes.T @ total[:, 0])  # both grow with the first column
    return Plane(origin, axes / unit[:, None], axes.T @ total * unit)


def widest_plane(x: Floats) -> Plane:
    """The plane of the first two principal components, for data without labels."""
    pca = principal_components(x)
    return Plane(pca.mean, pca.directions[:2].T, pca.directions[:2])
