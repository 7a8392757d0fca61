"""The rectangle of text cells that both a CSV file and a sheet become."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from core.reading.limits import MOST_ROWS, SPARE_ROWS, UnreadableError, check_cells, check_shape

Row = tuple[int, list[str]]  # its number in the file, and its cells
BATCH = 200_000  # cells held as Python strings at a time: Arrow needs a tenth of the memory


class EmptyError(UnreadableError):
    def __init__(self) -> None:
        super().__init__("There are no rows of data: choose another file, sheet or header row.")


@dataclass(frozen=True)
class Grid:
    """Everything is indexed by row number. Empty rows are gone, and an empty cell is ""."""

    cells: pd.DataFrame  # the columns are labeled by their place in the file, from 0
    written: pd.Series  # how many cells the row had in the file, empty ones too
    filled: pd.Series  # how many of them hold something
    reach: pd.Series  # how many there are up to the last that holds something

    def rows(self, numbers: Iterable[int]) -> dict[int, list[str]]:
        part = self.cells.loc[list(numbers)]
        return dict(zip(part.index, part.to_numpy().tolist(), strict=True))


def make_grid(rows: Iterable[Row]) -> Grid:
    numbers, written, batches = [], [], []
    batch: list[str] = []
    for number, row in rows:
        if not "".join(row).strip():
            continue
        numbers.append(number)
        written.append(len(row))
        batch += row
        if len(batch) > BATCH or len(numbers) > MOST_ROWS + SPARE_ROWS:
            check_shape(len(numbers), 0, SPARE_ROWS)
            check_shape(0, len(row) - row.count(""))
            batches.append(pc.utf8_trim_whitespace(pa.array(batch, pa.string())))
            batch = []
    if not numbers:
        raise EmptyError
    batches.append(pc.utf8_trim_whitespace(pa.array([*batch, ""], pa.string())))
    return fold(pa.concat_arrays(batches), pd.Series(written, numbers))


def fold(flat: pa.Array, written: pd.Series) -> Grid:
    """Cut one long run of cells into columns. Its last cell is "", to pad short rows with."""
    widths = written.to_numpy()
    check_cells(len(widths) * int(widths.max()) // 4)
    inside = np.arange(widths.max()) < widths[:, None]
    holds = np.zeros_like(inside)
    holds[inside] = pc.not_equal(flat, "").to_numpy(zero_copy_only=False)[:-1]
    used = np.flatnonzero(holds.any(axis=0))
    check_shape(len(widths), len(used), SPARE_ROWS)
    starts = np.cumsum(widths) - widths
    columns = {}
    for j in used.tolist():
        column = flat.take(np.where(j < widths, starts + j, len(flat) - 1))
        columns[j] = pd.array(column, dtype="str")
    reach = holds.shape[1] - holds[:, ::-1].argmax(axis=1)
    return Grid(
        pd.DataFrame(columns, written.index),
        written,
        pd.Series(holds.sum(axis=1), written.index),
        pd.Series(reach, written.index),
    )
