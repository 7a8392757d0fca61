"""Rows under the header that are not data: units, comments, repeated headers, totals, footers."""

import re
from itertools import dropwhile, takewhile

import pandas as pd

from core.reading.grid import Grid
from core.reading.result import Log, quote
from core.reading.spelling import CURRENCY, FOOTNOTE, SUMMARY, TOTAL, UNIT, look, matches

UNIT_CELL = re.compile(rf"[(\[].{{1,20}}[)\]]|{UNIT}|{CURRENCY}|(?i:units?|count|deg ?[CF]?)")
SUMMING = re.compile(rf"(?:\w+ )?(?:{SUMMARY})(?: \w+)?:?")
STATISTIC = re.compile(
    rf"{SUMMING.pattern}|(?i:min|max|minimum|maximum|sd|st\.? ?dev|std|count)\.?:?"
)


def is_units_row(row: list[str], valued: list[int]) -> bool:
    """
    >>> is_units_row(["", "kg", "[m/s]"], [1, 2]), is_units_row(["Ann", "lost", ""], [1, 2])
    (True, False)
    """
    words = [row[j] for j in valued if look(row[j]) != "gap"]
    units = sum(len(word) < 30 and bool(UNIT_CELL.fullmatch(word)) for word in words)
    return units >= max(1, len(words) / 2) and "value" not in map(look, words)


def find_extras(
    grid: Grid, body: pd.DataFrame, header: int, valued: list[int], log: Log
) -> dict[int, str]:
    """Row number → why it is left out."""
    reasons = footers(grid, body, valued, log)
    first = body.iloc[:, 0]
    if header and (valued or body.shape[1] > 1):
        again = body.index
        for j, name in enumerate(grid.rows([header])[header]):
            if not again.empty:
                again = again[body.iloc[:, j][again] == name]
        reasons |= dict.fromkeys(again, "a repeat of the header")
    hashed = first.index[first.str.startswith("#") & ~matches(first, "#N/A|#[A-Z/0]+[!?]")]
    if 0 < len(hashed) <= len(body) / 2:
        full = grid.written[hashed] == grid.written[body.index].median()
        if valued:  # a row of data has a number where one belongs
            full &= body.loc[hashed].iloc[:, valued[-1]].str.contains(r"^[^#a-zA-Z]*\d")
            full |= (grid.filled[hashed] > 1) & ~first[hashed].str.startswith("# ")
        reasons |= dict.fromkeys(hashed[~full], "a comment")
    for place, name in enumerate(body.columns[:3] if valued else []):
        totals = body[name][matches(body[name], TOTAL)].drop(list(reasons), errors="ignore")
        if 0 < len(totals) <= len(body) / 2:
            text = (
                f"Row {totals.index[0]} has {quote(totals.iloc[0])} in column {place + 1}. "
                f"Are such rows ({len(totals):,} in all) totals of other rows, or data?"
            )
            options = {"skip": "Totals: leave them out", "keep": "Data: keep them"}
            if log.ask(f"totals:{place + 1}", text, options) == "skip":
                reasons |= dict.fromkeys(totals.index, "a total")
    return reasons


def footers(grid: Grid, body: pd.DataFrame, valued: list[int], log: Log) -> dict[int, str]:
    """Walk up from the last row until one is data."""
    reasons = {}
    tail = grid.rows(body.index[1:][-20:])
    gaps = [n for n in tail if n - 1 not in grid.cells.index]
    spaced = len(gaps) > max(2, len(tail) / 2)  # then a blank line sets nothing apart
    usual = grid.written[body.index].median()
    for number, row in reversed(tail.items()):
        place, lead = next((j, cell) for j, cell in enumerate(row) if cell)
        alone = grid.filled[number] == 1 and place == 0 and len(row) > 1
        apart = not spaced and any(gap <= number for gap in gaps[-3:])
        wordy = look(lead) == "word" and not lead.startswith("'")
        no_values = bool(valued) and all(look(row[j]) != "value" for j in valued)
        if (
            wordy
            and not SUMMING.fullmatch(lead)
            and (
                (alone and (apart or grid.written[number] < usual or 0 in valued))
                or (no_values and apart and 0 in valued)
                or ((alone or no_values or apart or 0 in valued) and re.fullmatch(FOOTNOTE, lead))
            )
        ):
            reasons[number] = "a note below the table"
        else:
            break
    last = {number: tail[number] for number in list(tail)[-12:] if number not in reasons}
    return reasons | summaries(body, last, log) if valued else reasons


def summaries(body: pd.DataFrame, last: dict[int, list[str]], log: Log) -> dict[int, str]:
    """A block at the end, each row under its own name, with a total or an average in it."""
    leads: dict[int, str] = {}
    for number, row in reversed(last.items()):
        place, lead = next((j, cell) for j, cell in enumerate(row) if cell)
        if look(lead) != "word" or (body.iloc[:, place] == lead).sum() > 1:
            break
        leads = {number: lead} | leads
    block = list(dropwhile(lambda n: not STATISTIC.fullmatch(leads[n]), leads))
    totals = list(
        takewhile(
            lambda n: re.fullmatch(SUMMARY, leads[n]) and "total" in leads[n].lower(), block[::-1]
        )
    )
    if all("total" in leads[n].lower() for n in block if SUMMING.fullmatch(leads[n])):
        return dict.fromkeys(totals, "a total or summary")  # whereas "average" may be a rating
    text = (
        f"Row {block[0]} begins with {quote(leads[block[0]])}. "
        "From there on, is the table a summary of the rows above, or data?"
    )
    options = {"skip": "A summary: leave it out", "keep": "Data: keep it"}
    kept = log.ask(f"summary:{block[0]}", text, options) == "keep"
    return dict.fromkeys(totals if kept else block, "a total or summary")
