"""Cells to dates, once for each order of day, month and year."""

import pandas as pd

from core.reading.numerals import floats
from core.reading.result import Log, quote
from core.reading.spelling import DATE, matches, parts

# The shape of a date once its separators are spaces → the format that reads it.
CERTAIN = {
    r"\d{4} \d+ \d+": "%Y %m %d",
    r"\d{4} \d+": "%Y %m",
    r"\d{4} [a-z]+ \d+": "%Y %b %d",
    r"\d+ [a-z]+ \d{4}": "%d %b %Y",
    r"\d+ [a-z]+ \d\d": "%d %b %y",
    r"[a-z]+ \d+ \d{4}": "%b %d %Y",
    r"[a-z]+ \d+ \d\d": "%b %d %y",
    r"[a-z]+ \d{4}": "%b %Y",
}
LONG, SHORT = r"\d\d? \d+ \d{4}", r"\d\d? \d+ \d\d"
ORDERS = {
    "month": {LONG: "%m %d %Y", SHORT: "%m %d %y"},
    "day": {LONG: "%d %m %Y", SHORT: "%d %m %y"},
    "year": {SHORT: "%y %m %d"},
}


def as_dates(cells: pd.Series) -> dict[str, pd.Series]:
    """Each order's dates, for the cells that make sense in it.

    >>> {order: len(dates) for order, dates in as_dates(pd.Series(["13/4/2024"])).items()}
    {'month': 0, 'day': 1}
    """
    found = parts(cells, DATE)
    if found.empty:
        return {"month": pd.Series(dtype="datetime64[us]")}
    days = found["date"].str.lower().str.replace(r"(\d)(?:st|nd|rd|th)", r"\1", regex=True)
    if days.str.contains("[a-z]").any():
        days = days.str.replace("([a-z]{3})[a-z]*", r" \1 ", regex=True)
    days = days.str.replace("[-/., ]+", " ", regex=True).str.strip()
    certain, time = in_formats(days, CERTAIN), time_of_day(found)
    orders = ["month", "day"] + ["year"] * bool(matches(found["date"], r"\d\d-\d\d-\d\d").all())
    return {
        order: (certain.fillna(in_formats(days, ORDERS[order])) + time).dropna() for order in orders
    }


def in_formats(days: pd.Series, formats: dict[str, str]) -> pd.Series:
    dates = pd.Series(pd.NaT, days.index, dtype="datetime64[us]")
    for shape, spelling in formats.items():
        if (fits := matches(days, shape)).any():
            dates[fits] = pd.to_datetime(days[fits], format=spelling, errors="coerce")
    return dates


def time_of_day(found: pd.DataFrame) -> pd.Series:
    """The time since midnight, in UTC where a zone is given."""
    if (found["hour"] == "").all():
        return pd.Series(0, found.index).astype("timedelta64[us]")
    hour, minute, second, east, east_minute = (
        floats(found[part].str.lstrip("+").replace("", "0"))
        for part in ("hour", "minute", "second", "east", "east_minute")
    )
    half = found["half"].str.lower()
    hour = hour.where(half == "", hour % 12 + 12 * (half == "pm"))
    east_minute = east_minute.mask(found["east"].str.startswith("-"), -east_minute)
    seconds = 3600 * (hour - east) + 60 * (minute - east_minute) + second
    return (seconds * 1e6).round().astype("int64").astype("timedelta64[us]")


def settle_dates(name: str, cells: pd.Series, dates: pd.Series, log: Log) -> pd.Series:
    """Say what became of time zones, and ask for the century where either could be meant."""
    cells = cells[dates.index]
    if matches(cells, r".*:.*[-+]\d+:?\d*").any():
        log.notes.append(f"The times in {quote(name)} were converted to UTC.")
    unclear = ~cells.str.contains(r"\d{4}") & dates.dt.year.between(2035, 2068)
    if unclear.any():
        row = unclear.idxmax()
        text = f"{quote(name)} has {quote(cells[row])} in row {row}, with no century. Which is it?"
        year = dates[row].year
        if log.ask(f"century:{name}", text, {"19": str(year - 100), "20": str(year)}) == "19":
            return dates.mask(unclear, dates - pd.DateOffset(years=100))
    return dates


def spell_out(cells: pd.Series) -> pd.Series:
    """Cells that are dates only when the learner says so. Five digits are Excel's count of days.

    >>> spell_out(pd.Series(["20240131", "1999", "Jan-24", "45322"])).tolist()
    ['2024-01-31', '1999-01', '1 Jan 24', '2024-01-31']
    """
    days = floats(cells[matches(cells, r"\d{5}(?:\.\d+)?")])
    serial = pd.to_datetime(days, unit="D", origin="1899-12-30").dt.round("s").astype("str")
    cells = cells.mask(cells.index.isin(days.index), serial)
    cells = cells.str.replace(r"^([A-Za-z]{3,9})[- ](\d\d)$", r"1 \1 \2", regex=True)
    cells = cells.str.replace(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", regex=True)
    return cells.str.replace(r"^(\d{4})$", r"\1-01", regex=True)
