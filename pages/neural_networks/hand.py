"""Points that are still in the hand. They follow it at once, and are trained on when it lets go."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from core.arrays import Floats, xy
from ui import marks
from ui.chart import Chart
from ui.palette import YOURS
from ui.points import MOST_POINTS, Point, Points
from ui.scene import Gesture, Handler
from ui.settings import Changes, Values

HELD = Points("held", "Points in the hand", (), shown=False, implied=True)
SPACING = 0.05  # between the points of a stroke, as a share of the chart


def holding(gestures: Mapping[str, Handler]) -> Mapping[str, Handler]:
    """The point gestures, with a move that takes effect only at its end."""

    def move(s: Values, to: Gesture) -> Changes:
        return {HELD: (Point(to.x, to.y),)} if to.held else gestures["move"](s, to)

    return {**gestures, "move": move}


def along(gesture: Gesture, chart: Chart) -> Floats:
    """Evenly spaced places on a stroke, from its start."""
    corners = np.array(gesture.stroke or [(gesture.x, gesture.y)])
    legs = np.hypot(*xy(np.diff(corners, axis=0) / [chart.x.span, chart.y.span]))
    covered = np.append(0, legs.cumsum())
    at = SPACING * np.arange(min(covered[-1] // SPACING + 1, MOST_POINTS))
    x, y = (np.interp(at, covered, values) for values in corners.T)
    return np.column_stack([x.round(chart.x.decimals), y.round(chart.y.decimals)])


def with_hand(s: Values, chart: Chart) -> Chart:
    x, y = xy(np.array([point[:2] for point in s[HELD]]).reshape(-1, 2))
    hint = "let go to train on it" if s[HELD] else chart.hint
    return replace(chart, marks=[*chart.marks, marks.dots(x, y, YOURS, size=12)], hint=hint)
