"""Putting columns on one scale, and back."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats


@dataclass(frozen=True)
class Scaling:
    mean: Floats  # (D,)
    spread: Floats  # (D,)

    def __call__(self, x: Floats) -> Floats:
        return (x - self.mean) / self.spread

    def undo(self, z: Floats) -> Floats:
        return self.mean + z * self.spread


def centered(values: Floats) -> Floats:
    """Less their mean. Equal values give exact zeros."""
    offsets = values - values[0]
    offsets -= offsets.mean(axis=0)
    return np.asarray(offsets)


def standardizer(x: Floats) -> Scaling:
    """Gives each column of x mean 0 and standard deviation 1. A constant column becomes 0."""
    return Scaling(x.mean(axis=0), np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), 1))


def unscaled(x: Floats) -> Scaling:
    """Leaves x as it is."""
    return Scaling(np.zeros(x.shape[1]), np.ones(x.shape[1]))
