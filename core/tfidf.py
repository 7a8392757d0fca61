"""Weigh the words of a bag, and score documents by their weights. Logs are natural.

N        documents
V        words
tf       how often a word is in a document
df       (V,) how many documents each word is in
weights  (N, V), sparse: an absent word weighs 0 under every formula
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array, csr_array

from core.arrays import Floats, Ints

TfRule = Callable[[Floats], Floats]
IdfRule = Callable[[int, Floats], Floats]


def log_tf(tf: Floats) -> Floats:
    return np.log(1 + tf)


def raw_tf(tf: Floats) -> Floats:
    return tf


def log10_tf(tf: Floats) -> Floats:
    """For tf of at least 1."""
    return 1 + np.log10(tf)


def course_idf(n: int, df: Floats) -> Floats:
    """0 for a word in all documents but one, and negative for a word in all."""
    return np.log(n / (1 + df))


def classic_idf(n: int, df: Floats) -> Floats:
    """0 for a word in all documents."""
    return np.log(n / df)


def sklearn_idf(n: int, df: Floats) -> Floats:
    """Never below 1."""
    return np.log((1 + n) / (1 + df)) + 1


def no_idf(_n: int, df: Floats) -> Floats:
    return np.ones_like(df)


@dataclass(frozen=True)
class Weighting:
    """Every stage from counts to weights."""

    damped: csc_array  # (N, V): the counts after the TF rule
    df: Floats
    idf: Floats
    lengths: Floats  # (N,): of the rows of damped × idf
    weights: csc_array
    by_document: csr_array  # the same weights, stored so that a row is quick to read


def weigh(counts: csc_array, tf_rule: TfRule, idf_rule: IdfRule, normalize: bool) -> Weighting:
    """TF-IDF. To normalize is to scale each row to length 1, unless it is all zeros."""
    damped = counts.copy()
    damped.data = tf_rule(counts.data)
    df = (counts > 0).sum(axis=0).astype(float)
    idf = idf_rule(counts.shape[0], df)
    weights = damped * idf
    lengths = np.sqrt((weights * weights).sum(axis=1))
    if normalize:
        weights = weights / np.where(lengths > 0, lengths, 1)[:, None]
    return Weighting(damped, df, idf, lengths, csc_array(weights), csr_array(weights))


def scores(weights: csc_array, asked: Sequence[int]) -> Floats:
    """Add up each document's weights of the query's words. The query has no weights."""
    return np.asarray(weights[:, np.array(asked, dtype=int)] @ np.ones(len(asked)))


def comparable(score: Floats) -> Floats:
    """Rounding errors break no tie."""
    return score.round(10)


def best(values: Floats, count: int) -> list[int]:
    """Where the few largest values are, without sorting the rest. Ties keep their order.

    >>> best(np.array([0.5, 2, 0.5, -1]), 3)
    [1, 0, 2]
    """
    left, found = values.copy(), []
    for _ in range(min(count, len(values))):
        found.append(int(left.argmax()))
        left[found[-1]] = -np.inf
    return found


def rank(score: Floats, row: int) -> int:
    """How many documents score at least as much as this one. So rank 1 is first and alone."""
    return int(np.count_nonzero(score >= score[row]))


def ranks(score: Floats) -> Ints:
    """The rank of every document, from one sort.

    >>> ranks(np.array([0.5, 2, 0.5, -1])).tolist()
    [3, 1, 3, 4]
    """
    falling = -comparable(score)
    return np.searchsorted(np.sort(falling), falling, side="right")


def cosines(products: Floats) -> Floats:
    """x·y / (‖x‖ ‖y‖) for every pair of rows, from their dot products. NaN for a row of zeros."""
    lengths = np.sqrt(np.diag(products))
    both = np.outer(lengths, lengths)
    return np.asarray(products / np.where(both > 0, both, np.nan))
