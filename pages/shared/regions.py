"""A classifier's decision regions, drawn behind its data."""

from collections.abc import Callable

import numpy as np

from core.arrays import Floats, xy
from core.regions import map_regions
from pages.shared.class_data import ClassData
from pages.shared.columns import is_flat
from ui import marks, palette
from ui.chart import Chart
from ui.palette import CLASSES, MISTAKE, MUTED
from ui.settings import Values
from ui.surfaces import contours, shading

Probabilities = Callable[[Floats], Floats]
MOST_CORNERS = 3000  # of the boundaries
BATCH = 10_000  # rows predicted at a time


def in_batches(probabilities: Probabilities, x: Floats) -> Floats:
    return np.vstack([probabilities(x[start : start + BATCH]) for start in range(0, len(x), BATCH)])


def regions_chart(s: Values, data: ClassData, probabilities: Probabilities, wrong: Floats) -> Chart:
    low, high = np.array([[data.x_axis.low, data.y_axis.low], [data.x_axis.high, data.y_axis.high]])
    samples = data.plane.project(data.drawn_train.x)
    regions = map_regions(
        lambda at: in_batches(lambda some: probabilities(data.plane.lift(some)), at), low, high, samples
    )
    seen = np.unique(data.train.y)
    edges = [contours(regions.x, regions.y, regions.lead(c) + 1e-9, [0]) for c in seen[:-1].tolist()]
    winner, best = regions.winners()
    sure = (best - 1 / len(seen)) / (1 - 1 / len(seen))  # 0 at a toss-up
    outline = np.hstack(edges).T
    if s.uploaded and len(outline) > MOST_CORNERS:  # a patchwork shows well enough in its shading
        outline = outline[:0]
    drawn = [
        marks.line(*xy(outline), palette.MODEL, width=2),
        *data.dots(),
        marks.dots([], [], MUTED, "test" if data.test else "", symbol="circle-open"),
        marks.dots(*xy(data.plane.project(wrong)), MISTAKE, "mistake", symbol="circle-open", size=data.size + 9),
    ]
    picture = shading(winner, 0.05 + 0.6 * sure, CLASSES)
    scaling = (
        "The model standardizes these inputs." if is_flat(s) else "One slice; the model uses every input, standardized."
    )
    return data.chart("Decision regions: deeper is surer", drawn, shading=picture, width=3, remark=scaling)
