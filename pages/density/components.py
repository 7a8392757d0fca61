"""A mixture's components: on the chart, in a table, and in words."""

import numpy as np

from core.arrays import Floats, xy
from core.em import MOST_STEPS
from core.mixture import FLOOR, Mixture, collapsed, e_step
from pages.density.drawing import MOST_DOTS, axes_of, dot_size, is_line, outline, places
from pages.density.models import MODEL, MOST_COMPONENTS, START, gaussian, run, step_shown
from pages.shared.cloud_data import CloudData
from pages.shared.columns import COLUMNS
from ui import marks, palette
from ui.marks import Trace
from ui.palette import CLASSES, rgb
from ui.readouts import Readout, at_scale, brief, counted, significant
from ui.settings import Values, shorten
from ui.sheet import Cell, Entry, Sheet

PAINTS = np.array([rgb(color) for color in CLASSES])
TURN = np.linspace(0, 2 * np.pi, 49)
CIRCLE = np.array([np.cos(TURN), np.sin(TURN)])


def collapsed_now(s: Values) -> list[int]:
    if s[MODEL] == "gaussian":
        return collapsed(gaussian(s))
    return collapsed(run(s).states[step_shown(s)]) if s[MODEL] == "mixture" else []


def ellipses(shown: Mixture, deviations: float) -> Floats:
    """The places this many standard deviations from each mean, (K, 2, points)."""
    return np.asarray(shown.means[:, :, None] + deviations * np.linalg.cholesky(shown.covariances) @ CIRCLE)


def component_marks(s: Values, shown: Mixture) -> list[Trace]:
    """Each component in its color. Those beyond K shrink to a corner, so that the marks stay the same."""
    x_axis, y_axis = axes_of(s)
    if is_line(s):
        x = outline(shown, x_axis)
        shapes = [np.array([np.r_[x[0], x, x[-1]], np.r_[0, p, 0]]) for p in np.exp(shown.log_joint(x[:, None]))]
    else:
        shapes = list(ellipses(shown, 2))
    corner = np.array([[axis.low, axis.at(1e-3)] for axis in (x_axis, y_axis)])
    shapes += [corner] * (MOST_COMPONENTS - len(shapes))
    style = {"alpha": 0.22, "edge": 1.5} if is_line(s) else {"alpha": 0.06, "edge": 2.5}
    return [marks.area(x, y, color, "", **style) for (x, y), color in zip(shapes, CLASSES, strict=False)]


def soft_dots(s: Values, data: CloudData, mixture: Mixture) -> Trace:
    """Each training point, in the components' colors mixed by its responsibilities."""
    r = e_step(mixture, data.train.x[-MOST_DOTS:])[0]
    return marks.painted_dots(*places(s, data.train.x), r.T @ PAINTS[: len(r)], size=dot_size(s, data) + 1)


def centers(s: Values, shown: Mixture) -> tuple[Floats, Floats]:
    """Where each component's number stands: at its mean, or with one column halfway up its bell."""
    if not is_line(s):
        return xy(shown.means)
    top = axes_of(s)[1].high
    peaks = shown.weights / np.sqrt(2 * np.pi * shown.covariances[:, 0, 0])
    return shown.means[:, 0], np.clip(peaks / 2, 0.05 * top, 0.8 * top)


def component_sheet(s: Values, mixture: Mixture) -> Sheet:
    def number(name: str, value: float, digits: int, column: int = 0) -> Readout:
        return Readout(name, "", float(value), style=at_scale(spans[column], lambda v: significant(v, digits)))

    spans = [axis.span for axis in axes_of(s)]
    rows: list[list[Entry]] = []
    for k, (weight, mean, covariance) in enumerate(
        zip(mixture.weights, mixture.means, mixture.covariances, strict=True)
    ):
        sd = np.sqrt(covariance[0, 0])
        last = number(f"sd-{k + 1}", sd, 3) if is_line(s) else number(f"second-mean-{k + 1}", mean[1], 5, 1)
        share = Cell(Readout(f"weight-{k + 1}", "", float(weight), style="{:.3f}".format), 0.45, CLASSES[k])
        rows.append([str(k + 1), share, number(f"mean-{k + 1}", mean[0], 5), last])
    if is_line(s):
        return Sheet("Components", ["k", "weight π", "mean μ", "σ"], rows, "In the data's own units.", width=1.25)
    note = "μ is the mean, across the chart and up it. An ellipse lies 2 standard deviations out."
    return Sheet("Components", ["k", "weight π", "μ₁", "μ₂"], rows, note, width=1.25)


def number_marks(s: Values, shown: Mixture) -> list[Trace]:
    x, y = centers(s, shown)
    lost = collapsed_now(s)
    lift = np.isin(np.arange(len(x)), lost) * 0.075 * axes_of(s)[1].span  # clear of the point that it sits on
    return [
        marks.dots(x[lost], y[lost], palette.MISTAKE, "collapsed" if lost else "", symbol="circle-open", size=20),
        marks.labels(x, y + lift, [str(k + 1) for k in range(len(x))], palette.MODEL, size=19),
    ]


def collapse_sentence(s: Values, data: CloudData, mixture: Mixture) -> str:
    k = collapsed_now(s)[0]
    if len(mixture.weights) == 1:
        return (
            "The Gaussian has collapsed: the training points have next to no spread in some direction, and only a"
            " floor on the variance keeps the likelihood finite. Use more points, or fewer columns."
        )
    held = counted(max(1, round(mixture.weights[k] * len(data.train))), "point")
    remedy = "Go back to the ordinary start." if s.or_else(START, "best") == "lone" else "Lower K, or use more points."
    variances = run(s).states[step_shown(s)].covariances[k].diagonal()
    if s.uploaded and variances.min() < 1.1 * FLOOR and mixture.weights[k] * len(data.train) > len(variances) + 1:
        remedy = f"They share one value of “{shorten(s[COLUMNS][variances.argmin()])}”: leave it out, or use kernels."
    unseen = ", flat in a direction that the chart may hide" if len(s[COLUMNS]) > 2 else ""
    return (
        f"Component {k + 1} has collapsed onto {held}{unseen}. The thinner, the more likely, without end:"
        f" only a floor on the variance keeps the likelihood finite. {remedy}"
    )


def step_sentence(s: Values) -> str:
    """What EM has just done, before its last step."""
    step, nlls = step_shown(s), run(s).nlls
    if step == 0:
        return (
            "EM starts from a guess. E-step: each point is shared among the components, by how well each explains it,"
            " and takes their colors in those shares. Press play."
        )
    return (
        f"Step {step} of {run(s).steps}. M-step: each component moved to the mean and spread of its shares. E-step: the"
        f" points were shared out anew. The training NLL fell by {brief(nlls[step - 1] - nlls[step])}."
    )


def end_sentence(s: Values) -> str:
    steps = counted(run(s).steps, "step")
    if run(s).converged:
        return f"EM converged in {steps}: press play."
    why = ", all that a table this large is allowed" * (run(s).steps < MOST_STEPS)
    return f"EM was stopped, still creeping, after {steps}{why}."
