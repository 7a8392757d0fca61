"""Ridge or the lasso on a table: f(x) = b + w·z, where z is x standardized.

x (N, D), y (N,); w and lam as in core.penalties. With z centered, the best b is the mean of y
whatever w is, so b is free of the penalty.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.lasso import LassoPath
from core.penalties import Loss, RidgePath, loss_on
from core.scaling import Scaling, centered, standardizer
from core.validation import folds_of

Path = RidgePath | LassoPath
Solver = Callable[[Loss], Path]


@dataclass(frozen=True)
class Shrunk:
    """The fits for every λ."""

    scaling: Scaling
    b: float
    loss: Loss
    path: Path

    def predict(self, x: Floats, lam: float) -> Floats:
        return np.asarray(self.b + self.scaling(x) @ self.path.at(lam))

    def in_own_units(self, lam: float) -> tuple[float, Floats]:
        """The same f as an intercept plus a coefficient times each column of x."""
        coefficients = self.path.at(lam) / self.scaling.spread
        return float(self.b - coefficients @ self.scaling.mean), coefficients


def shrink(x: Floats, y: Floats, solver: Solver) -> Shrunk:
    scaling = standardizer(x)
    loss = loss_on(centered(x) / scaling.spread, centered(y))
    return Shrunk(scaling, float(y.mean()), loss, solver(loss))


@dataclass(frozen=True)
class Folds:
    """For each fold, the path of the other rows, and the loss on its own."""

    paths: list[Path]
    losses: list[Loss]

    def mse(self, lam: float | Floats) -> Floats:
        """The validation MSE: the mean over the folds."""
        errors = [loss(path.at(lam)) for path, loss in zip(self.paths, self.losses, strict=True)]
        return np.asarray(np.mean(errors, axis=0))


def cross_validate(x: Floats, y: Floats, solver: Solver, k: int) -> Folds:
    """A fold has no say in its own fit, nor in the scaling of that fit."""
    paths, losses = [], []
    for fold in folds_of(len(y), k):
        rest = shrink(np.delete(x, fold, axis=0), np.delete(y, fold), solver)
        paths.append(rest.path)
        losses.append(loss_on(rest.scaling(x[fold]), y[fold] - rest.b))
    return Folds(paths, losses)
