"""What the Fit view says of a step of k-means, and of a choice of K."""

import numpy as np

from pages.clustering.progress import every_k
from pages.clustering.runs import (
    MOST_SPOKES,
    RESTARTS,
    SEARCHED,
    START,
    K,
    best_run,
    by_hand,
    run,
    sizes_now,
    space,
    step_shown,
)
from pages.shared.cloud_display import on_scale
from pages.shared.columns import COLUMNS, table_of
from ui.readouts import brief, counted, percent
from ui.settings import Values, shorten


def ruling_column(s: Values) -> str:
    variances = space(s).variances
    if not table_of(s) or variances.max() <= 0.9 * variances.sum():
        return ""
    name = shorten(s[COLUMNS][variances.argmax()])
    return f"But “{name}” has by far the widest spread, and decides nearly every distance: try Standardize."


def step_sentence(s: Values) -> str:
    step, objectives, best = step_shown(s), run(s).objectives, best_run(s).objectives[-1]
    here, empty = space(s), int(np.sum(sizes_now(s) == 0))
    idle = f" With no points, {counted(empty, 'centroid')} cannot move." if empty else ""
    if not step:
        aim = "shorten the spokes" if len(here.z) <= MOST_SPOKES or not s.uploaded else "lower the objective"
        advice = f"Drag the centroids to {aim}, or press" if by_hand(s) else "Press"
        if here.is_big and s[START] == "best":
            return f"The start: the best centroids found on {SEARCHED:,} rows. Press play to go on over all rows.{idle}"
        return f"The start: each point belongs to its nearest centroid. {advice} play to let k-means go on.{idle}"
    gain = on_scale(brief, here.total)(objectives[step - 1] - objectives[step])
    moved = int(run(s).switches[(step - 1) // 2])
    if step % 2:
        points = counted(moved, "point")
        after = f"Rings mark {points} now nearer to another." if moved else "No point will switch."
        if moved and len(here.drawn) < len(here.z):
            after = f"That leaves {points} nearer to another; those drawn have rings."
        return f"Update: each centroid moves to the mean of its points, which gains {gain}. {after}{idle}"
    if step < run(s).last:
        return f"Assign: each point joins its nearest centroid. That moves {counted(moved, 'point')}, and gains {gain}."
    if not run(s).settled:
        return f"The run is cut off after {step} steps, with {counted(moved, 'point')} still switching."
    end = "No point changes its cluster, so k-means has stopped"
    rounding = here.total * (1e-24 if s.uploaded else 1e-12)  # a wild outlier makes up most of the total
    if objectives[step] <= best * (1 + 1e-9) + rounding:
        advice = ruling_column(s) or "Press play to watch it, or drag a centroid."
        lowest = "This is the best found." if here.is_big else f"No other start of {2 * RESTARTS} ends lower."
        return f"{end}. {lowest} {advice}{idle}"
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
        before, after = map(on_scale(brief, space(s).total), found.objectives[k - 2 : k])
        which = f"the objective of the best fit to {SEARCHED:,} rows" if space(s).is_big else "the best objective"
        gain = f"From {k - 1} to {k} clusters, {which} goes from {before} to {after}."
    if np.isnan(found.silhouettes).all():
        among = ", among the rows sampled" * space(s).is_big
        return f"{gain} A silhouette needs at least three points, in two places{among}."
    peak = np.nanargmax(found.silhouettes) + 1
    return f"{gain} Past an elbow, more clusters gain little. The silhouette peaks at K = {peak}."
