"""A small SVG of the chart that a lesson opens on."""

from functools import cache

import numpy as np

from ui.chart import Chart
from ui.lesson import Lesson
from ui.palette import DARK

WIDTH, HEIGHT = 320, 170


@cache  # one entry for each lesson and theme
def thumbnail(lesson: Lesson, dark: bool) -> str:
    state = lesson.at({})
    chart = state.view.show(state.values).columns[0][0]
    assert isinstance(chart, Chart)
    size = f'width="{WIDTH}" height="{HEIGHT}"'
    parts = [f'<image href="{chart.shading}" {size} preserveAspectRatio="none"/>'] if chart.shading else []
    for mark in chart.marks:
        x = (mark["x"] - chart.x.low) / chart.x.span * WIDTH
        y = (chart.y.high - mark["y"]) / chart.y.span * HEIGHT
        style = mark.get("line") or mark["marker"]
        color = DARK.get(style["color"], style["color"]) if dark else style["color"]
        if mark["mode"] == "lines":
            pen = np.where(np.isnan(np.append(np.nan, x[:-1])), "M", "L")
            path = "".join(f"{p}{a:.1f} {b:.1f}" for p, a, b in zip(pen, x, y, strict=True) if np.isfinite(a))
            dashes = "none" if style["dash"] == "solid" else "5 4"
            stroke = f'stroke="{color}" stroke-width="{0.7 * style["width"]}" stroke-dasharray="{dashes}"'
            parts.append(f'<path d="{path}" fill="none" {stroke}/>')
        else:
            paint = f'fill="none" stroke="{color}"' if style["symbol"].endswith("open") else f'fill="{color}"'
            parts += [
                f'<circle cx="{a:.1f}" cy="{b:.1f}" r="{0.3 * style["size"]:.1f}" {paint}/>'
                for a, b in zip(x, y, strict=True)
                if np.isfinite(a)
            ]
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}">{"".join(parts)}</svg>'
