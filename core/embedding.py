"""Short vectors whose dot products rebuild a PPMI matrix: minimize ‖M − W Cᵀ‖².

M   (V, K): the PPMI of each word with each context
W   (V, D): a vector for each word, its embedding
C   (K, D): a vector for each context
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh

from core.arrays import Floats
from core.pca import oriented
from core.tfidf import best

MOST_DIMENSIONS = 100
DUST = 1e-9  # smaller than this is what rounding leaves of a zero


@dataclass(frozen=True)
class Embedding:
    """The first d columns of W and C are the best vectors of d numbers, for every d."""

    words: Floats  # W
    contexts: Floats  # C
    errors: Floats  # (D + 1,): the squared error with 0, 1, … D dimensions


def squared_error(m: Floats, words: Floats, contexts: Floats) -> float:
    return float(np.sum((m - words @ contexts.T) ** 2))


def best_contexts(m: Floats, words: Floats) -> Floats:
    """For given word vectors, the best context vectors solve a least-squares problem."""
    return np.asarray(np.linalg.lstsq(words, m, rcond=DUST)[0].T, dtype=float)


def decompose(m: Floats) -> Embedding:
    """The singular value decomposition (SVD), by way of the small matrix MᵀM.

    Its eigenvectors are the columns of C, and its eigenvalues the squared singular values.
    """
    k, products = m.shape[1], m.T @ m
    gains, vectors = eigh(products, subset_by_index=(max(0, k - MOST_DIMENSIONS), k - 1))
    contexts = oriented(vectors.T[::-1].astype(float)).T
    errors = np.trace(products) - np.cumsum([0, *gains[::-1]])
    return Embedding(dusted(m @ contexts), dusted(contexts), dusted(errors))


def dusted(values: Floats) -> Floats:
    return np.where(np.abs(values) < DUST, 0, values)


def lengths(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.vecdot(vectors, vectors)))


def directions(vectors: Floats) -> Floats:
    """Rows scaled to length 1, so that a dot product is a cosine. A row of zeros stays zero."""
    sizes = lengths(vectors)
    return np.asarray(vectors / np.where(sizes > 0, sizes, 1)[:, None])


def cosine(x: Floats, y: Floats) -> float | None:
    """1 for the same direction, 0 at a right angle. A vector of zeros has no direction."""
    both = lengths(x) * lengths(y)
    return float(x @ y / both) if both else None


def similarities(units: Floats, targets: Floats) -> Floats:
    """(T, V): each target's cosine with each word, rounded so that equal ones tie.

    `units` are the words' directions. A word or a target that has none gets −∞.
    """
    cosines = (directions(targets) @ units.T).round(10)
    cosines[:, lengths(units) == 0] = cosines[lengths(targets) == 0] = -np.inf
    return np.asarray(cosines)


def nearest(cosines: Floats, count: int) -> list[int]:
    """The words with the largest cosines. A tie goes to the commoner word."""
    return [j for j in dict.fromkeys(best(cosines, count)) if np.isfinite(cosines[j])]


def neighbors(units: Floats, word: int, count: int) -> list[int]:
    (cosines,) = similarities(units, units[[word]])
    cosines[word] = -np.inf
    return nearest(cosines, count)
