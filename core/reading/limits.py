"""How much the reader accepts, and the error for whatever it cannot read."""

MB = 2**20
MOST_BYTES = 20 * MB
MOST_ROWS = 200_000
MOST_COLUMNS = 1_000
MOST_TEXT = 5 * MB
MOST_PIXELS = 25_000_000
MOST_CELLS = MOST_BYTES // 2  # the largest file, at one digit and one comma to a cell
MOST_UNPACKED = 100 * MB  # a workbook's XML is about five times as long as the same CSV
SPARE_ROWS = 100  # for titles, the header and footers, until the data rows are known


class UnreadableError(ValueError):
    """A file that cannot be read. The message is one sentence with the cause and the remedy."""


def check_bytes(data: bytes) -> None:
    if len(data) > MOST_BYTES:
        raise UnreadableError(
            f"The file is over the {MOST_BYTES // MB} MB limit: use a smaller one."
        )


def check_shape(rows: int, columns: int, spare_rows: int = 0) -> None:
    if rows > MOST_ROWS + spare_rows:
        raise UnreadableError(
            f"The table is over the limit of {MOST_ROWS:,} rows: keep fewer rows."
        )
    if columns > MOST_COLUMNS:
        raise UnreadableError(
            f"The table is over the limit of {MOST_COLUMNS:,} columns: keep fewer columns."
        )
    check_cells(rows * columns)


def check_cells(cells: int) -> None:
    if cells > MOST_CELLS:
        raise UnreadableError(
            f"The table spans more than the limit of {MOST_CELLS:,} cells, counting empty ones: "
            "delete any cells far from the data, or keep fewer rows or columns."
        )
