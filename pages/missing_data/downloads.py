"""The rows, with what became of each y."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.dates import to_dates
from core.deletion import delete
from pages.missing_data.sample import RATE, gappy, rows_of
from pages.shared.columns import table_of
from pages.shared.curve_data import X, Y
from pages.shared.downloads import Columns, results_file
from ui.settings import Values


def rows_file(s: Values, results: Columns | None = None) -> pd.DataFrame:
    """y is as it was recorded, even where the lesson has deleted it."""
    rows = rows_of(s)
    gaps = len(delete(rows.x, rows.y, s[RATE]).x_gap)
    status = np.repeat(["never recorded", "deleted", "seen"], np.diff([0, rows.never, gaps, len(rows.y)]))
    columns = {s.or_else(X, "x"): rows.x, s.or_else(Y, "y"): rows.y}
    return results_file(s, rows.places, columns, {"status": status, **(results or {})})


def filled_file(s: Values, fills: Sequence[Floats]) -> pd.DataFrame:
    """A completed y for each fill. It is empty in rows that were dropped."""
    data, table = gappy(s), table_of(s)
    results = {}
    for copy, fill in enumerate(fills, 1):
        y = np.concatenate([fill if len(fill) else np.full(len(data.x_gap), np.nan), data.y_seen])
        name = f"{s[Y]}, filled in" + f" {copy}" * (len(fills) > 1)
        results[name] = to_dates(y).to_numpy() if table and s[Y] in table.dates else y
    return rows_file(s, results)
