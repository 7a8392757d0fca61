"""A scene is everything the stage shows for one choice of settings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

import msgspec

from ui.chart import Chart
from ui.readouts import Readout, Sheet
from ui.settings import Changes, Values

Panel = Chart | Sheet
Coordinate = Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)]


@dataclass(frozen=True)
class Scene:
    columns: Sequence[Sequence[Panel]]  # left to right; the panels of a column are stacked
    sentence: str  # what the picture shows now
    objective: Sequence[Readout | str] = ()  # terms, with the signs between them
    readouts: Sequence[Readout] = ()

    def numbers(self) -> dict[str, Readout]:
        """Every named number on the stage."""
        sheets = [panel for column in self.columns for panel in column if isinstance(panel, Sheet)]
        cells = [cell for sheet in sheets for row in sheet.rows for cell in row]
        return {r.name: r for r in (*self.objective, *self.readouts, *cells) if isinstance(r, Readout)}


@dataclass
class UnusableError(Exception):
    """The data cannot be fitted. The stage shows the sentence, and the chart to mend it on."""

    sentence: str
    chart: Chart


class Gesture(msgspec.Struct, frozen=True):
    """A handle or point dragged to (x, y), a click there, or the press of a button."""

    name: str
    x: Coordinate = 0.0
    y: Coordinate = 0.0
    row: Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)] = 0  # which point; see core.samples


Handler = Callable[[Values, Gesture], Changes]


@dataclass(frozen=True)
class Button:
    """A control that sends the gesture of the same name."""

    name: str
    label: str
