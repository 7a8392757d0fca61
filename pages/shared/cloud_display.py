"""Showing a cloud of any size and unit: which samples are drawn, its numbers, and its files."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from core.arrays import Floats, Ints
from pages.shared.cloud_data import cloud_data
from pages.shared.columns import COLUMNS, table_of
from pages.shared.downloads import Columns, data_file, results_file
from ui.readouts import ROUNDING, significant
from ui.settings import Values

Style = Callable[[float], str]


def to_draw(s: Values, places: Floats, most: int) -> Ints:
    """Which training samples to draw at these places: the first `most`, and any added by hand.

    Of the visitor's own, also the outermost, so that an outlier that stretches the axes is seen.
    """
    drawn = cloud_data(s).train.rows < 0
    drawn[:most] = True
    if s.uploaded and len(places):
        drawn[places.argmin(axis=0)] = drawn[places.argmax(axis=0)] = True
    return np.flatnonzero(drawn)


def sampled(s: Values, count: int, most: int) -> str:
    """What `to_draw` did with `count` samples, for the note under a chart."""
    return f"A random {most:,}{' and the outermost' * s.uploaded} are drawn. " if count > most else ""


def on_scale(style: Style, total: float) -> Style:
    """For parts of a total. In a tiny unit, the usual styles would take every part for rounding and write 0."""
    if total > 1e-6:
        return style
    return lambda value: significant(value, 3) if abs(value) > ROUNDING * total else "0"


def by_column(s: Values, x: Floats) -> dict[str, Floats]:
    """Without a table, x1 comes first in whichever order the columns were chosen."""
    return dict(zip(s[COLUMNS] if table_of(s) else sorted(s[COLUMNS]), x.T, strict=True))


def cloud_file(s: Values) -> pd.DataFrame:
    train = cloud_data(s).train
    return data_file(s, train.rows, by_column(s, train.x))


def cloud_results(s: Values, results: Columns) -> pd.DataFrame:
    train = cloud_data(s).train
    return results_file(s, train.rows, by_column(s, train.x), results)
