"""A classifier's probabilities over a rectangle, for drawing its decision regions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, reduce

import numpy as np

from core.arrays import Floats, Ints

CELLS = (48, 34)  # across and up
ZOOM = 4  # fine steps to a cell


@dataclass(frozen=True)
class Regions:
    x: Floats  # (W,)
    y: Floats  # (H,)
    probabilities: Floats  # (C, H, W)

    def winners(self) -> tuple[Ints, Floats]:
        """The most probable class at each place, and its probability. A tie goes to the first."""
        best = self.probabilities.max(axis=0)
        labels = np.zeros(best.shape, np.int64)
        for label in reversed(range(len(self.probabilities))):  # far quicker than argmax here
            labels[self.probabilities[label] == best] = label
        return labels, best

    def lead(self, label: int) -> Floats:
        """How far a class is ahead of its best rival. The boundary is where this is 0."""
        rivals = (p for other, p in enumerate(self.probabilities) if other != label)
        return np.asarray(self.probabilities[label] - reduce(np.maximum, rivals))


def grid_points(x: Floats, y: Floats) -> Floats:
    """Every (x, y) pair, row by row from the bottom."""
    return np.column_stack([np.tile(x, len(y)), np.repeat(y, len(x))])


@cache
def interpolation(cells: int) -> Floats:
    """The matrix that interpolates linearly from the cells' edges to the fine steps."""
    distance: Floats = np.abs(np.arange(cells * ZOOM + 1)[:, None] / ZOOM - np.arange(cells + 1))
    return np.maximum(0, 1 - distance)


def map_regions(
    probabilities: Callable[[Floats], Floats], low: Floats, high: Floats, samples: Floats
) -> Regions:
    """Evaluate a coarse grid, then a fine one in only the cells that need it.

    Those are the cells whose corners disagree, and those in which a sample disagrees with
    the corners, where an island too small for the coarse grid must be.
    """
    across, up = CELLS
    x, y = (
        np.linspace(low[0], high[0], across * ZOOM + 1),
        np.linspace(low[1], high[1], up * ZOOM + 1),
    )
    first = probabilities(np.vstack([grid_points(x[::ZOOM], y[::ZOOM]), samples]))
    coarse, at_samples = (
        first[: -len(samples)].T.reshape(-1, up + 1, across + 1),
        first[-len(samples) :],
    )

    label = coarse.argmax(axis=0)
    corner = label[:-1, :-1]
    mixed = (corner != label[1:, :-1]) | (corner != label[:-1, 1:]) | (corner != label[1:, 1:])
    column, row = np.clip(
        ((samples - low) / (high - low) * CELLS).astype(int), 0, [across - 1, up - 1]
    ).T
    island = at_samples.argmax(axis=1) != corner[row, column]
    mixed[row[island], column[island]] = True

    fine = interpolation(up) @ coarse @ interpolation(across).T
    steps = np.flatnonzero(mixed.repeat(ZOOM, axis=0).repeat(ZOOM, axis=1))
    rows, columns = np.divmod(steps, across * ZOOM)
    if len(rows):
        fine[:, rows, columns] = probabilities(np.column_stack([x[columns], y[rows]])).T
    return Regions(x, y, fine)
