"""Pin and compare: an earlier picture of the same view, drawn in gray behind the present one."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ui import marks
from ui.cache import store_for
from ui.chart import Chart
from ui.lesson import Lesson, State
from ui.marks import Trace
from ui.palette import MUTED, tint
from ui.settings import Query, shorten
from ui.text import preset

GRAY = tint(MUTED, 0.75)
SAMPLE = ("data", "x", "y", "x2", "y2", "columns", "target")  # other values put other things on the axes


@dataclass(frozen=True)
class Ghost:
    query: Query
    charts: dict[tuple[int, int], Chart]  # by column and row
    numbers: dict[str, str]  # each readout, as it was written

    def is_comparable(self, state: State) -> bool:
        return all(self.query.get(name) == state.query.get(name) for name in SAMPLE)

    def caption(self, state: State) -> str:
        """What was different then."""
        s, told = state.values, []
        for setting in state.view.settings:
            then, widget = self.query[setting.name], setting.widget(s) or {}
            if then != state.query[setting.name] and (s.get(setting.shown) or setting.carried):
                told.append(difference(s.get(setting.label), widget, then))
        if not told:
            return "Pinned. Change a setting, and this picture stays behind in gray."
        lead = "Pinned, in gray" if self.is_comparable(state) else "Pinned numbers, of other data"
        return f"{lead}: {', '.join(dict.fromkeys(told))}."


def difference(label: str, widget: dict[str, object], texts: list[str]) -> str:
    match widget:
        case {"kind": "menu" | "buttons", "options": list(options)}:
            return f"{label} = {shorten(dict(options).get(texts[0], texts[0]))}"
        case {"kind": "slider" | "phrase"}:
            return f"{label} = {shorten(texts[0])}"
        case {"kind": "switch"}:
            return f"{label} {'on' if texts == ['1'] else 'off'}"
        case {"kind": "button"}:
            return "another random draw"
    return "before your edits"


def ghost_of(lesson: Lesson, state: State, pin: str) -> Ghost | None:
    """None if nothing is pinned on this view, or the pinned settings no longer apply."""
    query = preset(pin)
    if query.get("view") != state.query["view"]:
        return None
    pinned = lesson.at(query, state.values.own)

    def remember() -> Ghost:
        scene = pinned.view.show(pinned.values)
        places = {(x, y): panel for x, column in enumerate(scene.columns) for y, panel in enumerate(column)}
        charts = {at: replace(panel, shading=None) for at, panel in places.items() if isinstance(panel, Chart)}
        return Ghost(pinned.query, charts, {name: str(readout) for name, readout in scene.numbers().items()})

    return None if pinned.complaints else store_for(pinned.values).get((ghost_of, lesson.path, pin), remember)


def places(mark: Trace) -> NDArray[np.complex128]:
    """Each (x, y) as one number, to be compared whole."""
    return np.column_stack([mark["x"], mark["y"]]).view(np.complex128).ravel()


def is_prominent(mark: Trace) -> bool:
    """Labels and hairlines would only clutter the ghost."""
    return "marker" in mark or "fill" in mark or mark.get("line", {}).get("width", 0) >= 2


def shadow(mark: Trace, now: list[Trace]) -> Trace:
    """A mark in gray, less whatever has not moved. It is never absent, so the stage can move it in place."""
    if "lines" in mark["mode"]:
        still = any(np.array_equal(places(mark), places(other), equal_nan=True) for other in now)
        shown, style = slice(0 if still else None), mark["line"]
        return marks.line(mark["x"][shown], mark["y"][shown], GRAY, width=max(1.5, style["width"]), dash=style["dash"])
    dots = [places(other) for other in now if other["mode"] == "markers"]
    gone = ~np.isin(places(mark), np.concatenate([np.empty(0), *dots]))
    symbol = mark["marker"]["symbol"].removesuffix("-open") + "-open"
    return marks.dots(mark["x"][gone], mark["y"][gone], tint(MUTED, 0.55), symbol=symbol, size=mark["marker"]["size"])


def haunted(chart: Chart, then: Chart | None) -> Chart:
    """This chart with the pinned one behind it, if their axes measure the same things."""
    if not then or any((a.title, a.log) != (b.title, b.log) for a, b in ((chart.x, then.x), (chart.y, then.y))):
        return chart
    now = list(chart.marks)
    shadows = [shadow(mark, now) for mark in then.marks if is_prominent(mark)]
    left = [handle for handle in then.handles if (handle.x, handle.y) not in {(h.x, h.y) for h in chart.handles}]
    rings = marks.dots([h.x for h in left], [h.y for h in left], GRAY, symbol="circle-open", size=16)
    return replace(chart, marks=[*shadows, rings, *now])
