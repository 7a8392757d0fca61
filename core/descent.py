"""Gradient descent on the MSE of a line.

θ = (b, w) is the line f(x) = b + w·x;  x, y are (N,);  η is the learning rate.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats

RUNAWAY = 1e12  # growth of the MSE at which we stop following a divergent run


def line_mse(theta: Floats, x: Floats, y: Floats) -> float:
    b, w = theta
    return float(np.mean((b + w * x - y) ** 2))


def line_gradient(theta: Floats, x: Floats, y: Floats) -> Floats:
    b, w = theta
    residual = b + w * x - y
    return np.array([2 * residual.mean(), 2 * (residual * x).mean()])


def line_hessian(x: Floats) -> Floats:
    """The curvature of the MSE, which is the same at every θ."""
    return np.array([[2, 2 * x.mean()], [2 * x.mean(), 2 * (x**2).mean()]])


def critical_rate(x: Floats) -> float:
    """Above η = 2 / (greatest curvature), each step overshoots by more than it corrects."""
    return float(2 / np.linalg.eigvalsh(line_hessian(x))[-1])


def mse_surface(b: Floats, w: Floats, x: Floats, y: Floats) -> Floats:
    """The MSE of many lines at once, from the means and variances alone."""
    covariance = np.mean((x - x.mean()) * (y - y.mean()))
    return np.asarray(
        (b + w * x.mean() - y.mean()) ** 2 + w**2 * x.var() - 2 * w * covariance + y.var()
    )


def four_points(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Points with the data's means, variances and covariance, and so its MSE for any line."""
    dx, dy = x - x.mean(), y - y.mean()
    slope = dx @ dy / (dx @ dx) if dx.any() else 0.0
    across, miss = dx.std() * np.array([-1, -1, 1, 1]), np.std(dy - slope * dx)
    return x.mean() + across, y.mean() + slope * across + miss * np.array([-1, 1, -1, 1])


@dataclass(frozen=True)
class Descent:
    thetas: Floats  # (steps + 1, 2); shorter if the run was stopped
    losses: Floats
    diverges: bool


def gradient_descent(start: Floats, x: Floats, y: Floats, rate: float, steps: int) -> Descent:
    """Step against the gradient, and keep every state."""
    thetas, losses = [start], [line_mse(start, x, y)]
    while len(thetas) <= steps and losses[-1] <= RUNAWAY * (1 + losses[0]):
        thetas.append(thetas[-1] - rate * line_gradient(thetas[-1], x, y))
        losses.append(line_mse(thetas[-1], x, y))
    return Descent(np.array(thetas), np.array(losses), diverges=rate > critical_rate(x))
