"""Losses for a real score f and a label y = ±1, written in the margin m = y·f."""

from collections.abc import Callable

import numpy as np

from core.arrays import Floats

Loss = Callable[[Floats], Floats]


def zero_one(margin: Floats) -> Floats:
    """1 unless the score has the label's sign."""
    return (margin <= 0).astype(float)


def logistic(margin: Floats) -> Floats:
    """log(1 + e⁻ᵐ), the NLL when p(+1 | x) = 1 / (1 + e⁻ᶠ)."""
    return np.asarray(np.logaddexp(0, -margin))


def hinge(margin: Floats) -> Floats:
    return np.maximum(0, 1 - margin)


def squared(margin: Floats) -> Floats:
    """(f − y)², which is (1 − m)² because y² = 1."""
    return (1 - margin) ** 2


def unequal(margin: Floats) -> Floats:
    """The other 0-1 loss, [f ≠ y]. It suits an f that takes only the labels' values."""
    return np.asarray(margin != 1, dtype=float)


def decisions(loss: Loss, score: float) -> list[int]:
    """The labels ŷ that minimize L(f, ŷ). Two of them is a tie.

    >>> decisions(hinge, 0.3), decisions(unequal, 0.3)
    ([1], [-1, 1])
    """
    labels = np.array([-1, 1])
    costs = loss(labels * score)
    return [int(label) for label in labels[costs == costs.min()]]
