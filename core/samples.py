"""A set of samples, and how rows are chosen, held out and edited."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints


@dataclass(frozen=True)
class Samples[Label: (np.float64, np.int64)]:
    """N samples. `rows` says where each came from; points added by hand are −1, −2, …"""

    x: Floats
    y: NDArray[Label]
    rows: Ints

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, which: slice | NDArray[Any]) -> Samples[Label]:
        return Samples(self.x[which], self.y[which], self.rows[which])

    def shuffled(self, seed: int) -> Samples[Label]:
        return self[np.random.default_rng(seed).permutation(len(self))]

    def split(self, test_share: float) -> tuple[Samples[Label], Samples[Label]]:
        """Hold out the last rows, and keep at least one to train on."""
        kept = max(1, len(self) - round(test_share * len(self)))
        return self[:kept], self[kept:]

    def without(self, rows: Sequence[int]) -> Samples[Label]:
        return self[~np.isin(self.rows, rows)] if len(rows) else self

    def extended(self, x: Floats, y: NDArray[Label]) -> Samples[Label]:
        return Samples(
            np.concatenate([self.x, x]),
            np.concatenate([self.y, y]),
            np.concatenate([self.rows, -1 - np.arange(len(y))]),
        )
