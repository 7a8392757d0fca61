"""Names for the array types that core/ passes around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


def xy(points: Floats) -> tuple[Floats, Floats]:
    """The two columns of an (N, 2) array."""
    return points[:, 0], points[:, 1]
