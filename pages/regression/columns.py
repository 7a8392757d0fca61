"""Three columns at once, for the views with two inputs or two targets."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.samples import Samples
from core.table import Table
from pages.shared.columns import column_axis
from pages.shared.sampling import SEED, describe_sample, hold_out
from ui.chart import Axis
from ui.choices import Choice
from ui.settings import Values

REAL = ("auto", "penguins", "iris", "diabetes")


@dataclass(frozen=True)
class Wide:
    train: Samples[np.float64]
    test: Samples[np.float64]
    axes: Sequence[Axis]  # the inputs, then the targets
    everything: Floats  # x of every row
    note: str


def split_wide(s: Values, pool: Samples[np.float64], axes: Sequence[Axis]) -> Wide:
    train, test = hold_out(s, pool)
    return Wide(train, test, axes, pool.x, describe_sample(s, len(train), len(test), len(pool)))


def read_wide(s: Values, table: Table, choices: Sequence[Choice], inputs: int) -> Wide:
    """The first `inputs` of the three chosen columns are x, and the rest are y."""
    columns = [s[choice] for choice in choices]
    rows = table.complete_rows(columns)
    numbers = table.numbers(columns, rows)
    axes = [column_axis(table, column, values) for column, values in zip(columns, numbers.T, strict=True)]
    pool = Samples(numbers[:, :inputs].squeeze(), numbers[:, inputs:].squeeze(), rows)
    return split_wide(s, pool.shuffled(s[SEED]), axes)
