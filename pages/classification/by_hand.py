"""Lower the 0-1 loss by hand, against the best line possible and the logistic one."""

from core import lines
from core.arrays import Floats
from core.classifiers import NEWTON
from core.losses import zero_one
from pages.classification.line import (
    ANCHOR,
    ANGLE,
    ANGLE_AXIS,
    LINE_GESTURES,
    MOST_SEARCHED,
    is_search_exact,
    level_line,
    line_chart,
    line_predictions,
    line_source,
    line_values,
    rivals,
    staircase,
    two_classes,
    your_line,
)
from pages.shared.class_data import PEN, class_file
from ui import marks
from ui.chart import Axis, Chart
from ui.choices import Switch
from ui.lesson import View
from ui.palette import MODEL, YOURS
from ui.readouts import Readout, counted, percent, whole
from ui.scene import Scene
from ui.script import Script, call, script
from ui.settings import Values

REVEAL = Switch("reveal", "Show the optimizers' lines", False)
RIVALS = {"best line": "solid", "logistic line": "dot"}
ZERO_ONE = r"\frac{1}{N} \sum_n [\, y_n f(x_n) \le 0 \,]"


def mistakes(s: Values, theta: Floats) -> int:
    return int(zero_one(two_classes(s).margins(theta)).sum())


def staircase_chart(s: Values, yours: int, others: list[int]) -> Chart:
    (angles, errors), n = staircase(s), len(two_classes(s).y)
    drawn = [
        *(
            marks.line(ANGLE_AXIS.grid(2), [100 * count / n] * 2, MODEL, name, width=2, dash=dash)
            for count, (name, dash) in zip(others, RIVALS.items(), strict=False)
        ),
        marks.line(angles, 100 * errors, YOURS, "your line, at every angle", width=2.5),
        marks.dots(s[ANGLE], 100 * yours / n, YOURS, size=15),
    ]
    note = "Flat steps and sudden jumps: the slope never tells you which way to turn."
    if others and not is_search_exact(s):
        note = f"The best line was sought on a random {MOST_SEARCHED} points. Mistakes are counted on all."
    return Chart("The 0-1 loss as your line turns", ANGLE_AXIS, Axis("mistakes (%)", -2, 100), drawn, note, width=1.4)


def verdict(s: Values, yours: int) -> str:
    if not s[REVEAL]:
        fewest = mistakes(s, rivals(s)[0]) if is_search_exact(s) and not s.hurried else 0
        return "Move and turn the line: can you make fewer?" if yours > fewest else "No line makes fewer."
    best, logistic = (mistakes(s, line) for line in rivals(s))
    if not is_search_exact(s):
        return f"The best line found on a sample makes {best:,}, and logistic regression makes {logistic:,}."
    if yours > best:
        return f"The best of all lines makes {best}, and logistic regression makes {logistic}."
    beaten = f" Logistic regression makes {logistic}: it minimizes a different loss." if logistic > best else ""
    return f"No line makes fewer.{beaten}"


def scene(s: Values) -> Scene:
    pair, theta = two_classes(s), your_line(s)
    revealed = rivals(s) if s[REVEAL] else ()
    yours, *others = (mistakes(s, line) for line in (theta, *revealed))
    drawn = [
        marks.line(*level_line(s, line), MODEL, width=2.5, dash=dash)
        for line, dash in zip(revealed, RIVALS.values(), strict=False)
    ]
    labels = {
        "best-mistakes": "best line" if is_search_exact(s) else "best found",
        "logistic-mistakes": "logistic line",
    }
    return Scene(
        [[line_chart(s, theta, drawn)], [staircase_chart(s, yours, others)]],
        f"You decide +1 where {pair.formula(theta)} > 0, and make {counted(yours, 'mistake')}. {verdict(s, yours)}",
        [Readout("your-error", "your 0-1 loss", yours / len(pair.y), YOURS, ZERO_ONE, percent)],
        [
            Readout("your-mistakes", "your mistakes", yours, YOURS, style=whole),
            *(Readout(*names, count, style=whole) for names, count in zip(labels.items(), others, strict=False)),
        ],
    )


def code(s: Values) -> Script:
    yours = """
        w = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        print("your-mistakes", np.sum(y * (x @ w - anchor @ w) <= 0))
    """
    if not s[REVEAL]:
        return script("", yours, **line_values(s))
    logistic = f"""
        logistic = {call("LogisticRegression", "C=np.inf", NEWTON)}.fit(x, y)
        print("logistic-mistakes", np.sum(y * logistic.decision_function(x) <= 0))
    """
    return script("from sklearn.linear_model import LogisticRegression", yours + logistic, **line_values(s))


VIEW = View(
    "by-hand",
    "By hand",
    [*line_source("strays"), ANGLE, *ANCHOR, PEN, REVEAL],
    scene,
    code,
    [zero_one, lines.best_zero_one_line, lines.sweep, lines.best_logistic_line],
    LINE_GESTURES,
    downloads={"data": class_file, "predictions": line_predictions},
)
