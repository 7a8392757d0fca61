"""A photograph as samples: each pixel is a point (red, green, blue), from 0 to 255."""

from functools import cache

import numpy as np
from PIL import Image
from sklearn.cluster import KMeans

from core.arrays import Floats, Ints
from core.tables import FOLDER

CREDIT = "Rachel Michetti"
LARGEST = (450, 300)


@cache
def photograph() -> Floats:
    """(H, W, 3), shrunk to the size at which it is shown."""
    with Image.open(FOLDER / "coffee.png") as image:
        image.thumbnail(LARGEST)
        return np.asarray(image.convert("RGB"), dtype=float)


def sample_pixels(image: Floats, count: int, seed: int) -> Floats:
    """Of a small image, every pixel."""
    pixels = image.reshape(-1, 3)
    return np.random.default_rng(seed).choice(pixels, min(count, len(pixels)), replace=False)


def quantize(image: Floats, sample: Floats, k: int) -> tuple[Floats, Ints, float]:
    """K colors fitted to the sample, the nearest for every pixel, and the sample's objective.

    A sample with fewer than K colors gets one centroid for each.
    """
    model = KMeans(min(k, len(np.unique(sample, axis=0))), random_state=0).fit(sample)
    nearest = model.predict(image.reshape(-1, 3)).reshape(image.shape[:2])
    return model.cluster_centers_, nearest, model.inertia_
