"""How people spell numbers, dates, gaps and notes. Patterns suit both `re` and Arrow."""

import re
from typing import Literal

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

# Missing in any column, and missing only where a label could not be meant.
MISSING = r"(?i:|\?+|n/a|n\.a\.?|<na>|#n/a|#[a-z/0]+[!?]|#{3,}|\\n)|NaN|nan|NAN|NaT|NULL|null"
MAYBE_MISSING = r"(?i:na|nan|none|null|nil|missing|n\.d\.|[-–—]+|\.+)"

SPACE = "[ \u00a0\u202f\u2009]"
SIGN = "[-+−–]"
CURRENCY = "(?:[A-Z]{0,2}[$]|[€£¥₹₩₽₺]|USD|EUR|GBP|CHF)"
UNIT = (
    "(?:%|‰|°[CF]?|[kcmµμn]?[mgsl][²³23]?|[kMG]?(?:Hz|Wh?|Pa)|[kMGT]B|m?[LVA]|K|h|hrs?|min|sec"
    "|mol|lbs?|oz|ft|in|mi|mph|mpg|hp|cc|ppm|bpm|hPa|mmHg|kcal|kr|zł|yrs?"
    "|(?:year|month|week|day|hour|minute|second)s?)(?:/[a-zA-Z²³]+)?"
)
NUMBER = (
    rf"(?P<open>\(?)(?P<sign>{SIGN}?){SPACE}?(?P<before>{CURRENCY}?){SPACE}?(?P<late>{SIGN}?)"
    rf"(?P<digits>[.,]?[0-9](?:[0-9.,'’]|{SPACE}[0-9])*(?:[eE]{SIGN}?[0-9]+)?|(?i:inf|infinity)|∞)"
    rf"(?P<last>-?){SPACE}?(?P<after>(?:{CURRENCY}|{UNIT})?)(?P<close>\)?)"
)
MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DAY = "[0-9]{1,2}(?:st|nd|rd|th)?"
DATE = (
    r"(?i:(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?P<date>"
    r"[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[12][0-9]{3}[-/](?:0[1-9]|1[0-2])"
    r"|[0-9]{1,2}[-/.] ?[0-9]{1,2}[-/.] ?[0-9]{4}|[0-9]{1,2}[-/][0-9]{1,2}[-/][0-9]{2}"
    r"|[0-9]{2}\.[0-9]{2}\.[0-9]{2}"
    rf"|(?:{DAY}[-/. ]*{MONTH}|{MONTH}[-/. ]+{DAY}[-/, ])[-/., ]*(?:[0-9]{{2}}){{1,2}}"
    rf"|{MONTH}[-/., ]+[0-9]{{4}}|[0-9]{{4}}[-/ ]{MONTH}[-/ ]{DAY})"
    r"(?:(?:T|,? +)(?P<hour>[01]?[0-9]|2[0-3]):(?P<minute>[0-5][0-9])"
    rf"(?::(?P<second>[0-5][0-9](?:\.[0-9]+)?))?{SPACE}?(?P<half>[ap]m)? ?(?P<zone>Z|UTC|GMT)?"
    r"(?:(?P<east>[-+][0-9]{1,2}):?(?P<east_minute>[0-9]{2})?)?)?)"
)
SUMMARY = r"(?i:(?:grand |sub-?)?totals?|sum|summe|gesamt|mean|average|avg|median):?"
TOTAL = r"(?i:(?:grand |sub-?)?totals?(?:[ :]+[^ ]+){0,2}:?|[^ ]+ (?:sub)?total)"
FOOTNOTE = r"(?is:(?:(?:sources?|notes?) ?:|(?:generated|exported|copyright) |[*©]).*)"

# An apostrophe in front of any of these says "this is text", as in a spreadsheet.
NEEDS_APOSTROPHE = (
    rf"'*(?:(?s:[ \n]*[-=+@#\t\r＝＋－＠].*)|{NUMBER}|{DATE}|{MAYBE_MISSING}|{SUMMARY}|{TOTAL}"
    rf"|{FOOTNOTE}|(?i:sep=.)|{MISSING.replace('(?i:|', '(?i:')})"
)

Look = Literal["gap", "value", "word"]
GAP, VALUE = re.compile(f"{MISSING}|{MAYBE_MISSING}"), re.compile(f"{NUMBER}|{DATE}")


def look(cell: str) -> Look:
    """
    >>> [look(cell) for cell in ("n/a", "1.234,5 €", "3 May 2024", "mass")]
    ['gap', 'value', 'value', 'word']
    """
    if len(cell) > 60:
        return "word"
    return "gap" if GAP.fullmatch(cell) else "value" if VALUE.fullmatch(cell) else "word"


def matches(cells: pd.Series, pattern: str) -> pd.Series:
    found = pc.match_substring_regex(pa.array(cells), f"^(?:{pattern})$").fill_null(False)
    return pd.Series(found.to_numpy(zero_copy_only=False), cells.index)


def parts(cells: pd.Series, pattern: str) -> pd.DataFrame:
    """The pattern's named groups, for the cells that match it."""
    found = pc.extract_regex(pa.array(cells), f"^(?:{pattern})$")
    valid = found.is_valid()
    groups = zip(found.type, found.filter(valid).flatten(), strict=True)
    return pd.DataFrame(
        {group.name: pd.array(values, dtype="str") for group, values in groups},
        cells.index[valid.to_numpy(zero_copy_only=False)],
    )


def without_apostrophe(cells: pd.Series) -> pd.Series:
    if not cells.str.startswith("'").any():
        return cells
    return cells.mask(matches(cells, f"'{NEEDS_APOSTROPHE}"), cells.str[1:])
