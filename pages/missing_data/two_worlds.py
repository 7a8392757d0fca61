"""A MAR world and an NMAR world in which exactly the same values are seen."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.deletion import delete, other_world
from core.estimates import least_squares, mean_estimate
from core.imputation import impute
from pages.missing_data.downloads import rows_file
from pages.missing_data.picture import ghosts, rug, seen_dots
from pages.missing_data.sample import (
    FILL,
    MECHANISM,
    RATE,
    STRENGTH,
    SYNTHETIC_SOURCE,
    Rows,
    gappy,
    pooled,
    rows_of,
    stream,
)
from pages.missing_data.scripts import filling, gappy_script
from ui import marks
from ui.chart import Axis, Chart, Handle
from ui.choices import Switch
from ui.lesson import View
from ui.palette import MODEL, TRUTH
from ui.readouts import Readout, brief, decimal
from ui.scene import Gesture, Scene
from ui.script import Script
from ui.settings import Changes, Values
from ui.sliders import Slider, steps

FARTHEST = 2
SHIFT = Slider("shift", "Shift δ", 1.5, steps(-FARTHEST, FARTHEST, 0.1))
REVEAL = Switch("reveal", "Show the hidden values", True)
Y_AXIS = Axis("y", -4.5, 5.4)


def world_a(s: Values) -> Values:
    """The settings of the Fit view that give world A."""
    return s.but({each: s.get(each.default) for each in (MECHANISM, STRENGTH)})


def world_chart(s: Values, title: str, rows: Rows, note: str, **more: Any) -> Chart:
    data, x = delete(rows.x, rows.y, s[RATE]), rows.x_axis.grid(2)
    gaps = len(data.x_gap)
    hidden = slice(gaps if s[REVEAL] else 0)
    drawn = [
        seen_dots(rows, gaps),
        ghosts(rows.x[hidden], rows.y[hidden], 8, "hidden" if s[REVEAL] else ""),
        rug(data.x_gap, Y_AXIS, "x of a gap"),
        marks.line(x, least_squares(data.x_seen, data.y_seen)(x), MODEL, "fit", width=2),
    ]
    return Chart(title, rows.x_axis, Y_AXIS, drawn, note, width=1.15, **more)


def mean_chart(s: Values, y: Floats, gaps: int, estimate: float, margin: float) -> Chart:
    across = Axis("shift δ of the hidden values", -1.08 * FARTHEST, 1.08 * FARTHEST)
    ends, here = across.grid(2), np.array([0, s[SHIFT]])
    truths, means = ([other_world(y, gaps, shift).mean() for shift in shifts] for shifts in (ends, here))
    drawn = [
        marks.band(ends, estimate - margin, estimate + margin, MODEL),
        marks.line(ends, [estimate] * 2, MODEL, "estimate", width=2),
        marks.truth_line(ends, truths, "true mean"),
        marks.dots(here, means, TRUTH, size=12),
        marks.labels(here[:1], [means[0] - 0.2], ["A"], TRUTH),
        marks.labels(here[1:], [means[1] + 0.2], ["B"], TRUTH),
    ]
    note = "Multiple imputation, with its 95% interval."
    return Chart("One estimate, many truths", across, Axis("mean of y", -1.8, 1.8), drawn, note)


def seen_mse(s: Values, rows: Rows) -> float:
    data = delete(rows.x, rows.y, s[RATE])
    return float(np.mean((least_squares(data.x_seen, data.y_seen)(data.x_seen) - data.y_seen) ** 2))


def sentence(s: Values, gaps: int, difference: float) -> str:
    if not gaps:
        return "Nothing is hidden, so the two worlds are one and the same. Raise the rate."
    if not s[SHIFT]:
        return "At δ = 0 the two worlds are the same, and both are MAR. Move δ: no seen value will change."
    side = "higher" if s[SHIFT] > 0 else "lower"
    return (
        f"In world B each hidden value is {brief(abs(s[SHIFT]))} {side}, so the true mean is {brief(abs(difference))}"
        f" {side}. Yet every seen value and every gap is the same. No method or test can tell which world you are in."
    )


def scene(s: Values) -> Scene:
    a, data = rows_of(world_a(s)), gappy(world_a(s))
    gaps = len(data.x_gap)
    b = replace(a, y=other_world(a.y, gaps, s[SHIFT]))
    estimate = pooled(mean_estimate, data, impute(data, "multiple", stream(s, FILL)).fills)
    value, margin = float(estimate.value), float(estimate.margin())
    draggable = bool(gaps and s[REVEAL])
    handles = [Handle("shift", "The hidden values", data.x_gap.mean(), b.y[:gaps].mean())] if draggable else []
    differs = bool(gaps and s[SHIFT])
    title, cause = ("NMAR", "x, and on y itself") if differs else ("MAR", "x, not on y")
    hint = "drag the hidden values" if draggable else ""
    formula = r"\frac{{1}}{{S}} \sum_{{\text{{seen in {}}}}} (f(x_n) - y_n)^2"
    return Scene(
        [
            [world_chart(s, "World A: MAR", a, f"Gaps depend on x, not on y. N = {len(a.y)}.")],
            [world_chart(s, f"World B: {title}", b, f"Gaps depend on {cause}.", handles=handles, hint=hint)],
            [mean_chart(s, a.y, gaps, value, margin)],
        ],
        sentence(s, gaps, b.y.mean() - a.y.mean()),
        [
            Readout("mse-a", "", seen_mse(s, a), formula=formula.format("A")),
            "vs",
            Readout("mse-b", "", seen_mse(s, b), formula=formula.format("B")),
        ],
        [
            Readout("estimate", "estimate", value, style=lambda mean: f"{decimal(mean)} ± {margin:.2f}"),
            Readout("mean-a", "true mean A", a.y.mean(), TRUTH),
            Readout("mean-b", "true mean B", b.y.mean(), TRUTH),
        ],
    )


def drag(s: Values, to: Gesture) -> Changes:
    hidden = rows_of(world_a(s)).y[: len(gappy(world_a(s)).x_gap)]
    return {SHIFT: round(float(np.clip(to.y - hidden.mean(), -FARTHEST, FARTHEST)), 2)} if len(hidden) else {}


def worlds_file(s: Values) -> pd.DataFrame:
    a = world_a(s)
    return rows_file(a, {"y in world B": other_world(rows_of(a).y, len(gappy(a).x_gap), s[SHIFT])})


def code(s: Values) -> Script:
    means = """
        print("estimate", np.mean([y.mean() for x, y in tables]))
        print("mean-a", y.mean())
        print("mean-b", np.concatenate([y[:gaps] + shift, y_seen]).mean())
    """
    return gappy_script(world_a(s), filling("multiple"), means, shift=s[SHIFT])


VIEW = View(
    "two-worlds",
    "Two worlds",
    [*SYNTHETIC_SOURCE, SHIFT, RATE.but(stops=steps(0, 0.6, 0.02)), REVEAL],
    scene,
    code,
    [other_world, delete],
    {"shift": drag},
    downloads={"data": worlds_file},
)
