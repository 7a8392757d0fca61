"""Regression on two inputs x (N, 2), with or without their product."""

import numpy as np

from core.arrays import Floats
from core.ridge import factor
from core.scaling import Scaling

ALIKE = 1e-7  # columns that agree this closely, as a date and its day number do, count as one


def plane_features(x: Floats) -> Floats:
    """The columns 1, x₁, x₂ and x₁x₂."""
    return np.column_stack([np.ones(len(x)), x, x[:, 0] * x[:, 1]])


def fit_two_inputs(x: Floats, y: Floats, interaction: bool) -> Floats:
    """Least squares for (b, w₁, w₂, w₁₂). Without the interaction, w₁₂ is held at 0."""
    used = 4 if interaction else 3
    return np.pad(factor(plane_features(x)[:, :used], ALIKE).solve(y, lam=0), (0, 4 - used))


def slope_in_first(theta: Floats, x2: float) -> float:
    """∂f/∂x₁ = w₁ + w₁₂·x₂: with an interaction, one input sets the other's slope."""
    return float(theta[1] + theta[3] * x2)


def in_own_units(theta: Floats, scaling: Scaling) -> Floats:
    """The θ for x itself, from the θ that was fitted to z = (x − mean) / spread."""
    (m1, m2), (s1, s2) = scaling.mean, scaling.spread
    b, w1, w2, w12 = theta / [1, s1, s2, s1 * s2]
    return np.array([b - w1 * m1 - w2 * m2 + w12 * m1 * m2, w1 - w12 * m2, w2 - w12 * m1, w12])


def is_determined(x: Floats, interaction: bool) -> bool:
    """Do these inputs pin down every weight?"""
    weights = 3 if interaction else 2
    return len(factor(plane_features(x)[:, : 1 + weights], ALIKE).s) == weights
