"""Read a table from the bytes of a CSV, text or .xlsx file."""

from typing import get_args

from core.reading.columns import read_columns
from core.reading.delimited import SEPARATORS, find_separator, split_rows
from core.reading.grid import Grid, make_grid
from core.reading.layout import Layout, find_layout
from core.reading.limits import UnreadableError, check_bytes
from core.reading.result import Corrections, Kind, LeftOut, Log, Reading, quote
from core.reading.spelling import look
from core.reading.text import ENCODINGS, decode, find_encoding
from core.reading.workbook import is_workbook, read_sheet

__all__ = ["ENCODINGS", "SEPARATORS", "read_table"]
UNCORRECTED = Corrections()


def read_table(data: bytes, corrections: Corrections = UNCORRECTED) -> Reading:
    r"""
    >>> read_table(b"Trial 1\n\nx;y\n1,5;2\n2,5;?\n").frame
         x    y
    4  1.5  2.0
    5  2.5  NaN
    """
    check_bytes(data)
    if not set(corrections.kinds.values()) <= set(get_args(Kind)):
        raise UnreadableError("That kind is not known: choose number, date, category or text.")
    log = Log(corrections.answers)
    sheets: tuple[str, ...] = ()
    sheet = separator = encoding = ""
    if is_workbook(data):
        grid, sheets, sheet = read_sheet(data, corrections.sheet, log)
        layout = find_layout(grid, corrections.header, "", log)
    else:
        encoding = corrections.encoding or find_encoding(data)
        grid, layout, separator = read_text(decode(data, encoding), corrections, log)
        if not corrections.encoding and not encoding.startswith(("utf", "ascii")):
            log.notes.append(f"Read as {ENCODINGS[encoding]}: if letters look wrong, change that.")
    frame, kinds, units = read_columns(layout.body, corrections.kinds, separator, log)
    left_out = grid.rows(sorted(layout.reasons)[:20])
    return Reading(
        frame=frame,
        kinds=kinds,
        units=layout.units | units,
        questions=tuple(log.questions),
        left_out=tuple(
            LeftOut(int(n), layout.reasons[n], (separator or ", ").join(filter(None, row))[:200])
            for n, row in left_out.items()
        ),
        left_out_count=len(layout.reasons),
        notes=tuple(log.notes),
        header=int(layout.header),
        sheets=sheets,
        sheet=sheet,
        separator=separator,
        encoding=encoding,
        top=tuple((int(n), tuple(row)) for n, row in grid.rows(grid.cells.index[:12]).items()),
    )


def read_text(text: str, corrections: Corrections, log: Log) -> tuple[Grid, Layout, str]:
    separator = corrections.separator
    if separator is None:
        separator = find_separator(text) or ask_about_spaces(text, log)
    grid = make_grid(split_rows(text, separator, log))
    layout = find_layout(grid, corrections.header, separator, log)
    if layout.single:  # start again, keeping only the questions that led here
        log.questions[:] = [q for q in log.questions if q.id in ("spaces", "wide")]
        log.notes.clear()
        separator = ""
        grid = make_grid(split_rows(text, separator, log))
        layout = find_layout(grid, corrections.header, separator, log)
    return grid, layout, separator


def ask_about_spaces(text: str, log: Log) -> str:
    """A line such as "Room 12" may be one value or two, and only the learner knows."""
    lines = {n: line.strip() for n, line in enumerate(text[:100_000].split("\n")[:50], 1)}
    names = len(next(filter(None, lines.values()), "").split())
    several = [
        n
        for n, line in lines.items()
        if (look(line) == "word" or len(line.split()) == names > 1)
        and not (line.startswith('"') and line.endswith('"'))
        and "value" in map(look, line.split())
    ]
    if not several or len(several) < sum(map(bool, lines.values())) / 2:
        return ""
    question = f"Row {several[-1]} is {quote(lines[several[-1]])}. Do spaces separate the columns?"
    options = {"split": "Yes, split at the spaces", "single": "No, each line is one value"}
    return " " if log.ask("spaces", question, options) == "split" else ""
