"""Turn the constraint into a loss. As λ falls, the minimizer arrives at the separator of least norm."""

import inspect
import math

import numpy as np
import pandas as pd

from core.arrays import Floats, xy
from core.losses import hinge, zero_one
from core.margin import ON_MARGIN, Separation, arrival, squared_norm
from core.soft_margin import hinge_path
from pages.separation.drawing import class_dots, level, points_chart, positions, rings, street
from pages.separation.points import POSITIVE, SOURCE, checked_separation, drawn_samples, every_sample, scores_file
from pages.shared import objective
from pages.shared.class_data import EDITING, PEN, SAMPLE, class_data, class_file
from pages.shared.columns import COLUMNS, is_flat, table_of
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.palette import MISTAKE, MODEL, TRAIN, TRUTH
from ui.readouts import Readout, brief, counted, whole
from ui.scene import Scene, UnusableError
from ui.script import Script, script
from ui.settings import Values
from ui.sliders import log_steps

MOST_INPUTS = 40


def lambdas(s: Values) -> tuple[float, ...]:
    return log_steps(1e-9 if not is_flat(s) else 1e-6 if table_of(s) else 1e-5, 10)


LAM = objective.LAM.but(default=0.1, stops=lambdas, limits=(1e-9, 1e6), pace=150)


@prepare(*SAMPLE, POSITIVE)
def separation(s: Values) -> Separation:
    return checked_separation(s, drawn_samples(s))


@prepare(*SAMPLE, POSITIVE)
def path(s: Values) -> tuple[Floats, Floats]:
    """Some λ, and ‖w‖² at each. The λ of arrival is among them, since the curve has a corner there."""
    problem, found = drawn_samples(s), separation(s)
    lams = np.array(lambdas(s)[:: 1 if is_flat(s) else 3])
    if found.theta is not None:
        lams = np.union1d(lams, np.clip(arrival(found.weights, found.theta), lams[0], lams[-1]))
    return lams, np.array([squared_norm(theta) for theta in hinge_path(problem.z, problem.y, lams)])


def minimizer(s: Values) -> Floats:
    problem, data = drawn_samples(s), class_data(s)
    if len(s[COLUMNS]) > MOST_INPUTS:
        raise UnusableError(f"This view takes at most {MOST_INPUTS} inputs. Choose fewer.")
    found = separation(s)
    if found.theta is not None and math.isclose(s[LAM], arrival(found.weights, found.theta), rel_tol=1e-6):
        return found.theta  # at this corner of the path, the solver gets only six digits
    theta: Floats = hinge_path(problem.z, problem.y, np.array([s[LAM]]))[0]
    if np.isnan(theta).any():
        sentence = "The solver stopped short of the minimum: λ is too small for the size of this data. Raise λ."
        raise UnusableError(sentence, data.chart("Data", data.dots()))
    return theta


def path_chart(s: Values, theta: Floats) -> Chart:
    found, stops = separation(s), lambdas(s)
    across = Axis("penalty λ", stops[0] / 1.5, stops[-1] * 1.5, log=True)
    least = np.nan if found.theta is None else squared_norm(found.theta)
    lams, norms = (np.empty(0),) * 2 if s.hurried else path(s)
    top = 10.0 ** np.ceil(np.log10(2 * np.nanmax([least, 0.1 * np.isnan(least), *norms])))
    up = Axis("‖w‖²", top / (1e4 if is_flat(s) else 1e8), top, log=True)
    arrives = np.nan if found.theta is None else arrival(found.weights, found.theta)
    words = "No separator to arrive at." if found.theta is None else f"They agree from λ = {brief(arrives)} down."
    drawn = [
        marks.line(lams, norms, TRAIN, "hinge minimizer"),
        marks.line(across.grid(2), [least] * 2, TRUTH, "least-norm separator" * (least > 0), width=2.5, dash="dash"),
        marks.line([arrives] * 2, [up.low, least], TRUTH, width=1.5, dash="dot"),
        marks.dots(across.clamp(s[LAM]), up.clamp(squared_norm(theta)), MODEL, size=15),
    ]
    return Chart("The norm as λ falls", across, up, drawn, words)


def main_chart(s: Values, theta: Floats) -> Chart:
    problem = drawn_samples(s)
    at, margins, support = positions(s, problem, theta), problem.margins(theta), problem.on_margin(theta)
    target = separation(s).theta if is_flat(s) else None
    drawn = [
        street(s, problem, theta, MODEL),
        marks.line(*xy(level(s, problem, theta, 0)), MODEL),
        marks.line(*xy(level(s, problem, target, 0)), TRUTH, width=2.5, dash="dash"),
        *class_dots(s, problem, at, problem.drawn),
        rings(s, at[support[margins[support] > 0]], MODEL, "support point"),
        rings(s, at[margins <= 0], MISTAKE, "mistake"),
    ]
    remark = "Fitted to those drawn." if len(problem.y) < len(every_sample(s).y) else ""
    remark += " Dashed: the separator of least norm." * (target is not None)
    return points_chart(s, "The minimizer, and its street from f = −1 to +1", drawn, scored=True, remark=remark)


def sentence(s: Values, short: int) -> str:
    pays = f"{counted(short, 'point')} {'has' if short == 1 else 'have'} y·f < 1"
    if separation(s).theta is None:
        return f"No line separates these classes, but the hinge loss still has a minimizer. At it, {pays}."
    if short:
        return (
            f"At this λ a wider street is worth some loss: {pays}. Lower λ, and the street narrows until it is empty."
        )
    return "Every point has y·f ≥ 1, so the loss is 0. This is the separator of least norm, and no smaller λ moves it."


def scene(s: Values) -> Scene:
    problem, theta = drawn_samples(s), minimizer(s)
    margins, best = problem.margins(theta), separation(s).theta
    short = margins < 1 - ON_MARGIN
    formula = r"\frac{1}{N} \sum_n \max(0, 1 - y_n f(x_n))"
    loss = Readout("hinge", "", hinge(margins[short]).sum() / len(margins), TRAIN, formula)
    return Scene(
        [[main_chart(s, theta)], [path_chart(s, theta)]],
        sentence(s, int(short.sum())),
        objective.regularized(s[LAM] * squared_norm(theta), loss),
        [
            Readout("norm", "‖w‖²", squared_norm(theta), style=brief),
            Readout(
                "least-norm", "least of a separator", None if best is None else squared_norm(best), TRUTH, style=brief
            ),
            Readout("mistakes", "mistakes", zero_one(margins).sum(), style=whole),
        ],
    )


def code(s: Values) -> Script:
    solver = inspect.getsource(hinge_path).replace("Floats", "np.ndarray").replace("Ints", "np.ndarray")
    body = f"""
# The same problem as SVC(kernel="linear", C=1 / (2 * len(y) * lam)), which is slow at a small λ.
{solver}
b, *w = hinge_path(x, y, np.array([lam]))[0]
print("norm", np.dot(w, w))
print("objective", lam * np.dot(w, w) + np.maximum(0, 1 - y * (b + x @ w)).mean())
"""
    problem = drawn_samples(s)
    return script("", body, lam=s[LAM], x=problem.z, y=problem.y)


def results(s: Values) -> pd.DataFrame:
    return scores_file(s, every_sample(s), minimizer(s), {})


VIEW = View(
    "hinge",
    "Hinge",
    [*SOURCE, LAM, PEN],
    scene,
    code,
    [hinge, arrival, hinge_path],
    EDITING,
    downloads={"data": class_file, "predictions": results},
)
