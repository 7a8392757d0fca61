"""A chart: marks on axes that hold still, and the things on it that can be dragged."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np

from core.arrays import Floats, Ints
from ui.alt_text import alt_text
from ui.marks import Trace
from ui.palette import MODEL, MUTED, PAPER, YOURS, tint
from ui.readouts import significant
from ui.sliders import round_step

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
FAR = 20  # marks are cut off this many chart heights away, where no one sees the difference


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    log: bool = False
    ticks: Mapping[float, str] | None = None
    drawn: bool = True

    @classmethod
    def bare(cls, low: float, high: float) -> Axis:
        """No line, ticks or grid: for a picture or a diagram."""
        return cls("", low, high, drawn=False)

    @classmethod
    def around(cls, title: str, values: Floats, margin: float = 0.06) -> Axis:
        low, high = float(values.min()), float(values.max())
        pad = margin * (high - low) or max(1.0, abs(low) / 10)
        return cls(title, low - pad, high + pad)

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    @property
    def decimals(self) -> int:
        """Enough decimals to tell one pixel from the next."""
        return min(45, math.ceil(3 - math.log10(self.low if self.log else self.span)))

    def grid(self, count: int = 241) -> Floats:
        return np.linspace(self.low, self.high, count)

    def at(self, fraction: float) -> float:
        """The value this far along the axis, as it is drawn."""
        return self.low * (self.high / self.low) ** fraction if self.log else self.low + fraction * self.span

    def holding(self, values: Floats) -> Axis:
        """This axis, widened only if some of the values lie outside it."""
        if np.all((self.low <= values) & (values <= self.high)):
            return self
        return Axis.around(self.title, np.append(values, [self.low, self.high]), margin=0.04)

    def canvas_for(self, values: Floats) -> Axis:
        """This axis if it suits the points drawn on it; for typed ones that it does not, round ends of their own."""
        spread = float(np.ptp(values)) if len(values) else 0
        if not spread or (self.holding(values) == self and np.abs(values).max() > self.span / 50):
            return self.holding(values)
        step = round_step(spread, 3)
        return Axis.around(
            self.title, step * np.array([np.floor(values.min() / step), np.ceil(values.max() / step)]), 0.1
        )

    def clamp(self, value: float) -> float:
        return min(max(value, self.low), self.high)

    def trim(self, values: Floats) -> Floats:
        """No more digits or distance than can be drawn."""
        if self.log:
            return np.clip(values, self.low / 1e6, self.high * 1e6)
        near = np.clip(values, self.low - FAR * self.span, self.high + FAR * self.span)
        return near.round(math.ceil(4 - math.log10(self.span)))

    def layout(self) -> dict[str, Any]:
        ticks = self.ticks or (log_ticks(self.low, self.high) if self.log else None)
        return {
            "title": {"text": escape(self.title, quote=False), "standoff": 6},
            "type": "log" if self.log else "linear",
            "range": [math.log10(self.low), math.log10(self.high)] if self.log else [self.low, self.high],
            "visible": self.drawn,
            "fixedrange": True,
            "automargin": bool(self.ticks),  # room for ticks that are words
            "zeroline": False,
            "showline": True,
            "linecolor": MUTED,
            "gridcolor": tint(MUTED, 0.15),
            "exponentformat": "power",
            "hoverformat": ".5~g",
            "tickfont": {"size": 13},
            **({"tickvals": list(ticks), "ticktext": [escape(t) for t in ticks.values()]} if ticks else {}),
        }


def power_of_ten(exponent: int) -> str:
    """
    >>> [power_of_ten(e) for e in (-4, -2, 3, 6)]
    ['10⁻⁴', '0.01', '1000', '10⁶']
    """
    if -2 <= exponent <= 3:
        return f"{10.0**exponent:g}"
    return "10" + str(exponent).translate(SUPERSCRIPTS)


def log_ticks(low: float, high: float) -> dict[float, str]:
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    if high / low > 1000:
        return {10.0**power: power_of_ten(power) for power in powers}
    multiples = (1, 2, 5) if high / low > 20 else (1, 1.5, 2, 3, 5, 7)
    return {m * 10.0**power: significant(m * 10.0**power, 4) for power in powers for m in multiples}


@dataclass(frozen=True)
class Handle:
    """Dragging it sends the gesture of the same name."""

    name: str
    label: str
    x: float
    y: float
    color: str = YOURS


@dataclass(frozen=True)
class Editable:
    """The points that can be moved or deleted; a click elsewhere adds one."""

    x: Floats
    y: Floats
    rows: Ints


@dataclass(frozen=True)
class Chart:
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Trace]
    note: str = ""  # the credit, and whatever was scaled, sampled or dropped
    hint: str = ""  # what the handles do
    width: float = 1.0  # against the other columns
    height: float = 1.0  # against the other charts of its column
    handles: Sequence[Handle] = field(default=())
    editable: Editable | None = None
    brush: str = ""  # the gesture that a click or a stroke sends, anywhere but on a handle or an editable point
    shading: str | None = None  # from ui.surfaces or ui.pictures
    ratio: float | None = None  # pixels per unit of y over pixels per unit of x, where shapes must be true

    def figure(self) -> dict[str, Any]:
        layout: dict[str, Any] = {
            "xaxis": self.x.layout(),
            "yaxis": self.y.layout(),
            "margin": {
                "l": 56 if self.y.drawn else 2,
                "r": 10,
                "t": 8,
                "b": 46 if self.x.title else 22 * self.x.drawn + 2,
            },
            "font": {"family": '"Source Sans", sans-serif', "size": 14, "color": MODEL},
            "hoverlabel": {"bgcolor": PAPER, "font": {"color": MODEL}, "namelength": -1},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "dragmode": False,
            "showlegend": any(mark["showlegend"] for mark in self.marks),
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}
            | {"itemclick": False, "itemdoubleclick": False},
        }
        if self.ratio:
            layout["xaxis"] |= {"constrain": "domain", "constraintoward": "left"}
            layout["yaxis"] |= {"constrain": "domain", "scaleanchor": "x", "scaleratio": self.ratio}
        if self.shading:
            corner = {"xref": "x", "yref": "y", "x": self.x.low, "y": self.y.high}
            size = {"sizex": self.x.span, "sizey": self.y.span, "sizing": "stretch"}
            layout["images"] = [{"source": self.shading, "layer": "below", **corner, **size}]
        return {"data": [mark | self.coordinates(mark) for mark in self.marks], "layout": layout}

    def coordinates(self, mark: Trace) -> dict[str, Any]:
        """An empty mark waits outside the chart. Plotly would draw nothing, and leave nothing to move."""
        if np.isnan(mark["x"] + mark["y"]).all():
            outside = (2, 3) if "lines" in mark["mode"] else (2,)
            return {"x": [self.x.at(far) for far in outside], "y": [self.y.at(far) for far in outside]}
        return {"x": self.x.trim(mark["x"]), "y": self.y.trim(mark["y"])}

    def instructions(self) -> str:
        if self.brush or not self.editable:
            return self.hint
        return f"{self.hint}, or a point" if self.hint else "drag a point · click to add · double-click to delete"

    def first_cell(self) -> list[float] | None:
        """On a board of unit cells, the middle of the lower right one. The keyboard's cursor steps by cells."""
        is_board = self.brush and all(not axis.drawn and 2 <= axis.span <= 40 for axis in (self.x, self.y))
        return [round(self.x.high - 0.5, 1), round(self.y.low + 0.5, 1)] if is_board else None

    def describe(self) -> dict[str, Any]:
        points = self.editable
        return {
            "kind": "chart",
            "title": self.title,
            "note": self.note,
            "hint": self.instructions(),
            "alt": alt_text(self),
            "width": self.width,
            "height": self.height,
            "crisp": not self.y.drawn and self.y.span < 150,  # few enough pixels to show each as a square
            "figure": self.figure(),
            "decimals": [self.x.decimals, self.y.decimals],
            "reach": [[self.x.low, self.x.high], [self.y.low, self.y.high]],
            "handles": [vars(h) | {"x": self.x.clamp(h.x), "y": self.y.clamp(h.y)} for h in self.handles],
            "brush": self.brush,
            "cell": self.first_cell(),
            "points": points and {"x": self.x.trim(points.x), "y": self.y.trim(points.y), "rows": points.rows},
        }
