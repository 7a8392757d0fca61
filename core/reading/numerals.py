"""Cells to numbers, once with a decimal point and once with a decimal comma."""

import re

import pandas as pd

from core.reading.spelling import CURRENCY, NUMBER, SPACE, matches, parts

PLAIN = r"-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"
GROUPED = r"-?[1-9][0-9]{0,2}\.[0-9]{3}"  # plain, unless the point marks thousands


def as_numbers(cells: pd.Series) -> tuple[dict[str, pd.Series], str]:
    """Each style's numbers, for the cells that make sense in it, and the unit they share.

    >>> styles, unit = as_numbers(pd.Series(["1,234 kg", "−0,5 kg"]))
    >>> styles["point"].tolist(), styles["comma"].tolist(), unit
    ([1234.0], [1.234, -0.5], 'kg')
    """
    if matches(cells, PLAIN).all():  # the usual case, at a fifth of the cost
        values = floats(cells)
        whole = ~cells.str.contains(".", regex=False)
        grouped = floats(cells[matches(cells, GROUPED)].str.replace(".", ""))
        return {"point": values, "comma": pd.concat([values[whole], grouped])}, ""
    cells = cells.str.replace(rf"^({CURRENCY}) *\(", r"(\1", regex=True)  # as accountants write
    found = parts(cells.str.replace(rf"^({CURRENCY}) *-$", r"\1 0", regex=True), NUMBER)
    if found.empty:
        return {"point": floats(cells[:0])}, ""
    signs = found["open"] + found["sign"] + found["late"] + found["last"] + found["close"]
    units = found["before"] + found["after"]
    unit = str(units.mode()[0])
    if not unit and matches(units, f"|{CURRENCY}").all():
        unit = str(units.max())
    # A number without the unit may be on another scale, unless it is money or zero.
    bare = (units == "") & (bool(re.fullmatch(CURRENCY, unit)) | (found["digits"] == "0"))
    digits = found["digits"][((units == unit) | bare) & matches(signs, r"[-+−–]?|\(\)")]
    digits = digits.str.replace("[−–]", "-", regex=True).str.replace("∞", "inf")
    digits = digits.mask(~signs[digits.index].isin(["", "+"]), "-" + digits)
    return {"point": in_style(digits, ".", ","), "comma": in_style(digits, ",", ".")}, unit


def in_style(digits: pd.Series, decimal: str, thousands: str) -> pd.Series:
    group = f"(?:[{thousands}'’]|{SPACE})"
    western = f"[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+"
    indian = "[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if thousands == "," else western
    pattern = (
        f"-?(?:(?:[0-9]*|{western}|{indian})(?:[{decimal}][0-9]*)?(?:[eE][-+]?[0-9]+)?"
        "|(?i:inf|infinity))"
    )
    valid = digits[matches(digits, pattern)]
    return floats(valid.str.replace(group, "", regex=True).str.replace(decimal, "."))


def floats(cells: pd.Series) -> pd.Series:
    return cells.astype("float64[pyarrow]").astype("float64")


def are_codes(cells: pd.Series) -> bool:
    """Digits that a number would spoil: leading zeros, or more than a float can hold.

    >>> are_codes(pd.Series(["007", "120"])), are_codes(pd.Series(["0", "120"]))
    (True, False)
    """
    spoiled = matches(cells, "0[0-9]+|[0-9]{16,}")
    return bool(spoiled.any() and not matches(cells, "-[0-9].*|[0-9]*[.,][0-9].*").any())
