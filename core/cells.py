"""The cells that centroids cut a rectangle into: each holds the places nearest to one centroid."""

import numpy as np

from core.arrays import Floats
from core.projection import Plane

Polygon = list[complex]  # corners as x + iy


def clip(polygon: Polygon, normal: complex, limit: float) -> Polygon:
    """The part of a convex polygon where normal · p ≤ limit.

    >>> clip([0j, 2 + 0j, 2j], normal=1, limit=1)
    [0j, (1+0j), (1+1j), 2j]
    """
    excess = [(corner * normal.conjugate()).real - limit for corner in polygon]
    kept = []
    for i, (corner, over) in enumerate(zip(polygon, excess, strict=True)):
        if (over > 0) != (excess[i - 1] > 0):
            kept.append(corner + (polygon[i - 1] - corner) * over / (over - excess[i - 1]))
        if over <= 0:
            kept.append(corner)
    return kept


def cells(centroids: Floats, plane: Plane, low: complex, high: complex) -> list[Polygon]:
    """Between two centroids the border is straight, since the squares of the place cancel."""
    offsets = centroids - plane.origin
    slopes = (2 * offsets @ plane.back.T @ [1, 1j]).tolist()
    heights = np.sum(offsets**2, axis=1).tolist()
    found = []
    for k in range(len(centroids)):
        cell = [low, complex(high.real, low.imag), high, complex(low.real, high.imag)]
        for j in range(len(centroids)):
            cell = clip(cell, slopes[j] - slopes[k], heights[j] - heights[k])
        found.append(cell)
    return found
