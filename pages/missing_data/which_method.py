"""Every method under every mechanism, over many samples: its bias, and how often its interval holds the truth."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core import estimates
from core.arrays import Floats
from core.deletion import RHO, ROWS, delete, deletion_order, in_order, population
from core.estimates import mean_estimate, slope_estimate
from core.imputation import impute, plausible_line
from pages.missing_data.sample import (
    DELETE,
    DRAW,
    FILL,
    MECHANISM,
    MECHANISMS,
    METHOD,
    METHODS,
    RATE,
    STRENGTH,
    SYNTHETIC_SOURCE,
    mechanism_of,
    pooled,
    stream,
)
from pages.missing_data.scripts import gappy_script, scoring
from pages.shared.sampling import SEED
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.choices import Choice
from ui.lesson import View
from ui.palette import MISTAKE, MODEL, tint
from ui.readouts import Readout, fixed
from ui.scene import Gesture, Scene
from ui.script import Script
from ui.settings import Changes, Values
from ui.sheet import Cell, Entry, Sheet
from ui.sliders import steps

REPEATS = 400
DRAWN = 60
SMALL_BIAS = 0.02
NEARLY = 0.92  # a true 95% interval seldom scores lower over this many repeats

QUANTITY = Choice("estimate", "Estimate", "mean", {"mean": "Mean of y", "slope": "Slope"}, kind="buttons")
ESTIMATORS = {"mean": mean_estimate, "slope": slope_estimate}
TRUE = {"mean": 0.0, "slope": RHO}
AXES = {"mean": Axis("mean of y", -1.1, 0.45), "slope": Axis("slope of y on x", 0, 1.15)}


@dataclass(frozen=True)
class Trials:
    errors: Floats  # (REPEATS,) each estimate less the truth
    margins: Floats

    @property
    def bias(self) -> float:
        return float(self.errors.mean())

    @property
    def coverage(self) -> float:
        return float(np.mean(np.abs(self.errors) <= self.margins))


@prepare(SEED)
def samples(s: Values) -> tuple[Floats, Floats, Floats]:
    return *population((ROWS, REPEATS), stream(s, DRAW)), stream(s, DELETE).random((ROWS, REPEATS))


@prepare(SEED, MECHANISM, STRENGTH)
def ordered(s: Values) -> tuple[Floats, Floats]:
    x, y, u = samples(s)
    return in_order(x, y, deletion_order(x, y, s[MECHANISM], s[STRENGTH], u))


@prepare(SEED, MECHANISM, STRENGTH, RATE, QUANTITY)
def column(s: Values) -> dict[str, Trials]:
    data, trials = delete(*ordered(s), s[RATE]), {}
    for method in METHODS:
        estimate = pooled(ESTIMATORS[s[QUANTITY]], data, impute(data, method, stream(s, FILL)).fills)
        trials[method] = Trials(estimate.value - TRUE[s[QUANTITY]], estimate.margin())
    return trials


def column_under(s: Values, mechanism: str) -> dict[str, Trials]:
    """MCAR has no strength, so one result serves that whole slider."""
    strength = 0.0 if mechanism == "mcar" else s[STRENGTH]
    return column(s.but({MECHANISM: mechanism, STRENGTH: strength}))


def signed(value: float) -> str:
    return "+" * (round(value, 2) > 0) + fixed(value, 2)


def share(value: float) -> str:
    return f"{value:.0%}"


def grid(s: Values, name: str, style: Callable[[float], str], harm: Callable[[float], float], note: str) -> Sheet:
    """The table of one property of the trials. `harm` gives a cell's tint."""
    rows: list[list[Entry]] = [[label] for label in METHODS.values()]
    for mechanism in MECHANISMS:
        for row, (method, trials) in zip(rows, column_under(s, mechanism).items(), strict=True):
            value = getattr(trials, name)
            number = Readout(f"{name}-{mechanism}-{method}", "", value, style=style)
            chosen = (mechanism, method) == (s[MECHANISM], s[METHOD])
            row.append(Cell(number, min(max(harm(value), 0), 1), MISTAKE, chosen=chosen))
    header = ["", *MECHANISMS.values()]
    return Sheet(name.capitalize(), header, rows, note, "choose a cell", look="grid", gesture="cell")


