"""A few samples of one number: a table's column, or values typed as from an exam."""

import re
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from pages.density.data import TABLES
from pages.shared.cloud_data import cloud_data
from pages.shared.columns import COLUMNS, DATA, column_choice, data_choice, is_drawn, table_of
from pages.shared.sampling import SEED, SIZE, size_slider
from ui.cache import prepare
from ui.chart import Axis
from ui.points import Point, Points
from ui.settings import BadValueError, Control, Values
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
SOURCE = (
    data_choice("penguins", {}, TABLES, drawn=True, columns=1),
    X,
    SEED.but(label="Other rows"),
    size_slider(MOST_SAMPLES, lambda s: [s[X]]).but(default=MOST_SAMPLES, shown=False, carried=False),
    VALUES,
)


@dataclass(frozen=True)
class Column:
    x: Floats  # in rising order
    axis: Axis
    note: str


@prepare(DATA, X, SEED, SIZE, VALUES)
def column(s: Values) -> Column:
    if not (table := table_of(s)):
        x = np.sort([float(point.x) for point in s[VALUES]])
        return Column(x, Axis.around("x", x, MARGIN) if len(x) else Axis("x", 0, 10), f"N = {len(x)} typed values.")
    data = cloud_data(s.but({COLUMNS: (s[X],)}))
    x = np.sort(data.train.x[:, 0])
    return Column(x, Axis.around(data.axes[0].title, x, MARGIN), f"N = {len(x):,} random rows. Data: {table.credit}.")
