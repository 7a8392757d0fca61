"""Every threshold at once: the ROC curve and the precision-recall curve."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from core import evaluation, patients, thresholds
from core.arrays import Floats
from core.evaluation import Counts, bayes_precision, false_alarm_rate, precision, recall
from core.thresholds import Sweep, area_under_roc, threshold_of
from pages.medical_test.lanes import MOVE, lanes_chart, move
from pages.medical_test.patients import (
    DOWNLOADS,
    JUDGED,
    MARKER_AXIS,
    PREVALENCE,
    SEPARATION,
    SIDE,
    SIGNS,
    SOURCE,
    THRESHOLD,
    Group,
    credit,
    judged,
)
from pages.medical_test.ratios import confusion_sheet, rate, rate_readout, with_ratios
from pages.shared.columns import is_synthetic
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.lesson import View
from ui.palette import MUTED, TEST, TRAIN
from ui.readouts import Readout, thousandths
from ui.scene import Gesture, Handler, Scene, UnusableError
from ui.script import Script, script
from ui.settings import Changes, Values

Curve = Callable[[Sweep], tuple[Floats, Floats]]
FALSE_ALARMS, RECALL, PRECISION = (Axis(f"{name} (%)", -3, 103) for name in ("false alarm rate", "recall", "precision"))


def roc(tests: Sweep) -> tuple[Floats, Floats]:
    return tests.fp / tests.fp[-1], tests.tp / tests.tp[-1]


def precision_recall(tests: Sweep) -> tuple[Floats, Floats]:
    """The first test calls no one ill, so it has no precision."""
    return tests.tp / tests.tp[-1], np.append(np.nan, tests.tp[1:] / (tests.tp + tests.fp)[1:])


def both_kinds(s: Values) -> Group:
    group = judged(s)
    if group.tests.tp[-1] and group.tests.fp[-1]:
        return group
    remedy = "Move the prevalence toward 0.5" if is_synthetic(s) else "Reshuffle, or change the test share"
    sentence = f"A curve needs both ill and healthy patients, and the {group.name} set has only one kind. {remedy}."
    raise UnusableError(sentence, lanes_chart(s, group))


@prepare(*SOURCE, JUDGED)
def traced(s: Values) -> tuple[list[marks.Trace], list[marks.Trace], float]:
    """What θ does not move: the marks of the two charts, and the area under the first."""
    group = both_kinds(s)
    color, ill = TEST if group.name == "test" else TRAIN, 100 * group.patients.y.mean()
    first = [marks.line([0, 100], [0, 100], MUTED, "guess", width=1.5, dash="dot")]
    second = [marks.line([0, 100], [ill, ill], MUTED, "guess", width=1.5, dash="dot")]
    if is_synthetic(s):
        found, alarms = patients.true_rates(MARKER_AXIS.grid(101), s[SEPARATION])
        first.append(marks.truth_line(100 * alarms, 100 * found, "truth"))
        second.append(marks.truth_line(100 * found, 100 * bayes_precision(s[PREVALENCE], found, 1 - alarms), "truth"))
    for drawn, curve in ((first, roc), (second, precision_recall)):
        x, y = (100 * values[group.corners] for values in curve(group.tests))
        drawn.append(marks.line(x, y, color, group.name))
    return first, second, area_under_roc(group.tests)


def marker(name: str, x: float | None, y: float | None) -> list[Handle]:
    return [] if x is None or y is None else [Handle(name, "Your threshold, on this curve", 100 * x, 100 * y)]


def slide_along(curve: Curve) -> Handler:
    def to_nearest(s: Values, to: Gesture) -> Changes:
        group = both_kinds(s)
        x, y = (100 * values[group.corners] for values in curve(group.tests))
        return {THRESHOLD: threshold_of(group.tests, int(group.corners[np.nanargmin(np.hypot(x - to.x, y - to.y))]))}

    return to_nearest


def sentence(c: Counts) -> str:
    if (right := precision(c)) is None:
        return "No one is called ill, so precision is undefined and has no point. Move θ in among the patients."
    return (
        f"This θ finds {c.tp:,} of the {c.tp + c.fn:,} ill, "
        f"with false alarms for {c.fp:,} of the {c.fp + c.tn:,} healthy. "
        f"Of those it calls ill, {rate(right)} are. Each θ is one point on each curve."
    )


def scene(s: Values) -> Scene:
    group, (first, second, area) = both_kinds(s), traced(s)
    c = group.counts(s)
    on_roc, on_pr = marker("roc", false_alarm_rate(c), recall(c)), marker("pr", recall(c), precision(c))
    note = f"Best is top left. {group.coarse_note()}"
    return Scene(
        [
            [lanes_chart(s, group, credit(s), width=1.2), confusion_sheet("The four counts", c)],
            [Chart("ROC curve", FALSE_ALARMS, RECALL, first, note, "drag the point", handles=on_roc, brush="roc")],
            [Chart("Precision and recall", RECALL, PRECISION, second, "Best is top right.", handles=on_pr, brush="pr")],
        ],
        sentence(c),
        [
            rate_readout(
                "false-alarm-rate",
                "false alarm rate",
                false_alarm_rate(c),
                formula=r"\text{FP} / (\text{FP} + \text{TN})",
            ),
            rate_readout("recall", "recall", recall(c), formula=r"\text{TP} / (\text{TP} + \text{FN})"),
            rate_readout("precision", "precision", precision(c), formula=r"\text{TP} / (\text{TP} + \text{FP})"),
        ],
        [
            Readout("auc", "area under ROC", area, style=thousandths),
            rate_readout("accuracy", "accuracy", evaluation.accuracy(c)),
            rate_readout("error-ratio", "error ratio", evaluation.error_ratio(c)),
        ],
    )


def code(s: Values) -> Script:
    group = both_kinds(s)
    body = """
        score = sign * x  # y is 1 for the ill
        print("auc", roc_auc_score(y, score))
        (tn, fp), (fn, tp) = confusion_matrix(y, score >= sign * theta)
        print("false-alarm-rate", fp / (fp + tn))
    """
    given = {"theta": s[THRESHOLD], "sign": SIGNS[s[SIDE]], "x": group.patients.x, "y": group.patients.y}
    return script("from sklearn.metrics import confusion_matrix, roc_auc_score", with_ratios(body), **given)


def curves_file(s: Values) -> pd.DataFrame:
    tests = both_kinds(s).tests
    (alarms, found), (_, right) = roc(tests), precision_recall(tests)
    return pd.DataFrame({"threshold": tests.theta, "false alarm rate": alarms, "recall": found, "precision": right})[1:]


VIEW = View(
    "curves",
    "Curves",
    [*SOURCE, THRESHOLD, JUDGED],
    scene,
    code,
    [thresholds.sweep, recall, false_alarm_rate, precision, area_under_roc],
    {MOVE: move, "roc": slide_along(roc), "pr": slide_along(precision_recall)},
    downloads=DOWNLOADS | {"curves": curves_file},
)
