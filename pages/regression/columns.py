"""Three columns at once, for the views with two inputs or two targets."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.samples import Samples
from core.table import Table
from pages.shared.downloads import Columns, results_file
from pages.shared.sampling import SEED, describe_sample, hold_out
from pages.shared.supervised import extremes, joined, set_column, short_axis, split_file, thinned, thinning_note
from ui.chart import Axis
from ui.choices import Choice
from ui.settings import Values

REAL = ("auto", "penguins", "iris", "diabetes")
MOST_DRAWN = 700  # each is drawn in several charts


@dataclass(frozen=True)
class Wide:
    train: Samples[np.float64]
    test: Samples[np.float64]
    drawn: Samples[np.float64]  # the training set, or some of a large one
    axes: Sequence[Axis]  # the inputs, then the targets
    everything: Floats  # x of every row
    note: str


def split_wide(s: Values, pool: Samples[np.float64], axes: Sequence[Axis]) -> Wide:
    train, test = hold_out(s, pool)
    drawn = thinned(s, pool, extremes, MOST_DRAWN)[0]
    note = thinning_note(len(drawn), len(train)) + describe_sample(s, len(train), len(test), len(pool))
    return Wide(train, test, drawn, axes, pool.x, note)


def read_wide(s: Values, table: Table, choices: Sequence[Choice], inputs: int) -> Wide:
    """The first `inputs` of the three chosen columns are x, and the rest are y."""
    columns = [s[choice] for choice in choices]
    rows = table.complete_rows(columns)
    numbers = table.numbers(columns, rows)
    axes = [short_axis(table, column, values) for column, values in zip(columns, numbers.T, strict=True)]
    pool = Samples(numbers[:, :inputs].squeeze(), numbers[:, inputs:].squeeze(), rows)
    return split_wide(s, pool.shuffled(s[SEED]), axes)


def named(s: Values, choices: Sequence[Choice], data: Wide) -> Columns:
    every = joined(data.train, data.test)
    return {s[choice]: values for choice, values in zip(choices, np.column_stack([every.x, every.y]).T, strict=True)}


def wide_file(s: Values, choices: Sequence[Choice], data: Wide) -> pd.DataFrame:
    return split_file(s, data.train, data.test, named(s, choices, data))


def wide_results(s: Values, choices: Sequence[Choice], data: Wide, results: Columns) -> pd.DataFrame:
    rows = joined(data.train, data.test).rows
    return results_file(s, rows, named(s, choices, data), {**set_column(data.train, data.test), **results})
