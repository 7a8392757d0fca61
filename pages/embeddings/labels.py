"""Places for the labels of dots, such that none covers a label or a dot. All lengths are in pixels."""

import unicodedata

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats
from ui import marks
from ui.palette import MUTED

SIZE, HEIGHT = 15, 22  # of the type, and of a label with some room for a smaller chart
SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])
GAPS = np.array([1, 9, 19, 30, 43, 57, 76, 95, 114, 133, 152])


def width(word: str) -> float:
    """Somewhat more than it takes."""
    broad = sum(letter in "mw" or not letter.isascii() for letter in word)
    square = sum(unicodedata.east_asian_width(letter) in "WF" for letter in word)
    return 4 + 8 * len(word) + 4 * broad + 4 * square


def place_labels(dots: Floats, words: list[str], corner: Floats, dot: float = 6) -> Floats:
    """The middle of each label, within ±corner: the nearest free place, or NaN. `dot` is a radius."""
    halves = np.array([(width(word) / 2, HEIGHT / 2) for word in words])
    sides = SIDES * np.copysign(1, dots)[:, None]  # away from the middle first
    reaches = (halves + dot)[:, None] + GAPS[:, None]
    tries = dots[:, None] + (reaches[:, :, None] * sides[:, None]).reshape(len(dots), -1, 2)  # the nearest first
    (x, y), (half_width, half_height) = tries.transpose(2, 0, 1).copy(), halves.T[..., None]
    free = (np.abs(x) + half_width <= corner[0]) & (np.abs(y) + half_height <= corner[1])

    def clear_of(middle: Floats, half: Floats) -> NDArray[np.bool_]:
        beside = np.abs(x - middle[0]) >= half_width + half[0]
        return np.asarray(beside | (np.abs(y - middle[1]) >= half_height + half[1]))

    for at in dots:
        free &= clear_of(at, np.array([dot, dot]))
    middles = np.full(dots.shape, np.nan)
    for i, half in enumerate(halves):
        if free[i].any():
            middles[i] = tries[i, free[i].argmax()]
            free &= clear_of(middles[i], half)
    return middles


def leaders(dots: Floats, middles: Floats, words: list[str]) -> marks.Trace:
    """A thin line from each dot to the edge of its label."""
    halves = np.array([(width(word) / 2 - 4, HEIGHT / 2 - 4) for word in words])
    ends = dots.clip(middles - halves, middles + halves)
    return marks.line(*marks.strokes([dots[:, 0], ends[:, 0]], [dots[:, 1], ends[:, 1]]), MUTED, width=1)
