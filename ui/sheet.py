"""A table on the stage. Its cells may be tinted, hold bars, or be chosen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ui.palette import MUTED
from ui.readouts import Readout


class Bar(NamedTuple):
    """A stretch of a cell's width, in fractions of it."""

    start: float
    end: float
    color: str
    text: str = ""


@dataclass(frozen=True)
class Cell:
    content: str | Readout = ""
    fill: float = 0.0  # how strongly it is tinted, from 0 to 1
    color: str = MUTED
    bars: Sequence[Bar] = ()
    chosen: bool = False

    @classmethod
    def of(cls, entry: Entry) -> Cell:
        return entry if isinstance(entry, Cell) else cls(entry)

    def describe(self) -> dict[str, Any]:
        shown = self.content.describe() if isinstance(self.content, Readout) else {"text": self.content}
        extras = {"fill": self.fill and [self.color, round(self.fill, 2)], "bars": self.bars, "chosen": self.chosen}
        return shown | {key: value for key, value in extras.items() if value}


Entry = str | Readout | Cell


@dataclass(frozen=True)
class Sheet:
    """The first cell of each row is its heading.

    A "list" has ruled rows, a "matrix" is a few large tiles, and a "grid" is tiles that fill the panel.
    In a "flow" each row wraps like a line of text, and the header is not shown.
    With a `gesture`, a click or an arrow key sends it, with x and y such that the cell is rows[y][x].
    """

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Entry]]
    note: str = ""
    hint: str = ""
    width: float = 1.0
    look: Literal["list", "matrix", "grid", "flow"] = "list"
    words: Sequence[int] = ()  # the columns that hold words, and so start at the left
    gesture: str = ""

    def readouts(self) -> list[Readout]:
        contents = (Cell.of(entry).content for row in self.rows for entry in row)
        return [content for content in contents if isinstance(content, Readout)]

    def describe(self) -> dict[str, Any]:
        rows = [[Cell.of(entry).describe() for entry in row] for row in self.rows]
        return {**vars(self), "kind": "sheet", "rows": rows}
