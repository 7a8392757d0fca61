"""Points that the learner adds, moves, deletes or types.

An edit never touches the data set. It is two settings: the points added by hand, and the
rows left out. Moving one of the data's own points leaves its row out and adds a point.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from ui.readouts import counted, significant
from ui.scene import Gesture, Handler
from ui.settings import BadValueError, Changes, Control, Given, Setting, Values, shorten
from ui.sliders import read_number, write_number

MOST_POINTS = 200
MOST_ROWS = 500
DIGITS = 9  # a number is 0, or from 10 to the minus this to 10 to the this in size
OWN_DIGITS = 45  # on a visitor's own table, whose units may be anything
SEPARATOR = r"[\s,;]+"


class Point(NamedTuple):
    x: float
    y: float
    label: str = ""


@dataclass(frozen=True, eq=False)
class Points(Setting[tuple[Point, ...]]):
    """Each is "x,y", or "x,y,class" where there are classes."""

    classes: Given[tuple[str, ...]] = ()
    possible: Given[bool] = True

    def read(self, texts: list[str], s: Values) -> tuple[Point, ...]:
        classes = s.get(self.classes)
        lines = [line for text in texts for line in ([text] if ends_in_class(text, classes) else split_lines([text]))]
        if lines and not s.get(self.possible):
            raise BadValueError("points can be added only where there are two inputs")
        if len(lines) > MOST_POINTS:
            raise BadValueError(f"at most {MOST_POINTS} points can be added by hand")
        negative = "-1" if any(line.endswith(("-1", "−1")) for line in lines) else "0"
        return tuple(read_point(line, classes, negative, digits_for(s)) for line in lines)

    def write(self, value: tuple[Point, ...]) -> list[str]:
        return [f"{write_number(x)},{write_number(y)},{label}".rstrip(",") for x, y, label in value] or [""]

    def table(self, s: Values) -> pd.DataFrame:
        points = pd.DataFrame(s[self], columns=["x", "y", "class"])
        return points.iloc[:, : self.write(s[self])[0].count(",") + 1]  # as many as a point is written with

    def widget(self, s: Values) -> Control | None:
        return {"kind": "lines", "help": f"One point to a line: {point_form(s.get(self.classes))}."}


def digits_for(s: Values) -> int:
    return OWN_DIGITS if s.uploaded else DIGITS


def split_lines(texts: list[str]) -> list[str]:
    """
    >>> split_lines(["(1, 2), (3, 4)", "", "5 6"])
    ['1, 2', '3, 4', '5 6']
    """
    pieces = (piece for text in texts for piece in text.split(")"))
    return [line for piece in pieces if (line := piece.strip(" \t\r\n([],;"))]


def ends_in_class(text: str, classes: tuple[str, ...]) -> bool:
    """Such a text is one point, even if the name of its class has brackets."""
    return any(label in classes for label in re.split(SEPARATOR, text, maxsplit=2)[2:])


def point_form(classes: tuple[str, ...]) -> str:
    return f"x, y, class ({', '.join(classes)}; or ±1)" if classes else "x, y, with a point for decimals"


def read_point(line: str, classes: tuple[str, ...], negative: str = "-1", digits: int = DIGITS) -> Point:
    """Commas, semicolons, tabs or spaces may separate the fields.

    The first two classes may also be written as `negative` and 1.

    >>> read_point("1.5; -2  b", ("A", "B"))
    Point(x=1.5, y=-2.0, label='B')
    """
    fields = re.split(SEPARATOR, line, maxsplit=2)
    labels = {label.casefold(): label for label in classes} or {"": ""}
    if classes:
        labels = {negative: classes[0], "1": classes[1], "+1": classes[1]} | labels
    label = labels.get("".join(fields[2:]).replace("−", "-").casefold())
    if len(fields) < 2 or label is None:
        raise BadValueError(f"“{shorten(line)}” is not {point_form(classes)}")
    x, y = read_number(fields[0]), read_number(fields[1])
    if any(abs(v) > 10.0**digits or 0 < abs(v) < 10.0**-digits for v in (x, y)):
        raise BadValueError(f"in “{shorten(line)}”, each number must be 0 or from 1e-{digits} to 1e{digits} in size")
    return Point(x, y, label)


@dataclass(frozen=True, eq=False)
class Vectors(Setting[tuple[tuple[float, ...], ...]]):
    """So many lines of so many numbers, or none where there is no control for them."""

    shape: Given[tuple[int, int]]

    def read(self, texts: list[str], s: Values) -> tuple[tuple[float, ...], ...]:
        lines = [re.split(SEPARATOR, line) for line in split_lines(texts)]
        count, length = s.get(self.shape)
        if [len(line) for line in lines] != [length] * count and (lines or s.get(self.shown)):
            raise BadValueError(f"it must be {self.form(s)}")
        vectors = tuple(tuple(map(read_number, line)) for line in lines)
        largest = 10.0 ** (digits_for(s) + 1)
        if any(abs(value) > largest for vector in vectors for value in vector):
            raise BadValueError(f"each number must be at most {significant(largest)} in size")
        return vectors

    def form(self, s: Values) -> str:
        count, length = s.get(self.shape)
        return f"{counted(count, 'line')} of {counted(length, 'number')}"

    def write(self, value: tuple[tuple[float, ...], ...]) -> list[str]:
        return [",".join(map(write_number, vector)) for vector in value] or [""]

    def widget(self, s: Values) -> Control | None:
        return {"kind": "lines", "help": f"Type {self.form(s)}, with a point for decimals."}


class Rows(Setting[tuple[int, ...]]):
    """Row numbers, counted from 0."""

    def read(self, texts: list[str], s: Values) -> tuple[int, ...]:
        rows = [text for text in texts if text]
        if len(rows) > MOST_ROWS or not all(re.fullmatch(r"[0-9]{1,9}", row) for row in rows):
            raise BadValueError(f"it must be at most {MOST_ROWS} row numbers")
        return tuple(dict.fromkeys(map(int, rows)))

    def write(self, value: tuple[int, ...]) -> list[str]:
        return [str(row) for row in value] or [""]

    def widget(self, s: Values) -> Control | None:
        return None


def editing(
    added: Points, removed: Rows | None, label: Callable[[Values, int | None], str] = lambda _s, _row: ""
) -> Mapping[str, Handler]:
    """The three point gestures. `label` gives the class of a row, or of a new point for None.

    Without `removed`, there is no data set: every point is one of those added.
    """

    def add(s: Values, at: Gesture) -> Changes:
        return {added: (*s[added], Point(at.x, at.y, label(s, None)))}

    def move(s: Values, to: Gesture) -> Changes:
        if removed and to.row >= 0:
            return {**delete(s, to), added: (*s[added], Point(to.x, to.y, label(s, to.row)))}
        return {added: tuple(p._replace(x=to.x, y=to.y) if -1 - i == to.row else p for i, p in enumerate(s[added]))}

    def delete(s: Values, at: Gesture) -> Changes:
        if removed and at.row >= 0:
            return {removed: (*s[removed], at.row)}
        return {added: tuple(p for i, p in enumerate(s[added]) if -1 - i != at.row)}

    return {"add": add, "move": move, "delete": delete}
