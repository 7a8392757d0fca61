"""The settings that choose a sample, whatever the lesson does with it."""

from collections.abc import Callable, Sequence

import numpy as np

from core.arrays import Floats
from core.samples import Samples
from pages.shared.columns import COLUMN_CHOICES, is_drawn, is_synthetic, table_of
from ui.chart import Axis
from ui.points import Rows
from ui.readouts import counted
from ui.settings import Values
from ui.sliders import Count, Seed, Slider, log_steps, steps, steps_across

MOST_SYNTHETIC = 400
CANVAS = Axis("x₁", -3.2, 3.2), Axis("x₂", -2.2, 2.2)
SIZES = (*range(4, 20, 2), *range(20, 60, 4), *range(60, 100, 10), *range(100, 400, 25), *log_steps(400, 1e6))


def size_slider(default: int, columns: Callable[[Values], Sequence[str]]) -> Count:
    """n: how many rows are used, held-out ones included. A table starts on all of them."""

    def most(s: Values) -> int:
        table = table_of(s)
        return len(table.complete_rows(columns(s))) if table else MOST_SYNTHETIC

    def stops(s: Values) -> list[int]:
        top = most(s)
        return [*(int(n) for n in SIZES if n < top), top]

    return Count(
        "n",
        "Sample n",
        lambda s: most(s) if table_of(s) else default,
        stops,
        limits=lambda s: (2, most(s)),
        shown=lambda s: not is_drawn(s),
        follows=("data", *COLUMN_CHOICES),
        last=True,
        implied=lambda s: s.uploaded,  # so that the link takes all of a longer file
        carried=True,
    )


SIZE = size_slider(40, lambda _s: ())
NOISE = Slider("noise", "Noise", 0.3, steps(0, 0.6, 0.02), limits=(0, 2), shown=is_synthetic, last=True, carried=True)
TEST = Slider("test", "Test share", 0.25, steps(0, 0.9, 0.05), shown=lambda s: not is_drawn(s), last=True)
SEED = Seed(
    "seed",
    lambda s: "Reshuffle" if table_of(s) else "New sample",
    0,
    range(2**32),
    shown=lambda s: not is_drawn(s),
    follows=("data",),
    place="data",
    carried=True,
)
REMOVED = Rows("removed", "Rows left out", (), follows=("data", "seed", *COLUMN_CHOICES), carried=True)


def slider_along(name: str, label: str, axis: Callable[[Values], Axis], start: float) -> Slider:
    """A position on an axis that depends on the data, starting at the fraction `start` of it."""

    def stops(s: Values) -> tuple[float, ...]:
        ends = axis(s)
        return steps_across(ends.low, ends.high, 80)

    def default(s: Values) -> float:
        return stops(s)[int(start * len(stops(s)))]

    return Slider(name, label, default, stops, limits=(-1e30, 1e30), follows=("data", *COLUMN_CHOICES))


def make_room(s: Values, axis: Axis, added: Floats) -> Axis:
    """The axis, changed only if the points added by hand need it."""
    return axis.canvas_for(added) if is_drawn(s) else axis.holding(added)


def hold_out[Label: (np.float64, np.int64)](s: Values, pool: Samples[Label]) -> tuple[Samples[Label], Samples[Label]]:
    """The first n rows of the pool as a training set and a test set, less those deleted by hand."""
    train, test = pool[: s[SIZE]].split(s.or_else(TEST, 0.0))
    removed = s.or_else(REMOVED, ())
    return train.without(removed), test.without(removed)


def describe_sample(s: Values, train: int, test: int = 0, complete_rows: int = 0) -> str:
    """The line under a chart: what was used, what was dropped, and whose data it is."""
    note = f"N = {train:,} training, {test:,} test." if test else f"N = {counted(train, 'point')}."
    if table := table_of(s):
        if dropped := len(table.frame) - complete_rows:
            note += f" {counted(dropped, 'incomplete row')} dropped."
        note += f" Data: {table.credit}."
    return note
