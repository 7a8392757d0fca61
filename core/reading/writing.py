"""A frame to CSV that a spreadsheet opens safely and the reader reads back."""

import csv

import pandas as pd
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype

from core.reading.spelling import NEEDS_APOSTROPHE, matches


def write_csv(frame: pd.DataFrame) -> bytes:
    r"""The columns, without the index. The byte-order mark tells Excel that this is UTF-8.

    >>> write_csv(pd.DataFrame({"x": [0.1], "label": ["=1+1"]})).decode("utf-8-sig")
    '"x","label"\r\n0.1,"\'=1+1"\r\n'
    """
    frame = frame.reset_index(drop=True)
    table = pd.DataFrame({j: spelled(column) for j, (_, column) in enumerate(frame.items())})
    blank = table.isna().all(axis=1)
    if blank.any():  # a row with nothing in it would be skipped on reading
        table[0] = table[0].astype(object).mask(blank, "NaN")
    names = with_apostrophe(pd.Series([str(name) for name in frame.columns], dtype="str"))
    text = table.to_csv(
        header=names.tolist(), index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\r\n"
    )
    return text.encode("utf-8-sig")


def spelled(column: pd.Series) -> pd.Series:
    if is_datetime64_any_dtype(column):
        return column.astype("str").mask(column.isna())
    if is_numeric_dtype(column) and not is_bool_dtype(column):
        return column
    labels = column.astype("str")
    if matches(labels.dropna(), "0|[1-9][0-9]{0,14}").all():
        return labels  # classes 0, 1, 2 lose nothing by being read as numbers
    return with_apostrophe(labels)


def with_apostrophe(cells: pd.Series) -> pd.Series:
    """Mark the text that a spreadsheet would run, or that would not be read back as text."""
    return cells.mask(matches(cells, NEEDS_APOSTROPHE), "'" + cells)
