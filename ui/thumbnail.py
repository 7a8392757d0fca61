"""A small SVG of the picture that a lesson opens on."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from ui.chart import Chart
from ui.lesson import Lesson
from ui.marks import Trace
from ui.palette import DARK
from ui.sheet import Cell, Sheet

WIDTH, HEIGHT = 320, 170


def shape_of(mark: Trace, chart: Chart) -> Iterator[str]:
    x = (mark["x"] - chart.x.low) / chart.x.span * WIDTH
    y = (chart.y.high - mark["y"]) / chart.y.span * HEIGHT
    drawn = np.flatnonzero(np.isfinite(x + y))
    if "lines" in mark["mode"]:
        style = mark["line"]
        pen = np.where(np.diff(drawn, prepend=-2) > 1, "M", "L")
        path = "".join(f"{p}{x[i]:.1f} {y[i]:.1f}" for p, i in zip(pen, drawn, strict=True))
        dashes = "none" if style["dash"] == "solid" else "5 4"
        stroke = f'stroke="{style["color"]}" stroke-width="{0.7 * style["width"]}" stroke-dasharray="{dashes}"'
        yield f'<path d="{path}" fill="{mark.get("fillcolor", "none")}" {stroke}/>'
    elif mark["mode"] == "markers":
        style = mark["marker"]
        colors = np.broadcast_to(style["color"], x.shape)
        paint = 'fill="none" stroke' if style["symbol"].endswith("open") else "fill"
        for i in drawn:
            yield f'<circle cx="{x[i]:.1f}" cy="{y[i]:.1f}" r="{0.3 * style["size"]:.1f}" {paint}="{colors[i]}"/>'


def chart_parts(chart: Chart) -> Iterator[str]:
    if chart.shading:
        yield f'<image href="{chart.shading}" width="{WIDTH}" height="{HEIGHT}" preserveAspectRatio="none"/>'
    for mark in chart.marks:
        yield from shape_of(mark, chart)


def grid_parts(sheet: Sheet) -> Iterator[str]:
    across, down = WIDTH / (len(sheet.header) - 1), HEIGHT / len(sheet.rows)
    for y, row in enumerate(sheet.rows):
        for x, cell in enumerate(map(Cell.of, row[1:])):
            place = f'x="{x * across:.1f}" y="{y * down:.1f}" width="{across - 2:.1f}" height="{down - 2:.1f}"'
            yield f'<rect {place} rx="3" fill="{cell.color}" opacity="{0.07 + 0.8 * cell.fill:.2f}"/>'


@cache  # one entry for each lesson and theme
def thumbnail(lesson: Lesson, dark: bool) -> str:
    """The first panel that is a chart or a grid."""
    state = lesson.at({})
    panels = state.view.show(state.values).panels
    first = next(p for p in panels if isinstance(p, Chart) or (isinstance(p, Sheet) and p.look == "grid"))
    parts = "".join(chart_parts(first) if isinstance(first, Chart) else grid_parts(first))
    for light, twin in DARK.items() if dark else ():
        parts = parts.replace(light, twin)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}">{parts}</svg>'
