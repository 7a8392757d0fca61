"""The four models: their settings, and the fit that each makes of the training points."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats
from core.density import Density, Histogram, Kernels, mean_nll
from core.em import MOST_STEPS, Run, best_run, em, left_to_right, lone_start, long_way_to
from core.kmeans import count_distinct
from core.mixture import Mixture, fit_gaussian
from pages.density.data import flatness, flaw, jittered, roundings, standardized, stray, training_scaling
from pages.shared.cloud_data import CLOUD, CloudData, cloud_data
from pages.shared.columns import COLUMNS, table_of
from pages.shared.sampling import SEED
from ui.cache import prepare
from ui.choices import Choice, Switch
from ui.settings import Setting, Values
from ui.sliders import Count, Slider

MOST_COMPONENTS = 8
MOST_SAMPLED = 1000  # points for the work that compares every pair, or makes many fits
MOST_WORK = 300_000_000  # values that one run of EM may pass over
SAMPLE = slice(-MOST_SAMPLED, None)  # the rows are shuffled, and points added by hand come last
LABELS = {"gaussian": "Gaussian", "histogram": "Histogram", "kde": "Kernels", "mixture": "Mixture"}
MODEL = Choice("model", "Model", "mixture", LABELS, kind="buttons", place="data")
WIDTHS = tuple(float(f"{m}e{power}") for power in range(-48, 32) for m in (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8))


def used_by(*models: str) -> Callable[[Values], bool]:
    return lambda s: s[MODEL] in models


def has_mixed_units(s: Values) -> bool:
    """A table's columns share no unit, so with several the bandwidth counts standard deviations."""
    return table_of(s) is not None and len(s[COLUMNS]) > 1


def bandwidths(s: Values) -> list[float]:
    span = 5 if has_mixed_units(s) else cloud_data(s).axes[0].span
    least, most = span / (700 if len(s[COLUMNS]) == 1 else 250), span / 4
    return [h for h in WIDTHS if least <= h <= most]


def bandwidth_limits(s: Values) -> tuple[float, float]:
    unit = cloud_data(s).axes[0].span if s.uploaded and not has_mixed_units(s) else 1
    return 1e-9 * unit, 1e9 * unit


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
    limits=bandwidth_limits,
    pace=250,
    shown=used_by("kde"),
    follows=("data", "columns"),
)
K = Count("k", "Components K", 2, range(1, MOST_COMPONENTS + 1), shown=used_by("mixture"))
JITTER = Switch("jitter", "Jitter", True, shown=lambda s: s[MODEL] in {"histogram", "kde"} and bool(roundings(s).any()))
START = Choice(
    "start", "Start", "best", {"best": "ordinary start", "lone": "start on a lone point"}, kind="buttons", shown=K.shown
)


def is_large(s: Values) -> bool:
    return len(cloud_data(s).train) > MOST_SAMPLED


def every_point(s: Values) -> CloudData:
    """Only bins and bumps can be made narrow enough to fit the rounding, so only they get jitter."""
    return jittered(s) if s[MODEL] in {"histogram", "kde"} and s[JITTER] else cloud_data(s)


def data_of(s: Values) -> CloudData:
    """The points that the model is fitted to and scored on."""
    data = every_point(s)
    if s[MODEL] != "kde" or max(len(data.train), len(data.test)) <= MOST_SAMPLED:
        return data
    train, test = data.train[SAMPLE], data.test[SAMPLE]
    used = f"{len(train):,} training" + (f" and {len(test):,} test" if test else "")
    return replace(data, train=train, test=test, note=f"{data.note} Kernels use a random {used} points.")


@prepare(*CLOUD)
def distinct_points(s: Values) -> int:
    return count_distinct(cloud_data(s).train.x, MOST_COMPONENTS)


def obstacle(s: Values) -> str:
    """Why this model cannot be fitted, if it cannot."""
    if flaw(s) or s[MODEL] in {"histogram", "kde"}:
        return flaw(s)
    mixed = s[MODEL] == "mixture"
    if mixed and s[K] > distinct_points(s):
        return f"{distinct_points(s)} different points cannot start {s[K]} components. Lower K, or use more points."
    return (flatness(s) or (stray(s) if mixed else "")) if s.uploaded else ""


