"""k-means, step by step, from a start that you may choose."""

from functools import partial

import numpy as np

from core import kmeans
from core.arrays import Floats, Ints, xy
from core.cells import cells
from pages.clustering.progress import every_k, k_charts, steps_chart, total
from pages.clustering.runs import (
    CENTROIDS,
    MOST,
    OBJECTIVE,
    RESTARTS,
    START,
    STEP,
    TRIAL,
    K,
    as_setting,
    best_run,
    by_hand,
    is_possible,
    run,
    space,
    step_shown,
)
from pages.shared.cloud_data import EDITING, STANDARDIZE, cloud_data, cloud_size, cloud_source
from pages.shared.columns import COLUMNS, is_flat, table_of
from ui import marks
from ui.chart import Chart, Handle
from ui.choices import Choice
from ui.lesson import View
from ui.marks import Trace
from ui.palette import CLASS_SYMBOLS, CLASSES, MISTAKE, MODEL, MUTED, TRUTH, YOURS, tint
from ui.readouts import Readout, brief, counted, percent
from ui.scene import Gesture, Scene, UnusableError
from ui.script import Script, script
from ui.settings import Changes, Values, shorten

MOST_SPOKES = 400
OVER = Choice("over", "Chart", "steps", {"steps": "Step by step", "k": "Every K"}, kind="buttons")


def check_possible(s: Values) -> None:
    if not is_possible(s):
        data, distinct = cloud_data(s), space(s).distinct
        dots = marks.train_dots(*xy(space(s).plane.project(space(s).z)), 10, "")
        remedy = "Click the chart to add points" if is_flat(s) else "Use more rows"
        raise UnusableError(
            f"K = {s[K]} needs as many different points, and there {'is' if distinct == 1 else 'are'} {distinct}."
            f" {remedy}{', or lower K' if distinct else ''}.",
            Chart("Data", *space(s).axes, [dots], data.note, editable=data.editable),
        )


def about_to_switch(s: Values) -> Ints:
    """After an update, the samples that are now nearer to another centroid."""
    z, step = space(s).z, step_shown(s)
    return np.flatnonzero(run(s).labels_at(z, step) != run(s).labels_at(z, step + step % 2))


def clusters(s: Values) -> tuple[Floats, Ints]:
    """The centroids and labels now. Numbered by where they end, left to right, they keep their colors between runs."""
    found, step = run(s), step_shown(s)
    order = np.arange(s[K]) if by_hand(s) else space(s).plane.project(found.centroids[-1])[:, 0].argsort()
    return found.centroids_at(step)[order], order.argsort()[found.labels_at(space(s).z, step)]


def cell_marks(s: Values, centroids: Floats) -> list[Trace]:
    across, up = space(s).axes
    found = cells(centroids, space(s).plane, complex(across.low, up.low), complex(across.high, up.high))
    outlines = [np.array(cell + cell[:1]) for cell in found] + [np.empty(0)] * (MOST - len(found))
    return [marks.area(o.real, o.imag, color, alpha=0.11, edge=1) for o, color in zip(outlines, CLASSES, strict=True)]


