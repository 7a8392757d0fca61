"""What the lessons with a training and a test set do with a large or unusual table.

They draw only some of its rows, shorten its names, and offer every row as a file.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from core.arrays import Floats, Ints
from core.samples import Samples
from core.table import Table
from pages.shared.columns import column_axis
from pages.shared.downloads import Columns, data_file
from pages.shared.sampling import REMOVED, hold_out
from ui.chart import Axis
from ui.readouts import decimal, significant
from ui.settings import Values, shorten

MOST_DRAWN = 1000


def thinned[Label: (np.float64, np.int64)](
    s: Values, pool: Samples[Label], also: Callable[[Samples[Label]], Ints], most: int = MOST_DRAWN
) -> tuple[Samples[Label], Samples[Label]]:
    """About `most` of an upload's training and test samples: the first of each, and the positions that `also` picks.

    They are chosen before any is deleted, so that editing one point never brings in another.
    """
    train, test = hold_out(s.but({REMOVED: ()}), pool)
    if s.uploaded and (share := most / (len(train) + len(test))) < 1:
        train, test = (
            part[np.union1d(np.arange(max(1, round(share * len(part)))), also(part))] if part else part
            for part in (train, test)
        )
    return train.without(s.or_else(REMOVED, ())), test.without(s.or_else(REMOVED, ()))


def outermost(values: Floats) -> Ints:
    """The rows with each column's least and greatest value. They set the axes, so they should be seen."""
    return np.union1d(values.argmin(axis=0), values.argmax(axis=0))


def extremes(samples: Samples[np.float64]) -> Ints:
    return outermost(np.column_stack([samples.x, samples.y]))


def thinning_note(drawn: int, used: int) -> str:
    return f"{drawn:,} of {used:,} points drawn. " if drawn < used else ""


def short_axis(table: Table, column: str, values: Floats, margin: float = 0.06) -> Axis:
    axis = column_axis(table, column, values, margin)
    return replace(axis, title=shorten(axis.title))


def style_for(y: Axis, usual: Callable[[float], str] = decimal) -> Callable[[float], str]:
    """The usual styles write 1e-20 as 0, which is right only if y itself is much larger."""
    return usual if y.span > 1e-3 else lambda value: significant(value, 3)


def joined[Label: (np.float64, np.int64)](train: Samples[Label], test: Samples[Label]) -> Samples[Label]:
    return Samples(*(np.concatenate([getattr(train, part), getattr(test, part)]) for part in ("x", "y", "rows")))


def set_column[Label: (np.float64, np.int64)](train: Samples[Label], test: Samples[Label]) -> Columns:
    """Which set each of the joined samples is in, if there is a split."""
    return {"set": np.repeat(["training", "test"], [len(train), len(test)])} if test else {}


def split_file[Label: (np.float64, np.int64)](
    s: Values, train: Samples[Label], test: Samples[Label], columns: Columns
) -> pd.DataFrame:
    """The columns of the joined samples, and their set under a name that the data has left free."""
    columns = dict(columns)
    for name, values in set_column(train, test).items():
        free = name
        while free in columns:
            free += " (split)"
        columns[free] = values
    return data_file(s, np.concatenate([train.rows, test.rows]), columns)
