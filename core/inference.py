"""The inference problem: for a fixed f, choose all labels y′ to minimize Σ L(f(x_s), y′_s).

f (N,) holds scores from 0 (surely healthy) to 1 (surely ill), and a label is 0 or 1.
`costs` (N, 2) holds L(f_s, 0) and L(f_s, 1) for each sample s.
"""

from collections.abc import Callable
from itertools import product

import numpy as np

from core import losses
from core.arrays import Floats, Ints

LabelLoss = Callable[[Floats, int], Floats]
DECIMALS = 9  # losses that agree this far are tied


def absolute(f: Floats, label: int) -> Floats:
    """If f is the probability of illness, this is the probability that the label is wrong."""
    return np.abs(f - label)


def squared(f: Floats, label: int) -> Floats:
    return (f - label) ** 2


def wrong_side(f: Floats, label: int) -> Floats:
    """The 0-1 loss for real scores: the step in the margin, with both moved to −1 … 1."""
    return losses.zero_one((2 * label - 1) * (2 * f - 1))


def unequal(f: Floats, label: int) -> Floats:
    """The 0-1 loss [f ≠ y′], for an f whose values are labels."""
    return np.asarray(f != label, dtype=float)


def label_costs(loss: LabelLoss, f: Floats, miss: float, alarm: float) -> Floats:
    """Saying healthy risks a miss, and saying ill risks a false alarm."""
    return np.column_stack([miss * loss(f, 0), alarm * loss(f, 1)]).round(DECIMALS)


def all_labelings(n: int) -> Ints:
    """(2ᴺ, N), in the order of counting in binary."""
    return np.array(list(product((0, 1), repeat=n)))


def total_loss(costs: Floats, labelings: Ints) -> Floats:
    """Σ L(f_s, y′_s), for each row of labels."""
    return np.asarray(costs[np.arange(len(costs)), labelings].sum(axis=-1).round(DECIMALS))


def best_by_enumeration(costs: Floats) -> Ints:
    """Try all 2ᴺ labelings, and keep every one that has the least total."""
    labelings = all_labelings(len(costs))
    totals = total_loss(costs, labelings)
    return np.asarray(labelings[totals == totals.min()])


def best_by_sample(costs: Floats) -> Ints:
    """The lemma: N separate choices are enough. A tie goes to 0."""
    return np.asarray(costs.argmin(axis=1))
