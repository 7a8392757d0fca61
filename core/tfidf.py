"""Weigh the words of a bag, and score documents by their weights. Logs are natural.

N        documents
V        words
tf       how often a word is in a document
df       (V,) how many documents each word is in
weights  (N, V), sparse: an absent word weighs 0 under every formula
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array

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
    return Weighting(damped, df, idf, lengths, csc_array(weights))


def scores(shares: Floats) -> Floats:
    """Add up each document's weights of the query's words, (N, words). The query has no weights."""
    return np.asarray(shares.sum(axis=1))


def ranks(score: Floats) -> Ints:
    """How many documents score at least as much as each. So rank 1 is first and alone.

    >>> ranks(np.array([0.5, 2, 0.5, -1])).tolist()
    [3, 1, 3, 4]
    """
    falling = -score.round(10)  # rounding errors break no tie
    return np.searchsorted(np.sort(falling), falling, side="right")


def cosines(products: Floats) -> Floats:
    """x·y / (‖x‖ ‖y‖) for every pair of rows, from their dot products. NaN for a row of zeros."""
    lengths = np.sqrt(np.diag(products))
    both = np.outer(lengths, lengths)
    return np.asarray(products / np.where(both > 0, both, np.nan))
