"""Zipf's law: the word of rank r occurs about c / r^a times, a straight line on log axes.

counts  (R,) of the R commonest words, falling; the first has rank 1
a       the exponent
c       the scale: the count that the law gives to rank 1
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats


@dataclass(frozen=True)
class PowerLaw:
    scale: float
    exponent: float

    def __call__(self, rank: Floats) -> Floats:
        return self.scale / rank**self.exponent


def log_mse(law: PowerLaw, counts: Floats) -> float:
    """The mean squared miss in the logs: twice too many costs as much as twice too few."""
    rank = np.arange(1.0, len(counts) + 1)
    return float(np.mean((np.log(counts) - np.log(law(rank))) ** 2))


def fit_power_law(counts: Floats) -> PowerLaw:
    """Least squares on log count = log c − a log r. It needs two counts or more."""
    rank = np.arange(1.0, len(counts) + 1)
    slope, intercept = np.polyfit(np.log(rank), np.log(counts), 1)
    return PowerLaw(float(np.exp(intercept)), float(-slope))


def law_through(ranks: tuple[float, float], counts: tuple[float, float]) -> PowerLaw:
    """The law through two points of different rank."""
    exponent = float(np.log(counts[0] / counts[1]) / np.log(ranks[1] / ranks[0]))
    return PowerLaw(counts[0] * ranks[0] ** exponent, exponent)
