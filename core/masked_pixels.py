"""A task made from unlabeled pictures: predict the hidden pixels from the visible ones.

x       (N, D)  pictures, one to a row, with ink from 0 to FULL_INK
hidden  (D,)    True for each pixel that is hidden; the same in every picture
"""

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats

Mask = NDArray[np.bool_]
FULL_INK = 16


def fill_in(x: Floats, hidden: Mask, mean: Floats, cov: Floats, lam: float) -> Floats:
    """Each hidden pixel by a ridge regression on the visible ones, cut to the range of ink.

    Training needs only the mean and the covariance of the training pictures.

    >>> cov, hidden = np.array([[3.0, 2], [2, 3]]), np.array([False, True])
    >>> fill_in(np.array([[9.0, 0]]), hidden, np.array([5.0, 5]), cov, lam=1)
    array([[9., 7.]])
    """
    visible = ~hidden
    penalized = cov[visible][:, visible] + lam * np.eye(visible.sum())
    w = np.linalg.solve(penalized, cov[visible][:, hidden])
    filled = x.copy()
    filled[:, hidden] = np.clip(mean[hidden] + (x - mean)[:, visible] @ w, 0, FULL_INK)
    return filled


def hidden_error(guess: Floats, x: Floats, hidden: Mask) -> float:
    """The loss: the mean squared error of a hidden pixel. The picture is its own label."""
    return float(np.mean((guess - x)[..., hidden] ** 2))
