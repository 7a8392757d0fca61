"""Measure a workbook before it is loaded. A few kilobytes of zip can stand for gigabytes."""

import io
import re
import zipfile

import numpy as np

from core.reading.limits import (
    MB,
    MOST_COLUMNS,
    MOST_UNPACKED,
    SPARE_ROWS,
    UnreadableError,
    check_cells,
    check_shape,
)

# The address of each cell that holds something, or nothing for a cell that gives no address.
CELL = re.compile(
    rb'<c r="(\w+)"(?: [st]="\w+")*+>'  # as nearly every program writes it
    rb"""|<(?:\w+:)?c(?=[\s>])(?![^<>]*/>)(?:[^<>]*?\sr\s*=\s*["'](\w*))?"""
)
ANY_CELL = re.compile(rb"<(?:\w+:)?c[\s>/]")
ROW = re.compile(rb"""<(?:\w+:)?row\b(?:[^<>]*?\sr\s*=\s*["'](\d+))?""")
STRING = re.compile(rb"<(?:\w+:)?si[\s>/]")
STRING_USE = re.compile(rb"""t\s*=\s*["']s["'][^<>]*>\s*<(?:\w+:)?v>\s*(\d+)""")
TOO_LARGE = (
    f"The workbook unpacks to more than the limit of {MOST_UNPACKED // MB} MB: "
    "save the sheet you need as CSV."
)


def check_workbook(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = set(archive.namelist())
        if "xl/workbook.xml" not in names or names & {"content.xml", "xl/workbook.bin"}:
            raise UnreadableError("This is not an .xlsx workbook: save the table as .xlsx or CSV.")
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
            raise UnreadableError(TOO_LARGE)
        # Read no more than was declared. A member that holds more fails its checksum.
        parts = [(m.filename, archive.open(m).read(m.file_size + 1)) for m in archive.infolist()]
    strings = b"".join(xml for name, xml in parts if name.lower().endswith("sharedstrings.xml"))
    lengths = np.diff([*(found.start() for found in STRING.finditer(strings)), len(strings)])
    for _, xml in parts:
        if b"sheetData" in xml:
            check_shape(xml.count(b"</c></row>"), 0, SPARE_ROWS)
            check_span(xml)
            check_strings(xml, lengths)


def check_span(xml: bytes) -> None:
    """Calamine allocates the whole rectangle around a sheet's cells, however empty it is."""
    rows = columns = start = 0
    unaddressed = False
    while start < len(xml):
        end = xml.find(b"<", start + MB)
        end = len(xml) if end < 0 else end
        found = [usual or other for usual, other in CELL.findall(xml, start, end)]
        unaddressed |= b"" in found
        addresses = np.array([b"A1", *filter(None, found)], dtype="S16")
        letters = set(np.strings.rstrip(addresses, b"0123456789").tolist())
        digits = np.strings.lstrip(addresses, b"".join(letters))
        rows = max(rows, *map(int, set(digits.tolist())))
        columns = max(columns, *map(column_number, letters))
        check_cells(rows * columns)
        if len(letters) > MOST_COLUMNS:
            check_shape(0, len(letters))
        start = end
    if unaddressed:  # such a cell follows the one before it, so count how far that can lead
        pieces = ROW.split(xml)
        numbers = pieces[1::2]
        rows = max([rows, *(int(n) for n in numbers if n)]) + numbers.count(None)
        columns += max(len(ANY_CELL.findall(piece)) for piece in pieces[::2])
        check_cells(rows * columns)


def column_number(letters: bytes) -> int:
    """
    >>> column_number(b"XFD")
    16384
    """
    return sum(26**k * (letter - 64) for k, letter in enumerate(reversed(letters.upper())))


def check_strings(xml: bytes, lengths: np.ndarray) -> None:
    """A text is stored once, but unpacks again for every cell that shows it."""
    if lengths.max(initial=0) * xml.count(b"v>") / 2 > MOST_UNPACKED:
        uses = [int(found[1]) for found in STRING_USE.finditer(xml)]
        if lengths[uses].sum() > MOST_UNPACKED:
            raise UnreadableError(TOO_LARGE)
