"""Synthetic problems in which a rule labels inputs x (N, D) that are uniform from −2 to 2.

Each rule gives about half of the samples to either class.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats
from core.curves import DECIMALS
from core.samples import Samples

Rule = Callable[[Floats], NDArray[np.bool_]]


def above_plane(x: Floats) -> NDArray[np.bool_]:
    """Every input counts a little."""
    return np.asarray(x.sum(axis=1) > 0)


def in_box(x: Floats) -> NDArray[np.bool_]:
    """Only the first two inputs count."""
    return np.asarray(np.abs(x[:, :2]).max(axis=1) < np.sqrt(2))


def by_turns(x: Floats) -> NDArray[np.bool_]:
    """No input counts: the labels take turns, wherever the samples fall."""
    return np.asarray(np.arange(len(x)) % 2 == 1)


def draw_by_rule(rule: Rule, n: int, inputs: int, seed: int) -> Samples[np.int64]:
    x = np.random.default_rng(seed).uniform(-2, 2, (n, inputs)).round(DECIMALS)
    return Samples(x, rule(x).astype(np.int64), np.arange(n))
