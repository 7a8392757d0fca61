"""One set of patients along the measurement, the ill above the healthy, with the threshold through them."""

import numpy as np

from core.arrays import Floats
from core.samples import Samples
from pages.medical_test.patients import SIDE, SIGNS, SOURCE, THRESHOLD, Group, groups, marker_axis
from pages.medical_test.ratios import HEALTHY, ILL, MISTAKES
from pages.shared.supervised import outermost, thinning_note
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.palette import CLASS_SYMBOLS, MISTAKE, MODEL, MUTED, YOURS
from ui.scene import Gesture
from ui.settings import Changes, Values

LANES = Axis("", -0.8, 1.8, ticks={0: "healthy", 1: "ill"})
GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly, so neighbors do not cover each other
MOST_DRAWN, FEWEST_OF_A_CLASS = 300, 10
MOVE = "threshold"


def move(_s: Values, to: Gesture) -> Changes:
    return {THRESHOLD: to.x}


def thinned(s: Values, patients: Samples[np.int64]) -> Samples[np.int64]:
    """Of a large upload, the first in its shuffled order, with some of each class and the outermost."""
    if not s.uploaded or len(patients) <= MOST_DRAWN:
        return patients
    rare = [np.flatnonzero(patients.y == c)[:FEWEST_OF_A_CLASS] for c in (0, 1)]
    return patients[np.unique(np.concatenate([np.arange(MOST_DRAWN), outermost(patients.x[:, None]), *rare]))]


@prepare(*SOURCE)
def placed(s: Values) -> dict[str, tuple[Samples[np.int64], Floats]]:
    """The patients to draw of each set, and their heights."""
    found = {}
    for name, group in groups(s).items():
        drawn = thinned(s, group.patients)
        rank = np.lexsort([drawn.x, drawn.y]).argsort()
        found[name] = drawn, (drawn.y + 0.5 * (rank * GOLDEN % 1 - 0.5)).round(2)
    return found


def corner_labels(s: Values, group: Group, axis: Axis) -> list[marks.Trace]:
    counts, (left, right) = group.counts(s), (axis.at(0.01), axis.at(0.99))
    ends = [(left, "middle right"), (right, "middle left")][:: SIGNS[s[SIDE]]]
    corners = {"fn": (ends[0], 1.6), "tp": (ends[1], 1.6), "tn": (ends[0], -0.6), "fp": (ends[1], -0.6)}
    return [
        marks.label(x, y, f"{name.upper()} {getattr(counts, name):,}", MISTAKE if name in MISTAKES else MODEL, side)
        for name, ((x, side), y) in corners.items()
    ]


def lanes_chart(s: Values, group: Group, note: str = "", *, titled: bool = True, width: float = 1.0) -> Chart:
    axis, sign = marker_axis(s), SIGNS[s[SIDE]]
    (drawn, height), theta = placed(s)[group.name], axis.clamp(s[THRESHOLD])
    x = np.clip(drawn.x, axis.low, axis.high)
    healthy_end, ill_end = (axis.low, axis.high)[::sign]
    pointer = ("      called ill →", "middle right") if sign > 0 else ("← called ill      ", "middle left")
    size, hollow = marks.dot_size(3 * len(drawn)) + 1, "-open" * (group.name == "test")
    shown = [
        marks.boxes(theta, [healthy_end, ill_end], 0.5, [LANES.high, LANES.low], MISTAKE, alpha=0.11),
        marks.line(axis.grid(2), [0.5, 0.5], MUTED, width=1),
        *(
            marks.dots(x[drawn.y == c], height[drawn.y == c], color, symbol=CLASS_SYMBOLS[c] + hollow, size=size - c)
            for c, color in enumerate((HEALTHY, ILL))
        ),
        marks.label(theta, 0.5, pointer[0], YOURS, pointer[1]),
        marks.line([theta, theta], [LANES.low, LANES.high], YOURS),
        *corner_labels(s, group, axis),
    ]
    return Chart(
        f"The {group.name} set" + ("" if drawn else ": no one is held out"),
        axis if titled else Axis("", axis.low, axis.high, ticks=axis.ticks),
        LANES,
        shown,
        (thinning_note(len(drawn), len(group.patients)) + note).strip(),
        "drag θ · the red corners are errors",
        width,
        1.25 if titled else 1.0,
        [Handle(MOVE, "The threshold θ", theta, 0.5)],
        brush=MOVE,
    )
