"""The choice of data, and of the columns of a table."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from core.arrays import Floats
from core.dates import to_dates
from core.suitability import clash, compatible
from core.table import Table
from core.tables import TABLES
from ui.chart import Axis
from ui.choices import Choice, Several, Source
from ui.own import UPLOAD, Own
from ui.readouts import counted
from ui.settings import Values, shorten

DRAWN = "drawn"
COLUMN_CHOICES = ("x", "y", "x2", "y2", "columns", "target")
IN_THE_BAR: dict[str, Any] = {"follows": ("data",), "place": "data", "carried": True}
DATE_TICKS = (
    (4, ""),
    (0.5, "%b %Y"),
    (0.015, "%b %d, %Y"),
    (1e-5, "%b %d, %H:%M"),
    (0, "%H:%M:%S"),
)  # by years spanned

DATA = Source("data", "Data", "", {}, place="data", carried=True)


def too_few_columns(table: Table, count: int, target: str = "") -> str:
    """Why the table has not this many number columns that go together, if it has not."""
    usable = [c for c in table.features if table.source(c) != target]
    if set(usable) <= set(table.indicators):  # categories alone leave nothing to draw
        usable = []
    if len(compatible(table, (), usable, count, target)) == count:
        return ""
    need = f"this view needs {counted(count, 'column')} of numbers"
    if len(usable) >= count:
        return f"{need}, and {clash(table, usable, target)}"
    mendable = sorted(table.not_numbers, key=lambda column: table.frame[column].dtype == "str")
    cause = next((table.not_numbers[column] for column in mendable if column != target), "Add a column")
    return f"{need}, and the file has {len(usable) or 'none'}. {cause}"


def data_choice(
    default: str, synthetic: Mapping[str, str], tables: Sequence[str] = (), drawn: bool = False, columns: int = 0
) -> Source:
    """With a number of `columns`, the visitor's own table is an option if it has that many."""
    options = {**synthetic, **{name: TABLES[name].title for name in tables}}
    options |= {DRAWN: "Your own points"} if drawn else {}
    if not columns:
        return DATA.but(default=default, options=options)

    def lack(own: Own) -> str:
        assert own.table
        return too_few_columns(own.table, columns)

    return DATA.but(default=default, options=options | {UPLOAD: "Your own file"}, takes="table", lack=lack)


def table_of(s: Values) -> Table | None:
    return s.own.table if s.uploaded else TABLES.get(s[DATA])


def is_drawn(s: Values) -> bool:
    return s[DATA] == DRAWN


def is_synthetic(s: Values) -> bool:
    return not is_drawn(s) and table_of(s) is None


def same_labels(names: Sequence[str]) -> dict[str, str]:
    return dict(zip(names, names, strict=True))


def target_of(s: Values) -> str:
    """The class column, in a view that has one. It is chosen before the inputs, and is not one of them."""
    return str(s.by_name.get("target", ""))


def features(s: Values) -> tuple[str, ...]:
    if not (table := table_of(s)):
        return ("x1", "x2")
    return tuple(c for c in table.features if table.source(c) != target_of(s)) if s.uploaded else table.measurements


def lacking(column: str) -> str:
    return f"the file has no column “{shorten(column)}”. Choose one in the menu"


def objection(s: Values, columns: Sequence[str], more: int = 0) -> str:
    """Why these columns of the visitor's table cannot be used together, with `more` still to choose."""
    table = s.own.table
    if not (s.uploaded and table):
        return ""

    def reason() -> str:
        offered = set(features(s))
        for column in columns:
            if column not in offered:
                taken = table.source(column) == target_of(s)
                return (
                    f"“{column}” is the class, not an input"
                    if taken
                    else table.not_numbers.get(column, lacking(column))
                )
        if found := clash(table, columns, target_of(s)):
            return found
        enough = len(compatible(table, columns, features(s), len(columns) + more)) == len(columns) + more
        return "" if enough else "too few of its rows have a value in the other columns. Choose another"

    return s.own.store.get((objection, *columns, target_of(s), more), reason)


def column_choice(
    name: str, label: str, preferred: Callable[[Table], str], taken: Sequence[Choice] = (), more: int = 0
) -> Choice:
    """A column that no earlier choice has taken; `more` are chosen after it. Without a table it is just `name`."""

    def options(s: Values) -> dict[str, str]:
        used = [s[other] for other in taken]
        return same_labels([column for column in (features(s) if table_of(s) else [name]) if column not in used])

    def against(s: Values, chosen: tuple[str, ...]) -> str:
        return objection(s, [*(s[other] for other in taken), *chosen], more)

    def default(s: Values) -> str:
        table = table_of(s)
        ranked = sorted(options(s), key=lambda column: not table or column != preferred(table))
        return next(column for column in ranked if not against(s, (column,)))

    return Choice(name, label, default, options, objection=against, **IN_THE_BAR)


def usual_columns(s: Values, fewest: int = 2, most: int = 10**6) -> tuple[str, ...]:
    """Every measurement, or with `most` the table's x and y. Of the visitor's own, only those that go together."""
    if not (table := table_of(s)):
        return features(s)
    wanted = (table.x, table.y, *table.measurements) if most == fewest else table.measurements
    if not s.uploaded:
        return wanted[:most]

    def choose() -> tuple[str, ...]:
        found = compatible(table, (), [c for c in wanted if c in table.features], most, target_of(s))
        return found if len(found) >= fewest else compatible(table, (), features(s), fewest, target_of(s))

    return s.own.store.get((usual_columns, fewest, most, target_of(s)), choose)


class Columns(Several):
    """In a link, a category stands for its indicators: all but the first, which follows from the rest."""

    def read(self, texts: list[str], s: Values) -> tuple[str, ...]:
        parts: dict[str, list[str]] = {}
        for indicator, (column, _level) in table.indicators.items() if (table := table_of(s)) else ():
            parts.setdefault(column, []).append(indicator)
        parts.pop(target_of(s), None)
        return super().read([each for text in texts for each in parts.get(text, ["", text])[1:]], s)


COLUMNS = Columns(
    "columns", "Inputs", usual_columns, lambda s: same_labels(features(s)), 2, objection=objection, **IN_THE_BAR
)
PAIR = COLUMNS.but(default=lambda s: usual_columns(s, most=2))


def is_flat(s: Values) -> bool:
    """Points can be edited only where the chart shows every input."""
    return len(s[COLUMNS]) == 2


def column_axis(table: Table, column: str, values: Floats, margin: float = 0.06) -> Axis:
    """Dates are years with a fraction. Over a short time, the ticks are written as dates."""
    axis = Axis.around(table.heading(column), values, margin)
    style = next(style for years, style in DATE_TICKS if axis.span >= years)
    if column not in table.dates or not style:
        return axis
    at = np.array([axis.at(fraction) for fraction in (0.12, 0.5, 0.88)])
    return Axis(
        axis.title, axis.low, axis.high, ticks=dict(zip(at.tolist(), to_dates(at).dt.strftime(style), strict=True))
    )
