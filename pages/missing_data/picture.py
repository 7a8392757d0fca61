"""Seen, deleted and filled-in values on one chart, and their statistics beside the truth."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.arrays import Floats, Ints
from core.deletion import Gappy
from core.estimates import summary
from pages.missing_data.sample import Rows
from ui import marks
from ui.chart import Axis, Chart
from ui.marks import Trace
from ui.palette import MUTED, TRAIN, TRUTH, tint
from ui.readouts import ROUNDING, Readout, at_scale, brief, counted, decimal, significant
from ui.sheet import Entry, Sheet
from ui.sliders import steps_across

BINS = 24
STATISTICS = {"mean": "mean of y", "sd": "spread (sd)", "correlation": "correlation"}
FILL_MSE = r"\frac{1}{D} \sum_{\text{deleted}} (\text{fill}_n - y_n)^2"


def seen_dots(rows: Rows, gaps: int) -> Trace:
    drawn = rows.drawn[gaps:]
    return marks.train_dots(rows.x[gaps:][drawn], rows.y[gaps:][drawn], marks.dot_size(int(rows.drawn.sum())), "seen")


def ghosts(x: Floats, y: Floats, size: float, name: str) -> Trace:
    return marks.dots(x, y, tint(TRUTH, 0.8), name, symbol="circle-open", size=0.9 * size)


def rug(x: Floats, y_axis: Axis, name: str) -> Trace:
    """Ticks along the bottom, for rows that have only an x."""
    return marks.dots(x, np.full(len(x), y_axis.at(0.025)), MUTED, name, symbol="line-ns-open", size=8)


def cloud(rows: Rows, gaps: int, fill: Floats, color: str, name: str) -> list[Trace]:
    """A thin stem ties each filled-in value to the ghost of the deleted one."""
    size, which = marks.dot_size(int(rows.drawn.sum())), np.flatnonzero(rows.drawn[:gaps])
    filled, deleted = which[which < len(fill)], which[which >= rows.never]
    tied = filled[filled >= rows.never]
    stems = marks.strokes([rows.x[tied]] * 2, [rows.y[tied], fill[tied]])
    return [
        marks.line(*stems, tint(MUTED, 0.3), width=1),
        seen_dots(rows, gaps),
        ghosts(rows.x[deleted], rows.y[deleted], size, "deleted"),
        rug(rows.x[which[which < rows.never]], rows.y_axis, "never recorded" if rows.never else ""),
        marks.dots(rows.x[filled], fill[filled], color, name, symbol="diamond", size=size),
    ]


def histogram(rows: Rows, data: Gappy, fill: Floats, color: str) -> list[Trace]:
    """Counts of y, sideways in the right margin. A bar that is too long ends in its count."""
    x, ends = rows.x_axis, (rows.y_axis.low, rows.y_axis.high)
    whole, seen, filled = (np.histogram(y, BINS, ends)[0] for y in (rows.y[rows.never :], data.y_seen, fill))
    edges, base, longest = np.linspace(*ends, BINS + 1), x.at(1.04), 1.8 * whole.max()

    def tip(counts: Ints) -> Floats:
        return np.asarray(base + 0.2 * x.span * np.minimum(counts / longest, 1))

    low, high, over = edges[:-1], edges[1:], seen + filled > longest
    counts = [f" {count}" for count in (seen + filled)[over]]
    outline = np.repeat(tip(np.pad(whole, 1)), 2)[1:-1], np.repeat(edges, 2)
    return [
        marks.boxes(base, tip(seen), low, high, TRAIN, alpha=0.5),
        marks.boxes(tip(seen), tip(seen + filled), low, high, color, alpha=0.7),
        marks.line(*outline, TRUTH, "before deletion", width=2, dash="5px,2px"),
        marks.labels(tip(seen + filled)[over], (low + high)[over] / 2, counts, color, "middle right", size=12),
    ]


def whisker(x: float, statistics: Floats, color: str, dash: str) -> list[Trace]:
    mean, sd, _ = statistics
    return [
        marks.line([x, x], [mean - sd, mean + sd], color, dash=dash),
        marks.dots([x], [mean], color, symbol="square", size=10),
    ]


@dataclass(frozen=True)
class Outcome:
    """What some fills did to the rows. Each number is averaged over the fills."""

    rows: Rows
    data: Gappy
    before: Floats  # the summary of every recorded row
    after: Floats
    fill_mse: float | None  # on the deleted values

    @classmethod
    def of(cls, rows: Rows, data: Gappy, fills: list[Floats]) -> Outcome:
        deleted = slice(rows.never, len(fills[0]))
        misses = np.array(fills)[:, deleted] - rows.y[deleted]
        before = summary(rows.x[rows.never :], rows.y[rows.never :])
        after = np.mean([summary(*data.completed(fill)) for fill in fills], axis=0)
        return cls(rows, data, before, after, float(np.mean(misses**2)) if misses.size else None)

    @property
    def deleted(self) -> int:
        return len(self.data.x_gap) - self.rows.never

    def squared(self, value: float) -> str:
        """Write a mean squared error of y."""
        return decimal(value) if value >= ROUNDING else at_scale(self.rows.y_axis.span**2)(value)

    def chart(self, title: str, fill: Floats, color: str, name: str, lines: list[Trace], **more: Any) -> Chart:
        rows, x, y = self.rows, self.rows.x_axis, self.rows.y_axis
        drawn = [
            *cloud(rows, len(self.data.x_gap), fill, color, name),
            *lines,
            *histogram(rows, self.data, fill, color),
            *whisker(x.at(1.32), self.before, TRUTH, "5px,2px"),
            *whisker(x.at(1.36), self.after, color, "solid"),
            marks.labels([x.at(1.14), x.at(1.34)], [y.at(0.96)] * 2, ["counts of y", "mean ± sd"], MUTED, size=13),
        ]
        ticks = x.ticks or {tick: significant(tick, 12) for tick in steps_across(x.low, x.high, 4)}
        outside = int(np.sum((fill < y.low) | (fill > y.high)))
        note = rows.note + (f" {counted(outside, 'fill')} off the chart." if outside else "")
        return Chart(title, replace(x, high=x.at(1.4), ticks=ticks), y, drawn, note, width=2.3, **more)

    def sheet(self, color: str) -> Sheet:
        never = self.rows.never
        prefix, heading = ("recorded", "recorded") if never else ("true", "truth")

        def cell(name: str, value: float, shade: str) -> Readout:
            style = at_scale(1 if name.endswith("correlation") else self.rows.y_axis.span)
            return Readout(name, "", None if np.isnan(value) else value, shade, style=style, absent="undefined")

        body: list[list[Entry]] = [
            [label, cell(f"{prefix}-{name}", before, TRUTH), cell(name, after, color)]
            for (name, label), before, after in zip(STATISTICS.items(), self.before, self.after, strict=True)
        ]
        unknown = f"The truth is unknown: y was never recorded in {counted(never, 'row')}."
        note = unknown if never else "The truth is these rows before deletion."
        return Sheet("What you would report", ["", heading, "after"], body, note)

    def damage(self) -> str:
        """How the mean and the spread have moved, as a sentence."""
        (mean, sd), (new_mean, new_sd) = self.before[:2], self.after[:2]
        shift, growth = new_mean - mean, round(100 * (new_sd / sd - 1)) if sd else 0
        by = at_scale(self.rows.y_axis.span, brief)(abs(shift))
        has_moved = sd > 0 and abs(shift) > max(1e-9 * sd, 1e-15 * abs(mean))
        moved = f"{by} {'higher' if shift > 0 else 'lower'}" if has_moved else "the same"
        grown = f"{abs(growth)}% {'wider' if growth > 0 else 'narrower'}" if growth else "within 1%"
        against = "the recorded rows" if self.rows.never else "the truth"
        return f"Against {against}, the mean is {moved} and the spread is {grown}."
