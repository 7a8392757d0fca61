"""Regression on two inputs x (N, 2), with or without their product."""

import numpy as np

from core.arrays import Floats
from core.ridge import factor


def plane_features(x: Floats) -> Floats:
    """The columns 1, x₁, x₂ and x₁x₂."""
    return np.column_stack([np.ones(len(x)), x, x[:, 0] * x[:, 1]])


def fit_two_inputs(x: Floats, y: Floats, interaction: bool) -> Floats:
    """Least squares for (b, w₁, w₂, w₁₂). Without the interaction, w₁₂ is held at 0."""
    used = 4 if interaction else 3
    return np.pad(factor(plane_features(x)[:, :used]).solve(y, lam=0), (0, 4 - used))


def slope_in_first(theta: Floats, x2: float) -> float:
    """∂f/∂x₁ = w₁ + w₁₂·x₂: with an interaction, one input sets the other's slope."""
    return float(theta[1] + theta[3] * x2)
