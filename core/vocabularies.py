"""A vocabulary of whole words, or of characters: the commonest, and UNK for all the rest.

train, held_out    how often each word or character is used
size               the number of entries, of which UNK is one
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from core.arrays import Ints


@dataclass(frozen=True)
class Ranking:
    """One ranking serves every size."""

    ranks: dict[str, int]  # from 0; of two that are equally common, the first seen comes first
    covered: Ints  # [r] is how many held-out tokens have a rank below r
    length: int  # of the held-out text, in tokens

    def entries(self, size: int) -> int:
        return min(size, len(self.ranks) + 1)

    def unknown_rate(self, size: int) -> float:
        """The share of held-out tokens that become UNK."""
        return 1 - int(self.covered[self.entries(size) - 1]) / self.length

    def cut(self, tokens: Iterable[str], size: int) -> list[str | None]:
        """None is UNK, so that the word “UNK” is a word like any other."""
        return [token if self.ranks.get(token, size) < size - 1 else None for token in tokens]


def rank(train: Counter[str], held_out: Counter[str]) -> Ranking:
    """
    >>> letters = rank(Counter("banana"), Counter("band"))
    >>> letters.cut("band", 3), letters.unknown_rate(3)
    ([None, 'a', 'n', None], 0.5)
    """
    ranks = {token: r for r, (token, _) in enumerate(train.most_common())}
    return Ranking(ranks, np.cumsum([0, *(held_out[token] for token in ranks)]), held_out.total())


def recount(words: Counter[str], cut: Callable[[str], Iterable[str]]) -> Counter[str]:
    """How often each piece is used if the words are cut up. Each different word is cut once.

    >>> recount(Counter(ab=2, bb=1), list)
    Counter({'b': 4, 'a': 2})
    """
    pieces: Counter[str] = Counter()
    for word, uses in words.items():
        for piece in cut(word):
            pieces[piece] += uses
    return pieces


def bare_words(words: Iterable[str]) -> list[str]:
    """A vocabulary of words spends no entries on spaces."""
    return [bare for word in words if (bare := word.strip())]
