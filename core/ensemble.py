"""An ensemble of classifiers, and its uncertainty split into two kinds. Logs are natural.

x        (N, 2) inputs, in units of the distance over which a vote fades
y        (N,) classes 0 … C − 1
copies   (N, M): how many times each point is in each member's resample
p        (M, C, …): each member's probabilities, at one place or many
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr

from core.arrays import Floats, Ints

MEMBERS = 24
QUORUM = 0.5  # with fewer votes than this, a member guesses
BATCH = 200  # points counted at a time


def resample(ids: Ints) -> NDArray[np.uint8]:
    """The bootstrap: 0, 1, 2, … copies, 1 on average. An id always gets the same copies."""
    return np.random.default_rng(0).poisson(1, (ids.max() + 1, MEMBERS)).astype(np.uint8)[ids]


def count_votes(x: Floats, copies: NDArray[np.uint8], across: Floats, up: Floats) -> Floats:
    """Σ copies · exp(−distance² / 2) over these points, for each member on a grid: (M, H, W)."""
    votes = np.zeros((MEMBERS * len(up), len(across)))
    for start in range(0, len(x), BATCH):
        some = slice(start, start + BATCH)
        near_across = np.exp(-0.5 * (x[some, :1] - across) ** 2)
        near_up = np.exp(-0.5 * (up[:, None] - x[some, 1]) ** 2)
        weights = np.ascontiguousarray(copies[some].T, dtype=float)
        votes += (weights[:, None, :] * near_up).reshape(len(votes), -1) @ near_across
    return votes.reshape(MEMBERS, len(up), len(across))


def opinions(votes: Floats) -> Floats:
    """Each member's share of the votes (M, C, H, W). With too few, member m picks class m mod C."""
    classes, total = votes.shape[1], votes.sum(axis=1, keepdims=True)
    guess = np.eye(classes)[np.arange(len(votes)) % classes, :, None, None]
    return np.where(total >= QUORUM, votes / np.maximum(total, QUORUM), guess)


def split_uncertainty(p: Floats) -> tuple[Floats, Floats, Floats]:
    """Total: the entropy of the mean. Data: the mean of the entropies. Model: the difference.

    >>> [float(v.round(3)) for v in split_uncertainty(np.array([[1.0, 0], [0, 1]]))]
    [0.693, 0.0, 0.693]
    """
    total = entr(p.mean(axis=0)).sum(axis=0)
    data = entr(p).sum(axis=1).mean(axis=0)
    return total, data, total - data
