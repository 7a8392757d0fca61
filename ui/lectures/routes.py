"""The browser keeps lectures, and asks here what they hold. The server keeps none but the ready ones."""

import asyncio
from collections.abc import Callable, Mapping

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from ui.classroom import join_origin
from ui.lectures.format import BLANK, MOST_BYTES, LectureError, from_file, from_link
from ui.lectures.outline import Outline, outline
from ui.lesson import Lesson
from ui.text import ASSETS

READY = ("supervised", "generalization", "unsupervised", "text-and-missing-data")  # links hold these names


def linked(text: bytes, lessons: Mapping[str, Lesson]) -> Outline:
    name = text.decode(errors="replace")
    if name in READY:
        return outline(from_file((ASSETS / "lectures" / f"{name}.json").read_bytes(), lessons), lessons, name)
    return outline(from_link(text, lessons), lessons)


def lecture_routes(lessons: Mapping[str, Lesson]) -> list[Route]:
    def route(name: str, read: Callable[[bytes], Outline]) -> Route:
        async def answer(request: Request) -> Response:
            try:
                found = await asyncio.to_thread(read, await request.body())
            except LectureError as complaint:
                return PlainTextResponse(str(complaint), 400)
            return JSONResponse(msgspec.to_builtins(found) | {"origin": join_origin()})

        return Route(f"/lecture/{name}", answer, methods=["POST"], max_body_size=4 * MOST_BYTES)

    return [
        route("blank", lambda _: outline(BLANK, lessons)),
        route("file", lambda content: outline(from_file(content, lessons), lessons)),
        route("link", lambda text: linked(text, lessons)),
    ]
