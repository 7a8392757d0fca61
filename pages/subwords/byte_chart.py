"""A text in three aligned rows: its characters, their bytes, and the tokens that cover those."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from core.symbols import in_bytes, utf8
from pages.subwords.chips import FRAGMENT, SUBWORD, in_hex, is_fragment, visible
from ui import marks
from ui.chart import Axis, Chart
from ui.palette import MODEL, MUTED

ACROSS, MOST_LINES = 22, 3  # bytes to a line
ROWS = ("character", "bytes", "token")
LINE_HEIGHT, MARGIN = len(ROWS) + 0.6, 0.07


class Box(NamedTuple):
    left: float
    right: float
    y: float
    text: str
    part: bytes


def line_starts(text: str, tokens: Sequence[bytes]) -> list[int]:
    """The byte at which each line starts, and the last ends: between characters, and if possible between tokens."""
    starts, cuts = [0], set(accumulate(map(len, tokens)))
    ends = list(accumulate(len(utf8(character)) for character in text))
    while fitting := [end for end in ends if 0 < end - starts[-1] <= ACROSS]:
        starts.append(max(fitting, key=lambda end: (end in cuts, end)))
    return starts[: MOST_LINES + 1]


def row_of(row: int, parts: Sequence[bytes], texts: Sequence[str], starts: list[int]) -> Iterator[Box]:
    """A box for each part, or one on each line that it runs over."""
    spans = pairwise(accumulate(map(len, parts), initial=0))
    for part, text, (first, last) in zip(parts, texts, spans, strict=True):
        for line, (start, end) in enumerate(pairwise(starts)):
            if first < end and last > start:
                yield Box(max(first, start) - start, min(last, end) - start, -line * LINE_HEIGHT - row, text, part)


def outlines(boxes: Sequence[Box], color: str, name: str = "", **style: float) -> marks.Trace:
    left, right, y = np.reshape([box[:3] for box in boxes], (-1, 3)).T
    left, right, low, high = left + MARGIN, right - MARGIN, y - 0.44, y + 0.44
    return marks.area(
        *marks.strokes([left, left, right, right, left], [low, high, high, low, low]), color, name, **style
    )


def captions(boxes: Sequence[Box], size: float) -> marks.Trace:
    x, y = [(box.left + box.right) / 2 for box in boxes], [box.y - 0.04 for box in boxes]
    return marks.labels(x, y, [box.text for box in boxes], MODEL, size=size)


def byte_chart(text: str, tokens: Sequence[bytes], numbers: Sequence[int]) -> Chart:
    starts, singles = line_starts(text, tokens), in_bytes(text)
    signs = [visible(c) if c.isprintable() else "·" for c in text]
    letters = list(row_of(0, [utf8(c) for c in text], signs, starts))
    codes = list(row_of(1, singles, [in_hex(byte) for byte in singles], starts))
    covers = list(row_of(2, tokens, [str(number) for number in numbers], starts))
    lines = max(2, len(starts) - 1)
    heights = [-line * LINE_HEIGHT - row for line in range(len(starts) - 1) for row in range(len(ROWS))]
    drawn = [
        outlines(letters, MUTED, alpha=0, edge=1.2),
        outlines(codes, MUTED, alpha=0.14),
        outlines([box for box in covers if not is_fragment(box.part)], SUBWORD, "whole characters", alpha=0.3),
        outlines([box for box in covers if is_fragment(box.part)], FRAGMENT, "part of a character", alpha=0.3, edge=2),
        captions(letters, 24),
        captions(codes, 15),
        captions(covers, 15),
        marks.labels([-0.15] * len(heights), heights, ROWS * (len(starts) - 1), MUTED, "middle left", 14),
    ]
    note = "Bytes are in hexadecimal. A token is shown by its number in the vocabulary."
    if starts[-1] < len(singles):
        note += f" The first {starts[-1]} of {len(singles)} bytes are drawn."
    x, y = Axis.bare(-2.1, ACROSS), Axis.bare(1 - lines * LINE_HEIGHT, 0.6)
    return Chart("Your text, encoded", x, y, drawn, note, width=2.7)
