"""The bag of words: how often each word is in each document, and nothing of their order.

N       documents
V       words in the vocabulary, the commonest first
counts  (N, V), sparse: the term frequencies TF
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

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
    tallies = [Counter(tokens) for tokens in documents]
    seen = {word: j for j, word in enumerate(dict.fromkeys(chain(*tallies)))}
    rows = np.repeat(np.arange(len(tallies)), [len(tally) for tally in tallies])
    columns = np.array([seen[word] for word in chain(*tallies)], dtype=int)
    tf = np.array([n for tally in tallies for n in tally.values()], dtype=float)
    counts = csc_array((tf, (rows, columns)), shape=(len(tallies), len(seen)))

    order = np.argsort(-counts.sum(axis=0), kind="stable")
    words = tuple(np.array(list(seen), dtype=object)[order])
    places = {word: j for j, word in enumerate(words)}
    return Bag(words, places, counts[:, order], counts.sum(axis=1))


def dense_columns(matrix: csc_array, columns: Sequence[int]) -> Floats:
    """A few columns of a sparse matrix, (N, len(columns)), zeros and all."""
    return np.asarray(matrix[:, np.array(columns, dtype=int)].toarray(), dtype=float)