@prepare(*CLOUD)
def gaussian(s: Values) -> Mixture:
    """On standardized columns."""
    return fit_gaussian(standardized(s))


@prepare(*CLOUD, K)
def best_of_starts(s: Values) -> Run:
    return best_run(standardized(s, SAMPLE), s[K], s[SEED])


def step_limit(s: Values) -> int:
    """A step passes over every value, and a few more for each row, once for each component."""
    n, d = cloud_data(s).train.x.shape
    return int(np.clip(MOST_WORK // (s[K] * n * (d + 3)), 5, MOST_STEPS))


def is_huge(s: Values) -> bool:
    """Too few steps are allowed to make a whole run, so EM goes on from the sample's optimum."""
    return step_limit(s) < MOST_STEPS / 2


@prepare(*CLOUD, K, START)
def run(s: Values) -> Run:
    """The run that the step slider goes through, on standardized columns."""
    z, best = standardized(s), best_of_starts(s)
    if s.or_else(START, "best") == "lone" and s[K] > 1:
        others = best_of_starts(s.but({K: s[K] - 1})).states[-1]
        return left_to_right(em([lone_start(others, z[SAMPLE])], z, step_limit(s))[0])
    if is_large(s):  # the sample chose the start, and every row has its say from there
        return left_to_right(em([best.states[-1 if is_huge(s) else 0]], z, step_limit(s))[0])
    if START not in s:  # a view without steps needs only the optimum
        return best
    return left_to_right(long_way_to(best, z, s[SEED]))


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


@prepare(*CLOUD, MODEL, JITTER)
def bandwidth_units(s: Values) -> Floats:
    x = every_point(s).train.x
    return x.std(axis=0) if has_mixed_units(s) else np.ones(x.shape[1])


def kernels(s: Values) -> Kernels:
    return Kernels(data_of(s).train.x, s[BANDWIDTH] * bandwidth_units(s))


def density_of(s: Values) -> Density:
    """The fitted model, in the data's own units."""
    if s[MODEL] == "histogram":
        return histogram(s)
    if s[MODEL] == "kde":
        return kernels(s)
    mixture = gaussian(s) if s[MODEL] == "gaussian" else run(s).states[step_shown(s)]
    return mixture.in_units(training_scaling(s))


@dataclass(frozen=True)
class Score:
    log_likelihood: float
    train_nll: float
    test_nll: float | None
    lost: NDArray[np.bool_]  # which test points have a density of 0

    @classmethod
    def of(cls, density: Density, train: Floats, test: Floats) -> Score:
        own, held_out = np.split(density.log_density(np.vstack([train, test])), [len(train)])
        return cls(float(own.sum()), mean_nll(own), mean_nll(held_out) if len(test) else None, np.isinf(held_out))


OWN_SETTINGS: dict[str, tuple[Setting[Any], ...]] = {
    "gaussian": (),
    "histogram": (JITTER, BINS),
    "kde": (JITTER, BANDWIDTH),
    "mixture": (K, START, STEP),
}
FIT = (*CLOUD, MODEL, JITTER, BINS, BANDWIDTH, K, START, STEP)


@prepare(*FIT)
def measure(s: Values) -> Score:
    data = data_of(s)
    return Score.of(density_of(s), data.train.x, data.test.x)


def score(s: Values) -> Score:
    """Other models' settings are left out, so that a slider finds the scores that its curve has made."""
    return measure(s.only((*CLOUD, MODEL, *OWN_SETTINGS[s[MODEL]])))


def sample_score(s: Values, best: Run) -> Score:
    data = cloud_data(s)
    return Score.of(best.states[-1].in_units(training_scaling(s)), data.train.x[SAMPLE], data.test.x)


def rival_score(s: Values) -> Score:
    """A model's score on every test point, with a mixture at its best optimum wherever its start and step stand."""
    if s[MODEL] == "kde":
        return Score.of(kernels(s), data_of(s).train.x, every_point(s).test.x)
    return sample_score(s, best_of_starts(s)) if s[MODEL] == "mixture" else score(s)
