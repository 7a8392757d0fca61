"""The samples that a density is fitted to, as recorded or jittered, and scales that suit them."""

import math
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats
from core.density import mean_nll, rounding_of
from core.mixture import fit_gaussian
from core.mixture_starts import best_run
from core.samples import Samples
from core.scaling import standardizer
from pages.shared.cloud_data import CLOUD, POINTS, CloudData, cloud_data, cloud_source
from pages.shared.columns import COLUMNS, DATA, is_drawn, table_of, usual_columns
from pages.shared.sampling import MOST_SYNTHETIC, SEED, SIZE
from ui.cache import prepare
from ui.chart import Axis
from ui.settings import Values

TABLES = ("faithful", "penguins", "iris", "auto", "diabetes", "breast-cancer")
CLOUDS = ("three-shapes", "blobs", "ellipse", "unequal", "moons", "rings")
SOURCE = cloud_source("faithful", CLOUDS, TABLES, COLUMNS.but(fewest=1, default=lambda s: usual_columns(s, fewest=1)))


@prepare(DATA, COLUMNS)
def roundings(s: Values) -> Floats:
    """The step that each column was rounded to, or 0."""
    if not (table := table_of(s)):
        return np.zeros(len(s[COLUMNS]))
    return np.array([rounding_of(x) for x in table.numbers(s[COLUMNS], table.complete_rows(s[COLUMNS])).T])


@prepare(*CLOUD)
def jittered(s: Values) -> CloudData:
    """Each rounded value, moved at random within what rounds to it. A row keeps its move as n changes."""
    data, table, step = cloud_data(s), table_of(s), roundings(s)
    if not (table and step.any()):
        return data
    moves = step * np.random.default_rng([s[SEED], 1]).uniform(-0.5, 0.5, (len(table.frame), len(step)))

    def moved(part: Samples[np.int64]) -> Samples[np.int64]:
        by_hand = part.rows[:, None] < 0
        return replace(part, x=part.x + np.where(by_hand, 0, moves[part.rows.clip(0)]))

    first, *others = np.flatnonzero(step)
    what = "half a step on rounded columns" if others else f"±{step[first] / 2:g} on {s[COLUMNS][first]}"
    return replace(data, train=moved(data.train), test=moved(data.test), note=f"{data.note} Jitter of {what}.")


def flaw(s: Values) -> str:
    """Why no density can be fitted to this sample, if none can."""
    x = cloud_data(s).train.x
    more = "Add points" if is_drawn(s) else "Use more training points"
    if len(x) < 2:
        return f"A density needs at least two training points, to have a width. {more}."
    if flat := [name for name, column in zip(s[COLUMNS], x.T, strict=True) if not np.ptp(column)]:
        return (
            f"Every training point has the same {flat[0]}, so the most likely density is a spike of no width."
            f" {more}, or leave that column out."
        )
    return ""


@dataclass(frozen=True)
class Scales:
    """Ranges that suit a data set, whatever the sliders do."""

    nll: Axis
    peak: float  # about the highest density on the chart, which shows one column or two


@prepare(DATA, COLUMNS, POINTS)
def measure_scales(s: Values) -> Scales:
    """From a Gaussian and a mixture of four, fitted to a fixed sample."""
    whole = s.but({SIZE: MOST_SYNTHETIC, SEED: 0})
    x, d = cloud_data(whole).train.x, len(s[COLUMNS])
    if flaw(whole):
        return Scales(Axis("", 0, 5), 1)
    scaling = standardizer(x)
    z = scaling(x)
    k = min(4, 1 + len(np.unique(z, axis=0)) // 10)
    models = [model.in_units(scaling) for model in (fit_gaussian(z), best_run(z, k, 0).states[-1])]
    stiff, flexible = (mean_nll(model.log_density(x)) for model in models)
    low_peak, high_peak = (float(np.exp(np.quantile(m.marginal(2).log_density(x[:, :2]), 0.9))) for m in models)
    room = 0.25 * d if len(x) > 20 else 1.0 * d
    low, high = max(flexible, stiff - 2 * d) - 1.3 * room, stiff + room
    axis = Axis("NLL per point (lower is better)", math.floor(10 * low) / 10, math.ceil(10 * high) / 10)
    return Scales(axis, float(np.clip(high_peak, 1.6 * low_peak, 3.5 ** min(d, 2) * low_peak)))


def scales(s: Values) -> Scales:
    return measure_scales(s if is_drawn(s) else s.but({POINTS: ()}))
