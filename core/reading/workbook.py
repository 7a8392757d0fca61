"""An .xlsx workbook to a grid."""

import io
from collections.abc import Iterator, Sequence
from itertools import islice

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum
from python_calamine import SheetVisibleEnum as Visibility

from core.reading.grid import EmptyError, Grid, Row, make_grid
from core.reading.limits import UnreadableError
from core.reading.result import Log, quote
from core.reading.spelling import look
from core.reading.unpacking import check_workbook

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_OFFICE))


def read_sheet(data: bytes, name: str | None, log: Log) -> tuple[Grid, tuple[str, ...], str]:
    """The grid of one sheet, the names of all sheets, and the name of this one."""
    if data.startswith(OLD_OFFICE):
        raise UnreadableError(
            "This is an old .xls workbook or one with a password: "
            "save it as .xlsx without a password, or as CSV."
        )
    try:
        check_workbook(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in sheets)
        if name is not None and name not in names:
            raise UnreadableError(f"There is no sheet {quote(name)}: choose one from the list.")
        visible = [sheet.name for sheet in sheets if sheet.visible == Visibility.Visible]
        sheet = first_table(book, [name] if name is not None else visible or list(names))
        if sheet.merged_cell_ranges:
            log.notes.append("A merged cell counts once, at its top left; the rest of it is empty.")
        return make_grid(sheet_rows(sheet)), names, sheet.name
    except UnreadableError, KeyboardInterrupt, SystemExit:
        raise
    except BaseException:  # a panic in calamine's Rust is not an Exception
        raise UnreadableError(
            "The workbook is damaged: open it and save it again as .xlsx or CSV."
        ) from None


def first_table(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """The first sheet with three rows of several cells and a number, or else the longest."""
    heights = {}
    for name in names[:20]:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        if len(names) == 1:
            return sheet
        top = [row for _, row in islice(sheet_rows(sheet), 50) if len(row) - row.count("") > 1]
        if sum("value" in map(look, row) for row in top) >= 3:
            return sheet
        heights[name] = (len(top), sheet.height)
    if not heights:
        raise EmptyError
    return book.get_sheet_by_name(max(heights, key=heights.__getitem__), load_merged_cells=True)


def sheet_rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is not None:
        rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        for number, row in enumerate(rows, 1):
            if row.count("") < len(row):
                yield number, [cell if type(cell) is str else as_text(cell) for cell in row]


def as_text(cell: object) -> str:
    """A native value, spelled so that it can be read in only one way.

    >>> as_text(3.0), as_text(1.234), as_text(True)
    ('3', '1.2340', 'TRUE')
    """
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        return text + "0" if text[-4:-3] == "." and "e" not in text else text
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
