"""Cells that several views share: tinted numbers, cosines as bars, and sums worked out."""

from core.arrays import Floats
from pages.shared.working import dot_product, factor, later_factor
from ui.palette import TEST, TRAIN
from ui.readouts import hundredths
from ui.sheet import Bar, Cell, Entry


def tile(value: float, largest: float, chosen: bool = False, text: str = "") -> Cell:
    """Blue is positive and orange negative."""
    fill = min(1.0, abs(value) / largest) if largest else 0
    return Cell(text or (hundredths(value) if value else "0"), fill, TRAIN if value >= 0 else TEST, chosen=chosen)


def bar(cosine: float | None, color: str = TRAIN) -> Cell:
    """From 0 to 1. A negative cosine has no length."""
    return Cell(bars=[Bar(0, round(max(cosine or 0, 0.004), 3), color)])


def dimensions(count: int) -> list[str]:
    return [f"dim {k}" for k in range(1, count + 1)]


def rebuilding(word: Floats, context: Floats, target: float) -> list[list[Entry]]:
    """One cell's part in the objective."""
    rebuilt = float(word @ context)
    return [
        *dot_product("w · c", dimensions(len(word)), word, context),
        ["error²", f"({factor(target)} − {later_factor(rebuilt)})²", hundredths((target - rebuilt) ** 2)],
    ]
