"""One Gaussian in one dimension, and the climb to its maximum likelihood estimate (MLE).

x       N samples, (N,)
μ, σ    the bell's center and standard deviation
"""

import numpy as np

from core.arrays import Floats

RATE = 0.25


def log_likelihood(x: Floats, mu: Floats | float, sigma: Floats | float) -> Floats:
    """Σ log p(x_n), for one bell or a grid of them. It needs only the mean and variance of x."""
    mean_square = x.var() + (x.mean() - mu) ** 2
    return np.asarray(-len(x) * (mean_square / (2 * sigma**2) + np.log(2 * np.pi * sigma**2) / 2))


def most_likely(x: Floats) -> tuple[float, float]:
    """The MLE: the mean, and the standard deviation that divides by N.

    >>> most_likely(np.array([1.0, 5.0]))
    (3.0, 2.0)
    """
    return float(x.mean()), float(x.std())


def uphill(x: Floats, mu: float, sigma: float) -> tuple[float, float]:
    """Move μ part of the way to the samples' mean, and σ² to their mean squared distance from μ."""
    variance = sigma**2 + RATE * (np.mean((x - mu) ** 2) - sigma**2)
    return mu + RATE * float(np.mean(x - mu)), float(np.sqrt(variance))


def climb(x: Floats, mu: float, sigma: float, steps: int) -> Floats:
    """(μ, σ) at the start and after each step, (steps + 1, 2)."""
    path = [(mu, sigma)]
    for _ in range(steps):
        path.append(uphill(x, *path[-1]))
    return np.array(path)
