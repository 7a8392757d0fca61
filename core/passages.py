"""Cut books into sentences or passages, and hold out the end of each.

Neighboring passages share names and subjects, so a split at random would leak. The test part is
one stretch at the end, and a gap before it is used by neither side.
"""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from core.tokens import tokenize

PASSAGE = 100  # words
SENTENCE_END = re.compile(
    r"""[.।!?"”。！？\n]  # a sentence's last character: the search skips quickly to the next one
    (?: (?<=[.।])(?<!Mr\.)(?<!Mrs\.)(?<!Dr\.)(?<!St\.)\s+
      | (?:(?<=[!?])|(?<=[.!?]["”]))\s+(?![\sa-z])
      | (?<=[。！？])
      | (?<=\n)\s*\n )""",
    re.VERBOSE,
)


def sentences_of(text: str) -> list[str]:
    """
    >>> sentences_of('"Go!" said Mr. Knightley. She went.')
    ['"Go!" said Mr. Knightley.', 'She went.']
    """
    cuts = [0, *(end.end() for end in SENTENCE_END.finditer(text)), len(text)]
    pieces = (text[start:stop].strip() for start, stop in pairwise(cuts))
    return [piece for piece in pieces if any(map(str.isalnum, piece))]


def passages_of(text: str) -> list[list[str]]:
    """Runs of 100 words that do not overlap. What is left over at the end is dropped."""
    words = tokenize(text)
    return [words[end - PASSAGE : end] for end in range(PASSAGE, len(words) + 1, PASSAGE)]


def hold_out_end[T](pieces: Sequence[T]) -> tuple[Sequence[T], Sequence[T]]:
    """The training part, and the last quarter. The 2% between them are dropped.

    >>> hold_out_end(range(100))
    (range(0, 73), range(75, 100))
    """
    start = len(pieces) - len(pieces) // 4
    gap = math.ceil(len(pieces) / 50) if start < len(pieces) else 0
    return pieces[: start - gap], pieces[start:]
