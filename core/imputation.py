"""Ways to fill the gaps in y, given x.

Shapes are those of core.deletion. A fill is (G, …): one value for each gap.
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from core.arrays import Floats
from core.deletion import Gappy
from core.estimates import Line, least_squares, ratio

COPIES = 10  # M, the completed tables of multiple imputation
NEIGHBORS = 5
TIE = 1e-9  # distances that differ by less than this share are equal


def mean_fill(data: Gappy) -> Floats:
    """The constant with the least squared error on the seen rows."""
    return np.full(data.x_gap.shape, data.y_seen.mean(axis=0))


def noisy_fill(line: Line, x_gap: Floats, rng: Generator) -> Floats:
    """The line, plus Gaussian noise of its own σ."""
    return line(x_gap) + line.sigma * rng.standard_normal(x_gap.shape)


def plausible_line(best: Line, data: Gappy, rng: Generator) -> Line:
    """Draw σ, and then the height and the slope, from what the seen rows leave possible."""
    seen = len(data.y_seen)
    up, tilt = rng.standard_normal((2, *best.slope.shape))
    sigma = best.sigma * np.sqrt((seen - 2) / rng.chisquare(seen - 2, best.slope.shape))
    height = best.height + up * sigma / np.sqrt(seen)
    slope = best.slope + tilt * ratio(sigma, np.sqrt(best.sxx))
    return Line(best.center, height, slope, sigma, best.sxx)


def neighbor_means(x: Floats, y: Floats, at: Floats, k: int) -> Floats:
    """In sorted order, the k nearest rows are a window. Rows as near as the k-th join it."""
    order = np.argsort(x)
    center, level = np.median(x[:99]), np.median(y[:99])  # taken out, so that sums keep digits
    x, at, totals = x[order] - center, at - center, np.append(0, (y[order] - level).cumsum())
    start = np.searchsorted((x[:-k] + x[k:]) / 2, at)
    end, padded = start + k, np.concatenate([[-np.inf], x, [np.inf]])
    reach = np.maximum(at - x[start], x[end - 1] - at) * (1 + TIE)
    left, right = padded[start] >= at - reach, padded[end + 1] <= at + reach  # is the next tied?
    start[left] = np.searchsorted(x, (at - reach)[left])
    end[right] = np.searchsorted(x, (at + reach)[right], side="right")
    return np.asarray(level + (totals[end] - totals[start]) / (end - start))


def nearest_fill(data: Gappy, k: int) -> Floats:
    """The mean y of the k seen rows nearest in x. Repeats are laid far apart on one line."""
    span = float(np.ptp(data.x)) or 1.0
    apart = 3 * span * np.arange(data.x_seen[0].size)
    x, y, at = (v.T.ravel() for v in (data.x_seen + apart, data.y_seen, data.x_gap + apart))
    means = neighbor_means(x, y, at, min(k, len(data.y_seen)))
    return means.reshape(data.x_gap.T.shape).T


@dataclass(frozen=True)
class Imputation:
    fills: list[Floats]  # one for each completed table
    lines: list[Line]  # the line behind each, where there is one


def impute(data: Gappy, method: str, rng: Generator, k: int = NEIGHBORS) -> Imputation:
    if method == "drop":
        return Imputation([data.x_gap[:0]], [])
    if method == "mean":
        return Imputation([mean_fill(data)], [])
    if method == "knn":
        return Imputation([nearest_fill(data, k)], [])
    best = least_squares(data.x_seen, data.y_seen)
    if method == "regression":
        return Imputation([best(data.x_gap)], [best])
    if method == "noise":
        return Imputation([noisy_fill(best, data.x_gap, rng)], [best])
    lines = [plausible_line(best, data, rng) for _ in range(COPIES)]
    streams = zip(lines, rng.spawn(COPIES), strict=True)
    return Imputation([noisy_fill(line, data.x_gap, own) for line, own in streams], lines)
