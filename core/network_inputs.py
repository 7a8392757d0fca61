"""Features of two inputs that are chosen by hand, where a hidden layer would learn them."""

from collections.abc import Callable, Sequence

import numpy as np

from core.arrays import Floats

FEATURES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "x1": lambda x1, _: x1,
    "x2": lambda _, x2: x2,
    "x1-squared": lambda x1, _: x1**2,
    "x2-squared": lambda _, x2: x2**2,
    "product": lambda x1, x2: x1 * x2,
    "sin-x1": lambda x1, _: np.sin(2 * x1),
    "sin-x2": lambda _, x2: np.sin(2 * x2),
}


def with_features(x: Floats, names: Sequence[str]) -> Floats:
    """From x (N, 2), a column for each of these features."""
    return np.column_stack([FEATURES[name](*x.T) for name in names])
