"""Synthetic classification problems in the plane.

Each shape gives a noiseless position for every sample from its class y and two uniform
numbers s and t in [0, 1]. `draw` deals the classes out in turn and adds Gaussian noise.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.curves import DECIMALS
from core.samples import Samples


def polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def moons(y: Ints, s: Floats, _t: Floats) -> Floats:
    return (polar(1.3, np.pi * s) - [0.65, 0.3]) * (1 - 2 * y)[:, None]


def circles(y: Ints, s: Floats, _t: Floats) -> Floats:
    return polar(1.5 - 0.9 * y, 2 * np.pi * s)


def xor(y: Ints, s: Floats, t: Floats) -> Floats:
    first = 2 * s - 1
    side = np.where(first < 0, -1, 1)
    return np.column_stack([0.15 * side + 1.5 * first, side * (1 - 2 * y) * (0.15 + 1.5 * t)])


def spirals(y: Ints, s: Floats, _t: Floats) -> Floats:
    along = np.sqrt(0.02 + 0.98 * s)
    return polar(2.0 * along, 3 * np.pi * along + np.pi * y)


def disks(centers: Floats, radius: float, s: Floats, t: Floats) -> Floats:
    return centers + polar(radius * np.sqrt(s), 2 * np.pi * t)


def blobs(y: Ints, s: Floats, t: Floats) -> Floats:
    return disks(polar(1.1, np.pi / 2 + 2 * np.pi * y / 3) - [0, 0.25], 0.85, s, t)


def two_blobs(y: Ints, s: Floats, t: Floats) -> Floats:
    return disks(np.outer(2 * y - 1, [0.7, 0.45]), 0.95, s, t)


def strays(y: Ints, s: Floats, t: Floats) -> Floats:
    """Two bands side by side; one sample in ten lies far off, on the wrong side."""
    bands = np.column_stack([(2 * y - 1) * (0.1 + 1.1 * s) + 0.7, 3.6 * t - 1.8])
    stray = np.arange(len(y)) % 10 == 9
    return np.where(stray[:, None], disks(np.array([-2.5, -1.4]), 0.5, s, t), bands)


@dataclass(frozen=True)
class Shape:
    title: str
    position: Callable[[Ints, Floats, Floats], Floats]
    noise: float = 0.3  # enough to blur the shape, not to hide it
    classes: int = 2


SHAPES = {
    "moons": Shape("Moons", moons),
    "circles": Shape("Circles", circles, noise=0.2),
    "xor": Shape("XOR", xor, noise=0.2),
    "spirals": Shape("Spirals", spirals, noise=0.12),
    "blobs": Shape("Three blobs", blobs, classes=3),
    "two-blobs": Shape("Two blobs", two_blobs),
    "strays": Shape("Bands with strays", strays, noise=0.08),
}


def draw(shape: Shape, n: int, noise: float, seed: int) -> Samples[np.int64]:
    """Draw n samples. With the same seed, a larger n keeps the earlier ones."""
    for_place, for_noise = np.random.default_rng(seed).spawn(2)
    y = np.arange(n) % shape.classes
    s, t = for_place.uniform(size=(n, 2)).T
    x = shape.position(y, s, t) + noise * for_noise.standard_normal((n, 2))
    return Samples(x.round(DECIMALS), y, np.arange(n))
