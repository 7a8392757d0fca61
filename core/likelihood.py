"""The likelihood of a regression curve under Gaussian noise: y ~ Normal(f(x), σ²)."""

import numpy as np

from core.arrays import Floats


def log_density(residual: Floats, sigma: float) -> Floats:
    """log p(y | x), where the residual is y − f(x)."""
    return np.asarray(-(residual**2) / (2 * sigma**2) - 0.5 * np.log(2 * np.pi * sigma**2))


def gaussian_nll(residual: Floats, sigma: float) -> float:
    """NLL = −(1/N) Σ log p(y_n | x_n)."""
    return float(-log_density(residual, sigma).mean())


def nll_terms(mse: Floats | float, sigma: Floats | float) -> tuple[Floats, Floats]:
    """The same NLL as two terms: MSE / (2σ²), and ½ log(2πσ²), which no curve can change."""
    return np.asarray(mse / (2 * sigma**2)), np.asarray(0.5 * np.log(2 * np.pi * sigma**2))


def best_sigma(residual: Floats) -> float:
    """The σ of least NLL is √MSE."""
    return float(np.sqrt(np.mean(residual**2)))
