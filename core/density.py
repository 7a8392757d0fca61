"""Densities that keep their samples: the histogram and the kernel estimate.

N  samples in D columns: x is (N, D)
M  places where a density is asked for: `at` is (M, D)
h  the bandwidth of each column, (D,)
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from core.arrays import Floats, Ints

NEGLIGIBLE = -60  # exp of less adds nothing to a sum that holds a 1, and is slow to compute


class Density(Protocol):
    def log_density(self, at: Floats) -> Floats:
        """log p at each place, (M,)."""

    def marginal(self, columns: int) -> Density:
        """The density of the first columns alone, with the others integrated out."""

    def sample(self, count: int, rng: np.random.Generator) -> Floats:
        """New points, (count, D)."""

    def on_grid(self, across: Floats, up: Floats) -> Floats:
        """p over a plane, (len(up), len(across)). For D = 2 only."""


def blocks(count: int, size: int) -> list[slice]:
    """Stretches that cover this many rows. Taken one by one, they keep arrays small."""
    return [slice(start, start + size) for start in range(0, max(count, 1), size)]


def numbered(bins: Ints) -> Ints:
    """One number for each distinct row, so that only the bins in use are ever counted.

    >>> numbered(np.array([[4, 7], [4, 2], [4, 7]])).tolist()
    [0, 1, 0]
    """
    number = np.zeros(len(bins), np.int64)
    for column in bins.T:
        number = pd.factorize(column * len(bins) + number)[0]
    return number


def mean_nll(log_p: Floats) -> float:
    """−(1/N) Σ log p(x_n). One sample of density 0 makes it infinite."""
    return float(-log_p.mean())


def share_as_surprising(log_p: float, others: Floats) -> float:
    """The share of other points whose density is no higher than this one."""
    return float(np.mean(others <= log_p))


@dataclass(frozen=True)
class Histogram:
    x: Floats
    origin: Floats  # (D,) a corner of one bin
    width: Floats  # (D,)

    def bin_of(self, at: Floats) -> Ints:
        """Each place's bin, counted from the origin along each column, (M, D)."""
        return np.floor((at - self.origin) / self.width).clip(-1e12, 1e12).astype(np.int64)

    def log_density(self, at: Floats) -> Floats:
        """p = the share of the samples in this bin / the bin's volume."""
        own, asked = np.split(numbered(self.bin_of(np.vstack([self.x, at]))), [len(self.x)])
        share = np.bincount(own, minlength=len(own) + len(asked))[asked] / len(own)
        with np.errstate(divide="ignore"):
            return np.asarray(np.log(share) - np.log(self.width).sum())

    def marginal(self, columns: int) -> Histogram:
        return Histogram(self.x[:, :columns], self.origin[:columns], self.width[:columns])

    def sample(self, count: int, rng: np.random.Generator) -> Floats:
        """Pick a sample, then any place in its bin."""
        bins = self.bin_of(rng.choice(self.x, count))
        return self.origin + (bins + rng.random(bins.shape)) * self.width

    def on_grid(self, across: Floats, up: Floats) -> Floats:
        i, j = (
            np.floor((along - self.origin[d]) / self.width[d]).astype(np.int64)
            for d, along in enumerate((across, up))
        )
        edges = [np.arange(b[0], b[-1] + 2) - 0.5 for b in (i, j)]
        counts = np.histogramdd(self.bin_of(self.x), edges)[0]
        return np.asarray((counts.T / len(self.x) / self.width.prod())[j - j[0]][:, i - i[0]])


@dataclass(frozen=True)
class Kernels:
    x: Floats
    h: Floats

    def log_density(self, at: Floats) -> Floats:
        """p = the mean of N Gaussian bumps, one on each sample."""
        at, centers = ((v - self.x[0]) / self.h for v in (at, self.x))  # near 0, to keep digits
        log_p = np.empty(len(at))
        for block in blocks(len(at), 128):
            exponent = -0.5 * cdist(at[block], centers, "sqeuclidean")  # (128, N)
            nearest = exponent.max(axis=1)  # taken out of the sum, which could round to 0
            bumps = np.exp(np.maximum(exponent - nearest[:, None], NEGLIGIBLE))
            log_p[block] = nearest + np.log(bumps.mean(axis=1))
        return np.asarray(log_p - np.log(self.h * np.sqrt(2 * np.pi)).sum())

    def marginal(self, columns: int) -> Kernels:
        return Kernels(self.x[:, :columns], self.h[:columns])

    def sample(self, count: int, rng: np.random.Generator) -> Floats:
        """Pick a sample, then add noise of standard deviation h."""
        noise = self.h * rng.standard_normal((count, len(self.h)))
        return np.asarray(rng.choice(self.x, count) + noise)

    def on_grid(self, across: Floats, up: Floats) -> Floats:
        """A bump is a product of one bell in each column, so the sum is a matrix product."""
        a, b = (
            np.exp(np.maximum(-0.5 * ((along[:, None] - x) / h) ** 2, NEGLIGIBLE))
            for along, x, h in zip((across, up), self.x.T, self.h, strict=True)
        )
        return np.asarray(b @ a.T / (len(self.x) * 2 * np.pi * self.h.prod()))


def rounding_of(column: Floats) -> float:
    """The step that these values were rounded to, or 0 if it is too fine to matter.

    >>> rounding_of(np.array([54.0, 79.0, 80.0])), rounding_of(np.array([1.4, 4.7, 5.1]))
    (1.0, 0.1)
    >>> rounding_of(np.array([1.8, 3.333, 3.6]))
    0.0
    """
    thousandths = 1000 * (column - column.min())
    if thousandths.max() > 1e15 or np.abs(thousandths - thousandths.round()).max() > 1e-3:
        return 0.0
    step = float(np.gcd.reduce(thousandths.round().astype(np.int64)))
    return step / 1000 if step > thousandths.max() / 500 else 0.0
