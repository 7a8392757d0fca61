"""Synthetic patients, with a marker in the blood that is higher in the ill.

It is Normal(40, 10²) in the healthy, and `separation` standard deviations higher in the ill.
"""

import numpy as np
from scipy.special import ndtr

from core.arrays import Floats
from core.samples import Samples

HEALTHY_MEAN, SPREAD = 40.0, 10.0


def draw_patients(
    sizes: tuple[int, int], prevalence: float, separation: float, seed: int
) -> Samples[np.int64]:
    """Two sets, one after the other, each with its share of the ill to the nearest patient."""
    y = np.concatenate([np.arange(n) < round(prevalence * n) for n in sizes]).astype(np.int64)
    noise = np.random.default_rng(seed).normal(size=len(y))
    marker = HEALTHY_MEAN + SPREAD * (separation * y + noise)
    return Samples(marker.round(1), y, np.arange(len(y)))


def true_rates(theta: Floats, separation: float) -> tuple[Floats, Floats]:
    """The recall and the false alarm rate of "ill if marker ≥ θ", in the whole population."""
    z = (theta - HEALTHY_MEAN) / SPREAD
    return ndtr(separation - z), ndtr(-z)
