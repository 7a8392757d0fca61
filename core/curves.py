"""Synthetic regression problems: y = f*(x) + Gaussian noise, with x uniform on [−1, 1].

Values are rounded to four decimals, so that what a page prints is the data itself.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.samples import Samples

Function = Callable[[Floats], Floats]
DECIMALS = 4


@dataclass(frozen=True)
class Curve:
    title: str
    truth: Function
    source: str  # the same function, for scripts


CURVES = {
    "sine": Curve("Sine wave", lambda x: np.sin(np.pi * x), "np.sin(np.pi * x)"),
    "line": Curve("Straight line", lambda x: 0.2 + 0.9 * x, "0.2 + 0.9 * x"),
    "cubic": Curve("Cubic", lambda x: 3 * x**3 - 2 * x, "3 * x**3 - 2 * x"),
    "bump": Curve("Bump", lambda x: 2 / (1 + 25 * x**2) - 1, "2 / (1 + 25 * x**2) - 1"),
    "step": Curve("Step", lambda x: 0.8 * np.sign(x), "0.8 * np.sign(x)"),
}


def draw(truth: Function, n: int, noise: float, seed: int, inputs: int = 1) -> Samples[np.float64]:
    """Draw n samples. With the same seed, a larger n keeps the earlier ones."""
    for_x, for_noise = np.random.default_rng(seed).spawn(2)
    x = for_x.uniform(-1, 1, n if inputs == 1 else (n, inputs)).round(DECIMALS)
    y = truth(x)
    y = (y + noise * for_noise.standard_normal(y.shape)).round(DECIMALS)
    return Samples(x, y, np.arange(n))


def redraw_noise(
    truth: Function, n: int, noise: float, seed: int, repeats: int
) -> tuple[Floats, Floats]:
    """Evenly spaced x (n,) and one noisy y for each repeat (n, repeats)."""
    x = np.linspace(-1, 1, n)
    errors = np.random.default_rng(seed).standard_normal((repeats, n)).T
    return x, truth(x)[:, None] + noise * errors


def twisted_plane(x: Floats) -> Floats:
    """Two inputs (N, 2) that interact: the slope in x₁ depends on x₂."""
    return 0.5 * x[:, 0] + 0.4 * x[:, 1] + 1.2 * x[:, 0] * x[:, 1]


def loop(t: Floats) -> Floats:
    """A target with two components (N, 2): a path that crosses itself."""
    return np.column_stack([0.7 * t - 0.8 * np.sin(np.pi * t), np.cos(np.pi * t)])
