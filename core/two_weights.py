"""The MSE of two weights on two standardized inputs, and the outlines of equal loss or penalty.

Whatever the rows are, three things fix that MSE: the least-squares weights ŵ (2,), the MSE
there, and the inputs' correlation ρ. With d = w − ŵ, it is least + d₁² + 2ρ·d₁d₂ + d₂².
"""

from collections.abc import Callable

import numpy as np

from core.arrays import Floats
from core.penalties import Loss

ANGLES = np.linspace(0, 2 * np.pi, 81)  # the four corners of a diamond are among them
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


def bowl(center: Floats, correlation: float, least: float) -> Loss:
    """
    >>> float(bowl(np.array([1.0, 2]), 0, least=1)(np.zeros(2)))
    6.0
    """
    root = np.linalg.cholesky(np.array([[1, correlation], [correlation, 1]])).T
    return Loss(np.vstack([root, [0, 0]]), np.append(root @ center, np.sqrt(least)))


def equal_loss(loss: Loss, center: Floats, w: Floats) -> Floats:
    """The ellipse of all weights that have the MSE of w."""
    radius = np.linalg.norm(loss.a @ (w - center))
    return np.asarray(center + radius * np.linalg.solve(loss.a[:2], CIRCLE.T).T)


def equal_penalty(size: Callable[[Floats], Floats], degree: int, w: Floats) -> Floats:
    """The circle or diamond of all weights that have the R of w, where R(t·w) = t^degree·R(w)."""
    return np.asarray(CIRCLE * (size(w) / size(CIRCLE))[:, None] ** (1 / degree))
