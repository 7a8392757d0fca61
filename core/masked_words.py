"""A task made from unlabeled text: tell a hidden word from four decoys, by its neighbors.

Words are numbered from 0, the commonest in training first. Logs are natural.

V       words in the vocabulary; V itself stands for any other word, and V + 1 for a sentence's end
stream  (T,)    the numbers of a text's words, with an end before and after every sentence
at      (M,)    places in a stream, each hidden in turn
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Floats, Ints

CHOICES = 5
SMOOTHING = 100  # α: imagined pairs after each word, shared out by how common the next word is


def vocabulary(sentences: Sequence[Sequence[str]]) -> dict[str, int]:
    """Each word's number. A few of the rarest are left out, so that every lineup is full."""
    counts = Counter(chain.from_iterable(sentences))
    kept = counts.most_common(len(counts) // CHOICES * CHOICES)
    return {word: number for number, (word, _) in enumerate(kept)}


def to_stream(sentences: Sequence[Sequence[str]], numbers: Mapping[str, int]) -> Ints:
    """
    >>> to_stream([["a", "b"], ["zebra"]], {"a": 0, "b": 1}).tolist()
    [3, 0, 1, 3, 2, 3]
    """
    other, end = len(numbers), len(numbers) + 1
    stream = [end]
    for sentence in sentences:
        stream += [*map(numbers.get, sentence, repeat(other)), end]
    return np.array(stream)


def lineup(words: Ints) -> Ints:
    """(M, 5): each word among its neighbors in rank. All five have this same lineup.

    >>> lineup(np.array([7])).tolist()
    [[5, 6, 7, 8, 9]]
    """
    return words[:, None] // CHOICES * CHOICES + np.arange(CHOICES)


@dataclass(frozen=True)
class Pairs:
    """All that the model learns: how often each word came, and what came next."""

    uses: Ints  # (V + 2,)
    counts: csr_array  # (V + 2, V + 2)

    def together(self, first: Ints, second: Ints) -> Floats:
        first, second = np.broadcast_arrays(first, second)
        return np.asarray(self.counts[first.ravel(), second.ravel()]).reshape(first.shape)

    def alone(self, word: Ints) -> Floats:
        """p(word), with one use added to each so that none is impossible."""
        return np.asarray((self.uses[word] + 1) / (self.uses.sum() + len(self.uses)))

    def following(self, first: Ints, second: Ints) -> Floats:
        """p(second | first)."""
        imagined = SMOOTHING * self.alone(second)
        return (self.together(first, second) + imagined) / (self.uses[first] + SMOOTHING)


def count_pairs(stream: Ints, v: int) -> Pairs:
    """Training: every word of the text is the label of the word before it."""
    counts = csr_array((np.ones(len(stream) - 1), (stream[:-1], stream[1:])), (v + 2, v + 2))
    return Pairs(np.bincount(stream[:-1], minlength=v + 2), counts)


def predict(pairs: Pairs, stream: Ints, at: Ints, neighbors: int) -> Floats:
    """(M, 5): the probability of each word of a lineup, from 0, 1 or 2 neighbors of the gap."""
    before, words, after = stream[at - 1, None], lineup(stream[at]), stream[at + 1, None]
    weights = pairs.following(before, words) if neighbors else pairs.alone(words)
    if neighbors == 2:
        weights = weights * pairs.following(words, after)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def word_loss(probabilities: Floats, words: Ints) -> float:
    """The mean of −log p(the hidden word)."""
    return float(np.mean(-np.log(probabilities[np.arange(len(words)), words % CHOICES])))
