"""A scene is everything the stage shows for one choice of settings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

import msgspec

from ui.chart import Axis, Chart
from ui.readouts import Readout
from ui.settings import Changes, Values
from ui.sheet import Sheet
from ui.typed import Notepad

Panel = Chart | Sheet | Notepad
Coordinate = Annotated[float, msgspec.Meta(ge=-1e45, le=1e45)]
Stroke = Annotated[tuple[tuple[Coordinate, Coordinate], ...], msgspec.Meta(max_length=2000)]


@dataclass(frozen=True)
class Scene:
    columns: Sequence[Sequence[Panel]]  # left to right; the panels of a column are stacked
    sentence: str  # what the picture shows now
    objective: Sequence[Readout | str] = ()  # terms, with the signs between them
    readouts: Sequence[Readout] = ()
    provisional: bool = False  # a solver ran out of time, so this frame is not kept

    @property
    def panels(self) -> list[Panel]:
        return [panel for column in self.columns for panel in column]

    def numbers(self) -> dict[str, Readout]:
        """Every named number on the stage."""
        cells = [cell for panel in self.panels if isinstance(panel, Sheet) for cell in panel.readouts()]
        return {r.name: r for r in (*self.objective, *self.readouts, *cells) if isinstance(r, Readout)}


@dataclass
class UnusableError(Exception):
    """The data cannot be fitted. The stage shows the sentence, and the chart to mend it on."""

    sentence: str
    chart: Chart = field(default_factory=lambda: Chart("", Axis.bare(0, 1), Axis.bare(0, 1), []))


class Gesture(msgspec.Struct, frozen=True):
    """A handle, point or brush dragged to (x, y), a click there or on a cell, or the press of a button."""

    name: str
    x: Coordinate = 0.0
    y: Coordinate = 0.0
    row: Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)] = 0  # which point; see core.samples
    held: bool = False  # the point or brush is still in the hand; the same gesture follows when it is let go
    stroke: Stroke = ()  # everywhere that the brush has been since it was put down


Handler = Callable[[Values, Gesture], Changes]


@dataclass(frozen=True)
class Button:
    """A control that sends the gesture of the same name.

    A "pad" is four arrows, also on the arrow keys. Each sends its direction as x and y, with up as y = 1.
    """

    name: str
    label: str
    kind: Literal["button", "pad"] = "button"
    fair: bool = False  # it does not do the learner's work, so it stays during a challenge
