"""The charts beside the clusters: the objective step by step, and over every K."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.metrics import silhouette_score

from core.arrays import Floats
from core.kmeans import best_of, scatter
from pages.clustering.runs import (
    MOST,
    RESTARTS,
    SPACE,
    K,
    best_run,
    by_hand,
    restarts_for,
    run,
    siblings,
    space,
    step_shown,
)
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.palette import MODEL, MUTED, TRAIN, YOURS, tint
from ui.settings import Values

STEP_AXIS = Axis("step", -0.12, 4.0, ticks={float(np.log1p(step)): str(step) for step in (0, 1, 2, 5, 10, 20, 50)})
K_AXIS = Axis("K", 0.5, MOST + 0.5, ticks={k: str(k) for k in range(1, MOST + 1)})


def total(s: Values) -> float:
    """The objective at K = 1, which sets the scale of the charts."""
    z = space(s).z
    return scatter(z, np.zeros(len(z), dtype=np.int64)) or 1.0


def steps_chart(s: Values) -> Chart:
    up = Axis("objective", total(s) / 70, total(s) * 2.5, log=True)

    def curve(objectives: Floats) -> Floats:
        return np.stack([np.log1p(np.arange(len(objectives))).clip(0, 3.95), objectives.clip(up.at(0.01), up.at(0.99))])

    others = np.hstack([np.column_stack([curve(each.objectives), [np.nan] * 2]) for each in siblings(s)])
    (x, y), now = curve(run(s).objectives), step_shown(s)
    best, color = curve(best_run(s).objectives)[1, -1], YOURS if by_hand(s) else MODEL
    drawn = [
        marks.line(others[0], others[1], tint(MUTED, 0.5), f"{len(siblings(s))} starts", width=1),
        marks.truth_line([STEP_AXIS.low, STEP_AXIS.high], [best, best], "best found"),
        marks.line(x[: now + 1], y[: now + 1], color, "this run"),
        marks.dots(x[now], y[now], color, size=14),
    ]
    note = f"The best is that of {RESTARTS} random and {RESTARTS} k-means++ starts. The objective is on a log scale."
    return Chart("The objective, step by step", STEP_AXIS, up, drawn, note, width=2)


@dataclass(frozen=True)
class Comparison:
    """For K = 1, 2, …, the best of the restarts. A silhouette needs 2 to N − 1 clusters, and is NaN otherwise."""

    objectives: Floats
    silhouettes: Floats


@prepare(*SPACE)
def every_k(s: Values) -> Comparison:
    z = space(s).z
    best = [best_of(restarts_for(s, k)) for k in range(1, min(MOST, space(s).distinct) + 1)]
    between = cdist(z, z)
    silhouettes = [
        silhouette_score(between, labels, metric="precomputed") if 1 < len(set(labels)) < len(z) else np.nan
        for labels in (each.labels_at(z, each.last) for each in best)
    ]
    return Comparison(np.array([each.objectives[-1] for each in best]), np.array(silhouettes))


def over_k(title: str, up: Axis, values: Floats, k: int, note: str) -> Chart:
    drawn = [
        marks.series(np.arange(len(values)) + 1, values, TRAIN, ""),
        marks.dots([k][: len(values)], values[k - 1 : k], MODEL, symbol="circle-open", size=18),
    ]
    return Chart(title, K_AXIS, up, drawn, note, width=1.2)


def k_charts(s: Values) -> list[Chart]:
    found = Comparison(np.empty(0), np.empty(0)) if s.hurried else every_k(s)
    objective_axis = replace(Axis.around("objective", np.array([0, total(s)])), low=0)
    return [
        over_k("Elbow", objective_axis, found.objectives, s[K], f"The best of {2 * RESTARTS} starts."),
        over_k("Silhouette", Axis("mean silhouette", 0, 1), found.silhouettes, s[K], "1 is tight and far apart."),
    ]
