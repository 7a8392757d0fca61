"""k-means, step by step, from a start that you may choose."""

from functools import partial

import numpy as np
import pandas as pd

from core import kmeans
from core.arrays import Floats, Ints, xy
from core.cells import cells
from pages.clustering.progress import k_charts, steps_chart
from pages.clustering.runs import (
    CENTROIDS,
    MOST,
    MOST_DOTS,
    MOST_SPOKES,
    OBJECTIVE,
    RESTARTS,
    START,
    STEP,
    TRIAL,
    K,
    as_setting,
    best_run,
    by_hand,
    centroids_now,
    is_possible,
    labels_now,
    run,
    sizes_now,
    space,
    step_shown,
)
from pages.clustering.sentences import k_sentence, step_sentence
from pages.shared.cloud_data import EDITING, STANDARDIZE, cloud_data, cloud_size, cloud_source
from pages.shared.cloud_display import by_column, cloud_file, cloud_results, on_scale, sampled
from pages.shared.columns import COLUMNS, is_flat, table_of
from pages.shared.downloads import data_file
from ui import marks
from ui.chart import Chart, Editable, Handle
from ui.choices import Choice
from ui.lesson import View
from ui.marks import Trace
from ui.palette import CLASS_SYMBOLS, CLASSES, MISTAKE, MODEL, MUTED, TRUTH, YOURS, tint
from ui.readouts import Readout, decimal
from ui.scene import Gesture, Scene, UnusableError
from ui.script import Script, script
from ui.settings import Changes, Values

MOST_BENDS = 50  # in a centroid's trail
OVER = Choice("over", "Chart", "steps", {"steps": "Step by step", "k": "Every K"}, kind="buttons")


def editable(s: Values) -> Editable | None:
    return cloud_data(s).editable_among(space(s).drawn)


def data_note(s: Values) -> str:
    return sampled(s, len(space(s).z), MOST_DOTS) + cloud_data(s).note


def check_possible(s: Values) -> None:
    if not is_possible(s):
        here, distinct = space(s), space(s).distinct
        dots = marks.train_dots(*xy(here.plane.project(here.z[here.drawn])), 10, "")
        remedy = "Click the chart to add points" if is_flat(s) else "Use more rows"
        raise UnusableError(
            f"K = {s[K]} needs as many different points, and there {'is' if distinct == 1 else 'are'} {distinct}."
            f" {remedy}{', or lower K' if distinct else ''}.",
            Chart("Data", *here.axes, [dots], data_note(s), editable=editable(s)),
        )


def about_to_switch(s: Values, z: Floats, labels: Ints) -> Ints:
    """After an update, those of these samples that are now nearer to another centroid."""
    step = step_shown(s)
    return np.flatnonzero(labels != labels_now(s.but({STEP: step + 1}), z)) if step % 2 else np.arange(0)


def cell_marks(s: Values, centroids: Floats) -> list[Trace]:
    across, up = space(s).axes
    found = cells(centroids, space(s).plane, complex(across.low, up.low), complex(across.high, up.high))
    outlines = [np.array(cell + cell[:1]) for cell in found] + [np.empty(0)] * (MOST - len(found))
    return [marks.area(o.real, o.imag, color, alpha=0.11, edge=1) for o, color in zip(outlines, CLASSES, strict=True)]


