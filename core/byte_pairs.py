"""Byte-pair encoding: grow a vocabulary by merging neighbors, and cut new text by the same merges.

words    how often each word is used
merge    a pair (left, right) of tokens, which becomes the token left + right
table    the commonest pairs of neighbors, each with its count; a tie goes to the first seen
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from core.pair_counts import PairCounts, Text
from core.symbols import Spelling

Merge = tuple[bytes, bytes]


@dataclass(frozen=True)
class Training:
    """The tables and the lengths have an entry for before the first merge, and one after each."""

    alphabet: list[bytes]
    merges: list[Merge]
    tables: list[dict[Merge, int]]
    lengths: list[int]  # of the training text, in tokens
    held_out_lengths: list[int]

    @cached_property
    def ranks(self) -> dict[Merge, int]:
        return {merge: rank for rank, merge in enumerate(self.merges)}

    def vocabulary(self, steps: int) -> list[bytes]:
        return self.alphabet + [left + right for left, right in self.merges[:steps]]


def greedy(steps: int) -> list[int]:
    """The choices of byte-pair encoding: always the top row of the table."""
    return [0] * steps


def train(
    words: Counter[str],
    spelling: Spelling,
    choices: Iterable[int],
    rows: int = 1,
    held_out: Counter[str] | None = None,
) -> Training:
    """One merge for each choice, which is a row of the table. It ends early at a missing row."""
    text = Text(words, held_out or Counter(), spelling)
    pairs, changed = PairCounts(text), text.places()
    run = Training(spelling.alphabet(words), [], [], [], [])
    for row in [*choices, rows]:  # the last round only counts
        pairs.add(changed)  # count
        table = pairs.commonest(rows)
        run.tables.append({text.spelled(pair): -pair.minus_count for pair in table})
        run.lengths.append(text.length)
        run.held_out_lengths.append(text.held_out_length)
        if row >= len(table):
            break
        chosen = table[row]  # choose
        changed = text.merge(chosen)  # merge
        run.merges.append(text.spelled(chosen))  # record
    return run


def encode_word(symbols: list[bytes], ranks: Mapping[Merge, int], steps: int) -> list[bytes]:
    """Replay the first `steps` merges: the earliest that applies, leftmost first, and again.

    >>> encode_word([b"a", b"a", b"a", b"b"], {(b"a", b"a"): 0, (b"a", b"b"): 1}, 2)
    [b'aa', b'ab']
    """
    tokens = list(symbols)
    while len(tokens) > 1:
        rank, i = min((ranks.get(pair, steps), i) for i, pair in enumerate(pairwise(tokens)))
        if rank >= steps:
            break
        tokens[i : i + 2] = [tokens[i] + tokens[i + 1]]
    return tokens


def encode(text: str, spelling: Spelling, run: Training, steps: int) -> list[bytes]:
    words = map(spelling.symbols, spelling.words(text))
    return [token for symbols in words for token in encode_word(symbols, run.ranks, steps)]
