"""Two ways to learn features with no labels. Each learns from the training examples alone.

N  training examples     D  inputs: pixels, columns or words     K  features
x  (N, D), dense or sparse
z  (N, K)  the features, the most important first, so that the best K are the first K
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh
from scipy.sparse import csr_array
from scipy.sparse.linalg import aslinearoperator, svds
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize

from core.arrays import Floats, Ints
from core.pca import oriented
from core.tfidf import course_idf, log_tf

type Rows = Floats | csr_array
LINKED, AVERAGED = 10, 5  # neighbors in the graph, and of a new example
SMALL = 500  # inputs, up to which a whole SVD is quickest


@dataclass(frozen=True)
class Features:
    train: Floats  # (N, K)
    test: Floats
    terms: Floats  # (K,): what each feature adds to the objective of pretraining


def word_numbers(passages: Sequence[Sequence[str]], words: Sequence[str]) -> Ints:
    """Each word's place in the vocabulary `words`, or −1."""
    places = {word: j for j, word in enumerate(words)}
    return np.array([[places.get(word, -1) for word in passage] for passage in passages])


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


def graph_features(train: Floats, test: Floats, k: int) -> Features:
    """No proxy task: link each example to its nearest, and find what varies least along the links.

    Those are the first eigenvectors of the graph's normalized Laplacian, and each eigenvalue is
    the roughness of one. A test example is not in the graph: it averages its neighbors in it.
    """
    # A tree, since the brute search breaks ties differently with the number of cores.
    search = NearestNeighbors(n_neighbors=LINKED, algorithm="ball_tree").fit(train)
    links = search.kneighbors_graph().toarray()
    links = np.maximum(links, links.T)
    degrees = links.sum(axis=1)
    laplacian = np.eye(len(train)) - links / np.sqrt(np.outer(degrees, degrees))
    roughness, z = eigh(laplacian, subset_by_index=(0, k - 1))
    nearest = search.kneighbors(test, AVERAGED, return_distance=False)
    return Features(z, z[nearest].mean(axis=1), roughness.clip(min=0))


def first(features: Features, k: int, *, unit: bool) -> Features:
    """The best K features. With `unit`, each example is then scaled to length 1."""
    train, test = (
        normalize(z[:, :k]) if unit else z[:, :k] for z in (features.train, features.test)
    )
    return Features(train, test, features.terms[:k])
