"""A small SVG of the picture that a lesson opens on, and the route that serves it."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from core.arrays import Floats
from ui.chart import Axis, Chart
from ui.lesson import Lesson
from ui.marks import Trace
from ui.palette import dark_colors
from ui.routes import api_root
from ui.scene import Panel
from ui.sheet import Cell, Sheet

WIDTH, HEIGHT = 320, 170


def as_drawn(axis: Axis, values: Floats) -> Floats:
    return np.log10(axis.trim(values)) if axis.log else values


def fractions(axis: Axis, values: Floats) -> Floats:
    """How far along the axis each value is drawn."""
    low, high = as_drawn(axis, np.array([axis.low, axis.high]))
    return np.asarray((as_drawn(axis, axis.trim(values)) - low) / (high - low))


def size_of(chart: Chart) -> tuple[float, float]:
    """A chart that must keep its proportions covers the thumbnail, and what sticks out is cropped."""
    if not chart.ratio:
        return WIDTH, HEIGHT
    across, up = (float(np.ptp(as_drawn(axis, np.array([axis.low, axis.high])))) for axis in (chart.x, chart.y))
    scale = max(WIDTH / across, HEIGHT / (chart.ratio * up))
    return scale * across, scale * chart.ratio * up


def shape_of(mark: Trace, x: Floats, y: Floats) -> Iterator[str]:
    drawn = np.flatnonzero(np.isfinite(x + y))
    if "lines" in mark["mode"]:
        style = mark["line"]
        pen = np.where(np.diff(drawn, prepend=-2) > 1, "M", "L")
        path = "".join(f"{p}{x[i]:.1f} {y[i]:.1f}" for p, i in zip(pen, drawn, strict=True))
        dashes = "none" if style["dash"] == "solid" else "5 4"
        stroke = f'stroke="{style["color"]}" stroke-width="{0.7 * style["width"]}" stroke-dasharray="{dashes}"'
        yield f'<path d="{path}" fill="{mark.get("fillcolor", "none")}" {stroke}/>'
    elif mark["mode"] == "markers" and len(drawn):
        style = mark["marker"]
        colors = np.broadcast_to(style["color"], x.shape)
        paint = 'fill="none" stroke' if style["symbol"].endswith("open") else "fill"
        for i in drawn:
            yield f'<circle cx="{x[i]:.1f}" cy="{y[i]:.1f}" r="{0.3 * style["size"]:.1f}" {paint}="{colors[i]}"/>'


def chart_parts(chart: Chart) -> Iterator[str]:
    width, height = size_of(chart)
    left, top = (WIDTH - width) / 2, (HEIGHT - height) / 2
    if chart.shading:
        place = f'x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{height:.1f}"'
        yield f'<image href="{chart.shading}" {place} preserveAspectRatio="none"/>'
    for mark in chart.marks:
        x, y = fractions(chart.x, mark["x"]), 1 - fractions(chart.y, mark["y"])
        yield from shape_of(mark, left + width * x, top + height * y)


def grid_parts(sheet: Sheet) -> Iterator[str]:
    across, down = WIDTH / max(len(row) - 1 for row in sheet.rows), HEIGHT / len(sheet.rows)
    for y, row in enumerate(sheet.rows):
        for x, cell in enumerate(map(Cell.of, row[1:])):
            place = f'x="{x * across:.1f}" y="{y * down:.1f}" width="{0.94 * across:.1f}" height="{0.92 * down:.1f}"'
            yield f'<rect {place} rx="3" fill="{cell.color}" opacity="{0.07 + 0.8 * cell.fill:.2f}"/>'


def picture_of(panels: Iterable[Panel]) -> str:
    """The first panel that is a chart or a grid, or else the first table."""
    drawable = [panel for panel in panels if isinstance(panel, Chart | Sheet)]
    first = next((each for each in drawable if isinstance(each, Chart) or each.look == "grid"), drawable[0])
    parts = "".join(chart_parts(first) if isinstance(first, Chart) else grid_parts(first))
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}">{parts}</svg>'


@cache  # one entry for each lesson and theme
def thumbnail(lesson: Lesson, dark: bool) -> str:
    state = lesson.at({})
    svg = picture_of(state.view.show(state.values).panels)
    for light, twin in dark_colors().items() if dark else ():
        svg = svg.replace(light, twin)
    return svg


def thumbnail_route(lessons: Iterable[Lesson]) -> Route:
    by_path = {lesson.path: lesson for lesson in lessons}

    def serve(request: Request) -> Response:
        if not (lesson := by_path.get(request.path_params["lesson"])):
            raise HTTPException(404, "There is no such lesson.")
        return Response(thumbnail(lesson, request.query_params.get("theme") == "dark"), media_type="image/svg+xml")

    return Route(f"{api_root()}/thumbnail/{{lesson}}", serve)
