"""Places for the labels of dots, such that none covers a label or a dot. All lengths are in pixels."""

import unicodedata

import numpy as np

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
    middles = np.vstack([dots, np.full(dots.shape, np.nan)])  # what is taken: the dots, then the labels
    sizes = np.vstack([np.full(dots.shape, dot), halves])
    for i, half in enumerate(halves):
        sides = SIDES * np.copysign(1, dots[i])  # away from the middle first
        for gap in GAPS:
            tries = dots[i] + sides * (half + dot + gap)
            apart = np.abs(tries[:, None] - middles) - sizes - half
            free = ~((apart[..., 0] < 0) & (apart[..., 1] < 0)).any(axis=1) & (np.abs(tries) + half <= corner).all(
                axis=1
            )
            if free.any():
                middles[len(dots) + i] = tries[free.argmax()]
                break
    return middles[len(dots) :]


def leaders(dots: Floats, middles: Floats, words: list[str]) -> marks.Trace:
    """A thin line from each dot to the edge of its label."""
    halves = np.array([(width(word) / 2 - 4, HEIGHT / 2 - 4) for word in words])
    ends = dots.clip(middles - halves, middles + halves)
    return marks.line(*marks.strokes([dots[:, 0], ends[:, 0]], [dots[:, 1], ends[:, 1]]), MUTED, width=1)
