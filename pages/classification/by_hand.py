"""Lower the 0-1 loss by hand, against the best line possible and the logistic one."""

from core import lines
from core.classifiers import NEWTON
from core.losses import zero_one
from pages.classification.line import (
    ANCHOR,
    ANGLE,
    ANGLE_AXIS,
    ANGLES,
    LINE_GESTURES,
    MOST_SEARCHED,
    is_search_exact,
    level_line,
    line_chart,
    line_predictions,
    line_source,
    line_values,
    loss_by_angle,
    rivals,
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

REVEAL = Switch("reveal", "Show the other lines", False)
RIVALS = (("best line", MODEL, "solid"), ("logistic line", MODEL, "dot"))


def staircase_chart(s: Values, yours: float, others: list[float]) -> Chart:
    ends = ANGLE_AXIS.grid(2)
    drawn = [
        *(
            marks.line(ends, [100 * error] * 2, color, name, width=2, dash=dash)
            for error, (name, color, dash) in zip(others, RIVALS, strict=True)
        ),
        marks.line(ANGLES, 100 * loss_by_angle(s, zero_one), YOURS, "your line, at every angle", width=2.5),
        marks.dots(s[ANGLE], 100 * yours, YOURS, size=15),
    ]
    note = "Flat steps and sudden jumps: the slope never tells you which way to turn."
    if not is_search_exact(s):
        note = f"The best line was sought on a random {MOST_SEARCHED} points. Mistakes are counted on all."
    return Chart("The 0-1 loss as your line turns", ANGLE_AXIS, Axis("mistakes (%)", -2, 100), drawn, note, width=1.4)


def sentence(formula: str, yours: int, best: int, logistic: int, exact: bool) -> str:
    start = f"You decide +1 where {formula} > 0, and make {counted(yours, 'mistake')}."
    if not exact:
        return f"{start} The best line found on a sample makes {best:,}, and logistic regression makes {logistic:,}."
    if yours > best:
        return f"{start} The best of all lines makes {best}, and logistic regression makes {logistic}."
    beaten = f" Logistic regression makes {logistic}: it minimizes a different loss." if logistic > best else ""
    return f"{start} No line makes fewer.{beaten}"


def scene(s: Values) -> Scene:
    pair, theta = two_classes(s), your_line(s)
    yours, best, logistic = (int(zero_one(pair.margins(line)).sum()) for line in (theta, *rivals(s)))
    n = len(pair.y)
    revealed = [
        marks.line(*level_line(s, line), color, width=2.5, dash=dash)
        for line, (_, color, dash) in zip(rivals(s), RIVALS, strict=True)
        if s[REVEAL]
    ]
    return Scene(
        [[line_chart(s, theta, revealed)], [staircase_chart(s, yours / n, [best / n, logistic / n])]],
        sentence(pair.formula(theta), yours, best, logistic, is_search_exact(s)),
        [
            Readout(
                "your-error", "your 0-1 loss", yours / n, YOURS, r"\frac{1}{N} \sum_n [\, y_n f(x_n) \le 0 \,]", percent
            )
        ],
        [
            Readout("your-mistakes", "Mistakes: yours", yours, YOURS, style=whole),
            Readout("best-mistakes", "best line" if is_search_exact(s) else "best found", best, style=whole),
            Readout("logistic-mistakes", "logistic line", logistic, style=whole),
        ],
    )


def code(s: Values) -> Script:
    body = f"""
        w = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        print("your-mistakes", np.sum(y * (x @ w - anchor @ w) <= 0))

        logistic = {call("LogisticRegression", "C=np.inf", NEWTON)}.fit(x, y)
        print("logistic-mistakes", np.sum(y * logistic.decision_function(x) <= 0))
    """
    return script("from sklearn.linear_model import LogisticRegression", body, **line_values(s))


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
