"""The tables that a view offers as CSV files."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core.arrays import Ints
from core.dates import to_dates
from pages.shared.columns import table_of
from ui.settings import Values

Columns = Mapping[str, ArrayLike]


def data_file(s: Values, rows: Ints, columns: Columns) -> pd.DataFrame:
    """These values, one to a sample, in the order of the table. Points added by hand come last."""
    frame, table = pd.DataFrame(columns), table_of(s)
    for name in frame.columns.intersection(list(table.dates) if table else []):
        frame[name] = to_dates(frame[name].to_numpy(float))
    return frame.set_axis(rows).iloc[np.lexsort([np.abs(rows), rows < 0])]


def results_file(s: Values, rows: Ints, columns: Columns, results: Columns) -> pd.DataFrame:
    """The data, then the table's text columns, such as names, then a result for each sample."""
    frame, table = data_file(s, rows, columns), table_of(s)
    if table:
        texts = table.frame.select_dtypes(exclude=["number", "datetime"]).join(table.frame[list(table.codes)])
        frame = frame.join(texts.drop(columns=list(columns), errors="ignore").reset_index(drop=True))
    added: dict[str, ArrayLike] = {}
    for name, values in results.items():
        free = name
        while free in frame or free in added:
            free += " (result)"
        added[free] = values
    return frame.join(pd.DataFrame(added).set_axis(rows))
