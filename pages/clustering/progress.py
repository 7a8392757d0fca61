"""The charts beside the clusters: the objective step by step, and over every K."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.distance import pdist, squareform

from core.arrays import Floats
from core.kmeans import silhouette
from pages.clustering.runs import (
    MOST,
    RESTARTS,
    RUN,
    SEARCHED,
    SPACE,
    K,
    best_run,
    by_hand,
    run,
    siblings,
    space,
    step_shown,
    winner,
)
from pages.pca.plane import steady
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.palette import MODEL, MUTED, TRAIN, YOURS, tint
from ui.settings import Values

STEP_TICKS = {float(np.log1p(step)): str(step) for step in (0, 1, 2, 5, 10, 20, 50, 200, 600)}
EVERY_STEP = 52  # as many as the usual axis holds
K_AXIS = Axis("K", 0.5, MOST + 0.5, ticks={k: str(k) for k in range(1, MOST + 1)})


def step_axes(s: Values) -> tuple[Axis, Axis]:
    """The visitor's own data may take more steps, and fall further, than the usual axes hold."""
    total = steady(space(s).total)
    right, low = 4.0, total / 80
    if s.uploaded:
        right = max(right, float(np.log1p(run(s).last)) + 0.1)
        low = min(low, best_run(s).objectives[-1] / 2 or low)
    ticks = {at: text for at, text in STEP_TICKS.items() if at < right}
    return Axis("step", -0.12, right, ticks=ticks), Axis("objective", low, total * 2.3, log=True)


def steps_note(s: Values) -> str:
    starts = f"{RESTARTS} random and {RESTARTS} k-means++ starts"
    if space(s).is_big:
        return (
            f"{starts} search a random {SEARCHED:,} rows (gray, scaled up). The best then goes on over all rows,"
            " which this run uses too. The objective is on a log scale."
        )
    return f"The best is that of {starts}. The objective is on a log scale."


def curve(objectives: Floats, across: Axis, up: Axis) -> Floats:
    x = np.log1p(np.arange(len(objectives)))
    return np.stack([x.clip(0, across.high - 0.05), objectives.clip(up.at(0.01), up.at(0.99))])


@prepare(*RUN)
def other_curves(s: Values) -> Floats:
    """The restarts, as one line with gaps. Late steps lie close together, so a long run keeps only some."""
    here, axes, parts = space(s), step_axes(s), []
    for each in siblings(s):
        line = curve(each.objectives * (len(here.z) / len(here.searched)), *axes)
        parts += [line[:, :EVERY_STEP], line[:, : EVERY_STEP - 1 : -10][:, ::-1], np.full((2, 1), np.nan)]
    return np.hstack(parts)


def steps_chart(s: Values) -> Chart:
    (across, up), others = step_axes(s), other_curves(s)
    (x, y), now = curve(run(s).objectives, across, up), step_shown(s)
    best, color = curve(best_run(s).objectives, across, up)[1, -1], YOURS if by_hand(s) else MODEL
    drawn = [
        marks.line(others[0], others[1], tint(MUTED, 0.5), f"{len(siblings(s))} starts", width=1),
        marks.truth_line([across.low, across.high], [best, best], "best found"),
        marks.line(x[: now + 1], y[: now + 1], color, "this run"),
        marks.dots(x[now], y[now], color, size=14),
    ]
    return Chart("The objective, step by step", across, up, drawn, steps_note(s), width=2)


@dataclass(frozen=True)
class Comparison:
    """For K = 1, 2, …, the best of the restarts. A silhouette needs 2 to N − 1 clusters, and is NaN otherwise."""

    objectives: Floats
    silhouettes: Floats


@prepare(*SPACE)
def every_k(s: Values) -> Comparison:
    z = space(s).searched
    best, objectives = zip(*(winner(s.but({K: k + 1})) for k in range(space(s).distinct)), strict=True)
    between = squareform(pdist(z))
    silhouettes = [silhouette(between, each.labels_at(z, each.last)) for each in best]
    return Comparison(np.array(objectives), np.array(silhouettes))


def over_k(title: str, up: Axis, values: Floats, k: int, note: str) -> Chart:
    drawn = [
        marks.series(np.arange(len(values)) + 1, values, TRAIN, ""),
        marks.dots([k][: len(values)], values[k - 1 : k], MODEL, symbol="circle-open", size=18),
    ]
    return Chart(title, K_AXIS, up, drawn, note, width=1.2)


def k_charts(s: Values) -> list[Chart]:
    found = Comparison(np.empty(0), np.empty(0)) if s.hurried else every_k(s)
    objective_axis = replace(Axis.around("objective", np.array([0, steady(space(s).total)])), low=0)
    elbow, tightness = f"The best of {2 * RESTARTS} starts.", "1 is tight and far apart."
    if space(s).is_big:
        elbow += f" Fitted to a random {SEARCHED:,} rows, measured on all."
        tightness += f" Of a random {SEARCHED:,} rows."
    return [
        over_k("Elbow", objective_axis, found.objectives, s[K], elbow),
        over_k("Silhouette", Axis("mean silhouette", 0, 1), found.silhouettes, s[K], tightness),
    ]
