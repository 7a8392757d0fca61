"""A few samples of one number: a table's column, or values typed as from an exam."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from core.arrays import Floats, Ints
from pages.density.data import TABLES
from pages.shared.cloud_data import cloud_data
from pages.shared.columns import COLUMNS, DATA, column_axis, column_choice, data_choice, is_drawn, table_of
from pages.shared.downloads import Columns, results_file
from pages.shared.sampling import SEED, SIZE, size_slider
from ui.cache import prepare
from ui.chart import Axis
from ui.points import Point, Points
from ui.settings import BadValueError, Control, Values, shorten
from ui.sliders import read_number, write_number

MARGIN = 0.4  # room for the tails of a bell
MOST_SAMPLES = 8  # as many as the table has room for


class Numbers(Points):
    """Points on a line, each written as its one number."""

    def read(self, texts: list[str], s: Values) -> tuple[Point, ...]:
        if any(re.search(r"\d,\d", text) and re.search(r"\d[\s;]+\S", text) for text in texts):
            raise BadValueError(
                "a comma between digits is unclear here; write decimals with a point, and no thousands mark"
            )
        numbers = [number for text in texts for number in re.findall(r"[^\s,;()\[\]]+", text)]
        for number in numbers:
            read_number(number)
        return super().read([f"{number},0" for number in numbers], s)

    def write(self, value: tuple[Point, ...]) -> list[str]:
        return [write_number(point.x) for point in value] or [""]

    def widget(self, s: Values) -> Control | None:
        return {"kind": "lines", "help": "Numbers, with a point for decimals, and spaces or new lines between."}


X = column_choice("x", "Column", lambda table: table.x)
VALUES = Numbers("values", "Values", tuple(Point(x, 0) for x in (2, 4, 4, 4, 5, 5, 7, 9)), shown=is_drawn, place="data")
ROWS = size_slider(MOST_SAMPLES, lambda s: [s[X]])
SOURCE = (
    data_choice("penguins", {}, TABLES, drawn=True, columns=1),
    X,
    SEED.but(label="Other rows"),
    ROWS.but(default=lambda s: min(MOST_SAMPLES, s.get(ROWS.default)), shown=False, carried=False),
    VALUES,
)


@dataclass(frozen=True)
class Column:
    x: Floats  # in rising order
    rows: Ints  # where each came from
    axis: Axis
    note: str


@prepare(DATA, X, SEED, SIZE, VALUES)
def column(s: Values) -> Column:
    if not (table := table_of(s)):
        x = np.sort([float(point.x) for point in s[VALUES]])
        axis = Axis.around("x", x, MARGIN) if len(x) else Axis("x", 0, 10)
        return Column(x, np.arange(len(x)), axis, f"N = {len(x)} typed values.")
    train = cloud_data(s.but({COLUMNS: (s[X],)})).train
    train = train[np.argsort(train.x[:, 0])]
    axis = column_axis(table, s[X], train.x[:, 0], MARGIN)
    note = f"N = {len(train):,} random rows. Data: {table.credit}."
    return Column(train.x[:, 0], train.rows, replace(axis, title=shorten(axis.title, 60)), note)


def values_file(s: Values, results: Columns | None = None) -> pd.DataFrame:
    return results_file(s, column(s).rows, {s[X]: column(s).x}, results or {})
