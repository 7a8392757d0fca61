"""Principal component analysis: short codes, and a flat decoder that rebuilds x from them.

x  (N, D)  the samples
w  (K, D)  orthonormal directions, one to a row; their entries are the loadings
z  (N, K)  the codes

Every variance is a mean over the N samples, not a sum over N − 1.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.scaling import centered


@dataclass(frozen=True)
class Components:
    """All D of them, widest first. The best K are the first K."""

    mean: Floats  # (D,)
    directions: Floats  # (D, D), one to a row
    variances: Floats  # (D,), along each direction

    @property
    def rank(self) -> int:
        """How many directions the samples vary in. The others are arbitrary."""
        return int(np.count_nonzero(self.variances))

    @property
    def shares(self) -> Floats:
        """Each component's share of the total variance; all 0 if there is none."""
        return self.variances / (self.variances.sum() or 1)


def covariance(x: Floats) -> Floats:
    return np.asarray(centered(x).T @ centered(x) / len(x))


def principal_components(x: Floats) -> Components:
    """The eigenvectors of the covariance matrix. Each eigenvalue is the variance along one.

    >>> principal_components(np.array([[2.0, 0], [-2, 0], [0, 1], [0, -1]])).variances
    array([2. , 0.5])
    """
    # An SVD of the samples finds them without squaring, which would lose the narrow ones.
    _, lengths, directions = np.linalg.svd(np.linalg.qr(centered(x), mode="r"))
    rounding = max(x.shape) * np.finfo(float).eps * lengths[0]
    variances = np.where(lengths > rounding, lengths**2 / len(x), 0)
    padded = np.pad(variances, (0, len(directions) - len(variances)))
    return Components(x.mean(axis=0), oriented(directions), padded)


def oriented(w: Floats) -> Floats:
    """A direction and its opposite are equally good: make the largest loading positive."""
    largest = np.abs(w).round(9).argmax(axis=1, keepdims=True)  # the first, in a tie
    return np.asarray(w * np.sign(np.take_along_axis(w, largest, axis=1)))


def encode(x: Floats, mean: Floats, w: Floats) -> Floats:
    """The best codes for this decoder: how far each sample lies along each direction."""
    return np.asarray((x - mean) @ w.T)


def decode(z: Floats, mean: Floats, w: Floats) -> Floats:
    """g(z): start at the mean, and go z₁ along the first direction, z₂ along the second, …"""
    return np.asarray(mean + z @ w)


def reconstruction_error(x: Floats, rebuilt: Floats) -> float:
    """The objective: the mean squared distance from a sample to what it is rebuilt as."""
    return float(np.mean(np.sum((x - rebuilt) ** 2, axis=-1)))


def variance_along(w: Floats, cov: Floats) -> Floats:
    """The variance of the codes along each of the unit directions w."""
    return np.asarray(np.sum(w @ cov * w, axis=-1)).clip(min=0)


def variance_by_column(pca: Components, k: int) -> Floats:
    """The variance of each column as rebuilt from K components. With K = D, the column's own."""
    return np.asarray(pca.variances[:k] @ pca.directions[:k] ** 2)
