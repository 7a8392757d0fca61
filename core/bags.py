"""The bag of words: how often each word is in each document, and nothing of their order.

N       documents
V       words in the vocabulary, the commonest first
counts  (N, V), sparse: the term frequencies TF
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy.sparse import csc_array

from core.arrays import Floats, Ints


@dataclass(frozen=True)
class Bag:
    words: tuple[str, ...]
    columns: dict[str, int]  # where each word is in `words`
    counts: csc_array
    sizes: Floats  # (N,): the tokens in each document

    def find(self, tokens: Iterable[str]) -> list[int]:
        """The columns of those tokens that are in the vocabulary, each once."""
        return [self.columns[token] for token in dict.fromkeys(tokens) if token in self.columns]


def number_tokens(documents: Iterable[Sequence[str]]) -> tuple[tuple[str, ...], Ints, Ints]:
    """The words, commonest first; each token as its word's number; and each document's size.

    Words that are equally common keep the order they came in.

    >>> number_tokens([["to", "be", "be"], ["be"]])
    (('be', 'to'), array([1, 0, 0, 0]), array([3, 1]))
    """
    seen: dict[str, int] = defaultdict(count().__next__)  # a new word gets the next number
    in_turn: list[int] = []
    sizes = []
    for tokens in documents:
        in_turn += map(seen.__getitem__, tokens)
        sizes.append(len(tokens))
    numbers = np.fromiter(in_turn, int, len(in_turn))
    order = np.argsort(-np.bincount(numbers), kind="stable")
    words = tuple(np.array(list(seen), dtype=object)[order])
    return words, np.argsort(order)[numbers], np.array(sizes, dtype=int)


def count_words(documents: Iterable[Sequence[str]]) -> Bag:
    """A row for each list of tokens.

    >>> bag = count_words([["to", "be", "be"], ["be"]])
    >>> bag.words, bag.counts.toarray().tolist()
    (('be', 'to'), [[2.0, 1.0], [1.0, 0.0]])
    """
    words, columns, sizes = number_tokens(documents)
    rows = np.repeat(np.arange(len(sizes)), sizes)
    shape = len(sizes), len(words)
    counts: csc_array = csc_array((np.ones(len(rows)), (rows, columns)), shape)  # repeats add up
    return Bag(words, {word: j for j, word in enumerate(words)}, counts, sizes.astype(float))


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
