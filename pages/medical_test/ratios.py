"""The four counts as a table, and the fractions that they fill."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import dedent

import pandas as pd

from core import evaluation
from core.evaluation import Counts
from ui.palette import CLASSES, MISTAKE
from ui.readouts import Readout
from ui.sheet import Cell, Sheet

HEALTHY, ILL = CLASSES[:2]
TRUE_COLOR = {"tp": ILL, "fp": HEALTHY, "fn": ILL, "tn": HEALTHY}
MISTAKES = ("fp", "fn")


def rate(value: float) -> str:
    """A percentage that is never rounded to all or to nothing.

    >>> rate(0.09016), rate(0.9999), rate(0.00001), rate(1), rate(0.9805), rate(0.0195)
    ('9.0%', '99.99%', '0.001%', '100.0%', '98.0%', '2.0%')
    """
    margin = 100 * min(value, 1 - value)
    places = 1 if margin < 1e-12 else max(1, math.ceil(-math.log10(margin) - 1e-6))
    units = round(round(value * 10 ** (places + 2), 6))  # a half goes to even, so complements add up
    return f"{units / 10**places:.{places}f}%"


def rate_readout(name: str, label: str, value: float | None, color: str | None = None, formula: str = "") -> Readout:
    return Readout(name, label, value, color, formula, rate, absent="undefined")


@dataclass(frozen=True)
class Ratio:
    label: str
    of: Callable[[Counts], float | None]
    above: tuple[str, ...]
    below: tuple[str, ...]
    meaning: str

    def fraction(self, word: Callable[[str], str], everyone: str) -> str:
        def added(names: tuple[str, ...]) -> str:
            return f"({' + '.join(map(word, names))})" if len(names) > 1 else word(names[0])

        return f"{added(self.above)} / {everyone if self.below == Counts._fields else added(self.below)}"

    def symbols(self) -> str:
        return self.fraction(str.upper, "N")

    def numbers(self, c: Counts) -> str:
        return self.fraction(lambda name: f"{getattr(c, name):,}", f"{sum(c):,}")


RATIOS = {
    "accuracy": Ratio(
        "Accuracy", evaluation.accuracy, ("tp", "tn"), Counts._fields, "Of everyone, how many are judged rightly?"
    ),
    "error-ratio": Ratio(
        "Error ratio", evaluation.error_ratio, MISTAKES, Counts._fields, "Of everyone, how many are judged wrongly?"
    ),
    "precision": Ratio("Precision", evaluation.precision, ("tp",), ("tp", "fp"), "Of those called ill, how many are?"),
    "recall": Ratio("Recall", evaluation.recall, ("tp",), ("tp", "fn"), "Of the ill, how many are found?"),
}
RATIO_SOURCES = [ratio.of for ratio in RATIOS.values()]
PRINT_RATIOS = """
    for name, count in [("tp", tp), ("fp", fp), ("fn", fn), ("tn", tn)]:
        print(name, count)
    print("accuracy", (tp + tn) / (tp + fp + fn + tn))
    print("error-ratio", (fp + fn) / (tp + fp + fn + tn))
    if tp + fp:  # else it is undefined
        print("precision", tp / (tp + fp))
    if tp + fn:
        print("recall", tp / (tp + fn))
"""


def with_ratios(body: str) -> str:
    """A script's body that has found the four counts, and then prints them and their ratios."""
    return dedent(body) + dedent(PRINT_RATIOS)


def confusion_sheet(title: str, c: Counts) -> Sheet:
    def cell(name: str) -> Cell:
        color = MISTAKE if name in MISTAKES else None
        count = Readout(name, "", getattr(c, name), color, style=lambda value: f"{name.upper()} {value:,.0f}")
        return Cell(count, 0.3, TRUE_COLOR[name])

    header = ["", f"truly ill: {c.tp + c.fn:,}", f"truly healthy: {c.fp + c.tn:,}"]
    rows: list[list[str | Cell]] = [["called ill", cell("tp"), cell("fp")], ["called healthy", cell("fn"), cell("tn")]]
    return Sheet(title, header, rows, look="matrix")


def fractions_sheet(c: Counts) -> Sheet:
    rows: list[list[str | Readout]] = []
    for name, ratio in RATIOS.items():
        rows.append([ratio.label, ratio.symbols(), ratio.numbers(c), rate_readout(name, "", ratio.of(c))])
    return Sheet("The four ratios", ["", "definition", "counts", "value"], rows, look="grid")


def counts_file(c: Counts) -> pd.DataFrame:
    return pd.DataFrame([c._asdict() | {name: ratio.of(c) for name, ratio in RATIOS.items()}])
