"""Cells that the learner flips or paints: a setting that holds them, and the cells that a stroke crosses."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ui.scene import Gesture
from ui.settings import BadValueError, Control, Given, Setting, Values

SAMPLES = 40  # places looked at between one point of a stroke and the next


@dataclass(frozen=True, eq=False)
class Letters(Setting[str]):
    """One letter for each cell, such as the labels "0110" or the walls of a maze. Gestures edit it."""

    alphabet: Given[str]
    lengths: Given[range]

    def read(self, texts: list[str], s: Values) -> str:
        text, alphabet, lengths = texts[-1], s.get(self.alphabet), s.get(self.lengths)
        if len(text) not in lengths or not set(text) <= set(alphabet):
            count = str(lengths[0]) if len(lengths) == 1 else f"{lengths[0]} to {lengths[-1]}"
            raise BadValueError(f"it must be {count} characters, each one of “{alphabet}”")
        return text

    def write(self, value: str) -> list[str]:
        return [value]

    def widget(self, s: Values) -> Control | None:
        return None


def exactly(length: int) -> range:
    return range(length, length + 1)


def painted(letters: str, cells: Iterable[int], letter: str) -> str:
    """
    >>> painted("0000", [1, 3], "1")
    '0101'
    """
    chosen = set(cells)
    return "".join(letter if i in chosen else old for i, old in enumerate(letters))


def cells_crossed(gesture: Gesture, columns: int, rows: int) -> list[int]:
    """The cells under a stroke, in order. Cell y·columns + x covers [x, x + 1) × [y, y + 1).

    >>> cells_crossed(Gesture("paint", stroke=((0.5, 1.5), (2.5, 1.5), (9, 1.5))), columns=3, rows=2)
    [3, 4, 5]
    """
    corners = np.array(gesture.stroke or [(gesture.x, gesture.y)])
    along = np.arange((len(corners) - 1) * SAMPLES + 1) / SAMPLES
    x, y = (np.floor(np.interp(along, np.arange(len(corners)), values)) for values in corners.T)
    inside = (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
    return list(dict.fromkeys((y * columns + x)[inside].astype(int).tolist()))
