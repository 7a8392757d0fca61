"""A chart in words, for those who cannot see it: its axes, what each named mark does, and where its handles are."""

import math
from html import unescape
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

import numpy as np

from core.arrays import Floats
from ui.marks import Trace
from ui.readouts import counted, significant

if TYPE_CHECKING:
    from ui.chart import Axis, Chart

MOST_MARKS = 8
MOST_LETTERS = 160  # of the labels on a chart
SAMPLES = 60  # places at which a line's course is looked at
FLAT = 0.01  # of the axis: a smaller move is not a rise or a fall


def reading(axis: Axis, value: float) -> str:
    """A value as it would be read off the axis."""
    if not axis.drawn:
        return f"{(value - axis.low) / axis.span:.0%}"
    if axis.ticks and axis.ticks[top := max(axis.ticks)].rstrip("°") != significant(top):  # they are not its numbers
        tick = min(axis.ticks, key=lambda at: abs(at - value))
        return axis.ticks[tick] if abs(tick - value) <= 1e-6 * abs(tick) else f"near {axis.ticks[tick]}"
    if axis.log:
        return significant(float(f"{value:.3g}"))
    return significant(round(value, axis.decimals - 1), 12)


def stretch(axis: Axis, low: float, high: float) -> str:
    if high < axis.low or low > axis.high:
        return "off the chart"
    ends = reading(axis, axis.clamp(low)), reading(axis, axis.clamp(high))
    beyond = low < axis.low - FLAT * axis.span or high > axis.high + FLAT * axis.span
    return " to ".join(dict.fromkeys(ends)) + (" and beyond" if beyond else "")


def course(heights: list[float], least: float) -> str:
    """What a line does from left to right. A turn of less than `least` does not count.

    >>> [course(heights, 0.1) for heights in ([3, 1, 1.05, 0, 2], [1, 1.01], [0, 1, 0, 1, 0, 1])]
    ['falls, then rises', 'level', 'rises and falls, turning 4 times or more']
    """
    kept = heights[:1]
    for height in heights:
        if abs(height - kept[-1]) > least:
            kept.append(height)
    moves = [move for move, _ in groupby("rises" if b > a else "falls" for a, b in pairwise(kept))]
    if len(moves) > 3:
        return f"rises and falls, turning {len(moves) - 1} times or more"
    return ", then ".join(moves) or "level"


def shape(mark: Trace, x: Floats, y: Floats, pieces: int, up: Axis) -> str:
    if "lines" not in mark["mode"] or len(x) == 1:
        return counted(len(x), "point")
    if "fill" in mark:
        return counted(pieces, "area")
    if x[0] > x[-1]:
        x, y = x[::-1], y[::-1]
    if pieces > 1 or x[0] == x[-1] or np.count_nonzero(x[1:] < x[:-1]):
        return counted(pieces, "line")
    heights = [*y[:: 1 + len(y) // SAMPLES].tolist(), float(y[-1])]
    if up.log:
        return course([math.log(max(height, up.low)) for height in heights], FLAT * math.log(up.high / up.low))
    return course(heights, FLAT * up.span)


def mark_text(chart: Chart, mark: Trace) -> str:
    """Empty for a mark with nothing to show."""
    x, y = mark["x"], mark["y"]
    drawn = np.isfinite(x + y)
    pieces = 1
    if np.count_nonzero(drawn) < len(x):
        x, y, pieces = x[drawn], y[drawn], int(np.count_nonzero(drawn[1:] > drawn[:-1]) + drawn[0])
    if not len(x):
        return ""
    ranges = (
        f"{name} {stretch(axis, values.item(values.argmin()), values.item(values.argmax()))}"
        for name, axis, values in (("x", chart.x, x), ("y", chart.y, y))
        if axis.drawn
    )
    told = "; ".join([shape(mark, x, y, pieces, chart.y), *ranges])
    if mark["name"]:
        return f"{unescape(mark['name'])}: {told}"
    return told if told[0].isdigit() else f"A line: {told}"


def axis_text(name: str, axis: Axis) -> str:
    ticks = [text for at, text in sorted((axis.ticks or {}).items()) if axis.low <= at <= axis.high]
    ends = " to ".join(dict.fromkeys(ticks[:1] + ticks[-1:])) or stretch(axis, axis.low, axis.high)
    return (
        f"{name}: {', '.join(filter(None, [axis.title, ends, 'log scale' * (axis.log and 'log' not in axis.title)]))}"
    )


def labels_text(chart: Chart) -> str:
    """In reading order, so that a board can be followed row by row."""
    placed = sorted(
        (-y, x, text.strip())
        for mark in chart.marks
        if "text" in mark
        for x, y, text in zip(mark["x"].tolist(), mark["y"].tolist(), mark["text"], strict=False)
        if text.strip() and math.isfinite(x + y)
    )
    words = unescape(", ".join(text for _, _, text in placed))
    if len(words) > MOST_LETTERS:
        return f"{counted(len(placed), 'label')}: {words[:MOST_LETTERS].rsplit(', ', 1)[0]} and more"
    return words and f"Labels: {words}"


def subjects(chart: Chart) -> list[Trace]:
    """The named marks. A plot with none is about its three largest, other than hairlines."""
    if (named := [mark for mark in chart.marks if mark["name"]]) or not chart.x.drawn:
        return named
    bold = [
        mark for mark in chart.marks if "marker" in mark or "fill" in mark or mark.get("line", {}).get("width", 0) >= 2
    ]
    return sorted(bold, key=lambda mark: -len(mark["x"]))[:3]


def alt_text(chart: Chart) -> str:
    x, y, marks = chart.x, chart.y, subjects(chart)
    parts = [
        chart.title,
        *(axis_text(name, axis) for name, axis in (("x", x), ("y", y)) if axis.drawn),
        "A shaded background" if chart.shading and x.drawn else "A picture" if chart.shading else "",
        *(mark_text(chart, mark) for mark in marks[:MOST_MARKS]),
        f"And {len(marks) - MOST_MARKS} more" * (len(marks) > MOST_MARKS),
        labels_text(chart),
        *(f"Handle “{h.label}” at x {reading(x, float(h.x))}, y {reading(y, float(h.y))}" for h in chart.handles),
    ]
    return " ".join(f"{part}." for part in parts if part)
