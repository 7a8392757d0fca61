"""Two kinds of uncertainty about a curve, from Bayesian regression on local bumps.

u   (N,) inputs, scaled to [−1, 1]
y   (N,) targets; or (R, N) for R samples at the same inputs, each fitted by itself
f   b + w·φ(u), where φ is K bumps. Each weight has the prior Normal(0, τ²), and b has none
σ²  the variance of the noise: data uncertainty. Model uncertainty is the variance of f(u)
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.curves import Function

CENTERS = np.linspace(-1.2, 1.2, 13)
WIDTH = 0.18
ROUNDS = 20
LEAST_NOISE = 1e-6  # as a share of the variance of y
REACH = 2  # standard deviations to each side, which hold about 95% of a Gaussian
REPEATS = 200


def bumps(u: Floats) -> Floats:
    """φ(u), (N, K). Each is nearly 0 far from its center, so a point informs only those nearby."""
    heights = np.exp(-0.5 * ((u[:, None] - CENTERS) / WIDTH) ** 2)
    return np.asarray(heights / np.linalg.norm(heights, axis=1, keepdims=True))


@dataclass(frozen=True)
class Posterior:
    """What the data leaves plausible. Along `axes`, the weights are independent Gaussians."""

    n: int
    center: Floats  # (K,), the mean of φ
    axes: Floats  # (K, K)
    level: Floats  # the mean of y
    w: Floats  # the mean of each weight
    doubt: Floats  # the variance of each weight
    noise: Floats  # σ²
    used: Floats  # how many parameters the data has pinned down

    def predict(self, u: Floats) -> tuple[Floats, Floats]:
        """The mean of f(u), and its variance. A new y has that variance plus σ²."""
        phi = (bumps(u) - self.center) @ self.axes
        return self.level + self.w @ phi.T, self.noise / self.n + self.doubt @ phi.T**2


def fit_posterior(u: Floats, y: Floats) -> Posterior:
    """Take turns: the weights for this σ², then σ² from what they leave unexplained."""
    n, phi = len(u), bumps(u)
    center, level = phi.mean(axis=0), y.mean(axis=-1, keepdims=True)
    evidence, axes = np.linalg.eigh((phi - center).T @ (phi - center))
    pull = (y - level) @ (phi - center) @ axes
    noise = prior = y.var(axis=-1, keepdims=True)
    for _ in range(ROUNDS):
        doubt = 1 / (evidence / noise + 1 / prior)
        w = doubt * pull / noise
        squares = n * prior - (w * (2 * pull - evidence * w)).sum(axis=-1, keepdims=True)
        used = 1 + (1 - doubt / prior).sum(axis=-1, keepdims=True)
        noise = np.maximum(squares / (n - used), LEAST_NOISE * prior)
    return Posterior(n, center, axes, level, w, doubt, noise, used)


def within_band(miss: Floats, variance: Floats) -> Floats:
    """1 where the band holds a value that lies `miss` from its middle, and else 0."""
    return (miss**2 <= REACH**2 * variance).astype(float)


def coverage(u: Floats, truth: Function, noise: float, at: Floats) -> tuple[Floats, Floats]:
    """Redraw the noise many times, and refit each time.

    At each place, how often does the model band hold the truth, and the total band a new y?
    """
    rng = np.random.default_rng(0)
    new = truth(at) + noise * rng.standard_normal((REPEATS, len(at)))
    fits = fit_posterior(u, truth(u) + noise * rng.standard_normal((len(u), REPEATS)).T)
    f, model = fits.predict(at)
    held = within_band(truth(at) - f, model), within_band(new - f, model + fits.noise)
    return held[0].mean(axis=0), held[1].mean(axis=0)
