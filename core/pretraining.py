"""Two ways to learn features with no labels. Each learns from the training examples alone.

N  training examples     D  inputs: pixels, columns or words     K  features
x  (N, D), dense or sparse
z  (N, K)  the features, the most important first, so that the best K are the first K
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh
from scipy.sparse import csr_array
from scipy.sparse.linalg import aslinearoperator, svds
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.preprocessing import normalize

from core.arrays import Floats, Ints
from core.pca import oriented
from core.tfidf import course_idf, log_tf

type Rows = Floats | csr_array
LINKED, AVERAGED = 10, 5  # neighbors in the graph, and of a new example
TIE = 1e-10  # distances that differ by less than this share are equal
SMALL = 500  # inputs, up to which a whole SVD is quickest


@dataclass(frozen=True)
class Features:
    train: Floats  # (N, K)
    test: Floats
    terms: Floats  # (K,): what each feature adds to the objective of pretraining


def commonest(passages: Sequence[Sequence[str]], v: int) -> tuple[str, ...]:
    return tuple(word for word, _ in Counter(chain.from_iterable(passages)).most_common(v))


def word_numbers(passages: Sequence[Sequence[str]], words: Sequence[str]) -> Ints:
    """Each word's place in the vocabulary `words`, or −1."""
    places = {word: j for j, word in enumerate(words)}
    numbers = map(places.get, chain.from_iterable(passages), repeat(-1))
    return np.fromiter(numbers, np.int64).reshape(len(passages), -1)


def bags(numbers: Ints, v: int) -> csr_array:
    """(N, V): how often each passage has each word. A −1 is not counted."""
    row, place = np.nonzero(numbers >= 0)
    return csr_array((np.ones(len(row)), (row, numbers[row, place])), (len(numbers), v))


def idf_of(train: Ints, v: int) -> Floats:
    return course_idf(len(train), (bags(train, v) > 0).sum(axis=0))


def tfidf_rows(numbers: Ints, idf: Floats) -> csr_array:
    """TF-IDF with an IDF that is already fixed, each row scaled to length 1."""
    counts = bags(numbers, len(idf))
    counts.data = log_tf(counts.data) * idf[counts.indices]
    return csr_array(normalize(counts))


def hide_half(x: NDArray[Any], blank: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The visible and the hidden half of each example. A coin decides for every entry."""
    hidden = np.random.default_rng(0).random(x.shape) < 0.5
    return np.where(hidden, blank, x), np.where(hidden, x, blank)


def agreeing_directions(visible: Rows, hidden: Rows, k: int) -> tuple[Floats, Floats]:
    """The proxy task: orthonormal U and W (K, D) that maximize the mean of (U·visible)·(W·hidden).

    They are the leading singular vectors of visibleᵀ·hidden / N. Returns U, and the agreement
    along each of its rows.
    """
    if visible.shape[1] <= SMALL:
        u, agreement, _ = np.linalg.svd(csr_array(visible.T @ hidden).toarray())
    else:  # the D × D product is never formed
        product = aslinearoperator(visible.T) @ aslinearoperator(hidden)
        u, agreement, _ = svds(product, k, rng=0)
    best = np.argsort(-agreement)[:k]
    return oriented(u.T[best]), agreement[best] / visible.shape[0]


def nearest(distances: Floats, count: int) -> NDArray[np.bool_]:
    """In each row the `count` least, and any that are tied with the last of them."""
    return distances <= np.partition(distances, count - 1)[:, [count - 1]] * (1 + TIE)


def graph_features(train: Floats, test: Floats, k: int) -> Features:
    """No proxy task: link each example to its nearest, and find what varies least along the links.

    Those are the first eigenvectors of the graph's normalized Laplacian, and each eigenvalue is
    the roughness of one. A test example is not in the graph: it averages its neighbors in it.
    """
    links = nearest(squareform(pdist(train, "sqeuclidean")), LINKED + 1)  # with itself
    np.fill_diagonal(links, False)
    links = links | links.T
    degrees = links.sum(axis=1)
    laplacian = np.eye(len(train)) - links / np.sqrt(np.outer(degrees, degrees))
    roughness, z = eigh(laplacian, subset_by_index=(0, k - 1))
    near = nearest(cdist(test, train, "sqeuclidean"), AVERAGED)
    return Features(z, near @ z / near.sum(axis=1, keepdims=True), roughness.clip(min=0))


def first(features: Features, k: int, *, unit: bool) -> Features:
    """The best K features. With `unit`, each example is then scaled to length 1."""
    train, test = (
        normalize(z[:, :k]) if unit else z[:, :k] for z in (features.train, features.test)
    )
    return Features(train, test, features.terms[:k])
