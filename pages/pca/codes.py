"""Samples at their first two codes, colored by a label that PCA never sees."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats, Ints, xy
from pages.pca.plane import widened
from ui import marks
from ui.chart import Axis
from ui.marks import Trace
from ui.palette import CLASS_SYMBOLS, CLASSES, MODEL, MUTED
from ui.settings import shorten

MOST_IN_LEGEND = 4
LABEL_ROOM = 0.06  # of the chart's height


def code_axes(z: Floats, shape: float) -> tuple[Axis, Axis]:
    across, up = Axis.around("code z₁", z[:, 0]), Axis.around("code z₂", z[:, 1])
    return widened(across, up if np.ptp(z[:, 1]) > 1e-6 * across.span else Axis(up.title, 0, 0), shape)


def apart(places: Floats, room: float) -> Floats:
    """Each place, moved up until it is clear of those before it."""
    placed: list[complex] = []
    for x, y in places.tolist():
        place = complex(x, y)
        while any(abs(place - other) < room for other in placed):
            place += 0.25j * room
        placed.append(place)
    return np.array([(place.real, place.imag) for place in placed])


def code_dots(z: Floats, group: Ints, names: Sequence[str], up: Axis) -> list[Trace]:
    """A few groups get a legend. Many are named where they lie."""
    size = max(5.0, marks.dot_size(len(z)))
    if not 0 < len(names) <= len(CLASSES):
        return [marks.train_dots(*xy(z), size, "")]
    few = len(names) <= MOST_IN_LEGEND
    members = {c: z[group == c] for c in np.unique(group[group >= 0]).tolist()}
    names = [shorten(name, 20 if few else 10) for name in names]
    drawn = [
        marks.dots(*xy(own), CLASSES[c], names[c] * few, symbol=CLASS_SYMBOLS[c], size=size)
        for c, own in members.items()
    ]
    if np.any(group < 0):
        drawn.insert(0, marks.dots(*xy(z[group < 0]), MUTED, "no label", symbol="circle-open", size=size))
    if few or not members:
        return drawn
    if not z.any():
        return [*drawn, marks.labels([0], [LABEL_ROOM * up.span], ["all at the mean"], MODEL, size=24)]
    places = apart(np.array([own.mean(axis=0) for own in members.values()]), LABEL_ROOM * up.span)
    return [*drawn, marks.labels(*xy(places), [names[c] for c in members], MODEL, size=24)]
