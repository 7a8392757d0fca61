"""Find the table inside a grid: its names, its rows, and what is left out."""

from dataclasses import dataclass

import pandas as pd

from core.reading.extras import find_extras, is_units_row
from core.reading.grid import EmptyError, Grid
from core.reading.header import find_header, name_columns, value_columns
from core.reading.limits import UnreadableError, check_shape
from core.reading.result import Log, quote


@dataclass(frozen=True)
class Layout:
    body: pd.DataFrame  # still text, under the final names
    header: int
    units: dict[str, str]
    reasons: dict[int, str]  # row number → why it is left out
    single: bool  # the learner says that the separator is part of the values


def find_layout(grid: Grid, header: int | None, separator: str, log: Log) -> Layout:
    valued = value_columns(grid)
    if header is None:
        header, start = find_header(grid, valued, log)
    elif header == 0 or header in grid.cells.index:
        start = header + 1
    else:
        raise UnreadableError(
            f"Row {header} is empty or not in the file: choose another header row."
        )
    above = grid.cells.index[grid.cells.index < (header or start)]
    reasons = dict.fromkeys(above, "above the table")
    body = grid.cells.loc[start:]
    if body.empty:
        raise EmptyError
    names = units = [""] * body.shape[1]
    if header:
        names = grid.rows([header])[header]
        ((number, row),) = grid.rows(body.index[:1]).items()
        if is_units_row(row, valued):
            units, reasons[number] = row, "the units"
    reasons = find_extras(grid, body, header, valued, log) | reasons
    rows = body.index.difference(list(reasons))
    if rows.empty:
        raise EmptyError

    answer = ""
    if separator:
        width = named_width(grid, header, rows, separator)
        wide = rows[grid.reach[rows] > width]
        answer = ask_about_wide_rows(grid, header, rows, wide, width, separator, log)
        if answer == "skip":
            reasons |= dict.fromkeys(wide, "more cells than the table has columns")
        elif answer == "shift":
            names, units = ["", *names[:-1]], ["", *units[:-1]]
        elif answer == "title":
            names, reasons[header], header = [""] * len(names), "above the table", 0
        short = rows[(grid.reach if separator == " " else grid.written)[rows] < width]
        if separator == " ":  # spaces cannot show which cell is the empty one
            reasons |= dict.fromkeys(short, "fewer cells than the table has columns")
        elif not short.empty:
            log.notes.append(
                f"Short rows were padded with missing values: {len(short):,}, first row {short[0]}."
            )
    body = body.loc[body.index.difference(list(reasons))]
    if body.empty:
        raise EmptyError
    check_shape(*body.shape)

    holds = (body != "").any().tolist()
    for name in (name for name, used in zip(names, holds, strict=True) if name and not used):
        log.notes.append(f"The column {quote(name)} is empty and was dropped.")
    if not header:
        log.notes.append("There is no header row, so the columns are numbered.")
    kept = [j for j, used in enumerate(holds) if used]
    body = body.iloc[:, kept].set_axis(name_columns([names[j] for j in kept], log), axis=1)
    named = {name: units[j].strip("()[] -") for name, j in zip(body.columns, kept, strict=True)}
    return Layout(body, header, {k: u for k, u in named.items() if u}, reasons, answer == "single")


def named_width(grid: Grid, header: int, rows: pd.Index, separator: str) -> int:
    """How many cells a row should have."""
    widths = grid.reach if separator == " " else grid.written
    if not header:
        return int(widths[rows].mode().max())
    # Where every line ends in a separator, one row that runs into that space is too wide.
    mostly_unused = (grid.reach[rows] > grid.reach[header]).mean() < 0.5
    return int((grid.reach if mostly_unused else widths)[header])


def ask_about_wide_rows(
    grid: Grid, header: int, rows: pd.Index, wide: pd.Index, width: int, separator: str, log: Log
) -> str:
    if wide.empty:
        return ""
    options = {}
    if width == 1:
        options["single"] = "There is one column, and each line is one value"
    if len(wide) < len(rows):
        options["skip"] = "Leave such rows out"
    elif header and width == 1:
        options["title"] = f"Row {header} is a title, and the columns have no names"
    if header and (grid.written[rows] == width + 1).all() and grid.reach[rows].max() == width + 1:
        options["shift"] = "The first column has no name: move the names one to the right"
    options["extra"] = "Keep the extra cells as further columns"
    number = wide[0]
    line = separator.join(grid.rows([number])[number]).rstrip(separator)
    text = (
        f"Row {number} is {quote(line)}: {grid.reach[number]} cells, where the table has {width} "
        f"({len(wide):,} in all). A value may hold the separator. How should such rows be read?"
    )
    return log.ask("wide", text, options)
