"""Small numbers for a question, and how they are written in its working and its link."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.random import Generator

from core.arrays import Floats
from ui.readouts import linear_formula, significant


def pick[T](rng: Generator, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def different(rng: Generator, low: int, high: int, count: int) -> Floats:
    """So many different whole numbers from low to high, in any order."""
    return rng.choice(np.arange(low, high + 1.0), count, replace=False)


def term(value: float) -> str:
    """A number that may follow a sign or be squared."""
    return f"({significant(value)})" if value < 0 else significant(value)


def listed(values: Iterable[float]) -> str:
    return ", ".join(map(significant, values))


def added(values: Iterable[float]) -> str:
    return " + ".join(map(significant, values)).replace("+ −", "− ")


def squares(values: Iterable[float]) -> str:
    return " + ".join(f"{term(value)}²" for value in values)


def affine(coefficients: Sequence[float], *names: str) -> str:
    """As it is written by hand, such as 2 − x₁ + 3x₂."""
    return re.sub(r"\b1 (?=\w)|(?<=[0-9]) (?=\w)", "", linear_formula(coefficients, ["", *names]))


def drawn(*columns: Iterable[float | str]) -> dict[str, object]:
    """The parameters for points drawn by hand, from their x, y and perhaps class."""
    return {"data": "drawn", "points": [",".join(map(str, point)) for point in zip(*columns, strict=True)]}
