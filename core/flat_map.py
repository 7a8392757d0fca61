"""A flat map of N vectors that keeps their distances as well as it can: multidimensional scaling.

true    (N, N): the distances between the vectors
places  (N, 2): where they are on the map
"""

import numpy as np
from scipy.spatial.distance import cdist

from core.arrays import Floats
from core.embedding import DUST, dusted
from core.pca import oriented

STEPS = 40


def distances(points: Floats) -> Floats:
    return dusted(cdist(points, points).astype(float))


def distortion(true: Floats, places: Floats) -> float:
    """The root of the stress: the size of the errors in distance, against that of the distances."""
    error, size = np.linalg.norm(distances(places) - true), np.linalg.norm(true)
    return float(error / size) if size else 0.0


def shadow(vectors: Floats) -> Floats:
    """The first two principal components."""
    u, sizes, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    flat = oriented(u.T[:2]).T * sizes[:2]
    return np.pad(flat, [(0, 0), (0, 2 - flat.shape[1])])


def relax(true: Floats, places: Floats) -> Floats:
    """One step of SMACOF, which never raises the stress."""
    drawn = cdist(places, places)
    push = true / np.where(drawn > DUST, drawn, np.inf)
    return np.asarray((push.sum(axis=1)[:, None] * places - push @ places) / len(places))


def flatten(vectors: Floats) -> Floats:
    true, places = distances(vectors), shadow(vectors)
    for _ in range(STEPS):
        places = relax(true, places)
    return places


def neighbors_kept(true: Floats, places: Floats) -> int:
    """For how many points is the nearest on the map really the nearest, or tied for it?"""
    itself = np.diag(np.full(len(true), np.inf))
    seems, really = (distances(places) + itself).argmin(axis=1), true + itself
    return int(np.sum(really[np.arange(len(true)), seems] <= really.min(axis=1) + DUST))
