"""The bookkeeping that makes byte-pair encoding fast: a merge visits only the places it changes.

Each different word is spelled out once, and the words are laid end to end. A *place* is an index
into that row. A pair is at the place of its left token.
"""

import heapq
from collections import Counter, defaultdict
from itertools import count
from typing import NamedTuple

import numpy as np

from core.arrays import Ints
from core.symbols import Spelling

GAP = 0  # the number at a place between two words, or at one that a merge has emptied
FEWEST_USES = 2  # a pair seen once is not worth an entry in the vocabulary


class Pair(NamedTuple):
    """Pairs sort by falling count, and then by where they are first seen."""

    minus_count: int
    first_place: int
    left: int
    right: int
    places: Ints


class Text:
    """The tokens of the training words. Held-out words are cut along with them, and not counted."""

    def __init__(self, words: Counter[str], held_out: Counter[str], spelling: Spelling) -> None:
        numbers: dict[bytes, int] = defaultdict(count(GAP + 1).__next__, {b"": GAP})
        every = list({**words, **held_out})  # the training words first, in the order they were seen
        symbols = np.fromiter(map(numbers.__getitem__, spelling.symbols("".join(every))), int)
        sizes = np.fromiter(map(spelling.size, every), int)
        self.at = np.insert(symbols, np.append(0, sizes.cumsum()), GAP)
        self.tokens = list(numbers)  # tokens[at[place]] stands at that place
        self.before = np.arange(len(self.at)) - 1  # the place of the token before
        self.after = self.before + 2

        self.uses, self.held_out_uses = (
            np.repeat(np.array([counts.get(word, 0) for word in every], np.int32), sizes + 1)
            for counts in (words, held_out)
        )
        self.length = self.held_out_length = 0
        self.tally(self.places(), +1)

    def places(self) -> Ints:
        return np.flatnonzero(self.at != GAP)

    def spelled(self, pair: Pair) -> tuple[bytes, bytes]:
        return self.tokens[pair.left], self.tokens[pair.right]

    def tally(self, places: Ints, change: int) -> None:
        self.length += change * int(self.uses[places].sum())
        self.held_out_length += change * int(self.held_out_uses[places].sum())

    def without_overlaps(self, places: Ints) -> Ints:
        """From left to right, so that a a a becomes aa a."""
        order = np.arange(len(places))
        starts_run = np.append(True, self.after[places[:-1]] != places[1:])
        within_run = order - np.maximum.accumulate(order * starts_run)
        return places.compress(within_run % 2 == 0)

    def merge(self, pair: Pair) -> Ints:
        """Make one token of the pair wherever it stands. Returns the places of the new pairs."""
        places = self.without_overlaps(pair.places) if pair.left == pair.right else pair.places
        new, absorbed = len(self.tokens), self.after[places]
        self.tokens.append(b"".join(self.spelled(pair)))
        self.at[places], self.at[absorbed] = new, GAP
        self.after[places] = following = self.after[absorbed]
        self.before[following] = places
        self.tally(places, -1)
        preceding = self.before[places]
        neighbors = self.at[preceding]
        return np.concatenate([preceding[(neighbors != GAP) & (neighbors != new)], places])


class PairCounts:
    """A heap of pairs, the commonest on top.

    Every pair that a merge creates has the new token in it, so the count of an older pair can only
    fall. It is therefore enough to count a pair again when it comes to the top.
    """

    def __init__(self, text: Text) -> None:
        self.text = text
        self.heap: list[Pair] = []

    def add(self, places: Ints) -> None:
        """Count the pairs at these places, none of which has been seen before."""
        text, base = self.text, len(self.text.tokens)
        places = places[text.at[text.after[places]] != GAP]
        if not len(places):
            return
        codes = text.at[places] * base + text.at[text.after[places]]
        order = codes.astype(np.min_scalar_type(base**2)).argsort(kind="stable")  # small is quick
        places, codes = places[order], codes[order]
        edges = [0, *((codes[1:] != codes[:-1]).nonzero()[0] + 1).tolist(), len(codes)]
        counts = np.add.reduceat(text.uses[places], edges[:-1])
        for i in (counts >= FEWEST_USES).nonzero()[0].tolist():
            its, tokens = places[edges[i] : edges[i + 1]], divmod(int(codes[edges[i]]), base)
            heapq.heappush(self.heap, Pair(-counts.item(i), its.item(0), *tokens, its))

    def pop(self) -> Pair | None:
        """Take out the commonest pair, if any is left."""
        text = self.text
        while self.heap:
            minus_count, first, left, right, places = heapq.heappop(self.heap)
            places = places[(text.at[places] == left) & (text.at[text.after[places]] == right)]
            uses = int(text.uses[places].sum())
            if uses == -minus_count:
                return Pair(minus_count, first, left, right, places)
            if uses >= FEWEST_USES:
                heapq.heappush(self.heap, Pair(-uses, places.item(0), left, right, places))
        return None

    def commonest(self, rows: int) -> list[Pair]:
        table = [pair for _ in range(rows) if (pair := self.pop())]
        for pair in table:
            heapq.heappush(self.heap, pair)
        return table
