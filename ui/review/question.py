"""What a review declares: generators of questions, each with its answer and its picture."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple
from zlib import crc32

import numpy as np

from ui.lesson import Lesson
from ui.readouts import fixed, significant
from ui.settings import BadValueError, shorten

ASKED = 6
PLACES = 2
ROUNDING = 1e-9
LONGEST_ANSWER = 30
DECIMAL = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)"


def read_answer(text: str) -> float:
    """
    >>> [read_answer(text) for text in ("0.75", ",75", "3 / 4", "75 %", "−1,5/2")]
    [0.75, 0.75, 0.75, 0.75, -0.75]
    """
    plain = re.sub("[−–]", "-", text).replace(",", ".").strip()
    found = len(text) <= LONGEST_ANSWER and re.fullmatch(rf"({DECIMAL})\s*(?:/\s*({DECIMAL})|(%))?", plain)
    if not found:
        cause = f"“{shorten(text)}” is not one number." if plain else "There is no answer yet."
        raise BadValueError(f"{cause} Type a number such as 0.75, 3/4 or 75%.")
    if found[2] and re.search(r"[1-9][0-9]*,[0-9]{3}\b", text):
        raise BadValueError(f"The comma in “{text}” is unclear. Write a fraction with no thousands mark.")
    top, bottom = Fraction(found[1]), Fraction(100 if found[3] else found[2] or 1)
    if not bottom:
        raise BadValueError(f"“{text}” divides by 0. Type a fraction such as 3/4.")
    return float(top / bottom)


class Slip(NamedTuple):
    """Where a common mistake leads, and what to say to someone who ends there."""

    value: float
    reply: str


@dataclass(frozen=True)
class Question:
    ask: str
    given: Mapping[str, Sequence[float | str]]  # a small table, row by row
    answer: float  # a number, or the place of the right option
    working: str  # for a number, it ends in the arithmetic that gives the answer
    picture: Mapping[str, object]  # the parameters of a link into the lesson
    readout: str = ""  # the one that shows the answer there, if any does
    slip: Slip | None = None
    options: Sequence[str] = field(default=(), kw_only=True)
    whole: bool = field(default=False, kw_only=True)
    pictured: bool = field(default=True, kw_only=True)  # can the lesson take this question's numbers?

    def read(self, text: str) -> float:
        if not self.options:
            return read_answer(text)
        if text not in map(str, range(len(self.options))):
            raise BadValueError("There is no answer yet. Choose one of the options.")
        return int(text)

    def agree(self, one: float, other: float) -> bool:
        """The last decimal may be rounded either way."""
        return abs(one - other) < (ROUNDING if self.whole or self.options else 10**-PLACES - ROUNDING)

    def accepts(self, text: str) -> bool:
        return self.agree(self.read(text), self.answer)

    @property
    def is_telling(self) -> bool:
        """Would the common mistake be noticed?"""
        return not self.slip or abs(self.slip.value - self.answer) > 2 * 10**-PLACES

    @property
    def solution(self) -> str:
        if self.options:
            return self.working
        exact = round(self.answer, 2 * PLACES)
        if abs(exact - self.answer) < ROUNDING:
            return f"{self.working} = {significant(exact, 10)}"
        return f"{self.working} ≈ {fixed(self.answer, PLACES)}"


# A pure function of its draws. It gives None for a tie or a degenerate draw, and is then called again.
# Its name is its id in links, so one that starts to draw other numbers needs another name.
QuestionMaker = Callable[[np.random.Generator], Question | None]


@dataclass(frozen=True, eq=False)
class Review:
    path: str
    generators: Mapping[Lesson, Sequence[QuestionMaker]]

    @property
    def by_name(self) -> dict[str, tuple[Lesson, QuestionMaker]]:
        return {g.__name__.replace("_", "-"): (lesson, g) for lesson, own in self.generators.items() for g in own}

    def mix(self, seed: int) -> list[str]:
        """Take a question from every lesson before a second from any, and shuffle."""
        rng = np.random.default_rng(seed)
        piles = [[name for name, (of, _) in self.by_name.items() if of is lesson] for lesson in self.generators]
        rng.shuffle(piles)
        for pile in piles:
            rng.shuffle(pile)
        dealt = [name for turn in zip_longest(*piles) for name in turn if name][:ASKED]
        rng.shuffle(dealt)
        return dealt

    def question(self, name: str, seed: int) -> Question:
        """Its numbers do not depend on which other questions are asked."""
        rng, (_, generator) = np.random.default_rng([seed, crc32(name.encode())]), self.by_name[name]
        while True:
            if (question := generator(rng)) and question.is_telling:
                return question
