"""How well does a straight cut part two classes in a layer, and how can that be drawn?

h  (N, O)  a layer's values
y  (N,)    the classes, 0 or 1
A cut (w, b) decides for class 1 where h·w + b > 0.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.pca import principal_components
from core.scaling import centered

Cut = tuple[Floats, float]
FLAT = 1e-8  # a spread this much smaller than the widest is rounding


def least_squares_cut(h: Floats, y: Ints) -> Cut:
    """Fit h·w + b to the labels ±1."""
    sign = 2.0 * y - 1
    w = np.asarray(np.linalg.lstsq(centered(h), sign, rcond=FLAT)[0], dtype=float)
    return w, float(sign.mean() - h.mean(axis=0) @ w)


@dataclass(frozen=True)
class Shadow:
    """A flat picture of a layer, in which the cut is still a line with each sample on its side."""

    mean: Floats  # (O,)
    axes: Floats  # (O, 2)
    cut: Cut  # in the picture

    def __call__(self, h: Floats) -> Floats:
        return np.asarray((h - self.mean) @ self.axes)


def edge_on(h: Floats, w: Floats) -> Floats:
    """Two axes (O, 2) of equal spread: along w, and the widest direction unrelated to that."""
    offsets = centered(h)
    along = offsets @ w
    explained = along @ offsets / (along @ along or 1)
    widest = principal_components(offsets - np.outer(along, explained)).directions[0]
    axes = np.column_stack([w, widest - w * (explained @ widest)])
    spread = (offsets @ axes).std(axis=0)
    real = spread > FLAT * np.ptp(h, axis=0).max() * np.abs(axes).max(axis=0)
    return np.asarray(axes * real / np.where(real, spread, 1))


def shadow(h: Floats, cut: Cut, like: Floats) -> Shadow:
    """Turned to lie as near as it can to the picture `like` (N, 2), and scaled to fit in ±1."""
    w, b = cut
    axes = np.eye(2) if h.shape[1] == 2 else edge_on(h, w)
    left, _, right = np.linalg.svd((centered(h) @ axes).T @ centered(like))
    axes = axes @ left @ right
    axes /= np.abs(centered(h) @ axes).max() or 1
    mean = h.mean(axis=0)
    return Shadow(mean, axes, (np.linalg.lstsq(axes, w, rcond=FLAT)[0], float(mean @ w + b)))
