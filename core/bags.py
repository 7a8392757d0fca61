"""The bag of words: how often each word is in each document, and nothing of their order.

N       documents
V       words in the vocabulary, the commonest first
counts  (N, V), sparse: the term frequencies TF
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array

from core.arrays import Floats


@dataclass(frozen=True)
class Bag:
    words: tuple[str, ...]
    columns: dict[str, int]  # where each word is in `words`
    counts: csc_array
    sizes: Floats  # (N,): the tokens in each document

    def find(self, tokens: Iterable[str]) -> list[int]:
        """The columns of those tokens that are in the vocabulary, each once."""
        return [self.columns[token] for token in dict.fromkeys(tokens) if token in self.columns]


def count_words(documents: Iterable[Sequence[str]]) -> Bag:
    """A row for each list of tokens. Words that are equally common keep the order they came in.

    >>> bag = count_words([["to", "be", "be"], ["be"]])
    >>> bag.words, bag.counts.toarray().tolist()
    (('be', 'to'), [[2.0, 1.0], [1.0, 0.0]])
    """
    seen: dict[str, int] = {}
    columns, sizes = [], []
    for tokens in documents:
        columns += [seen.setdefault(token, len(seen)) for token in tokens]
        sizes.append(len(tokens))
    cells = np.repeat(np.arange(len(sizes)), sizes), np.array(columns, dtype=int)
    shape = len(sizes), len(seen)
    counts: csc_array = csc_array((np.ones(len(columns)), cells), shape)  # repeats add up

    order = np.argsort(-counts.sum(axis=0), kind="stable")
    words = tuple(np.array(list(seen), dtype=object)[order])
    places = {word: j for j, word in enumerate(words)}
    return Bag(words, places, csc_array(counts[:, order]), counts.sum(axis=1))


def block(matrix: csc_array, rows: Sequence[int], columns: Sequence[int]) -> Floats:
    """A few rows and columns of a sparse matrix, zeros and all.

    Each column lists its rows in order, so a binary search finds them however many there are.
    """
    wanted, found = np.array(rows, matrix.indices.dtype), np.zeros((len(rows), len(columns)))
    for place, column in enumerate(columns):
        start, end = matrix.indptr[column : column + 2]
        if start < end:
            at = start + matrix.indices[start : end - 1].searchsorted(wanted)
            found[:, place] = np.where(matrix.indices[at] == wanted, matrix.data[at], 0)
    return found
