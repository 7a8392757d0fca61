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
    middle = (low + high) / 2  # measuring from here keeps the digits of places far from 0
    low, high = low - middle, high - middle
    offsets = centroids - plane.lift(np.array([middle.real, middle.imag]))
    apart = centroids - centroids[:, None]  # from centroid k to centroid j, at [k, j]
    normals = (2 * apart @ plane.back.T @ [1, 1j]).tolist()
    limits = np.sum(apart * (offsets + offsets[:, None]), axis=2).tolist()
    found = []
    for k in range(len(centroids)):
        cell = [low, complex(high.real, low.imag), high, complex(low.real, high.imag)]
        for normal, limit in zip(normals[k], limits[k], strict=True):
            cell = clip(cell, normal, limit)
        found.append([middle + corner for corner in cell])
    return found
