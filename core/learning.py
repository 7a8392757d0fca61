"""A first learner: it keeps one marker for each class, and guesses the class of the nearest.

x        (..., N, D)  features, in the order in which they are met
y        (..., N)     labels, from 0 to K − 1
owners   (..., N)     the marker that each sample counts toward, or NOBODY
markers  (..., K, D)  the parameters θ; NaN for a marker that has no sample yet

The leading axes, if any, hold many runs side by side.
"""

import numpy as np

from core.arrays import Floats, Ints

K = 3
NOBODY = -1


def squared_distances(x: Floats, markers: Floats) -> Floats:
    """From every sample to every marker, (..., N, K). A missing marker is infinitely far."""
    far = np.where(np.isnan(markers), np.inf, markers)
    squares = sum((x[..., None, :, d] - far[..., d, None]) ** 2 for d in range(x.shape[-1]))
    return np.asarray(squares).mT


def guess(x: Floats, markers: Floats) -> Ints:
    """The task T: name each sample after the nearest marker."""
    return np.asarray(squared_distances(x, markers).argmin(axis=-1))


def means(x: Floats, owners: Ints) -> Floats:
    """Learning from experience E: each marker goes to the mean of its samples.

    >>> means(np.array([[1.0], [3], [7], [9]]), np.array([0, 0, 2, NOBODY])).ravel().tolist()
    [2.0, nan, 7.0]
    """
    member = owners[..., None, :] == np.arange(K)[:, None]
    counts = member.sum(axis=-1, keepdims=True)
    return np.asarray(member @ x / np.where(counts, counts, np.nan))


def performance(x: Floats, y: Ints, markers: Floats) -> Floats:
    """The performance P: the share of right guesses. With no marker, that of blind guessing."""
    blind = np.isnan(markers).all(axis=(-2, -1))
    return np.where(blind, 1 / K, np.mean(guess(x, markers) == y, axis=-1))


def mean_loss(x: Floats, y: Ints, markers: Floats) -> float:
    """A sample's loss is its squared distance to the marker of its own class."""
    return float(np.mean(np.sum((x - markers[y]) ** 2, axis=1)))


def spread(markers: Floats) -> float:
    """The regularizer R: the squared distances from the markers to their own middle."""
    return float(np.sum((markers - markers.mean(axis=0)) ** 2))


def best_markers(x: Floats, y: Ints, lam: float) -> Floats:
    """Those that minimize λ·spread + mean_loss, where its gradient is zero."""
    share = np.bincount(y, minlength=K) / len(y)
    pull = np.diag(share) + lam * (np.eye(K) - 1 / K)
    return np.asarray(np.linalg.solve(pull, share[:, None] * means(x, y)))
