"""A straight decision line that the learner holds: what "By hand" and "Losses" share.

Lines live in the coordinates z. For synthetic and drawn points z is x itself. The axes of a
table, or of typed points of quite another size, are rescaled to the same canvas, so that
an angle means what it looks like.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from core.arrays import Floats, Ints, xy
from core.lines import (
    best_cut,
    best_logistic_line,
    best_zero_one_line,
    direction,
    line_through,
    mistakes_by_angle,
    scores,
)
from core.losses import Loss, zero_one
from pages.shared.class_data import (
    CLASS_NOISE,
    EDITING,
    SAMPLE,
    any_class_data,
    class_data,
    class_size,
    class_source,
    named,
)
from pages.shared.columns import PAIR, table_of
from pages.shared.downloads import results_file
from pages.shared.sampling import CANVAS, slider_along
from pages.shared.signs import POSITIVE, signs
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.marks import Trace
from ui.palette import CLASS_SYMBOLS, CLASSES, MISTAKE, YOURS
from ui.readouts import linear_formula
from ui.scene import Gesture, Handler
from ui.settings import Changes, Setting, Values
from ui.sliders import Slider, steps

ARM = 1.2  # from the anchor to the handle that turns the line, in z
ANGLE_AXIS = Axis("angle (degrees)", -180, 180, ticks={a: f"{a}°".replace("-", "−") for a in range(-180, 181, 90)})
ANGLES = ANGLE_AXIS.grid(361)
MOST_SEARCHED = 600  # samples of an upload, in the exact search for the best line
RESET_BY = ("data", "columns", "target")

ANGLE = Slider("angle", "Angle", 20.0, steps(-180, 180, 2), pace=40, follows=RESET_BY, carried=True)


def coordinate(name: str, label: str, which: int, start: float = 0.5) -> Slider:
    return slider_along(name, label, lambda s: (any_class_data(s).x_axis, any_class_data(s).y_axis)[which], start)


ANCHOR = (
    coordinate("anchor_x", "Anchor x₁", 0).but(carried=True),
    coordinate("anchor_y", "Anchor x₂", 1).but(carried=True),
)


def line_source(default: str) -> tuple[Setting[Any], ...]:
    return *class_source(default, PAIR), class_size(50).but(shown=False), CLASS_NOISE.but(shown=False), POSITIVE


@dataclass(frozen=True)
class TwoClasses:
    x: Floats  # as drawn
    y: Ints  # ±1
    names: tuple[str, str]
    origin: Floats
    unit: Floats

    def only(self, positions: Ints) -> TwoClasses:
        return replace(self, x=self.x[positions], y=self.y[positions])

    @property
    def extra_digits(self) -> int:
        """What it takes to place a point that is far from 0 for the size of the chart."""
        far = float(np.max(np.abs(self.origin) / self.unit))
        return int(np.log10(far)) if far > 1e3 else 0

    def to_z(self, x: Floats) -> Floats:
        return (x - self.origin) / self.unit

    def to_x(self, z: Floats) -> Floats:
        return self.origin + z * self.unit

    def margins(self, theta: Floats) -> Floats:
        return self.y * scores(theta, self.to_z(self.x))

    def formula(self, theta: Floats) -> str:
        """The score in the data's own units."""
        w = theta[1:].round(12) / self.unit
        return linear_formula([round(theta[0] - w @ self.origin, 12), *w], ["", "x₁", "x₂"], 4 + self.extra_digits)


@prepare(*SAMPLE, POSITIVE)
def two_classes(s: Values) -> TwoClasses:
    data = class_data(s)
    origin = np.array([data.x_axis.middle, data.y_axis.middle])
    unit = np.array([data.x_axis.span / CANVAS[0].span, data.y_axis.span / CANVAS[1].span])
    if not table_of(s) and np.all((unit > 0.25) & (unit < 4)):
        origin, unit = np.zeros(2), np.ones(2)
    return TwoClasses(data.plane.project(data.train.x), *signs(s), origin, unit)


@prepare(*SAMPLE, POSITIVE)
def drawn_classes(s: Values) -> TwoClasses:
    data = class_data(s)
    return two_classes(s).only(np.flatnonzero(np.isin(data.train.rows, data.drawn_train.rows)))


def is_search_exact(s: Values) -> bool:
    return not s.uploaded or len(two_classes(s).y) <= MOST_SEARCHED


@prepare(*SAMPLE, POSITIVE)
def rivals(s: Values) -> tuple[Floats, Floats]:
    """The line of fewest mistakes, and logistic regression's.

    On a large upload, a sample gives the first its direction, unless the second's does better on all rows.
    """
    pair = two_classes(s)
    z, y = pair.to_z(pair.x), pair.y
    logistic = best_logistic_line(z, y)
    if is_search_exact(s):
        return best_zero_one_line(z, y), logistic
    found = best_zero_one_line(z[:MOST_SEARCHED], y[:MOST_SEARCHED])
    lines = [best_cut(z, y, direction(np.arctan2(w2, w1))) for _, w1, w2 in (found, logistic)]
    return min(lines, key=lambda line: zero_one(pair.margins(line)).sum()), logistic


