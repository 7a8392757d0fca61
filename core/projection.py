"""A flat slice through data with more than two columns, to have something to draw."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.pca import principal_components
from core.scaling import standardizer


@dataclass(frozen=True)
class Plane:
    origin: Floats  # (D,)
    onto: Floats  # (D, 2)
    back: Floats  # (2, D)

    def project(self, x: Floats) -> Floats:
        """Where each sample falls on the plane, (N, 2)."""
        return np.asarray((x - self.origin) @ self.onto)

    def lift(self, positions: Floats) -> Floats:
        """The inputs (N, D) that are typical of the samples at these positions."""
        return np.asarray(self.origin + positions @ self.back)


def plane_through(x: Floats, y: Ints) -> Plane:
    """Two columns are their own plane. More get the two directions that best part the classes.

    These are Fisher's discriminants: the spread of the class means is greatest against the total
    spread. Two classes have only one, and the second is then the widest direction left.
    """
    if x.shape[1] == 2:
        return Plane(np.zeros(2), np.eye(2), np.eye(2))
    scaling = standardizer(x)
    z = scaling(x)
    total = z.T @ z / (len(z) - 1)
    variances, directions = np.linalg.eigh(total)
    real = variances > 1e-10 * variances[-1]  # collinear columns leave directions with no spread
    whiten = directions[:, real] / np.sqrt(variances[real])
    means = (
        np.array([z[y == c].mean(axis=0) * np.sqrt(np.sum(y == c)) for c in np.unique(y)]) @ whiten
    )
    between = means.T @ means / (len(z) - 1)
    best = np.linalg.eigh(between + 1e-6 * np.diag(variances[real]))[1][:, :-3:-1]
    axes = np.pad(whiten @ best, [(0, 0), (0, 2 - best.shape[1])])  # data on one line has no second
    axes *= np.where(axes.T @ total[:, 0] < 0, -1, 1)  # both grow with the first column
    return Plane(scaling.mean, axes / scaling.spread[:, None], axes.T @ total * scaling.spread)


def widest_plane(x: Floats) -> Plane:
    """The plane of the first two principal components, for data without labels."""
    pca = principal_components(x)
    return Plane(pca.mean, pca.directions[:2].T, pca.directions[:2])
