"""Text to rows of cells."""

import csv
import io
import re
import threading
from collections.abc import Iterator

import clevercsv

from core.reading.grid import Row
from core.reading.limits import MB, MOST_BYTES, UnreadableError, check_shape
from core.reading.result import Log

SEPARATORS = {
    ",": "Comma",
    ";": "Semicolon",
    "\t": "Tab",
    "|": "Vertical bar",
    " ": "Spaces",
    "": "None: a single column",
}
DECLARED = re.compile(r'"?sep=([,;\t|])"?[,;\t]*\n', re.IGNORECASE)  # Excel's own first line
QUOTED = re.compile(r'(?<![^\n,;\t| ])"[^"]*+(?:""[^"]*+)*+"')
DETECTING = threading.Lock()  # the detector changes a global setting while it runs
csv.field_size_limit(MOST_BYTES)


def find_separator(text: str) -> str:
    r"""
    >>> find_separator("x;y\n1,5;2,5\n")
    ';'
    """
    if declared := DECLARED.match(text):
        return declared[1]
    # What stands inside quotes says nothing about the separator, so the sample leaves it out.
    lines = QUOTED.sub("q", text[:MB])[: MB // 16].split("\n")[:300]
    sample = "\n".join(line for line in lines if line.strip())
    with DETECTING:
        dialect = clevercsv.Detector().detect(sample, delimiters=["\t", ";", ",", "|"])
    if dialect is None:
        raise UnreadableError("The separator between the columns is unclear: choose it yourself.")
    return dialect.delimiter or ""


def split_rows(text: str, separator: str, log: Log) -> Iterator[Row]:
    """Rows are numbered as a spreadsheet would: a quoted cell may span several lines."""
    if separator not in SEPARATORS:
        raise UnreadableError("That separator is not known: choose one from the list.")
    text = DECLARED.sub("\n", text, count=1) if DECLARED.match(text) else text
    check_shape(text.count("\n") // 10, 0)  # a row may take ten lines, on average
    if separator == " ":
        text = re.sub(r"(?m)^# +", "#", text.replace("\t", " "))
    # The blank line at the end makes any quote that is left open span more than one line.
    lines = io.BytesIO(text.encode() + b"\n\n").readlines()
    delimiter = separator or "\0"  # which decoded text never holds
    reader = csv.reader(map(bytes.decode, lines), delimiter=delimiter, skipinitialspace=True)
    start, long_rows = 0, []
    for number, row in enumerate(reader, 1):
        if reader.line_num > start + 1:
            check_quotes(lines[start : reader.line_num], delimiter, number)
            long_rows.append(number)
        start = reader.line_num
        if row:
            yield number, row
    if long_rows:
        log.notes.append(
            f"A quoted cell spans several lines in {len(long_rows):,} of the rows, "
            f"first in row {long_rows[0]}."
        )


def check_quotes(lines: list[bytes], delimiter: str, number: int) -> None:
    """A quote that is never closed would swallow the rows after it."""
    try:
        next(
            csv.reader(
                map(bytes.decode, lines), delimiter=delimiter, skipinitialspace=True, strict=True
            )
        )
    except csv.Error:
        raise UnreadableError(
            f"Row {number} opens a quotation mark that is not closed properly: "
            "close it or remove it."
        ) from None