def anchor_of(s: Values) -> Floats:
    return two_classes(s).to_z(np.array([s[ANCHOR[0]], s[ANCHOR[1]]]))


def your_line(s: Values, steepness: float = 1.0) -> Floats:
    return line_through(anchor_of(s), np.radians(s[ANGLE]), steepness)


def loss_by_angle(s: Values, loss: Loss, steepness: float = 1.0) -> tuple[Floats, Floats]:
    """Angles, and the mean loss at each as the line turns about its anchor.

    The 0-1 loss counts every sample, and the others only those drawn.
    """
    every, pair = two_classes(s), drawn_classes(s)
    angles = ANGLES if loss is zero_one else ANGLES[::2]  # the others have no jumps
    if loss is zero_one and steepness and len(pair.y) < len(every.y):
        mistakes = mistakes_by_angle(every.to_z(every.x) - anchor_of(s), every.y, np.radians(angles))
        return angles, mistakes / len(every.y)
    toward = steepness * pair.y[:, None] * (pair.to_z(pair.x) - anchor_of(s))
    return angles, loss(toward @ direction(np.radians(angles))).mean(axis=0)


@prepare(*SAMPLE, POSITIVE, *ANCHOR)
def staircase(s: Values) -> tuple[Floats, Floats]:
    return loss_by_angle(s, zero_one)


def level_line(s: Values, theta: Floats, level: float = 0, across: Sequence[float] = (0,)) -> tuple[Floats, Floats]:
    """The x₁ and x₂ of a long segment where f = level. Two values of `across` make it a half-plane."""
    pair, data, length = two_classes(s), class_data(s), float(np.linalg.norm(theta[1:]))
    if length < 1e-9:
        return xy(np.empty((0, 2)))
    normal = theta[1:] / length
    center = pair.to_z(np.array([data.x_axis.middle, data.y_axis.middle]))
    foot = center + normal * (level - scores(theta, center)) / length
    reach = np.hypot(data.x_axis.span / pair.unit[0], data.y_axis.span / pair.unit[1])
    along = np.array([-normal[1], normal[0]])
    corners = [
        foot + reach * (out * normal + end * (-1) ** i * along) for i, out in enumerate(across) for end in (-1, 1)
    ]
    return xy(pair.to_x(np.array(corners)))


def line_chart(
    s: Values, theta: Floats, extra: list[Trace], handles: Sequence[Handle] = (), width: float = 1.15
) -> Chart:
    data, pair = class_data(s), drawn_classes(s)
    anchor = anchor_of(s)
    arm = pair.to_x(np.array([anchor, anchor + ARM * direction(np.radians(s[ANGLE]))]))
    sides = list(zip((-1, 1), CLASSES, CLASS_SYMBOLS, pair.names, strict=False))
    drawn = [
        *(marks.area(*level_line(s, theta, across=(0, 2 * y)), color, alpha=0.13) for y, color, _, _ in sides),
        *(
            marks.dots(*xy(pair.x[pair.y == y]), color, name, symbol=symbol, size=data.size)
            for y, color, symbol, name in sides
        ),
        marks.dots(*xy(pair.x[pair.margins(theta) <= 0]), MISTAKE, "mistake", symbol="circle-open", size=data.size + 9),
        *extra,
        marks.line(*level_line(s, theta), YOURS),
        marks.line(*xy(arm), YOURS, width=1.5),
    ]
    own = [Handle("anchor", "Move the line", *arm[0]), Handle("turn", "Turn the line", *arm[1])]
    ratio = float(pair.unit[0] / pair.unit[1])
    return data.chart("Your line", drawn, handles=[*own, *handles], ratio=ratio, width=width, hint="drag a handle")


def turn(s: Values, to: Gesture) -> Changes:
    dx, dy = two_classes(s).to_z(np.array([to.x, to.y])) - anchor_of(s)
    return {ANGLE: round(float(np.degrees(np.arctan2(dy, dx))), 1)}


LINE_GESTURES: Mapping[str, Handler] = {
    **EDITING,
    "anchor": lambda _s, to: {ANCHOR[0]: to.x, ANCHOR[1]: to.y},
    "turn": turn,
}


def line_values(s: Values) -> dict[str, object]:
    """What a script needs to rebuild the learner's line."""
    pair = two_classes(s)
    return {"angle": s[ANGLE], "anchor": anchor_of(s), "x": pair.to_z(pair.x), "y": pair.y}


def line_predictions(s: Values, steepness: float = 1.0) -> pd.DataFrame:
    train, pair, theta = class_data(s).train, two_classes(s), your_line(s, steepness)
    f = scores(theta, pair.to_z(pair.x))
    results = {"label ±1": pair.y, "score": f, "prediction ±1": np.where(f > 0, 1, -1), "margin": pair.margins(theta)}
    return results_file(s, train.rows, named(s, train), results)
