"""What the browser needs to know of the whole course. It is fetched once; an element would be sent with every rerun."""

from collections.abc import Mapping, Sequence

import msgspec
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from ui.course_map import map_html
from ui.lesson import Lesson
from ui.progress import goals
from ui.progress_marks import address_of
from ui.routes import api_root


def course_routes(front: Lesson, course: Mapping[str, Sequence[Lesson]]) -> list[Route]:
    by_address = {address_of(lesson): goals(lesson) for part in course.values() for lesson in part}
    html, marks = map_html(course), msgspec.json.encode({address_of(None): goals(front), **by_address})
    return [
        Route(f"{api_root()}/course-map", lambda _: HTMLResponse(html)),
        Route(f"{api_root()}/goals", lambda _: Response(marks, media_type="application/json")),
    ]
