"""The four models: their settings, and the fit that each makes of the training points."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.density import Density, Histogram, Kernels, mean_nll
from core.mixture import MOST_STEPS, Run, em, fit_gaussian
from core.mixture_starts import best_run, left_to_right, lone_start, long_way_to
from core.scaling import standardizer
from pages.density.data import flaw, jittered, roundings
from pages.shared.cloud_data import CLOUD, CloudData, cloud_data
from pages.shared.columns import COLUMNS, table_of
from pages.shared.sampling import SEED
from ui.cache import prepare
from ui.choices import Choice, Switch
from ui.settings import Values
from ui.sliders import Count, Slider

MOST_COMPONENTS = 8
LABELS = {"gaussian": "Gaussian", "histogram": "Histogram", "kde": "Kernels", "mixture": "Mixture"}
MODEL = Choice("model", "Model", "mixture", LABELS, kind="buttons", place="data")
WIDTHS = tuple(float(f"{m}e{power}") for power in range(-12, 13) for m in (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8))


def used_by(*models: str) -> Callable[[Values], bool]:
    return lambda s: s[MODEL] in models


def has_mixed_units(s: Values) -> bool:
    """A table's columns share no unit, so with several the bandwidth counts standard deviations."""
    return table_of(s) is not None and len(s[COLUMNS]) > 1


def bandwidths(s: Values) -> list[float]:
    span = 5 if has_mixed_units(s) else cloud_data(s).axes[0].span
    return [h for h in WIDTHS if span / (700 if len(s[COLUMNS]) == 1 else 250) <= h <= span / 4]


BINS = Count(
    "bins",
    "Bins",
    lambda s: 12 if len(s[COLUMNS]) == 1 else 5,
    (*range(1, 20), *range(20, 40, 2), *range(40, 61, 5)),
    limits=(1, 200),
    pace=300,
    shown=used_by("histogram"),
    follows=("columns",),
)
BANDWIDTH = Slider(
    "bandwidth",
    "Bandwidth h",
    lambda s: bandwidths(s)[-9],
    bandwidths,
    limits=(1e-9, 1e9),
    pace=250,
    shown=used_by("kde"),
    follows=("data", "columns"),
)
K = Count("k", "Components K", 2, range(1, MOST_COMPONENTS + 1), shown=used_by("mixture"))
JITTER = Switch("jitter", "Jitter", True, shown=lambda s: s[MODEL] in {"histogram", "kde"} and bool(roundings(s).any()))
START = Choice(
    "start", "Start", "best", {"best": "ordinary start", "lone": "start on a lone point"}, kind="buttons", shown=K.shown
)


def data_of(s: Values) -> CloudData:
    """Only bins and bumps can be made narrow enough to fit the rounding, so only they get jitter."""
    return jittered(s) if s[MODEL] in {"histogram", "kde"} and s[JITTER] else cloud_data(s)


@prepare(*CLOUD)
def distinct_points(s: Values) -> int:
    return len(np.unique(cloud_data(s).train.x, axis=0))


def obstacle(s: Values) -> str:
    """Why this model cannot be fitted, if it cannot."""
    if not flaw(s) and s[MODEL] == "mixture" and s[K] > distinct_points(s):
        return f"{distinct_points(s)} different points cannot start {s[K]} components. Lower K, or use more points."
    return flaw(s)


def standardized(s: Values) -> Floats:
    x = cloud_data(s).train.x
    return standardizer(x)(x)


@prepare(*CLOUD, K)
def best_of_starts(s: Values) -> Run:
    return best_run(standardized(s), s[K], s[SEED])


@prepare(*CLOUD, K, START)
def run(s: Values) -> Run:
    """The run that the step slider goes through, on standardized columns."""
    if START not in s:  # a view without steps needs only the optimum
        return best_of_starts(s)
    z = standardized(s)
    if s[START] == "lone" and s[K] > 1:
        others = best_of_starts(s.but({K: s[K] - 1})).states[-1]
        return left_to_right(em(lone_start(others, z), z))
    return left_to_right(long_way_to(best_of_starts(s), z, s[SEED]))


def last_step(s: Values) -> int:
    return run(s).steps if s[MODEL] == "mixture" and not obstacle(s) else MOST_STEPS


def step_stops(s: Values) -> list[int]:
    last = last_step(s)
    return [*(step for step in (*range(40), *range(40, 100, 5), *range(100, MOST_STEPS, 20)) if step < last), last]


STEP = Count(
    "step",
    "EM step",
    last_step,
    step_stops,
    limits=(0, MOST_STEPS),
    pace=260,
    shown=K.shown,
    follows=("model", "k", "start", *(setting.name for setting in CLOUD)),
)


def step_shown(s: Values) -> int:
    return min(s.or_else(STEP, MOST_STEPS), run(s).steps)


def histogram(s: Values) -> Histogram:
    """The bins cut each axis of the chart into equal parts."""
    data = data_of(s)
    low, span = np.array([(axis.low, axis.span) for axis in data.axes]).T
    return Histogram(data.train.x, low, span / s[BINS])


def kernels(s: Values) -> Kernels:
    x = data_of(s).train.x
    return Kernels(x, s[BANDWIDTH] * (x.std(axis=0) if has_mixed_units(s) else np.ones(x.shape[1])))


def density_of(s: Values) -> Density:
    """The fitted model, in the data's own units."""
    if s[MODEL] == "histogram":
        return histogram(s)
    if s[MODEL] == "kde":
        return kernels(s)
    mixture = fit_gaussian(standardized(s)) if s[MODEL] == "gaussian" else run(s).states[step_shown(s)]
    return mixture.in_units(standardizer(cloud_data(s).train.x))


@dataclass(frozen=True)
class Score:
    train: Floats  # log p of each point
    test: Floats

    @classmethod
    def of(cls, density: Density, data: CloudData) -> "Score":
        log_p = density.log_density(np.vstack([data.train.x, data.test.x]))
        return cls(log_p[: len(data.train)], log_p[len(data.train) :])

    @property
    def train_nll(self) -> float:
        return mean_nll(self.train)

    @property
    def test_nll(self) -> float | None:
        return mean_nll(self.test) if len(self.test) else None


FIT = (*CLOUD, MODEL, JITTER, BINS, BANDWIDTH, K, START, STEP)


@prepare(*FIT)
def score(s: Values) -> Score:
    return Score.of(density_of(s), data_of(s))


def final_score(s: Values) -> Score:
    """The score with a mixture at its best optimum, wherever its start and step stand."""
    if s[MODEL] != "mixture":
        return score(s)
    data = cloud_data(s)
    return Score.of(best_of_starts(s).states[-1].in_units(standardizer(data.train.x)), data)
