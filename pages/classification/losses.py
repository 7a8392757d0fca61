"""Losses against the margin: why we optimize a smooth stand-in, and how a score becomes a decision."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from core import lines, losses
from core.arrays import Floats, Ints
from core.lines import scores
from core.losses import Loss, decisions, zero_one
from pages.classification.line import (
    ANCHOR,
    ANGLE,
    ANGLE_AXIS,
    LINE_GESTURES,
    anchor_of,
    coordinate,
    drawn_classes,
    level_line,
    line_chart,
    line_predictions,
    line_source,
    line_values,
    loss_by_angle,
    rivals,
    staircase,
    two_classes,
    your_line,
)
from pages.shared.class_data import PEN, SAMPLE, class_file
from pages.shared.signs import POSITIVE
from pages.shared.supervised import thinning_note
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.choices import Choice
from ui.lesson import View
from ui.palette import CLASS_SYMBOLS, CLASSES, MISTAKE, MODEL, MUTED, TRAIN, YOURS
from ui.readouts import Readout, brief, percent
from ui.scene import Button, Gesture, Scene
from ui.script import Script, script
from ui.settings import Changes, Values
from ui.sliders import Slider, steps


@dataclass(frozen=True)
class Kind:
    label: str
    loss: Loss
    best: Callable[[Floats, Ints], Floats] | None
    formula: str
    source: str
    remark: str


KINDS = {
    "zero-one": Kind(
        "0-1",
        zero_one,
        lines.best_zero_one_line,
        r"[\, m_n \le 0 \,]",
        "m <= 0",
        "It is what you care about, but it is flat: a near miss and a bad one cost the same.",
    ),
    "logistic": Kind(
        "logistic",
        losses.logistic,
        lines.best_logistic_line,
        r"\log(1 + e^{-m_n})",
        "np.logaddexp(0, -m)",
        "The logistic loss slopes everywhere, so every sample says which way is better.",
    ),
    "hinge": Kind(
        "hinge",
        losses.hinge,
        lines.best_hinge_line,
        r"\max(0, 1 - m_n)",
        "np.maximum(0, 1 - m)",
        "The hinge loss ignores every sample with a margin above 1.",
    ),
    "squared": Kind(
        "squared",
        losses.squared,
        lines.best_squared_line,
        r"(1 - m_n)^2",
        "(1 - m) ** 2",
        "The squared loss also punishes a sample for being too right.",
    ),
    "unequal": Kind(
        "[f ≠ y]",
        losses.unequal,
        None,
        r"[\, f(x_n) \ne y_n \,]",
        "m != 1",
        "This other 0-1 loss suits an f that outputs labels. A real score almost never equals ±1.",
    ),
}
LOSS = Choice("loss", "Loss", "logistic", {name: kind.label for name, kind in KINDS.items()}, kind="buttons")
STEEPNESS = Slider("norm", "Size ‖w‖", 1.5, steps(0.1, 6, 0.1), limits=(0, 1e15))
PROBE = tuple(coordinate(f"probe_{c}", "New point", i, (0.93, 0.58)[i]).but(shown=False) for i, c in enumerate("xy"))
MARGIN_AXIS, LOSS_AXIS = Axis("margin m = y·f(x)", -4, 4), Axis("loss", -0.1, 4.2)
TAGS = {
    "zero-one": (-3.8, 1.0, "top right"),
    "logistic": (-2.1, 2.0, "middle left"),
    "hinge": (-2.8, 3.9, "middle right"),
    "squared": (2.9, 3.7, "middle left"),
}


def margin_chart(s: Values, theta: Floats) -> Chart:
    pair, chosen = drawn_classes(s), s[LOSS]
    margins = pair.margins(theta)
    m = np.union1d(MARGIN_AXIS.grid(81).round(9), [1e-6, 1 - 1e-6, 1 + 1e-6])
    drawn = [marks.band([MARGIN_AXIS.low, 0], LOSS_AXIS.low, LOSS_AXIS.high, MISTAKE, "wrong side", alpha=0.07)]
    for name, (x, y, position) in TAGS.items():
        color = MODEL if name == chosen else MUTED
        drawn += [
            marks.line(m, KINDS[name].loss(m), MUTED, width=1.6),
            marks.label(x, y, f" {KINDS[name].label} ", color, position),
        ]
    loss = KINDS[chosen].loss
    drawn.append(marks.line(m, loss(m), MODEL))
    for y, color, symbol in [*zip((-1, 1), CLASSES, CLASS_SYMBOLS, strict=False)][::-1]:
        own = margins[pair.y == y]
        drawn.append(
            marks.dots(
                own,
                loss(own),
                color,
                f"y = {y:+}".replace("-", "−"),
                symbol=symbol,
                size=marks.dot_size(len(margins)) + y,
            )
        )
    outside = int(np.sum((np.abs(margins) > MARGIN_AXIS.high) | (loss(margins) > LOSS_AXIS.high)))
    note = thinning_note(len(margins), len(two_classes(s).y)) + (f"{outside} off the chart." if outside else "")
    return Chart("What each sample pays", MARGIN_AXIS, LOSS_AXIS, drawn, note)


@prepare(*SAMPLE, POSITIVE, *ANCHOR, LOSS, STEEPNESS)
def turning(s: Values) -> tuple[Floats, Floats]:
    return loss_by_angle(s, KINDS[s[LOSS]].loss, s[STEEPNESS])


def angle_chart(s: Values, now: float) -> Chart:
    kind, y = KINDS[s[LOSS]], Axis("mean loss", 0, 2.6)
    drawn = [
        marks.line(*staircase(s), MUTED, "0-1", width=2),
        marks.line(*turning(s), TRAIN, kind.label if kind.loss is not zero_one else ""),
        marks.dots(s[ANGLE], y.clamp(now), YOURS, "your line", size=15),
    ]
    note, sample = "The anchor and ‖w‖ are held still.", len(drawn_classes(s).y)
    if kind.loss is not zero_one and sample < len(two_classes(s).y):
        note = f"Blue: the {sample:,} points drawn. {note}"
    return Chart("The mean, as your line turns", ANGLE_AXIS, y, drawn, note, width=0.9)


def decision_sentence(loss: Loss, score: float) -> str:
    best = decisions(loss, score)
    if len(best) > 1:
        return "Both labels cost the new point the same: a tie."
    return f"The new point gets the label that costs it less: {best[0]:+}.".replace("-", "−")


def scene(s: Values) -> Scene:
    pair, kind, theta = two_classes(s), KINDS[s[LOSS]], your_line(s, s[STEEPNESS])
    margins, probe = pair.margins(theta), np.array([s[PROBE[0]], s[PROBE[1]]])
    mean, score = float(kind.loss(margins).mean()), float(scores(theta, pair.to_z(probe)))
    minus, plus = kind.loss(np.array([-score, score]))
    extra = [marks.line(*level_line(s, theta, level), YOURS, width=1, dash="dash") for level in (-1, 1)]
    extra.append(marks.label(probe[0], probe[1], "new point     ", MODEL, "middle left"))
    plane = line_chart(s, theta, extra, [Handle("probe", "A new point", probe[0], probe[1], color=MODEL)])
    return Scene(
        [[replace(plane, note=f"Dashed: f = ±1. {plane.note}")], [margin_chart(s, theta)], [angle_chart(s, mean)]],
        f"{kind.remark} {decision_sentence(kind.loss, score)}",
        [Readout("mean-loss", f"mean {kind.label} loss", mean, TRAIN, rf"\frac{{1}}{{N}} \sum_n {kind.formula}")],
        [
            Readout("your-error", "mistakes", zero_one(margins).mean(), YOURS, style=percent),
            Readout("score", "new point: score", score, style=brief),
            Readout("cost-minus", "−1 costs", minus, CLASSES[0], style=brief),
            Readout("cost-plus", "+1 costs", plus, CLASSES[1], style=brief),
        ],
    )


def minimize(s: Values, _press: Gesture) -> Changes:
    """Put the learner's line where this loss's optimizer would, keeping the anchor near."""
    pair, best = two_classes(s), KINDS[s[LOSS]].best
    if best is None:
        return {}
    theta = rivals(s)[0] if s[LOSS] == "zero-one" else best(pair.to_z(pair.x), pair.y)
    w, length = theta[1:], float(np.linalg.norm(theta[1:]))
    if length < 1e-9:  # the best score is a constant: all but flat, with the line far away
        w, length = np.array([1e-9, 0]), 1e-9
    anchor = pair.to_x(anchor_of(s) - w * scores(theta, anchor_of(s)) / length**2)
    exact = {ANGLE: np.degrees(np.arctan2(w[1], w[0])), STEEPNESS: length, ANCHOR[0]: anchor[0], ANCHOR[1]: anchor[1]}
    return {setting: float(f"{value:.{8 + pair.extra_digits}g}") for setting, value in exact.items()}


def code(s: Values) -> Script:
    body = f"""
        w = norm * np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        m = y * (x @ w - anchor @ w)  # the margins
        print("mean-loss", np.mean({KINDS[s[LOSS]].source}))
        print("your-error", np.mean(m <= 0))
    """
    return script("", body, norm=s[STEEPNESS], **line_values(s))


VIEW = View(
    "losses",
    "Losses",
    [
        *line_source("two-blobs"),
        LOSS,
        STEEPNESS,
        ANGLE.but(default=80.0),
        *(c.but(shown=False) for c in ANCHOR),
        PEN,
        *PROBE,
    ],
    scene,
    code,
    [zero_one, losses.logistic, losses.hinge, losses.squared, losses.unequal, decisions],
    {**LINE_GESTURES, "probe": lambda _s, to: {PROBE[0]: to.x, PROBE[1]: to.y}, "minimize": minimize},
    [Button("minimize", "Let the optimizer minimize this loss")],
    downloads={"data": class_file, "predictions": lambda s: line_predictions(s, s[STEEPNESS])},
)
