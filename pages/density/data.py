"""The samples that a density is fitted to, as recorded or jittered, and scales that suit them."""

import math
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats
from core.density import mean_nll, rounding_of
from core.em import best_run, round_start
from core.kmeans import count_distinct
from core.mixture import FLOOR, collapsed, fit_gaussian, redundant_column
from core.samples import Samples
from core.scaling import Scaling, standardizer
from pages.shared.cloud_data import CLOUD, POINTS, CloudData, cloud_data, cloud_source
from pages.shared.columns import COLUMNS, DATA, is_drawn, table_of, usual_columns
from pages.shared.sampling import MOST_SYNTHETIC, SEED, SIZE
from ui.cache import prepare
from ui.chart import Axis
from ui.settings import Values, shorten

TABLES = ("faithful", "penguins", "iris", "auto", "diabetes", "breast-cancer")
CLOUDS = ("three-shapes", "blobs", "ellipse", "unequal", "moons", "rings")
MOST_COLUMNS = 30  # a covariance then has 465 numbers to learn, and two bins to a column make a billion
SOURCE = cloud_source(
    "faithful", CLOUDS, TABLES, COLUMNS.but(fewest=1, default=lambda s: usual_columns(s, 1, MOST_COLUMNS))
)


def whole_of(s: Values) -> Floats:
    """Every complete row of the table."""
    table = table_of(s)
    assert table
    return table.numbers(s[COLUMNS], table.complete_rows(s[COLUMNS]))


@prepare(DATA, COLUMNS)
def roundings(s: Values) -> Floats:
    """The step that each column was rounded to, or 0."""
    if not table_of(s):
        return np.zeros(len(s[COLUMNS]))
    return np.array([rounding_of(x) for x in whole_of(s).T])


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
    what = "half a step on rounded columns" if others else f"±{step[first] / 2:g} on {shorten(s[COLUMNS][first])}"
    if s.uploaded:  # a column of a few whole numbers is moved past the margins
        reach = [np.array([x.min() - by / 2, x.max() + by / 2]) for x, by in zip(whole_of(s).T, step, strict=True)]
        data = replace(data, axes=tuple(axis.holding(ends) for axis, ends in zip(data.axes, reach, strict=True)))
    return replace(data, train=moved(data.train), test=moved(data.test), note=f"{data.note} Jitter of {what}.")


@prepare(*CLOUD)
def training_scaling(s: Values) -> Scaling:
    return standardizer(cloud_data(s).train.x)


def standardized(s: Values, rows: slice = slice(None)) -> Floats:
    return training_scaling(s)(cloud_data(s).train.x[rows])


@prepare(*CLOUD)
def flaw(s: Values) -> str:
    """Why no density can be fitted to this sample, if none can."""
    x = cloud_data(s).train.x
    more = "Add points" if is_drawn(s) else "Use more training points"
    if x.shape[1] > MOST_COLUMNS:
        return (
            f"{x.shape[1]:,} columns are too many: covariances would be mostly noise, and nearly every bin empty."
            f" Choose at most {MOST_COLUMNS}."
        )
    if len(x) < 2:
        return f"A density needs at least two training points, to have a width. {more}."
    if flat := [name for name, column in zip(s[COLUMNS], x.T, strict=True) if not np.ptp(column)]:
        return (
            f"Every training point has the same {shorten(flat[0])}, so the most likely density is a spike of no width."
            f" {more}, or leave that column out."
        )
    return ""


@prepare(*CLOUD)
def flatness(s: Values) -> str:
    """Why every Gaussian would collapse on these points, if it would."""
    n, d = cloud_data(s).train.x.shape
    if n <= d:
        return (
            f"{n} training points cannot give a Gaussian a width in all {d} columns."
            " Use more training points, fewer columns, or kernels."
        )
    if (place := redundant_column(standardized(s))) is None:
        return ""
    return (
        f"In the training points, “{shorten(s[COLUMNS][place])}” follows from the columns before it, so a Gaussian"
        " would have no width in one direction. Leave that column out, or use kernels."
    )


@prepare(*CLOUD)
def stray(s: Values) -> str:
    """The value, if any, that makes the floor on a component's variance wider than most of the data."""
    z, table = standardized(s), table_of(s)
    bulk = np.ptp(np.quantile(z, [0.25, 0.75], axis=0), axis=0)
    for place in np.flatnonzero((bulk > 0) & (bulk**2 < 100 * FLOOR)):
        row = cloud_data(s).train.rows[np.abs(z[:, place]).argmax()]
        where = f"Row {table.frame.index[row]}" if table and row >= 0 else "An added point"
        return (
            f"{where} lies so far out in “{shorten(s[COLUMNS][place])}” that a mixture sees most other rows as one"
            " value. Correct it, or leave that column out."
        )
    return ""


@dataclass(frozen=True)
class Scales:
    """Ranges that suit a data set, whatever the sliders do."""

    nll: Axis
    peak: float  # about the highest density on the chart, which shows one column or two


@prepare(DATA, COLUMNS, POINTS)
def measure_scales(s: Values) -> Scales:
    """From a Gaussian and a mixture of four, fitted to a fixed sample. The Gaussian sees all of a visitor's file."""
    if s.uploaded:
        x = whole_of(s)
        some = np.random.default_rng(0).permutation(len(x))[:MOST_SYNTHETIC]
    elif flaw(fixed := s.but({SIZE: MOST_SYNTHETIC, SEED: 0})):
        return Scales(Axis("", 0, 5), 1)
    else:
        x = cloud_data(fixed).train.x
        some = np.arange(len(x))
    scaling, d = standardizer(x), x.shape[1]
    z = scaling(x)
    k = 1 + count_distinct(z[some], most=30) // 10
    fits = [fit_gaussian(z), best_run(z[some], k, 0).states[-1]]
    if s.uploaded and collapsed(fits[0]):  # only bins and kernels will be shown
        fits = [round_start(np.zeros((1, d)), variance) for variance in (1, 0.25)]
    models = [model.in_units(scaling) for model in fits]
    stiff, flexible = mean_nll(models[0].log_density(x)), mean_nll(models[1].log_density(x[some]))
    low_peak, high_peak = (float(np.exp(np.quantile(m.marginal(2).log_density(x[:, :2]), 0.9))) for m in models)
    room = 0.25 * d if len(x) > 20 else 1.0 * d
    low, high = min(max(flexible, stiff - 2 * d), stiff + room) - 1.3 * room, stiff + room
    axis = Axis("NLL per point (lower is better)", math.floor(10 * low) / 10, math.ceil(10 * high) / 10)
    return Scales(axis, float(np.clip(high_peak, 1.6 * low_peak, 3.5 ** min(d, 2) * low_peak)))


def scales(s: Values) -> Scales:
    return measure_scales(s if is_drawn(s) else s.but({POINTS: ()}))
