"""Stochastic gradient descent on λ·R(w) + a network's mean loss. The symbols are core.network's.

A run is cut into stretches, and comes to the same weights wherever the cuts are.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from core.arrays import Floats, Ints
from core.network import Network, loss_gradient

RUNAWAY = 1e6  # a run has diverged once the length ‖θ‖ passes this


@dataclass(frozen=True)
class Recipe:
    loss: str
    rate: float
    batch: int
    lam: float
    power: int  # R = Σ |w|^power: 1 for L1, and 2 for L2
    seed: int  # of the order in which the samples are met


@dataclass(frozen=True)
class Progress:
    net: Network
    step: int = 0
    diverged: bool = False  # the next step would run away, so it is never taken


def penalty(w: Floats, power: int) -> float:
    return float(np.sum(np.abs(w) ** power))


def penalty_gradient(w: Floats, power: int) -> Floats:
    return 2.0 * w if power == 2 else np.sign(w)


@lru_cache(maxsize=8)
def shuffled(n: int, seed: int) -> Ints:
    return np.random.default_rng(seed).permutation(n)


def batches(n: int, size: int, seed: int, steps: range) -> Ints:
    """The samples of each of these steps: the next few, around and around one shuffled order.

    >>> sorted(batches(4, 2, 0, range(2)).ravel().tolist())
    [0, 1, 2, 3]
    """
    size = min(size, n)
    return shuffled(n, seed)[np.arange(steps.start * size, steps.stop * size) % n].reshape(-1, size)


def descend(start: Progress, x: Floats, y: Floats, recipe: Recipe, until: int) -> Progress:
    """Go on to step `until`, unless the weights run away first."""
    net = replace(start.net, theta=start.net.theta.copy())
    theta, strength, steps = net.theta, recipe.lam * net.is_weight, range(start.step, until)
    for step, rows in zip(steps, batches(len(x), recipe.batch, recipe.seed, steps), strict=True):
        gradient = loss_gradient(net, x.take(rows, axis=0), y.take(rows, axis=0), recipe.loss)
        if recipe.lam:
            gradient += strength * penalty_gradient(theta, recipe.power)
        after = theta - recipe.rate * gradient
        if after.dot(after) > RUNAWAY**2:
            return Progress(net, step, diverged=True)
        theta[:] = after
    return Progress(net, until)
