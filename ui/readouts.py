"""Numbers on the stage: how they are written, and named readouts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from latex2mathml.converter import convert

ROUNDING = 1e-14  # smaller than this is what is left of an exact zero


def decimal(value: float) -> str:
    """Four decimals, so that terms visibly add up, unless the number is very large or small.

    >>> [decimal(v) for v in (24.23151, -0.0912, 3.2e-7, 2e6, 1e-20)]
    ['24.2315', '−0.0912', '3.2e−7', '2e6', '0']
    """
    if abs(value) < ROUNDING:
        return "0"
    if 1e-3 <= abs(value) < 1e6:
        return fixed(value, 4 if abs(value) < 1000 else 1)
    return significant(value, 3 if abs(value) < 1 else 5)


def significant(value: float, digits: int = 6) -> str:
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
    return (f"{mantissa}e{int(exponent)}" if exponent else mantissa).replace("-", "−")


def brief(value: float) -> str:
    """Three digits, for use in a sentence."""
    return significant(value, 3 if not 1e3 <= abs(value) < 1e5 else 5) if abs(value) >= ROUNDING else "0"


def at_scale(unit: float, style: Callable[[float], str] = decimal) -> Callable[[float], str]:
    """This style, except where it would hide differences as large as `unit`.

    >>> at_scale(1e-20)(3e-21), at_scale(10)(1700000004.25), at_scale(10)(3e-21)
    ('3e−21', '1700000004.25', '0')
    """

    def write(value: float) -> str:
        if 1e3 * unit < abs(value) < 1e14 * unit:
            return significant(value, min(15, 4 + math.ceil(math.log10(abs(value) / unit))))
        return significant(value, 3) if ROUNDING * unit < abs(value) < ROUNDING else style(value)

    return write


def fixed(value: float, places: int) -> str:
    """
    >>> fixed(-0.126, 2), fixed(-1e-9, 2)
    ('−0.13', '0.00')
    """
    return f"{value:z.{places}f}".replace("-", "−")


def tenths(value: float) -> str:
    return fixed(value, 1) if abs(value) < 1e7 else decimal(value)


def hundredths(value: float) -> str:
    return fixed(value, 2) if abs(value) < 1e7 else decimal(value)


def thousandths(value: float) -> str:
    return fixed(value, 3) if abs(value) < 1e7 else decimal(value)


def linear_formula(coefficients: Sequence[float], terms: Sequence[str], digits: int = 4) -> str:
    """
    >>> linear_formula([1.5, -2], ["", "x"])
    '1.5 − 2 x'
    """
    parts = [f"{significant(c, digits)} {term}".strip() for c, term in zip(coefficients, terms, strict=True) if c]
    return " + ".join(parts).replace("+ −", "− ") or "0"


def percent(value: float) -> str:
    return f"{100 * value:.1f}%"


def whole(value: float) -> str:
    return f"{value:.0f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@lru_cache(maxsize=256)
def typeset(latex: str) -> str:
    """MathML, which browsers draw by themselves. Only a lesson's own formulas come here."""
    return convert(latex)


@dataclass(frozen=True)
class Readout:
    name: str
    label: str
    value: float | None  # None where it does not exist, such as test MSE with no test set
    color: str | None = None
    formula: str = ""  # LaTeX, for a term of the objective
    style: Callable[[float], str] = decimal
    absent: str = "none"

    def __str__(self) -> str:
        return self.absent if self.value is None else self.style(self.value)

    def describe(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "label": self.label,
            "value": None if self.value is None else repr(float(self.value)).replace("inf", "Infinity"),
            "text": str(self),
            "color": self.color,
            "math": typeset(self.formula) if self.formula else None,
        }