def clusters_chart(s: Values) -> Chart:
    here, data, step = space(s), cloud_data(s), step_shown(s)
    centroids, labels = clusters(s)
    points, centers = here.plane.project(here.z), here.plane.project(centroids)
    trails = here.plane.project(run(s).centroids[: (step + 3) // 2])
    spokes = np.stack([points, centers[labels]])[:, : MOST_SPOKES if len(points) <= MOST_SPOKES else 0]
    size = marks.dot_size(len(points))
    drawn = [
        *cell_marks(s, centroids),
        marks.line(*marks.strokes(list(spokes[..., 0]), list(spokes[..., 1])), tint(MUTED, 0.35), width=1),
        *(marks.dots(*xy(points[labels == k]), CLASSES[k], symbol=CLASS_SYMBOLS[k], size=size) for k in range(MOST)),
        marks.dots(*xy(points[about_to_switch(s)]), MISTAKE, symbol="circle-open", size=size + 8),
        marks.line(*marks.strokes(list(trails[..., 0]), list(trails[..., 1])), MODEL, width=2),
        marks.dots(*xy(trails[0]), MODEL, symbol="x-thin-open", size=9),
    ]
    color = YOURS if by_hand(s) and not step else MODEL
    remarks = [
        "× marks the start." * bool(step),
        "Red rings are about to switch." * bool(len(about_to_switch(s))),
        "" if is_flat(s) else f"A projection: all {len(s[COLUMNS])} columns are clustered.",
        "Distances are between standardized columns." * s[STANDARDIZE],
        data.note,
    ]
    return Chart(
        "Clusters and their cells",
        *here.axes,
        drawn,
        " ".join(filter(None, remarks)),
        "drag a centroid",
        width=2.6 if table_of(s) else 2,
        handles=[Handle(f"centroid-{k + 1}", f"Centroid {k + 1}", x, y, color) for k, (x, y) in enumerate(centers)],
        editable=data.editable,
        ratio=None if table_of(s) else 1,
    )


def ruling_column(s: Values) -> str:
    variances = space(s).z.var(axis=0)
    if not table_of(s) or variances.max() <= 0.9 * variances.sum():
        return ""
    name = shorten(s[COLUMNS][variances.argmax()])
    return f"But “{name}” has by far the widest spread, and decides nearly every distance: try Standardize."


def step_sentence(s: Values) -> str:
    step, objectives, best = step_shown(s), run(s).objectives, best_run(s).objectives[-1]
    labels = run(s).labels_at(space(s).z, step)
    empty = s[K] - len(np.unique(labels))
    idle = f" With no points, {counted(empty, 'centroid')} cannot move." if empty else ""
    if not step:
        advice = "Drag the centroids to shorten the spokes, or press" if by_hand(s) else "Press"
        return f"The start: each point belongs to its nearest centroid. {advice} play to let k-means go on.{idle}"
    gain = brief(objectives[step - 1] - objectives[step])
    if step % 2:
        ringed = len(about_to_switch(s))
        after = f"Rings mark {counted(ringed, 'point')} now nearer to another." if ringed else "No point will switch."
        return f"Update: each centroid moves to the mean of its points, which gains {gain}. {after}{idle}"
    if step < run(s).last:
        moved = np.sum(labels != run(s).labels_at(space(s).z, step - 1))
        return f"Assign: each point joins its nearest centroid. That moves {counted(moved, 'point')}, and gains {gain}."
    end = "No point changes its cluster, so k-means has stopped"
    if objectives[step] <= best * (1 + 1e-9) + 1e-12 * total(s):
        advice = ruling_column(s) or "Press play to watch it, or drag a centroid."
        return f"{end}. No other start of {2 * RESTARTS} ends lower. {advice}{idle}"
    excess = objectives[step] / best - 1 if best else np.inf
    above = "just" if excess < 0.001 else percent(excess) if excess < 10 else "far"
    return f"{end}, {above} above the best found. This is a local minimum: try another start.{idle}"


def k_sentence(s: Values) -> str:
    if s.hurried:
        return "Let go of the point to compare every K again."
    found, k = every_k(s), s[K]
    if k == 1:
        gain = "With one cluster, the objective is the whole spread of the data."
    else:
        before, after = map(brief, found.objectives[k - 2 : k])
        gain = f"From {k - 1} to {k} clusters, the best objective goes from {before} to {after}."
    if np.isnan(found.silhouettes).all():
        return f"{gain} A silhouette needs at least three points, in two places."
    peak = np.nanargmax(found.silhouettes) + 1
    return f"{gain} Past an elbow, more clusters gain little. The silhouette peaks at K = {peak}."


def scene(s: Values) -> Scene:
    check_possible(s)
    step = step_shown(s)
    color = YOURS if by_hand(s) and not step else None
    sizes = np.bincount(clusters(s)[1], minlength=s[K])
    readouts = [
        Readout("best-objective", "best found", best_run(s).objectives[-1], TRUTH),
        Readout("sizes", "sizes", None, absent=", ".join(map(str, sizes))),
    ]
    objective = [Readout("objective", "objective", run(s).objectives[step], color, OBJECTIVE)]
    if s[OVER] == "steps":
        return Scene([[clusters_chart(s)], [steps_chart(s)]], step_sentence(s), objective, readouts)
    return Scene([[clusters_chart(s)], *([chart] for chart in k_charts(s))], k_sentence(s), objective, readouts)


def drag_centroid(k: int, s: Values, to: Gesture) -> Changes:
    """The centroids as they stand become the start. In a projection, one moves along the plane."""
    check_possible(s)
    here, centroids = space(s), clusters(s)[0]
    centroids[k : k + 1] += ([to.x, to.y] - here.plane.project(centroids[k : k + 1])) @ here.plane.back
    return {START: "hand", CENTROIDS: as_setting(s, centroids)}


def code(s: Values) -> Script:
    check_possible(s)
    body = f"""
        {"x = (x - x.mean(0)) / np.where(np.ptp(x, 0), x.std(0), 1)  # the starts are in these units" * s[STANDARDIZE]}

        def k_means(centroids, steps):
            labels = cdist(x, centroids, "sqeuclidean").argmin(axis=1)
            for step in range(1, steps + 1):
                if step % 2:  # update
                    for k in np.unique(labels):
                        centroids[k] = x[labels == k].mean(axis=0)
                else:  # assign
                    labels = cdist(x, centroids, "sqeuclidean").argmin(axis=1)
            return np.sum((x - centroids[labels]) ** 2)

        print("objective", k_means(start, {step_shown(s)}))
        print("best-objective", k_means(best_start, {best_run(s).last}))
        # In practice: sklearn.cluster.KMeans({s[K]}, n_init={2 * RESTARTS}).fit(x).inertia_
    """
    starts = {"start": run(s).centroids[0], "best_start": best_run(s).centroids[0]}
    return script("from scipy.spatial.distance import cdist", body, x=cloud_data(s).train.x, **starts)


VIEW = View(
    "fit",
    "Fit",
    [
        *cloud_source(
            "blobs", ("blobs", "three-shapes", "moons"), ("faithful", "iris", "penguins", "auto", "breast-cancer")
        ),
        cloud_size(120).but(shown=False),
        STANDARDIZE.but(last=True),
        K.but(last=True),
        START.but(last=True),
        OVER.but(last=True),
        TRIAL.but(last=True),
        CENTROIDS.but(last=True),
        STEP,
    ],
    scene,
    code,
    [kmeans.objective, kmeans.assign, kmeans.update, kmeans.lloyd, kmeans.draw_starts],
    {**EDITING, **{f"centroid-{k + 1}": partial(drag_centroid, k) for k in range(MOST)}},
)
