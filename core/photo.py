"""A photograph as samples: each pixel is a point (red, green, blue), from 0 to 255."""

from functools import cache

import numpy as np
from PIL import Image
from scipy.cluster.vq import vq
from sklearn.cluster import KMeans

from core.arrays import Floats, Ints
from core.kmeans import count_distinct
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


def palette(sample: Floats, k: int) -> tuple[Floats, float]:
    """K colors fitted to the sample, and its objective. With fewer colors, each gets a centroid."""
    model = KMeans(count_distinct(sample, most=k), random_state=0).fit(sample)
    return model.cluster_centers_, model.inertia_


def quantize(image: Floats, colors: Floats) -> Ints:
    """The nearest of the colors to every pixel, (H, W)."""
    return np.asarray(vq(image.reshape(-1, 3), colors)[0], np.int64).reshape(image.shape[:2])
