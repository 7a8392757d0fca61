"""Which words keep company with which: counts of pairs, and how far they exceed chance.

V       words that get a row, the commonest first
K       contexts, the columns: the first K of those words
tokens  the running text, as the number of each word; BLANK where there is none to count
counts  (V, K): how often each context is at most `window` tokens from each word
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.bags import number_tokens

MOST_WORDS, MOST_CONTEXTS, WIDEST_WINDOW = 4000, 1000, 10
BLANK = -1
Tokens = NDArray[np.int16]


@dataclass(frozen=True)
class RunningText:
    words: tuple[str, ...]  # the vocabulary
    rows: dict[str, int]  # where each word is in `words`
    uses: dict[str, int]  # of every word, also those too rare for the vocabulary
    tokens: Tokens
    places: list[Ints]  # where in `tokens` each word stands
    length: int  # in tokens, rare ones too
    longest: int  # of the documents, in tokens

    @property
    def contexts(self) -> int:
        return min(len(self.words), MOST_CONTEXTS)


def number_words(documents: Iterable[Sequence[str]], fewest_uses: int) -> RunningText:
    """A rare word leaves a blank. Blanks around each document keep every window inside it."""
    every, numbers, sizes = number_tokens(documents)
    uses = np.bincount(numbers)
    words = every[: np.count_nonzero(uses[:MOST_WORDS] >= fewest_uses)]
    margins = np.repeat([0, *sizes.cumsum()], WIDEST_WINDOW)
    tokens = np.where(numbers < len(words), numbers, BLANK).astype(np.int16)
    tokens = np.insert(tokens, margins, BLANK)
    by_word = tokens.argsort(kind="stable")[np.count_nonzero(tokens == BLANK) :]
    return RunningText(
        words,
        rows={word: i for i, word in enumerate(words)},
        uses=dict(zip(every, uses.tolist(), strict=True)),
        tokens=tokens,
        places=np.split(by_word, uses[: len(words)].cumsum())[:-1],
        length=len(numbers),
        longest=int(sizes.max(initial=0)),
    )


def count_pairs(text: RunningText, window: int, words: Sequence[int] | None = None) -> Floats:
    """Every use of a word counts the tokens up to `window` places before it and after it.

    There is a row for each of these `words`, or else for the whole vocabulary.

    >>> count_pairs(number_words([["to", "be", "to"], ["be", "be"]], 1), window=1)
    array([[2., 2.],
           [2., 0.]])
    """
    words = range(len(text.words)) if words is None else words
    offsets = np.r_[-window:0, 1 : window + 1][:, None]
    counts = np.empty((len(words), text.contexts))
    for row, word in enumerate(words):
        near = text.tokens.take(text.places[word] + offsets).ravel()
        tally = np.bincount(near + 1, minlength=text.contexts + 1)  # the blanks go to place 0
        counts[row] = tally[1 : text.contexts + 1]
    return counts


def by_chance(counts: Floats, column_totals: Floats) -> Floats:
    """The counts to expect if a word had no say in its contexts: row × column / total."""
    chance = np.outer(counts.sum(axis=1), column_totals)
    chance /= max(column_totals.sum(), 1)
    return chance


def ppmi(counts: Floats, column_totals: Floats) -> Floats:
    """Positive pointwise mutual information: log(count / chance), or 0 if that is negative."""
    chance = by_chance(counts, column_totals)
    ratio = np.divide(counts, chance, out=chance, where=chance > 0)  # in place: there are millions
    return np.log(ratio.clip(min=1, out=ratio), out=ratio)
