"""Training and test NLL along a model's slider. A Gaussian has none, and stands beside the other models."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.arrays import Floats
from core.em import STARTS, best_runs
from pages.density.data import roundings, scales, standardized
from pages.density.models import (
    BANDWIDTH,
    BINS,
    FIT,
    JITTER,
    LABELS,
    MODEL,
    MOST_SAMPLED,
    SAMPLE,
    K,
    Score,
    has_mixed_units,
    is_large,
    obstacle,
    rival_score,
    sample_score,
    score,
)
from pages.shared.cloud_data import CLOUD, cloud_data
from pages.shared.columns import is_drawn
from pages.shared.sampling import SEED
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.choices import Switch
from ui.marks import Trace
from ui.palette import MUTED, TEST, TRAIN, YOURS
from ui.readouts import counted
from ui.scene import Gesture
from ui.settings import Changes, Values
from ui.sliders import Numeric

TITLE = "Training and test NLL"
SLIDERS: dict[str, Numeric[Any]] = {"histogram": BINS, "kde": BANDWIDTH, "mixture": K}
CURVE: Switch = Switch("curve", "Show the curves", True, shown=lambda s: not s[CURVE], last=True)


@dataclass(frozen=True)
class Sweep:
    positions: Floats
    train: Floats
    test: Floats  # NaN without test points

    @classmethod
    def of(cls, scores: Mapping[Any, Score]) -> Sweep:
        return cls(*np.array([(at, each.train_nll, each.test_nll) for at, each in scores.items()], dtype=float).T)


@prepare(*CLOUD, MODEL, JITTER)
def along_slider(s: Values) -> Sweep:
    slider = SLIDERS[s[MODEL]]
    stops: list[Any] = [stop for stop in s.get(slider.stops) if not obstacle(s.but({slider: stop}))]
    if s[MODEL] != "mixture":
        return Sweep.of({stop: score(s.but({slider: stop})) for stop in stops})
    runs = best_runs(standardized(s, SAMPLE), stops, s[SEED])
    return Sweep.of({k: sample_score(s, run) for k, run in zip(stops, runs, strict=True)})


@prepare(*FIT)
def across_models(s: Values) -> Sweep:
    rivals = (s.but({MODEL: model}) for model in LABELS)
    return Sweep.of({at: rival_score(rival) for at, rival in enumerate(rivals) if not obstacle(rival)})


def sweep_of(s: Values) -> Sweep:
    if s.hurried or not s[CURVE]:
        return Sweep(*np.empty((3, 0)))
    return across_models(s) if s[MODEL] == "gaussian" else along_slider(s)


def setting_name(model: str, value: float) -> str:
    return counted(int(value), "bin") if model == "histogram" else f"{'h' if model == 'kde' else 'K'} = {value:g}"


def axis_of(s: Values) -> Axis:
    if s[MODEL] == "gaussian":
        names = ["Gaussian", *(setting_name(model, s[slider]) for model, slider in SLIDERS.items())]
        return Axis("against a histogram, kernels and a mixture", -0.5, 3.5, ticks=dict(enumerate(names)))
    stops: Sequence[float] = s.get(SLIDERS[s[MODEL]].stops)
    if s[MODEL] == "mixture":
        return Axis("components K (more flexible →)", 0.5, stops[-1] + 0.5, ticks={k: str(k) for k in stops})
    unit = ", in standard deviations" if has_mixed_units(s) else ""
    title = f"bandwidth h{unit} (← more flexible)" if s[MODEL] == "kde" else "bins to a column (more flexible →)"
    return Axis(title, stops[0] / 1.15, stops[-1] * 1.15, log=True)


def beyond(at: Floats, nll: Floats, y: Axis, color: str) -> list[Trace]:
    """Arrowheads at the chart's edge, for finite values that lie past it."""
    above, below = at[(nll > y.high) & np.isfinite(nll)], at[nll < y.low]
    return [
        marks.dots(above, np.full(len(above), y.at(0.985)), color, symbol="triangle-up", size=6),
        marks.dots(below, np.full(len(below), y.at(0.015)), color, symbol="triangle-down", size=6),
    ]


def curves(s: Values, sweep: Sweep, y: Axis) -> list[Trace]:
    at, finite = sweep.positions, np.where(np.isinf(sweep.test), np.nan, sweep.test)
    lines = [
        marks.series(at, sweep.train, TRAIN, "training", size=7),
        marks.series(at, finite, TEST, "test" * bool(cloud_data(s).test), symbol="diamond-open", size=7),
    ]
    if s[MODEL] == "gaussian":  # nothing lies between two models
        lines = [marks.train_dots(at, sweep.train, 15), marks.test_dots(at, finite, 18)]
    infinite = at[np.isinf(sweep.test)]
    name = "test is infinite" if s[MODEL] == "histogram" or len(infinite) else ""
    crosses = marks.dots(infinite, np.full(len(infinite), y.at(0.975)), TEST, name, symbol="x", size=9)
    return [*lines, crosses, *beyond(at, sweep.train, y, TRAIN), *beyond(at, sweep.test, y, TEST)]


def sweep_chart(s: Values, now: Score) -> Chart:
    x, y = axis_of(s), scales(s).nll
    gaussian = s[MODEL] == "gaussian"
    if s[MODEL] == "kde":  # each training point has its own bump, so their NLL falls further
        y = replace(y, low=y.at(-0.25))
    sweep = sweep_of(s)
    at = 0 if gaussian else x.clamp(s[SLIDERS[s[MODEL]]])
    test = [] if now.test_nll is None else [y.at(0.975) if math.isinf(now.test_nll) else y.clamp(now.test_nll)]
    drawn = [
        marks.line([at, at], [y.low, y.high], MUTED if gaussian else YOURS, width=1.5),
        *(curves(s, sweep, y) if s[CURVE] else []),
        marks.train_dots(at, y.clamp(now.train_nll), 15, "" if s[CURVE] else "training"),
        marks.test_dots([at] * len(test), test, 18, "" if s[CURVE] else "test"),
    ]
    both = np.concatenate([[now.train_nll, now.test_nll or y.low], *([sweep.train, sweep.test] if s[CURVE] else [])])
    sample = f"a random {MOST_SAMPLED:,} training points"
    notes = {
        "No test set.": now.test_nll is None and not is_drawn(s),
        f"Best of {STARTS} starts at each K.": s[MODEL] == "mixture",
        f"Curves are fitted to {sample}, large marks to all.": s[MODEL] == "mixture" and is_large(s),
        f"Kernels and mixture are fitted to {sample}.": gaussian and is_large(s),
        "Bins and kernels see jittered values.": gaussian and s[JITTER] and roundings(s).any(),
        "Edge marks are off scale.": np.any(np.isfinite(both) & ((both < y.low) | (both > y.high))),
    }
    handles = [] if gaussian else [Handle("sweep", "The model on show", at, y.at(0.05))]
    note = " ".join(text for text, applies in notes.items() if applies)
    return Chart(TITLE, x, y, drawn, note, "" if gaussian else "drag the handle", width=2.2, handles=handles)


def drag_sweep(s: Values, to: Gesture) -> Changes:
    if s[MODEL] == "gaussian":
        return {}
    slider, axis = SLIDERS[s[MODEL]], axis_of(s)
    stops: Sequence[float] = s.get(slider.stops)
    scale = math.log if axis.log else float
    return {slider: min(stops, key=lambda stop: abs(scale(stop) - scale(axis.clamp(to.x))))}
