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

from core.arrays import Floats
from core.bags import count_words

MOST_WORDS, MOST_CONTEXTS, WIDEST_WINDOW = 4000, 1000, 10
BLANK = -1
Tokens = NDArray[np.int16]


@dataclass(frozen=True)
class RunningText:
    words: tuple[str, ...]  # the vocabulary
    rows: dict[str, int]  # where each word is in `words`
    uses: dict[str, int]  # of every word, also those too rare for the vocabulary
    tokens: Tokens
    length: int  # in tokens, rare ones too

    @property
    def contexts(self) -> int:
        return min(len(self.words), MOST_CONTEXTS)


def number_words(documents: Iterable[Sequence[str]], fewest_uses: int) -> RunningText:
    """A rare word leaves a blank. Blanks around each document keep every window inside it."""
    documents = list(documents)
    bag = count_words(documents)
    uses = dict(zip(bag.words, bag.counts.sum(axis=0).astype(int).tolist(), strict=True))
    words = tuple(word for word in bag.words[:MOST_WORDS] if uses[word] >= fewest_uses)
    rows = {word: i for i, word in enumerate(words)}
    margin = [BLANK] * WIDEST_WINDOW
    tokens = margin.copy()
    for document in documents:
        tokens += [rows.get(token, BLANK) for token in document] + margin
    return RunningText(words, rows, uses, np.array(tokens, np.int16), sum(uses.values()))


def count_pairs(text: RunningText, window: int) -> Floats:
    """Every use of a word counts the tokens up to `window` places before it and after it.

    >>> count_pairs(number_words([["to", "be", "to"], ["be", "be"]], 1), window=1)
    array([[2., 2.],
           [2., 0.]])
    """
    places = np.flatnonzero(text.tokens != BLANK)
    width = text.contexts + 1  # a spare column takes whatever is no context
    row_starts = text.tokens[places].astype(int) * width
    columns = np.where(text.tokens == BLANK, text.contexts, text.tokens.clip(max=text.contexts))
    counts = np.zeros(len(text.words) * width)
    for offset in range(1, window + 1):
        np.add.at(counts, row_starts + columns[places - offset], 1.0)
        np.add.at(counts, row_starts + columns[places + offset], 1.0)
    return counts.reshape(-1, width)[:, :-1]


def count_row(text: RunningText, window: int, word: int) -> Floats:
    """One row of `count_pairs`, so that the whole table need not be kept."""
    offsets = np.r_[-window:0, 1 : window + 1]
    near = text.tokens[np.flatnonzero(text.tokens == word)[:, None] + offsets].ravel()
    return np.bincount(near[near != BLANK], minlength=text.contexts)[: text.contexts].astype(float)


def by_chance(counts: Floats, column_totals: Floats) -> Floats:
    """The counts to expect if a word had no say in its contexts: row × column / total."""
    return np.asarray(np.outer(counts.sum(axis=1), column_totals) / max(column_totals.sum(), 1))


def ppmi(counts: Floats, column_totals: Floats) -> Floats:
    """Positive pointwise mutual information: log(count / chance), or 0 if that is negative."""
    chance = by_chance(counts, column_totals)
    above = counts > chance
    weights = np.zeros(counts.shape)
    weights[above] = np.log(counts[above] / chance[above])
    return weights
