"""Design a test on one labeled set by choosing its threshold, and judge it on another."""

import numpy as np

from core import evaluation, thresholds
from core.thresholds import best_threshold
from pages.medical_test.lanes import MOVE, lanes_chart, move
from pages.medical_test.patients import (
    DOWNLOADS,
    JUDGED,
    SIDE,
    SIGNS,
    SOURCE,
    THRESHOLD,
    Group,
    credit,
    groups,
    judged,
    marker_axis,
)
from pages.medical_test.ratios import RATIO_SOURCES, confusion_sheet, fractions_sheet, rate, rate_readout, with_ratios
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.choices import Switch
from ui.lesson import View
from ui.palette import MODEL, TEST, TRAIN, YOURS
from ui.readouts import Readout, counted, significant, whole
from ui.scene import Button, Scene
from ui.script import Script, script
from ui.settings import Values

REVEAL = Switch("reveal", "Show every θ", False, place="data")
ERROR_AXIS = Axis("error ratio (%)", -2, 100)
LOOKS = {"design": (TRAIN, "solid", "circle"), "test": (TEST, "dot", "diamond-open")}
DESIGN_LOSS = r"\frac{1}{N} \sum_n [\, g_\theta(x_n) \ne y_n \,]"


@prepare(*SOURCE)
def optimum(s: Values) -> tuple[float, int]:
    """The best θ on the design set, and its errors there."""
    tests = groups(s)["design"].tests
    return best_threshold(tests), int(tests.errors.min())


def staircase(s: Values, group: Group) -> marks.Trace:
    """A test lasts from its own threshold to that of the next."""
    axis, (color, dash, _) = marker_axis(s), LOOKS[group.name]
    edges = np.append(group.tests.theta[group.corners], -group.tests.theta[0]).clip(axis.low, axis.high)
    level = group.percent(group.tests.errors[group.corners])
    return marks.line(edges.repeat(2)[1:-1], level.repeat(2), color, group.name, width=2.5, dash=dash)


def error_chart(s: Values, errors: dict[str, int]) -> Chart:
    axis, design = marker_axis(s), groups(s)["design"]
    theta, (best, fewest) = axis.clamp(s[THRESHOLD]), optimum(s)
    drawn = [marks.line([theta, theta], [ERROR_AXIS.low, ERROR_AXIS.high], YOURS, width=2)]
    for name, group in groups(s).items():
        color, _, symbol = LOOKS[name]
        now = marks.dots(theta, group.percent(errors[name]), color, symbol=symbol, size=13)
        drawn += [staircase(s, group), now]
    drawn.append(marks.dots(best, design.percent(fewest), MODEL, "best", symbol="star", size=14))
    x = Axis("threshold θ", axis.low, axis.high, ticks=axis.ticks)
    return Chart("The errors at every θ", x, ERROR_AXIS, drawn, design.coarse_note(), width=0.75, brush=MOVE)


def sentence(s: Values, errors: dict[str, int]) -> str:
    c, fewest = groups(s)["design"].counts(s), optimum(s)[1]
    said = (
        f"You call a patient ill at {significant(s[THRESHOLD], 12)} or {'more' if s[SIDE] == 'high' else 'less'}. "
        f"On the design set that misses {counted(c.fn, 'ill patient')} and raises {counted(c.fp, 'false alarm')}"
    )
    if errors["design"] > fewest:
        return f"{said}. " + (f"The best θ makes {counted(fewest, 'error')}." if s[REVEAL] else "Another θ errs less.")
    said += ": no θ makes fewer errors."
    if not groups(s)["test"].patients:
        return f"{said} No one is held out to judge it on."
    return f"{said} On the test set, it errs on {rate(errors['test'] / len(groups(s)['test'].patients))}."


def scene(s: Values) -> Scene:
    sets = groups(s)
    counts = {name: group.counts(s) for name, group in sets.items()}
    errors = {name: c.fp + c.fn for name, c in counts.items()}
    width = 1.3 if s[REVEAL] else 2.05
    lanes = [
        lanes_chart(s, sets["design"], titled=False, width=width),
        lanes_chart(s, sets["test"], credit(s), width=width),
    ]
    c, (best, fewest) = counts[judged(s).name], optimum(s)
    sheets = [confusion_sheet(f"Counted on the {judged(s).name} set", c), fractions_sheet(c)]
    answer = [
        Readout("fewest-errors", "fewest possible", fewest, style=whole),
        Readout("best-threshold", "at θ =", best, style=lambda value: significant(value, 12)),
    ]
    return Scene(
        [lanes, [error_chart(s, errors)], sheets] if s[REVEAL] else [lanes, sheets],
        sentence(s, errors),
        [
            rate_readout(
                "design-error", "on the design set", evaluation.error_ratio(counts["design"]), TRAIN, DESIGN_LOSS
            )
        ],
        [
            Readout("design-errors", "your errors", errors["design"], YOURS, style=whole),
            *answer * s[REVEAL],
            Readout("test-error", "test set", evaluation.error_ratio(counts["test"]), TEST, style=rate),
        ],
    )


def code(s: Values) -> Script:
    design, other = groups(s)["design"].patients, judged(s).patients
    yours = """
        # Design: y is 1 for the ill.
        print("design-errors", np.sum((sign * x_design >= sign * theta) != y_design))
    """
    search = """
        # Try every threshold, after sorting once.
        ill, healthy = (np.sort(sign * x_design[y_design == c]) for c in (1, 0))
        candidates = np.append(sign * x_design, np.inf)
        misses = np.searchsorted(ill, candidates)
        false_alarms = len(healthy) - np.searchsorted(healthy, candidates)
        print("fewest-errors", np.min(misses + false_alarms))
    """
    judge = """
        # Judge. scikit-learn puts the truth in rows, and healthy first.
        (tn, fp), (fn, tp) = confusion_matrix(y, sign * x >= sign * theta, labels=[0, 1])
    """
    body = yours + search * s[REVEAL] + judge
    given = {"x_design": design.x, "y_design": design.y, "x": other.x, "y": other.y}
    imports = "from sklearn.metrics import confusion_matrix"
    return script(imports, with_ratios(body), theta=s[THRESHOLD], sign=SIGNS[s[SIDE]], **given)


VIEW = View(
    "threshold",
    "Threshold",
    [*SOURCE, THRESHOLD, JUDGED.but(last=True), REVEAL],
    scene,
    code,
    [thresholds.decide, thresholds.sweep, best_threshold, evaluation.confusion, *RATIO_SOURCES],
    {MOVE: move, "minimize": lambda s, _press: {THRESHOLD: optimum(s)[0], REVEAL: True}},
    [Button("minimize", "Let the optimizer choose θ")],
    DOWNLOADS,
)