def clusters_chart(s: Values) -> Chart:
    here, step = space(s), step_shown(s)
    z, centroids = here.z[here.drawn], centroids_now(s)
    labels = labels_now(s, z)
    points, centers, ringed = here.plane.project(z), here.plane.project(centroids), about_to_switch(s, z, labels)
    path = run(s).centroids[: (step + 3) // 2]
    trails = here.plane.project(path[np.linspace(0, len(path) - 1, min(len(path), MOST_BENDS)).astype(int)])
    spokes = np.stack([points, centers[labels]])[:, : MOST_SPOKES if len(points) <= MOST_SPOKES else 0]
    size = marks.dot_size(len(points))
    drawn = [
        *cell_marks(s, centroids),
        marks.line(*marks.strokes(list(spokes[..., 0]), list(spokes[..., 1])), tint(MUTED, 0.35), width=1),
        *(marks.dots(*xy(points[labels == k]), CLASSES[k], symbol=CLASS_SYMBOLS[k], size=size) for k in range(MOST)),
        marks.dots(*xy(points[ringed]), MISTAKE, symbol="circle-open", size=size + 8),
        marks.line(*marks.strokes(list(trails[..., 0]), list(trails[..., 1])), MODEL, width=2),
        marks.dots(*xy(trails[0]), MODEL, symbol="x-thin-open", size=9),
    ]
    color = YOURS if by_hand(s) and not step else MODEL
    remarks = [
        "× marks the start." * bool(step),
        "Red rings are about to switch." * bool(len(ringed)),
        "" if is_flat(s) else f"A projection: all {len(s[COLUMNS]):,} columns are clustered.",
        "Distances are between standardized columns." * s[STANDARDIZE],
        data_note(s),
    ]
    return Chart(
        "Clusters and their cells",
        *here.axes,
        drawn,
        " ".join(filter(None, remarks)),
        "drag a centroid",
        width=2.6 if table_of(s) else 2,
        handles=[Handle(f"centroid-{k + 1}", f"Centroid {k + 1}", x, y, color) for k, (x, y) in enumerate(centers)],
        editable=editable(s),
        ratio=None if table_of(s) else 1,
    )


def scene(s: Values) -> Scene:
    check_possible(s)
    step = step_shown(s)
    color = YOURS if by_hand(s) and not step else None
    style = on_scale(decimal, space(s).total)
    readouts = [
        Readout("best-objective", "best found", best_run(s).objectives[-1], TRUTH, style=style),
        Readout("sizes", "sizes", None, absent=", ".join(map(str, sizes_now(s)))),
    ]
    objective = [Readout("objective", "objective", run(s).objectives[step], color, OBJECTIVE, style)]
    if s[OVER] == "steps":
        return Scene([[clusters_chart(s)], [steps_chart(s)]], step_sentence(s), objective, readouts)
    return Scene([[clusters_chart(s)], *([chart] for chart in k_charts(s))], k_sentence(s), objective, readouts)


def drag_centroid(k: int, s: Values, to: Gesture) -> Changes:
    """The centroids as they stand become the start. In a projection, one moves along the plane."""
    check_possible(s)
    here, centroids = space(s), centroids_now(s)
    centroids[k : k + 1] += ([to.x, to.y] - here.plane.project(centroids[k : k + 1])) @ here.plane.back
    return {START: "hand", CENTROIDS: as_setting(s, centroids)}


def clusters_file(s: Values) -> pd.DataFrame:
    """The squared distances add up to the objective."""
    check_possible(s)
    z = space(s).z
    labels, name = labels_now(s, z), "squared distance" + " (standardized)" * s[STANDARDIZE]
    return cloud_results(s, {"cluster": labels + 1, name: np.sum((z - centroids_now(s)[labels]) ** 2, axis=1)})


def centroids_file(s: Values) -> pd.DataFrame:
    check_possible(s)
    numbers, name = np.arange(s[K]) + 1, "cluster"
    frame = data_file(s, numbers, by_column(s, space(s).scaling.undo(centroids_now(s))))
    while name in frame:
        name += " (result)"
    frame.insert(0, name, numbers)
    return frame


def code(s: Values) -> Script:
    check_possible(s)
    given = {"x": cloud_data(s).train.x, "start": run(s).centroids[0], "best_start": best_run(s).centroids[0]}
    scale = "x = (x - x.mean(0)) / np.where(np.ptp(x, 0), x.std(0), 1)" * s[STANDARDIZE]
    if s.uploaded:
        given |= {"center": space(s).scaling.mean, "unit": space(s).scaling.spread}
        scale = "x = (x - center) / unit"
    body = f"""
        {scale and f"{scale}  # the starts are in these units"}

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
    return script("from scipy.spatial.distance import cdist", body, **given)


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
    [kmeans.objective, kmeans.assign, kmeans.update, kmeans.lloyd, kmeans.draw_starts, kmeans.silhouette],
    {**EDITING, **{f"centroid-{k + 1}": partial(drag_centroid, k) for k in range(MOST)}},
    downloads={"data": cloud_file, "clusters": clusters_file, "centroids": centroids_file},
)