def interval_chart(s: Values, trials: Trials) -> Chart:
    truth, number = TRUE[s[QUANTITY]], np.arange(1, DRAWN + 1)
    value, margin = truth + trials.errors[:DRAWN], trials.margins[:DRAWN]
    missed = np.abs(value - truth) > margin
    up = AXES[s[QUANTITY]]
    shown = np.clip(value, up.at(0.01), up.at(0.99))

    def bars(color: str, which: NDArray[np.bool_]) -> marks.Trace:
        ends = [(value - margin)[which], (value + margin)[which]]
        return marks.line(*marks.strokes([number[which]] * 2, ends), tint(color, 0.6), width=2)

    drawn = [
        bars(MODEL, ~missed),
        bars(MISTAKE, missed),
        marks.dots(number[~missed], shown[~missed], MODEL, "holds the truth", size=6),
        marks.dots(number[missed], shown[missed], MISTAKE, "misses it", symbol="circle-open", size=6),
        marks.truth_line([0, DRAWN + 1], [truth] * 2, "truth"),
    ]
    title = f"95% intervals: {METHODS[s[METHOD]]}, {MECHANISMS[s[MECHANISM]]}"
    note = f"The first {DRAWN} of R = {REPEATS} Gaussian clouds, each with N = {ROWS}."
    note += " Dots on the edge lie beyond it." if np.any(shown != value) else ""
    return Chart(title, Axis("sample", 0, DRAWN + 1), up, drawn, note, width=1.55)


def in_words(method: str) -> str:
    return {"drop": "dropping rows", "mean": "the mean fill", "knn": "k-NN"}.get(method, METHODS[method].lower())


def is_sound(trials: Trials) -> bool:
    return abs(trials.bias) < SMALL_BIAS and trials.coverage >= NEARLY


def sentence(s: Values, trials: Trials) -> str:
    if not round(s[RATE] * ROWS):
        return "Nothing is deleted, so all methods give the same estimates. Raise the rate."
    off = f"too {'high' if trials.bias > 0 else 'low'} by {abs(trials.bias):.2f}"
    centered = abs(trials.bias) < SMALL_BIAS
    held = f"{share(trials.coverage)} of the intervals hold the truth"
    if centered and trials.coverage < 0.9:
        verdict = f"about right on average, but only {held}: they are too narrow"
    else:
        verdict = f"{'about right' if centered else off} on average, and {held}"
    sound = [in_words(method) for method, each in column_under(s, s[MECHANISM]).items() if is_sound(each)]
    standard = f"a bias below {SMALL_BIAS} and coverage of {share(NEARLY)} or more"
    winners = f"you get {standard} from {' and '.join(', '.join(sound).rsplit(', ', 1))}"
    others = winners if sound else f"no method has {standard}"
    here = f"Here the {s[QUANTITY]} is {verdict}."
    if mechanism_of(s) != s[MECHANISM]:
        return f"{here} At strength 0 only chance deletes, so all three columns are MCAR."
    if s[MECHANISM] == "nmar" and sound:
        return f"{here} This NMAR deletion is too weak to show: raise the rate or the strength."
    return f"{here} Under {MECHANISMS[s[MECHANISM]]}, {others}."


def scene(s: Values) -> Scene:
    trials = column_under(s, s[MECHANISM])[s[METHOD]]
    bias = grid(s, "bias", signed, lambda value: abs(value) / 0.5, "The average estimate, less the truth.")
    coverage = grid(
        s, "coverage", share, lambda value: (0.94 - value) / 0.8, "Intervals that hold the truth. The aim is 95%."
    )
    error = r"\frac{1}{R} \sum_r (\text{estimate}_r - \text{truth})^2"
    return Scene(
        [[bias], [coverage], [interval_chart(s, trials)]],
        sentence(s, trials),
        [
            Readout("squared-bias", "", trials.bias**2, formula=r"\text{bias}^2", style="{:.4f}".format),
            "+",
            Readout("variance", "", float(trials.errors.var()), formula=r"\text{variance}"),
            "=",
            Readout("squared-error", "", float(np.mean(trials.errors**2)), formula=error),
        ],
        [
            Readout("bias", "bias", trials.bias, style=signed),
            Readout("coverage", "coverage", trials.coverage, style=share),
            Readout("width", "mean width", 2 * float(trials.margins.mean())),
        ],
    )


def choose(_s: Values, cell: Gesture) -> Changes:
    row, across = int(cell.y), int(cell.x) - 1
    picks = (METHOD, list(METHODS), row), (MECHANISM, list(MECHANISMS), across)
    return {setting: names[at] for setting, names, at in picks if 0 <= at < len(names)}


def code(s: Values) -> Script:
    body = scoring(s[METHOD], s[QUANTITY])
    return gappy_script(s, body, imports="from scipy.stats import t", shape=(ROWS, REPEATS), truth=TRUE[s[QUANTITY]])


VIEW = View(
    "which-method",
    "Which method",
    [
        *SYNTHETIC_SOURCE,
        MECHANISM,
        METHOD.but(default="noise"),
        RATE.but(stops=steps(0, 0.9, 0.1)),
        STRENGTH.but(stops=steps(0, 5, 0.5)),
        QUANTITY,
    ],
    scene,
    code,
    [mean_estimate, slope_estimate, estimates.Estimate.margin, plausible_line, estimates.pool],
    {"cell": choose},
)
