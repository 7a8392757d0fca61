"""Synthetic points in the plane, in groups that a method without labels is not told about."""

from dataclasses import dataclass

import numpy as np

from core import shapes
from core.arrays import Floats
from core.curves import DECIMALS
from core.samples import Samples


@dataclass(frozen=True)
class Blob:
    """A Gaussian with these standard deviations along and across a direction."""

    center: tuple[float, float]
    along: float
    across: float
    degrees: float = 0
    share: int = 1  # against the other blobs

    @property
    def stretch(self) -> Floats:
        """The matrix A that turns standard normal rows z into z @ A; the covariance is AᵀA."""
        return shapes.polar(
            np.array([self.along, self.across]), np.radians([self.degrees, self.degrees + 90])
        )


@dataclass(frozen=True)
class Blobs:
    title: str
    blobs: tuple[Blob, ...]

    def draw(self, n: int, seed: int) -> Samples[np.int64]:
        """The blobs take turns. With the same seed, a larger n keeps the earlier samples."""
        turns = np.repeat(np.arange(len(self.blobs)), [blob.share for blob in self.blobs])
        group = np.resize(turns, n)
        centers = np.array([blob.center for blob in self.blobs])[group]
        stretches = np.array([blob.stretch for blob in self.blobs])[group]
        z = np.random.default_rng(seed).standard_normal((n, 2))
        x = centers + np.einsum("ni,nij->nj", z, stretches)
        return Samples(x.round(DECIMALS), group, np.arange(n))


@dataclass(frozen=True)
class Curves:
    title: str
    shape: str
    noise: float

    def draw(self, n: int, seed: int) -> Samples[np.int64]:
        return shapes.draw(shapes.SHAPES[self.shape], n, self.noise, seed)


CLOUDS: dict[str, Blobs | Curves] = {
    "blobs": Blobs(
        "Four blobs",
        tuple(
            Blob(center, 0.3, 0.3)
            for center in [(-1.9, 0.9), (-1.5, -0.9), (1.1, 1.0), (1.9, -0.7)]
        ),
    ),
    "ellipse": Blobs("Tilted ellipse", (Blob((0, 0), 1.05, 0.36, 28),)),
    "three-shapes": Blobs(
        "Three ellipses",
        (
            Blob((-1.6, 0.4), 0.62, 0.22, 65),
            Blob((0.3, -0.8), 0.32, 0.32),
            Blob((1.5, 0.7), 0.62, 0.25, -25),
        ),
    ),
    "stretched": Blobs(
        "Stretched", tuple(Blob((0, height), 1.05, 0.1, 20) for height in (-0.75, 0, 0.75))
    ),
    "unequal": Blobs(
        "Unequal sizes",
        (
            Blob((-0.9, 0), 0.7, 0.7, share=8),
            Blob((1.9, 0.55), 0.14, 0.14),
            Blob((1.9, -0.55), 0.14, 0.14),
        ),
    ),
    "moons": Curves("Moons", "moons", 0.09),
    "rings": Curves("Rings", "circles", 0.08),
}
