"""A table as the lessons see it: which columns are numbers or classes, and their values."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.dates import to_years


@dataclass(frozen=True, eq=False)
class Table:
    title: str
    credit: str
    read: Callable[[], pd.DataFrame]
    x: str  # the columns that a lesson starts on
    y: str
    labels: tuple[str, ...] = ()  # columns that name a class, the likeliest first
    codes: tuple[str, ...] = ()  # number columns that are not measurements
    units: Mapping[str, str] = field(default_factory=dict)
    # A category as a feature: each of these is 1 where a column has a value, and else 0.
    indicators: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    not_numbers: Mapping[str, str] = field(default_factory=dict)  # why a column cannot be one
    not_classes: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def frame(self) -> pd.DataFrame:
        return self.read()

    @cached_property
    def dates(self) -> tuple[str, ...]:
        return tuple(self.frame.select_dtypes("datetime").columns)

    @cached_property
    def measurements(self) -> tuple[str, ...]:
        numeric = self.frame.select_dtypes(["number", "datetime"]).columns
        return tuple(c for c in numeric if c not in self.codes and c not in self.not_numbers)

    @cached_property
    def features(self) -> tuple[str, ...]:
        """Whatever can be an input."""
        return *self.measurements, *self.codes, *self.indicators

    @cached_property
    def known(self) -> dict[str, NDArray[np.bool_]]:
        return {column: self.frame[column].notna().to_numpy() for column in self.frame.columns}

    @cached_property
    def groups(self) -> dict[str, tuple[Ints, pd.Index[str]]]:
        """For each label column, every row's class (−1 if missing) and the classes in order."""
        return {column: pd.factorize(self.frame[column], sort=True) for column in self.labels}

    @cached_property
    def classes(self) -> dict[str, tuple[str, ...]]:
        return {
            column: tuple(name if isinstance(name, str) else f"{name:.15g}" for name in names)
            for column, (_, names) in self.groups.items()
        }

    def source(self, column: str) -> str:
        """The column of the file that a feature comes from."""
        return self.indicators[column][0] if column in self.indicators else column

    def heading(self, column: str) -> str:
        """A column's name, with its unit where the name does not give it."""
        return f"{column} ({self.units[column]})" if column in self.units else column

    def values(self, column: str) -> Floats:
        """A feature in every row, with NaN where it is missing."""
        cells = self.frame[self.source(column)]
        if column in self.indicators:
            return np.where(cells.isna(), np.nan, cells == self.indicators[column][1])
        return to_years(cells) if column in self.dates else cells.to_numpy(np.float64)

    def complete_rows(self, columns: Sequence[str]) -> Ints:
        """The positions of the rows that have a value in every one of these columns."""
        return np.flatnonzero(np.all([self.known[self.source(c)] for c in columns], axis=0))

    def numbers(self, columns: Sequence[str], rows: Ints) -> Floats:
        """A float64 copy of these rows and columns."""
        return np.column_stack([self.values(column)[rows] for column in columns])

    def class_numbers(self, column: str, rows: Ints) -> Ints:
        """The class of each of these rows, as its position in `classes`."""
        return self.groups[column][0][rows]
