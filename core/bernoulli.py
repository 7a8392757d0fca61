"""Events that happen with probability θ, such as heads or rain. Logs are natural.

`yes` and `no` count how often the event did and did not happen.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlogy

from core.arrays import Floats, Ints


def cost(p: ArrayLike, times: ArrayLike = 1) -> Floats:
    """−log p each time that something given probability p happens.

    >>> cost([1, 0.5, 0]).round(3).tolist(), float(cost(0, times=0))
    ([0.0, 0.693, inf], 0.0)
    """
    return np.asarray(0.0 - xlogy(np.asarray(times), np.asarray(p)))


def total_cost(theta: Floats | float, yes: Ints | int, no: Ints | int) -> Floats:
    """−Σ log p(y_n | θ), which is N times the NLL."""
    return cost(theta, yes) + cost(1 - theta, no)


def likelihood(theta: Floats | float, yes: int, no: int) -> Floats:
    """The probability of one sequence with these counts."""
    return np.asarray(theta**yes * (1 - theta) ** no)


def mle(yes: Ints | int, no: Ints | int) -> Floats:
    """The θ of greatest likelihood and least NLL is the observed share."""
    return np.asarray(yes / (yes + no))


def mean_probability(theta: Floats | float, yes: int, no: int) -> Floats:
    """The NLL misprinted, with no minus sign and no logarithm: a straight line in θ."""
    return np.asarray((yes * theta + no * (1 - theta)) / (yes + no))
