"""Find the row that names the columns."""

import re
from collections import Counter
from itertools import pairwise

import pandas as pd

from core.reading.extras import is_units_row
from core.reading.grid import Grid
from core.reading.limits import SPARE_ROWS
from core.reading.result import Log, quote
from core.reading.spelling import look, without_apostrophe


def value_columns(grid: Grid) -> list[int]:
    """The positions of the columns that hold mostly numbers or dates, judged on a sample."""
    numbers = grid.cells.index[len(grid.cells) > 1 :]
    sample = grid.rows(numbers[:: -max(1, len(numbers) // 40)])
    tallies = [Counter(map(look, column)) for column in zip(*sample.values(), strict=True)]
    found = [j for j, tally in enumerate(tallies) if tally["value"] >= max(1, tally["word"])]
    last = next(iter(sample.values()))  # for a short table under a long title
    return found or [j for j, cell in enumerate(last) if look(cell) == "value" and len(numbers) < 9]


def is_data(row: list[str], valued: list[int]) -> bool:
    looks = {look(row[j]) for j in valued}
    return "value" in looks and "word" not in looks


def find_header(grid: Grid, valued: list[int], log: Log) -> tuple[int, int]:
    """The header's row number, or 0 for none, and the number at which the data may begin."""
    top = grid.rows(grid.cells.index[:SPARE_ROWS])
    usual = grid.filled.median()
    full = [n for n in top if grid.filled[n] > usual / 2] or list(top)
    data = (n for n in full if is_data(top[n], valued) and not is_preamble(grid, top, n, valued))
    start = next(data, None)
    if start is None:  # nothing but words: the first full row, unless it holds the same labels
        row = next((n for n in full if not top[n][0].startswith("# ")), full[0])
        same = grid.cells.loc[row + 1 :] == top[row]
        if len(top[row]) > 1:
            same = same[~same.all(axis=1)]
        doubtful = any(cell and count > 1 for cell, count in zip(top[row], same.sum(), strict=True))
    else:
        above = [n for n in top if n < start and "word" in map(look, top[n])]
        row = max(
            above,
            key=lambda n: (
                header_score(grid, top, n, start),
                not is_units_row(top[n], valued) and n,
            ),
            default=start,
        )
        alone = grid.filled[row] == 1 and top[row][0] and grid.written[row] > 1
        if alone or (top[row][0].startswith("#") and grid.reach[row] < grid.reach[start]):
            row = start  # a title or a comment
        if row == start:
            doubtful = counts_up(top, start, valued)
            if not doubtful:
                return 0, start
        elif is_grouping(top[row], valued) and counts_up(top, start, valued):
            line = quote(", ".join(top[start]))
            text = f"Row {start} is {line}. Is it a second header row, or data?"
            options = {"names": "It names the columns", "data": "It is data"}
            return (
                (start, start + 1)
                if log.ask("header", text, options) == "names"
                else (row, row + 1)
            )
        else:
            doubtful = any(look(top[row][j]) == "value" for j in valued)
    if doubtful:
        text = (
            f"Row {row} is {quote(', '.join(top[row]))}. Does it name the columns, or is it data?"
        )
        if (
            log.ask("header", text, {"names": "It names the columns", "data": "It is data"})
            == "data"
        ):
            return 0, row
    return row, row + 1


def is_grouping(row: list[str], valued: list[int]) -> bool:
    """A heading that spans columns is repeated, or as a merged cell leaves the later ones empty."""
    names = [row[j] for j in valued]
    return len(set(names)) < len(names) or "" in names[1:]


def is_preamble(grid: Grid, top: dict[int, list[str]], number: int, valued: list[int]) -> bool:
    """A line such as "Year,2024", with only titles above it and a longer row of words below."""
    below = next((n for n in top if n > number and not is_data(top[n], valued)), None)
    if below is None or below > 12 or any(look(top[below][j]) != "word" for j in valued):
        return False
    widest_above = grid.filled.loc[: below - 1].max()
    return bool(grid.filled[below] > widest_above and grid.filled[below] <= grid.filled.median())


def header_score(
    grid: Grid, top: dict[int, list[str]], number: int, start: int
) -> tuple[float, bool, bool]:
    """The header has the most words that stand over data. A blank line above it breaks a tie."""
    overhang = max(0, grid.reach[number] - grid.written.loc[start:].max())
    words = sum(bool(cell) and look(cell) != "value" for cell in top[number])
    after_gap = number > min(top) and number - 1 not in top
    return words - 1.5 * overhang, not top[number][0].startswith("#"), after_gap


def counts_up(top: dict[int, list[str]], start: int, valued: list[int]) -> bool:
    """Whether a row of numbers may be names: years, dates, or even steps such as 0, 1, 2."""
    row, *below = ([top[n][j] for j in valued if top[n][j]] for n in list(top) if n >= start)
    for pattern in (r"(19|20)\d\d", r"\d+[-/]\d+([-/]\d+)?"):
        share = [sum(bool(re.fullmatch(pattern, cell)) for cell in r) for r in [row, *below[:5]]]
        if share[0] == len(row) and max(share[1:], default=0) < len(row) > 1:
            return True
        if share[0] == len(row) == 1 and not any(share[1:]):
            return True
    if not all(re.fullmatch("[0-9]{1,9}", cell) for cell in row):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(row)}
    return (row[0] == "0" and steps <= {1}) or (len(row) > 2 and len(steps) == 1 and min(steps) > 0)


def name_columns(cells: list[str], log: Log) -> list[str]:
    """Unique, non-empty names on one line.

    >>> name_columns(["x", "", "x"], Log({}))
    ['x', 'column 2', 'x (2)']
    """
    given = [" ".join(cell.split()) for cell in without_apostrophe(pd.Series(cells, dtype="str"))]
    names: list[str] = []
    taken, seen = set(given), set()
    for place, cell in enumerate(given, 1):
        name = stem = cell or f"column {place}"
        copy = 1
        while name in seen or (name != cell and name in taken):
            copy += 1
            name = f"{stem} ({copy})"
        if cell and name != cell:
            log.notes.append(f"A repeated column name {quote(cell)} became {quote(name)}.")
        names.append(name)
        seen.add(name)
    return names
