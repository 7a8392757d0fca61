"""Settings that hold a number."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ui.settings import BadValueError, Changes, Control, Given, Setting, Values, shorten


def read_number(text: str) -> float:
    try:
        number = float(text.replace("−", "-"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise BadValueError(f"“{shorten(text)}” is not a number such as 12, 0.5 or 1e-3")
    return number + 0.0  # no negative zero


def write_number(number: float) -> str:
    """The shortest text that reads back exactly."""
    return repr(float(number)).removesuffix(".0")


@dataclass(frozen=True, eq=False)
class Numeric[N: (int, float)](Setting[N]):
    stops: Given[Sequence[N]]
    limits: Given[tuple[float, float]] | None = field(default=None, kw_only=True)  # else the end stops
    pace: Given[int | None] = field(default=None, kw_only=True)  # ms to a stop; adds play and step buttons

    def in_range(self, text: str, s: Values) -> float:
        ends: Sequence[float] = s.get(self.limits) if self.limits else s.get(self.stops)
        low, high = ends[0], ends[-1]
        if not low <= (number := read_number(text)) <= high:
            allowed = f"from {low:.10g} to {high:.10g}" if low < high else f"{low:g}"
            raise BadValueError(f"it must be {allowed} here")
        return number

    def write(self, value: N) -> list[str]:
        return [write_number(value)]

    def widget(self, s: Values) -> Control | None:
        stops: Sequence[N] = s.get(self.stops)
        texts = [write_number(stop) for stop in stops]
        return {"kind": "slider", "stops": texts, "pace": s.get(self.pace)} if len(texts) > 1 else None


class Slider(Numeric[float]):
    """A real number. A value between the stops is used exactly."""

    def read(self, texts: list[str], s: Values) -> float:
        return self.in_range(texts[-1], s)


class Count(Numeric[int]):
    """A whole number."""

    def read(self, texts: list[str], s: Values) -> int:
        if not (number := self.in_range(texts[-1], s)).is_integer():
            raise BadValueError("it must be a whole number")
        return int(number)


class Seed(Count):
    """A whole number with a button that moves on to the next."""

    def widget(self, s: Values) -> Control | None:
        return {"kind": "button"}

    def advance(self, s: Values, _press: object) -> Changes:
        return {self: (s[self] + 1) % len(s.get(self.stops))}


def steps(low: float, high: float, step: float) -> tuple[float, ...]:
    """The multiples of `step` from low to high, free of rounding dust.

    >>> steps(0, 0.3, 0.1)
    (0.0, 0.1, 0.2, 0.3)
    """
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return tuple(float(f"{i * step:.12g}") for i in range(first, last + 1))


def round_step(span: float, count: int) -> float:
    """The 1, 2 or 5 times a power of ten that cuts a span into at least `count` steps."""
    power = 10.0 ** math.floor(math.log10(span / count))
    return max(m * power for m in (1, 2, 5) if m == 1 or m * power <= span / count)


def steps_across(low: float, high: float, count: int = 50) -> tuple[float, ...]:
    return steps(low, high, round_step(high - low, count))


def log_steps(low: float, high: float) -> tuple[float, ...]:
    """Six round numbers to a decade.

    >>> log_steps(0.5, 3)
    (0.5, 0.7, 1.0, 1.5, 2.0, 3.0)
    """
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    every = np.array([float(f"{m}e{power}") for power in powers for m in (1, 1.5, 2, 3, 5, 7)])
    return tuple(every[(low <= every) & (every <= high)].tolist())
