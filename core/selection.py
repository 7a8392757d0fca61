"""Choosing a degree, many times over, to see what the choice does to the reported risk.

D degrees (0 … D − 1), R repeats of the whole experiment, T test points in each.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.curves import Function, redraw_noise
from core.polynomial import UNIT, basis, factor_degrees
from core.risk import Population
from core.validation import leave_one_out_residuals


@dataclass(frozen=True)
class Experiments:
    test: Floats  # (T, D, R): the MSE on the first 1, 2, … T test points
    validation: Floats  # (D, R): leave-one-out MSE, from the training set alone
    population: Floats  # (D, R)


def run_experiments(
    truth: Function, n: int, noise: float, seed: int, *, degree: int, repeats: int, test_size: int
) -> Experiments:
    """Each repeat has new noise at n evenly spaced inputs, and a new random test set."""
    x, y = redraw_noise(truth, n, noise, seed, repeats)
    rng = np.random.default_rng([seed, 1])
    x_test = rng.uniform(-1, 1, (repeats, test_size))
    y_test = truth(x_test) + noise * rng.standard_normal(x_test.shape)

    ridges = factor_degrees(x, range(degree + 1), UNIT).values()
    thetas = np.array(
        [np.pad(r.solve(y, 0), ((0, degree - d), (0, 0))) for d, r in enumerate(ridges)]
    )
    errors = (basis(x_test, degree, UNIT) @ thetas.T - y_test[..., None]) ** 2  # (R, T, D)
    population = Population(truth, noise, degree)
    return Experiments(
        test=errors.transpose(1, 2, 0).cumsum(axis=0) / np.arange(1, test_size + 1)[:, None, None],
        validation=np.array(
            [np.mean(leave_one_out_residuals(r, y, 0) ** 2, axis=0) for r in ridges]
        ),
        population=np.array([population.risk(theta) for theta in thetas]),
    )


def pick_and_report(criterion: Floats, test: Floats, population: Floats) -> tuple[float, float]:
    """In each repeat, pick the degree of least criterion. All three arrays are (D, R).

    Returns the mean test MSE of the picks, which is what gets reported, and their mean
    population risk, which is the truth.
    """
    picks = criterion.argmin(axis=0), np.arange(criterion.shape[1])
    return float(test[picks].mean()), float(population[picks].mean())
