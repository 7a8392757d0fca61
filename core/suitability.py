"""What a column of a learner's own table is good for, and if not, why not.

Each reason names the column or row, the cause and the remedy.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from core.table import Table

MOST_CLASSES = 10
MOST_INDICATORS = 20  # from one category
LARGEST = 1e30
FEWEST_ROWS = 2
ID_NAME = re.compile(r"(?i:(.*[\W_])?id|row|index|no\.?|nr\.?|#|unnamed.*)|.*[a-z]I[Dd]")
CLASS_NAME = re.compile(r"class|label|target|species|outcome|diagnosis|y", re.IGNORECASE)


def is_constant(values: Any) -> bool:
    """To within rounding."""
    return bool(np.ptp(values) <= 1e-13 * np.abs(values).max())


def is_id(name: str, frame: pd.DataFrame) -> bool:
    """By its name; or, as pandas and R save their row numbers, by counting up under no name."""
    unnamed = name == "column 1" and "column 2" not in frame
    return bool(ID_NAME.fullmatch(name) or (unnamed and frame[name].diff().iloc[1:].eq(1).all()))


def why_no_number(name: str, cells: pd.Series[Any]) -> str:
    known = cells.dropna()
    if known.empty:
        return f"“{name}” has no values. Fill it in, or choose another column"
    if known.nunique() == 1:
        return f"“{name}” is constant, so there is nothing to learn from it. Choose another column"
    if cells.dtype == "str":
        return f"“{name}” holds text, such as “{known.iloc[0][:30]}”. Choose a column of numbers"
    if cells.dtype != float:
        return ""
    row, size = known.abs().idxmax(), known.abs().max()
    if np.isinf(size):
        return f"“{name}” is infinite in row {row}. Correct that cell, or leave it empty"
    if not 1 / LARGEST <= size <= LARGEST:
        return f"“{name}” has {size:.3g} in row {row}, too extreme to square. Change its unit"
    if is_constant(known):
        return f"“{name}” is constant but for rounding. Subtract its first value, or choose another"
    return ""


def why_no_class(name: str, cells: pd.Series[Any]) -> str:
    sizes = cells.value_counts()
    if len(sizes) < 2:
        return f"“{name}” has {'a single' if len(sizes) else 'no'} class. Add rows of another"
    remedy = "Choose a column of labels"
    measured = cells.dtype != "str" and (cells.dtype != float or np.any(sizes.index % 1))
    if measured or (cells.dtype == float and len(sizes) > MOST_CLASSES and sizes.max() > 1):
        return f"“{name}” is continuous, not a set of classes. {remedy}, or use regression"
    if sizes.max() == 1:
        return f"“{name}” is different in every row, like an id, so it forms no classes. {remedy}"
    if len(sizes) > MOST_CLASSES:
        return f"“{name}” has {len(sizes):,} classes, and at most {MOST_CLASSES} fit. Merge some"
    if sizes.min() == 1:
        lone = sizes.idxmin()
        return (
            f"in “{name}”, the class “{lone if isinstance(lone, str) else f'{lone:g}'}” has only"
            f" row {(cells == lone).idxmax()}. Correct that label, delete the row, or add another"
        )
    return ""


def own_table(
    name: str, frame: pd.DataFrame, kinds: Mapping[str, str], units: Mapping[str, str]
) -> Table:
    """Sort the columns by what they can be, and choose those to start on."""
    cells = {str(column): values for column, values in frame.items()}
    not_numbers = {c: why for c in cells if (why := why_no_number(c, cells[c]))}
    not_classes = {c: why for c in cells if (why := why_no_class(c, cells[c]))}
    numbers = [c for c in cells if c not in not_numbers]
    codes = tuple(c for c in numbers if is_id(c, frame))
    measured = [c for c in numbers if c not in codes] or [*codes, ""]
    labels = sorted(
        (c for c in cells if c not in not_classes),
        key=lambda c: (not CLASS_NAME.fullmatch(c), kinds[c] == "number"),
    )
    levels = {c: sorted(cells[c].dropna().unique()) for c in cells if kinds[c] == "category"}
    indicators = {
        f"{c} = {level}": (c, level)
        for c in levels
        for level in (levels[c] if 2 <= len(levels[c]) <= MOST_INDICATORS else ())
        if f"{c} = {level}" not in cells
    }
    x = min(measured, key=lambda c: (c.lower() != "x", kinds.get(c) != "date", c in labels))
    y = min(reversed(measured), key=lambda c: (c == x, c.lower() != "y", c in labels))
    return Table(
        name,
        name,
        lambda: frame,
        x,
        y,
        tuple(labels),
        codes,
        units,
        indicators,
        not_numbers,
        not_classes,
    )


def clash(table: Table, columns: Sequence[str], target: str = "") -> str:
    """Why columns that are each usable cannot be used together, if they cannot."""
    together = [*columns, target] if target else columns
    rows = table.complete_rows(together)
    if len(rows) == len(table.frame):
        return ""
    gappiest = min(together, key=lambda column: table.known[table.source(column)].sum())
    remedy = f"Leave out “{gappiest}”, which has the most gaps"
    if len(rows) < FEWEST_ROWS:
        return f"fewer than {FEWEST_ROWS} rows have a value in each of these columns. {remedy}"
    for column in columns:
        if is_constant(table.values(column)[rows]):
            return f"“{column}” is constant in the {len(rows):,} complete rows. {remedy}"
    if target:
        sizes = np.bincount(table.class_numbers(target, rows), minlength=len(table.classes[target]))
        if sizes.min() < 2:
            rare = table.classes[target][sizes.argmin()]
            return f"the class “{rare}” has fewer than 2 complete rows. {remedy}"
    return ""


def compatible(
    table: Table, chosen: Sequence[str], others: Sequence[str], most: int, target: str = ""
) -> tuple[str, ...]:
    """The chosen columns, and then each of the others that goes with them, up to `most` in all."""
    columns = list(chosen)
    others = [c for c in dict.fromkeys(others) if c not in chosen and table.source(c) != target]
    if (at_once := [*columns, *others][:most]) and not clash(table, at_once, target):
        return tuple(at_once)
    for column in others:
        if len(columns) < most and not clash(table, [*columns, column], target):
            columns.append(column)
    return tuple(columns)
