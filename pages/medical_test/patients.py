"""The patients: a design set and a test set, each with one measurement and a diagnosis."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from core.arrays import Floats, Ints
from core.evaluation import Counts, confusion
from core.patients import draw_patients
from core.samples import Samples
from core.thresholds import Sweep, area_under_roc, decide, sweep
from pages.shared.class_column import lacks_classes, target_choice
from pages.shared.columns import column_choice, data_choice, is_synthetic, same_labels, table_of
from pages.shared.downloads import Columns, results_file
from pages.shared.sampling import SEED, TEST, slider_along
from pages.shared.supervised import joined, set_column, short_axis, split_file
from ui.cache import prepare
from ui.chart import Axis
from ui.choices import Choice
from ui.readouts import counted
from ui.settings import Values, shorten
from ui.sliders import Slider, steps

PATIENTS = 200
MARKER_AXIS = Axis("marker in the blood", 10, 100)
WELL = {"benign", "control", "healthy", "negative", "no", "none", "normal", "well"}
SIGNS = {"high": 1, "low": -1}
MOST_CORNERS = 600

DATA = data_choice("patients", {"patients": "Synthetic patients"}, ["breast-cancer"], columns=1).but(
    lack=partial(lacks_classes, inputs=1)
)
TARGET = target_choice(1)
MARKER = column_choice("x", "Measure", lambda table: table.x).but(follows=("data", "target"))


def class_names(s: Values) -> tuple[str, ...]:
    return table.classes[s[TARGET]] if (table := table_of(s)) else ("ill",)


ILL_CLASS = Choice(
    "ill",
    "Ill means",
    lambda s: max(reversed(class_names(s)), key=lambda name: name.casefold() not in WELL),
    lambda s: same_labels(class_names(s)),
    follows=("data", "target"),
    last=True,
    carried=True,
)
PREVALENCE = Slider(
    "prevalence", "Prevalence", 0.4, steps(0.02, 0.9, 0.02), limits=(0, 1), shown=is_synthetic, last=True, carried=True
)
SEPARATION = Slider("separation", "Separation", 2.0, steps(0, 3.5, 0.1), shown=is_synthetic, last=True, carried=True)
SHUFFLE = SEED.but(default=3)
SHARE = TEST.but(default=0.5, carried=True)
TABLE = (DATA, TARGET, MARKER, ILL_CLASS)


@prepare(*TABLE)
def table_patients(s: Values) -> Samples[np.int64]:
    """Every complete row. All classes but one count as healthy."""
    table = table_of(s)
    assert table
    rows = table.complete_rows([s[MARKER], s[TARGET]])
    ill = table.class_numbers(s[TARGET], rows) == class_names(s).index(s[ILL_CLASS])
    return Samples(table.values(s[MARKER])[rows], ill.astype(np.int64), rows)


@prepare(*TABLE)
def marker_axis(s: Values) -> Axis:
    return short_axis(table, s[MARKER], table_patients(s).x) if (table := table_of(s)) else MARKER_AXIS


@prepare(*TABLE)
def usual_side(s: Values) -> str:
    if is_synthetic(s):
        return "high"
    return "high" if area_under_roc(sweep(table_patients(s).x, table_patients(s).y, 1)) >= 0.5 else "low"


SIDE = Choice(
    "side",
    "The ill measure",
    usual_side,
    lambda s: {"high": "Ill if high"} | ({} if is_synthetic(s) else {"low": "Ill if low"}),
    kind="buttons",
    follows=("data", "target", "x", "ill"),
    last=True,
    carried=True,
)
THRESHOLD = slider_along("threshold", "Threshold θ", marker_axis, 0.36).but(carried=True)
SOURCE = (DATA, TARGET, MARKER, SHUFFLE, ILL_CLASS, SIDE, PREVALENCE, SEPARATION, SHARE)
JUDGED = Choice(
    "judged",
    "Count on",
    "test",
    {"design": "Count the design set", "test": "the test set"},
    kind="buttons",
    shown=lambda s: s[SHARE] > 0,
)


@dataclass(frozen=True)
class Group:
    name: str
    patients: Samples[np.int64]
    tests: Sweep
    corners: Ints  # the tests that a curve is drawn through

    def counts(self, s: Values) -> Counts:
        return confusion(self.patients.y, decide(self.patients.x, s[THRESHOLD], SIGNS[s[SIDE]]))

    def percent(self, count: Ints | int) -> Floats:
        """NaN, which draws nothing, if there is no one."""
        return np.asarray(np.round(100 * count / (len(self.patients) or np.nan), 1))

    def coarse_note(self) -> str:
        drawn, every = len(self.corners), len(self.tests.theta)
        return f"Drawn through {drawn} of {every:,} thresholds." if drawn < every else ""


def corners_of(tests: Sweep) -> Ints:
    """All of them; or of very many, the best and some that are evenly spread over each class."""
    if (count := len(tests.theta)) <= MOST_CORNERS:
        return np.arange(count)
    spread = [np.searchsorted(found, np.linspace(0, found[-1], MOST_CORNERS // 4)) for found in (tests.tp, tests.fp)]
    return np.unique(np.concatenate([*spread, [tests.errors.argmin(), count - 1]]))


@prepare(*SOURCE)
def groups(s: Values) -> dict[str, Group]:
    """The design set and the test set, which may be empty."""
    if is_synthetic(s):
        held = round(s[SHARE] * PATIENTS)
        pool = draw_patients((PATIENTS - held, held), s[PREVALENCE], s[SEPARATION], s[SEED])
    else:
        pool = table_patients(s).shuffled(s[SEED])
    found = {}
    for name, patients in zip(("design", "test"), pool.split(s[SHARE]), strict=True):
        tests = sweep(patients.x, patients.y, SIGNS[s[SIDE]])
        found[name] = Group(name, patients, tests, corners_of(tests))
    return found


def judged(s: Values) -> Group:
    return groups(s)[s[JUDGED] if groups(s)["test"].patients else "design"]


def credit(s: Values) -> str:
    if not (table := table_of(s)):
        return ""
    dropped = len(table.frame) - len(table_patients(s))
    gaps = f" {counted(dropped, 'incomplete row')} dropped." if dropped else ""
    return f"Ill: {shorten(s[ILL_CLASS], 20)}.{gaps} Data: {table.credit}."


def both_sets(s: Values) -> tuple[Samples[np.int64], Samples[np.int64]]:
    return groups(s)["design"].patients, groups(s)["test"].patients


def named(s: Values, patients: Samples[np.int64]) -> Columns:
    if not (table := table_of(s)):
        return {"marker": patients.x, "diagnosis": np.where(patients.y, "ill", "healthy")}
    classes = np.array(class_names(s), object)[table.class_numbers(s[TARGET], patients.rows)]
    return {s[MARKER]: patients.x, s[TARGET]: classes}


def patients_file(s: Values) -> pd.DataFrame:
    return split_file(s, *both_sets(s), named(s, joined(*both_sets(s))))


def decisions_file(s: Values) -> pd.DataFrame:
    everyone = joined(*both_sets(s))
    decided = decide(everyone.x, s[THRESHOLD], SIGNS[s[SIDE]])
    outcome = np.array(["TN", "FP", "FN", "TP"])[2 * everyone.y + decided]
    results = {**set_column(*both_sets(s)), "called ill": decided, "outcome": outcome}
    return results_file(s, everyone.rows, named(s, everyone), results)


DOWNLOADS = {"data": patients_file, "decisions": decisions_file}
