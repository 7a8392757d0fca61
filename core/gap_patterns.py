"""Do a table's gaps gather at one end of a column, or could chance have placed them?

The N rows are in the order of that column, and `gap` (N,) says which are incomplete.
A cut after c rows gives each side its own chance of a gap; `cuts` (C,) is increasing.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import xlogy

from core.arrays import Floats, Ints

SHUFFLES = 1000


def coin_cost(gaps: Ints | int, rows: Ints | int) -> Floats:
    """−Σ log p for these rows, when each has a gap with the best chance, p = gaps / rows."""
    p = gaps / np.maximum(rows, 1)
    return np.asarray(0.0 - xlogy(gaps, p) - xlogy(rows - gaps, 1 - p))


def cut_nll(before: Ints, cuts: Ints, gaps: int, rows: int) -> Floats:
    """The mean NLL at each cut, given how many of the gaps come before it."""
    return (coin_cost(before, cuts) + coin_cost(gaps - before, rows - cuts)) / rows


@dataclass(frozen=True)
class Cuts:
    before: Ints  # (C,) the gaps before each cut
    nll: Floats  # (C,)
    uncut: float  # the NLL with one chance for all rows, as under MCAR
    shuffled: Floats  # (SHUFFLES,) the least NLL of any cut, with the gaps dealt out at random

    @property
    def by_chance(self) -> float:
        """The share of shuffles whose best cut is as good as the real one."""
        return float(np.mean(self.shuffled <= self.nll.min() + 1e-12))


def try_cuts(gap: NDArray[np.bool_], cuts: Ints, rng: np.random.Generator) -> Cuts:
    """A shuffle needs only the number of gaps that land between one cut and the next."""
    gaps, rows = int(gap.sum()), len(gap)
    before = np.append(0, gap.cumsum())[cuts]
    dealt = rng.multivariate_hypergeometric(np.diff([0, *cuts, rows]), gaps, SHUFFLES)
    shuffled = cut_nll(dealt.cumsum(axis=1)[:, :-1], cuts, gaps, rows).min(axis=1)
    uncut = float(coin_cost(gaps, rows)) / rows
    return Cuts(before, cut_nll(before, cuts, gaps, rows), uncut, shuffled)
