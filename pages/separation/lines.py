"""Place a line between two classes, then see the separator of least norm, or why there is none."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd

from core.arrays import Floats, xy
from core.losses import zero_one
from core.margin import Separation, least_norm, nearest_weights, squared_norm, tightened
from core.shortest_formula import Verdict
from pages.separation.drawing import NOWHERE, class_dots, hulls, level, meeting, points_chart, positions, rings, street
from pages.separation.points import POSITIVE, SOURCE, checked_separation, every_sample, scores_file
from pages.separation.reasons import norm_chart, weights_sheet
from pages.separation.verdict import verdict_readout
from pages.shared.class_data import EDITING, PEN, SAMPLE, any_class_data, class_file
from pages.shared.columns import is_flat, table_of
from ui import marks
from ui.cache import prepare
from ui.chart import Chart, Handle
from ui.choices import Switch
from ui.lesson import View
from ui.palette import MISTAKE, MODEL, YOURS
from ui.points import Vectors
from ui.readouts import Readout, brief, counted, significant, whole
from ui.scene import Handler, Scene, UnusableError
from ui.script import Script, script
from ui.settings import Values
from ui.sliders import Slider, log_steps

MOST_WORK = 2e8  # rows × inputs², which is about the cost of the solver
HANDLES = ("first", "second")
ROUNDING = 1e-9  # a norm this much over the budget, as a share of it, is on it


def first_line(s: Values) -> tuple[tuple[float, ...], ...]:
    data = any_class_data(s)
    x, y = data.x_axis, data.y_axis
    return tuple((round(x.at(a), x.decimals), round(y.at(b), y.decimals)) for a, b in ((0.45, 0.8), (0.575, 0.2)))


LINE = Vectors("line", "Two points on your line", first_line, (2, 2), shown=False, follows=("data", "columns"))
BUDGET = Slider("m", "Budget m", 20.0, log_steps(0.1, 1e6), limits=(0, 1e30))
REVEAL = Switch("reveal", "Show the least norm", False, shown=is_flat)


@prepare(*SAMPLE, POSITIVE)
def separation(s: Values) -> Separation:
    problem = every_sample(s)
    rows, inputs = problem.z.shape
    if inputs > (most := int(math.sqrt(MOST_WORK / rows))):
        raise UnusableError(f"With {rows:,} rows, this view takes at most {most} inputs. Choose fewer.")
    return checked_separation(s, problem)


def ends(s: Values) -> tuple[tuple[float, ...], ...]:
    return s[LINE] or first_line(s)


def your_line(s: Values) -> Floats | None:
    """θ of the line through the handles, facing the way that makes fewer mistakes."""
    if not is_flat(s):
        return None
    problem = every_sample(s)
    first, second = problem.scaling(np.array(ends(s)))
    w = (second - first)[::-1] * [-1, 1]
    theta = np.array([-w @ first, *w])
    return min(theta, -theta, key=lambda facing: zero_one(problem.margins(facing)).sum())


def verdict(s: Values) -> Verdict:
    theta = separation(s).theta
    return "yes" if theta is not None and squared_norm(theta) <= s[BUDGET] * (1 + ROUNDING) else "no"


def is_revealed(s: Values) -> bool:
    """The answer waits to be asked for only where you can look for it by hand."""
    return s[REVEAL] or not is_flat(s) or separation(s).theta is None


def main_chart(s: Values, line: Floats | None, yours: Floats | None) -> Chart:
    problem, found = every_sample(s), separation(s)
    best = found.theta if is_revealed(s) else None
    at = positions(s, problem, best)
    support = np.arange(0) if best is None else problem.on_margin(best)
    wrong = problem.drawn[:0] if line is None else problem.drawn[problem.margins(line)[problem.drawn] <= 0]
    drawn = [
        *hulls(problem, at, found.theta is None or (is_flat(s) and s[REVEAL])),
        street(s, problem, yours, YOURS),
        street(s, problem, best, MODEL),
        marks.line(*xy(level(s, problem, line, 0)), YOURS),
        marks.line(*xy(level(s, problem, best, 0)), MODEL),
        marks.line(*xy(found.nearest if is_flat(s) and best is not None else NOWHERE), MODEL, width=2, dash="dot"),
        *class_dots(s, problem, at, np.union1d(support, np.flatnonzero(found.weights))),
        rings(s, at[wrong], MISTAKE, "mistake" if is_flat(s) else ""),
        *(meeting(s, problem, at, found) if found.theta is None else [rings(s, at[support], MODEL, "support point")]),
    ]
    if not is_flat(s):
        return points_chart(s, f"All {problem.z.shape[1]} inputs at once", drawn, scored=best is not None)
    handles = [Handle(name, "Move this end of the line", x, y) for name, (x, y) in zip(HANDLES, ends(s), strict=True)]
    title = "Your line, and its street from f = −1 to +1"
    change = "" if table_of(s) else "For lines, y·f ≥ 1 takes the place of f = y."
    return points_chart(s, title, drawn, scored=False, remark=change, handles=handles, hint="drag a handle")


def sentence(s: Values, yours: Floats | None, wrong: int | None) -> str:
    best, m = separation(s).theta, significant(s[BUDGET])
    if best is None:
        return "No line separates these classes, at any budget: the star is a weighted average of each class."
    least = brief(squared_norm(best))
    answer = f"Yes, ‖w‖² ≤ {m} can be met" if verdict(s) == "yes" else f"No, ‖w‖² ≤ {m} cannot be met"
    if not is_flat(s):
        return f"These inputs separate the classes. {answer}: the least is {least}. Choose two inputs to place a line."
    if s[REVEAL]:
        reason = f"the hulls are {brief(2 / math.sqrt(squared_norm(best)))} apart, so ‖w‖² is at least {least}"
        witness = f"The witness is f = {every_sample(s).formula(best)}."
        return f"{answer}. {witness}" if verdict(s) == "yes" else f"{answer}: {reason}."
    if yours is None:
        return f"Your line makes {counted(wrong or 0, 'mistake')}, so no scaling of it reaches y·f ≥ 1. {answer}."
    needs = f"Your line separates, and needs ‖w‖² = {brief(squared_norm(yours))} to reach y·f ≥ 1 at every point."
    return f"{needs} A wider street is a smaller norm. {answer}."


def scene(s: Values) -> Scene:
    problem, found, line = every_sample(s), separation(s), your_line(s)
    yours = None if line is None else tightened(line, problem.z, problem.y)
    wrong = None if line is None else int(zero_one(problem.margins(line)).sum())
    best = found.theta
    norm = math.inf if best is None else squared_norm(best)
    constrained = r"{‖w‖}^2 \text{ with every } y_n f(x_n) \ge 1"

    def style(value: float) -> str:
        return significant(value, 6 if value >= 1e4 else 4)

    mine = Readout("your-norm", "yours", math.inf if yours is None else squared_norm(yours), YOURS, constrained, style)
    lowest = r"\min {‖w‖}^2" if is_flat(s) else rf"\min {constrained}"
    answer = [
        Readout("least-norm", "least", norm, None, lowest, style),
        Readout("margin", "widest margin", None if best is None else norm**-0.5, style=style),
        Readout("support", "support points", None if best is None else len(problem.on_margin(best)), style=whole),
    ]
    least, *details = (each if is_revealed(s) else replace(each, value=None, absent="hidden") for each in answer)
    by_angle = norm_chart(problem, best, yours, s[BUDGET], s[REVEAL]) if best is not None and is_flat(s) else None
    return Scene(
        [[main_chart(s, line, yours)], [by_angle or weights_sheet(problem, found)]],
        sentence(s, yours, wrong),
        [mine, "≥", least] if is_flat(s) else [least],
        [*details, verdict_readout(verdict(s))],
    )


def mover(which: int) -> Handler:
    return lambda s, to: {LINE: tuple((to.x, to.y) if i == which else end for i, end in enumerate(ends(s)))}


def code(s: Values) -> Script:
    body = """
        # Weights that bring the averages of the two classes as close together as they can be
        x = x - x.mean(axis=0)
        system = np.vstack([y * x.T / np.abs(x).max(), 1e4 * y, np.ones(len(y))])
        u = nnls(system, np.eye(len(system))[-1], maxiter=100_000)[0]
        minus, plus = (np.average(x[y == c], axis=0, weights=u[y == c]) for c in (-1, 1))
        gap = np.linalg.norm(plus - minus)

        norm = 4 / gap**2 if gap > 1e-11 * np.abs(x).max() else np.inf  # f climbs by 2 across the gap
        print("within-budget", int(norm <= m * (1 + 1e-9)))
    """
    answer = """\
        print("least-norm", norm)
        if norm < np.inf:
            print("margin", gap / 2)
    """
    body = body.rstrip(" ") + answer * is_revealed(s)
    problem = every_sample(s)
    return script("from scipy.optimize import nnls", body, m=s[BUDGET], x=problem.z, y=problem.y)


def results(s: Values) -> pd.DataFrame:
    found = separation(s)
    return scores_file(s, every_sample(s), found.theta, {"weight in the hull": found.weights})


VIEW = View(
    "lines",
    "Lines",
    [*SOURCE, LINE, BUDGET, REVEAL, PEN],
    scene,
    code,
    [least_norm, nearest_weights, tightened],
    {**EDITING, **{name: mover(which) for which, name in enumerate(HANDLES)}},
    downloads={"data": class_file, "predictions": results},
)
