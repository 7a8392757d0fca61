"""Give each column its kind. The evidence is the column, then the file, and then a question."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.reading.dates import as_dates, settle_dates, spell_out
from core.reading.labels import as_labels
from core.reading.limits import UnreadableError
from core.reading.numerals import are_codes, as_numbers
from core.reading.result import Kind, Log, quote
from core.reading.spelling import MAYBE_MISSING, MISSING, matches, without_apostrophe

MARKS = {
    "point": "commas mark thousands, points decimals",
    "comma": "points mark thousands, commas decimals",
}


@dataclass(frozen=True)
class Column:
    """A first look. Each distinct cell is read once, under the first row that holds it."""

    name: str
    cells: pd.Series  # the distinct cells, but for those that are plainly missing
    counts: pd.Series  # how often each occurs
    first_rows: np.ndarray  # for every row, the first row with the same cell
    gaps: pd.Series  # cells such as NA, which are missing among numbers and dates
    kind: Kind | None  # None: category or text
    styles: Mapping[str, pd.Series]  # the ways to read it that explain the most cells
    unit: str


def read_columns(
    body: pd.DataFrame, chosen: Mapping[str, Kind], separator: str, log: Log
) -> tuple[pd.DataFrame, dict[str, Kind], dict[str, str]]:
    """The typed frame, the kinds, and the units found in the cells."""
    columns = [inspect(name, body[name], chosen.get(name)) for name in body.columns]
    proven = {style for column in columns if len(column.styles) == 1 for style in column.styles}
    gaps = {gap for column in columns if column.styles for gap in column.gaps}
    frame, kinds, units = {}, {}, {}
    for column in columns:
        name, kind = column.name, column.kind
        if kind and column.styles and (name in chosen or not kept_as_labels(column, log)):
            values = column.styles[choose_style(column, proven, separator, log)]
            if kind == "date":
                values = settle_dates(name, column.cells, values, log)
            if lost := column.counts.drop(column.gaps.index).drop(values.index).sum():
                log.notes.append(
                    f"Cells of {quote(name)} that are not {kind}s are missing: {lost}."
                )
            if column.unit:
                units[name] = column.unit
        else:
            values, kind = as_labels(name, column.cells, column.counts, chosen.get(name), gaps, log)
        frame[name], kinds[name] = values.reindex(column.first_rows).array, kind
    return pd.DataFrame(frame, body.index, copy=False), kinds, units


def inspect(name: str, column: pd.Series, kind: Kind | None) -> Column:
    codes, distinct = pd.factorize(column)
    firsts = np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))
    rows = column.index[firsts]
    cells, counts = pd.Series(distinct, rows), pd.Series(np.bincount(codes), rows)
    present = ~matches(cells, MISSING)
    cells, counts = cells[present], counts[present]
    doubtful = matches(cells, MAYBE_MISSING)
    kind, styles, unit = find_kind(name, cells[~doubtful], counts[~doubtful], kind)
    return Column(name, cells, counts, rows.to_numpy()[codes], cells[doubtful], kind, styles, unit)


def find_kind(
    name: str, cells: pd.Series, counts: pd.Series, chosen: Kind | None
) -> tuple[Kind | None, dict[str, pd.Series], str]:
    """A column holds numbers, or dates, when at least half of its cells do."""
    if chosen in ("category", "text") or (chosen is None and are_codes(cells)):
        return chosen, {}, ""
    if chosen:
        cells = without_apostrophe(cells)
    tried: list[Kind] = [chosen] if chosen else ["number", "date"]
    for kind in tried:
        if kind == "number":
            styles, unit = as_numbers(cells)
        else:
            styles, unit = as_dates(spell_out(cells) if chosen else cells), ""
        explained = {style: counts[values.index].sum() for style, values in styles.items()}
        most = max(explained.values())
        if cells.empty or most >= (1 if chosen else counts.sum() / 2):
            return kind, {s: styles[s] for s in styles if explained[s] == most}, unit
    if chosen:
        raise UnreadableError(
            f"No cell of {quote(name)} is a {chosen}: choose another kind for it."
        )
    return None, {}, ""


def kept_as_labels(column: Column, log: Log) -> bool:
    values = next(iter(column.styles.values()))
    if len(values) + len(column.gaps) == len(column.cells):
        return False
    strays = column.cells.drop(column.gaps.index).drop(values.index)
    text = (
        f"{quote(column.name)} holds {column.kind}s, but {quote(strays.iloc[0])} in row "
        f"{strays.index[0]} does not read like the rest "
        f"({column.counts[strays.index].sum():,} in all). What should such cells be?"
    )
    options = {"missing": "Missing values", "text": "Labels: read the whole column as text"}
    return log.ask(f"stray:{column.name}", text, options) == "text"


def choose_style(column: Column, proven: set[str], separator: str, log: Log) -> str:
    """Decimal point or comma; day or month first. `proven` styles are certain elsewhere."""
    first, *others = column.styles
    if not others:
        return first
    readings = pd.DataFrame(column.styles)
    differ = readings.ne(readings[first], axis=0).any(axis=1)
    if not differ.any():
        return first
    agreed = [style for style in column.styles if style in proven]
    complete = readings.notna().to_numpy().all()
    row = differ.index[differ][0]
    if complete and len(agreed) == 1:
        if agreed[0] != "point" or not only_points(column):
            log.notes.append(
                f"{quote(column.cells[row])} in {quote(column.name)} is read as "
                f"{describe(agreed[0], readings[agreed[0]][row])}, to match the other columns."
            )
        return agreed[0]
    # 1.234 is a decimal, except where semicolons or a mix with 987 hint at thousands.
    ordinary = separator == "," or (separator != ";" and differ.all())
    if complete and ordinary and not agreed and only_points(column):
        return "point"
    text = (
        f"{quote(column.name)} has {quote(column.cells[row])} in row {row}, "
        "which can be read in more than one way. Which is meant?"
    )
    options = {style: describe(style, readings[style][row]) for style in column.styles}
    answer = log.ask(f"{column.kind}:{column.name}", text, options)
    if not agreed:
        proven.add(answer)  # the later columns follow, so that a file is asked about once
    return answer


def only_points(column: Column) -> bool:
    return column.kind == "number" and not column.cells.str.contains(",").any()


def describe(style: str, value: float | pd.Timestamp) -> str:
    if isinstance(value, pd.Timestamp):
        return f"{value.month_name()} {value.day}, {value.year} ({style} first)"
    return "Missing" if pd.isna(value) else f"{value:.15g} ({MARKS[style]})"
