"""Groups that k-means gets wrong, each with a method that assumes something else.

A case is drawn at a strength from 0, which k-means finds easy, to 1.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.cluster import KMeans, SpectralClustering
from sklearn.mixture import GaussianMixture
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.arrays import Floats, Ints
from core.clouds import CLOUDS, Blob, Blobs
from core.samples import Samples

N = 200
Draw = Callable[[float, int], Samples[np.int64]]
Method = Callable[[Floats, int], Ints]


def moons(strength: float, seed: int) -> Samples[np.int64]:
    """The moons slide into each other."""
    sample = CLOUDS["moons"].draw(N, seed)
    apart = np.outer(1 - 2 * sample.y, [-0.5, 0.65]) * (1 - strength)
    return replace(sample, x=sample.x + apart)


def stretched(strength: float, seed: int) -> Samples[np.int64]:
    stripes = (Blob((0, height), 0.12 + strength, 0.12, 20) for height in (-0.9, 0, 0.9))
    return Blobs("", tuple(stripes)).draw(N, seed)


def unequal(strength: float, seed: int) -> Samples[np.int64]:
    """One group has nine times the samples of the other, and grows wide."""
    wide = 0.12 + 0.68 * strength
    pair = Blob((-0.7, 0), wide, wide, share=9), Blob((1.5, 0), 0.12, 0.12)
    return Blobs("", pair).draw(N, seed)


def magnification(strength: float) -> float:
    return 1 + 9 * strength


def unscaled(strength: float, seed: int) -> Samples[np.int64]:
    """Only x₂ tells the groups apart, and x₁ is recorded in ever smaller units."""
    pair = (Blob((0, height), 0.11, 0.11) for height in (-0.4, 0.4))
    sample = Blobs("", tuple(pair)).draw(N, seed)
    return replace(sample, x=sample.x * [magnification(strength), 1])


def k_means(x: Floats, k: int) -> Ints:
    return np.asarray(KMeans(k, n_init=5, random_state=0).fit_predict(x))


def spectral(x: Floats, k: int) -> Ints:
    """Close samples are linked, and the links are cut where they are fewest."""
    return np.asarray(SpectralClustering(k, gamma=30, random_state=0).fit_predict(x))


def mixture(x: Floats, k: int) -> Ints:
    """Each cluster is a Gaussian with its own shape and size."""
    model = GaussianMixture(k, n_init=6, init_params="k-means++", random_state=0)
    return np.asarray(model.fit_predict(x))


def standardized(x: Floats, k: int) -> Ints:
    model = make_pipeline(StandardScaler(), KMeans(k, n_init=5, random_state=0))
    return np.asarray(model.fit_predict(x))


def matched(labels: Ints, groups: Ints) -> Ints:
    """The labels, renumbered to agree with the true groups as often as they can."""
    k = groups.max() + 1
    together = np.bincount(labels * k + groups, minlength=k * k).reshape(k, k)
    return np.asarray(linear_sum_assignment(together, maximize=True)[1][labels])
