"""The components of the chosen data: one factorization serves every K."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Floats, Ints
from core.pca import Components, decode, encode, principal_components
from core.scaling import Scaling
from pages.pca.plane import MOST_DOTS, MOST_DROPS, varied_data
from pages.shared.cloud_data import CLOUD, STANDARDIZE, cloud_size, cloud_source, scaling_of
from pages.shared.cloud_display import to_draw
from pages.shared.columns import COLUMNS, is_flat, is_synthetic
from pages.shared.sampling import SEED, SIZE
from ui.cache import prepare
from ui.choices import Several
from ui.settings import Setting, Values
from ui.sliders import Count

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def source(
    default: str, clouds: Sequence[str], tables: Sequence[str], columns: Several = COLUMNS
) -> list[Setting[Any]]:
    """The data settings. Shuffling a table matters only where some of its rows are not drawn."""
    seed = SEED.but(shown=lambda s: is_synthetic(s) or s[SIZE] > (MOST_DROPS if is_flat(s) else MOST_DOTS))
    return [*cloud_source(default, clouds, tables, columns, seed), cloud_size(40).but(shown=False)]


def k_stops(s: Values) -> list[int]:
    most = len(s[COLUMNS])
    return [k for k in range(most + 1) if k <= 64 or k % 10 == 0 or k == most]


def first_k(s: Values) -> int:
    columns = len(s[COLUMNS])
    return 1 if columns == 2 else 2 if columns < 50 else 8


K = Count("k", "Components K", first_k, k_stops, pace=300, follows=("data",))


@dataclass(frozen=True)
class Analysis:
    scaling: Scaling
    pca: Components  # of the scaled samples
    own: Floats  # the variance of each scaled column
    z: Floats  # the first two codes of the samples that are drawn
    group: Ints  # of the same samples

    def codes(self, x: Floats, k: int) -> Floats:
        return encode(self.scaling(x), self.pca.mean, self.pca.directions[:k])

    def rebuilt(self, x: Floats, k: int) -> Floats:
        """Samples in the data's own units, after a trip through K components."""
        return self.scaling.undo(decode(self.codes(x, k), self.pca.mean, self.pca.directions[:k]))


@prepare(*CLOUD, STANDARDIZE)
def analysis(s: Values) -> Analysis:
    train, scaling = varied_data(s).train, scaling_of(s)
    scaled = scaling(train.x)
    pca = principal_components(scaled)
    own = np.var(scaled - scaled[0], axis=0)
    z = encode(scaled, pca.mean, pca.directions[:2])
    drawn = to_draw(s, z, MOST_DOTS)
    return Analysis(scaling, pca, own, z[drawn], train.y[drawn])


def on_show(pca: Components, k: int, room: int) -> list[int]:
    """The first components that there is room for. A later K-th takes the last place."""
    return [*range(min(room, pca.rank) - 1), int(np.clip(k, min(room, pca.rank), pca.rank)) - 1]


def symbol(component: int) -> str:
    return f"w{component + 1}".translate(SUBSCRIPTS)
