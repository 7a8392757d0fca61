"""A population with two columns, and three ways for it to lose values of y.

Rows run along the first axis: x and y are (N,), or (N, R) for R repeats at once.
Of the N rows, S have their y seen and G have a gap. A y that was never recorded is NaN.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import logit

from core.arrays import Floats, Ints

ROWS = 200
RHO = 0.7  # the population's correlation, and also its slope


@dataclass(frozen=True)
class Gappy:
    """All that an analyst gets to see."""

    x_seen: Floats  # (S, …)
    y_seen: Floats  # (S, …)
    x_gap: Floats  # (G, …)

    @cached_property
    def x(self) -> Floats:
        return np.concatenate([self.x_gap, self.x_seen])

    def completed(self, fill: Floats) -> tuple[Floats, Floats]:
        """x and y with the gaps filled in. An empty fill drops their rows."""
        return (
            (self.x, np.concatenate([fill, self.y_seen]))
            if len(fill)
            else (self.x_seen, self.y_seen)
        )


def population(shape: tuple[int, ...], rng: np.random.Generator) -> tuple[Floats, Floats]:
    """x and y are Gaussian, with mean 0, standard deviation 1 and correlation ρ."""
    x, noise = rng.standard_normal((2, *shape))
    return x, RHO * x + np.sqrt(1 - RHO**2) * noise


def z_scores(values: Floats) -> Floats:
    spread = np.nanstd(values, axis=0)
    return np.asarray((values - np.nanmean(values, axis=0)) / np.where(spread > 0, spread, 1))


def deletion_order(x: Floats, y: Floats, mechanism: str, strength: float, u: Floats) -> Ints:
    """The rows, in the order in which they lose y. Those that never had one come first.

    A row loses y if its uniform draw u is below sigmoid(a + strength · z).
    Raising a takes the rows in order of logit(u) − strength · z.
    """
    z = 0 if mechanism == "mcar" else z_scores(x if mechanism == "mar" else y)
    return np.argsort(np.where(np.isnan(y), -np.inf, logit(u) - strength * z), axis=0)


def in_order(x: Floats, y: Floats, order: Ints) -> tuple[Floats, Floats]:
    return np.take_along_axis(x, order, axis=0), np.take_along_axis(y, order, axis=0)


def delete(x: Floats, y: Floats, rate: float) -> Gappy:
    """From rows in deletion order, take away this share of the recorded values of y."""
    never = int(np.isnan(y).sum(axis=0).max())
    gaps = never + round(rate * (len(y) - never))
    return Gappy(x[gaps:], y[gaps:], x[:gaps])


def other_world(y: Floats, gaps: int, shift: float) -> Floats:
    """The same seen values, with every hidden one higher by `shift`."""
    return np.concatenate([y[:gaps] + shift, y[gaps:]])
