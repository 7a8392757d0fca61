"""The route that makes the offline file. It answers in lines of JSON: its progress, then the file or the trouble."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable
from functools import partial

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from ui.file_routes import own_data_for
from ui.frames import Order
from ui.lesson import Lesson
from ui.offline import offline_page
from ui.reel import Reel
from ui.routes import BODY_LIMIT, WORKERS, api_root, read_body
from ui.scene import UnusableError
from ui.workers import Job

MOST_AT_ONCE = 2  # files being made; the others wait their turn
UNBUFFERED = {"Content-Encoding": "identity", "X-Accel-Buffering": "no", "Cache-Control": "no-store"}
FAILED = "A picture along this slider could not be computed. Choose another slider, or change a setting."


class Wish(msgspec.Struct):
    order: Order
    slider: str = ""


def finished(reel: Reel) -> bytes:
    return msgspec.json.encode({"file": offline_page(reel), "remark": reel.remark})


def offline_route(lessons: Iterable[Lesson]) -> Route:
    by_path = {lesson.path: lesson for lesson in lessons}
    turn = asyncio.Semaphore(MOST_AT_ONCE)

    async def lines(request: Request, reel: Reel) -> AsyncIterator[bytes]:
        async def politely(job: Job) -> bytes:
            """Give way to frames that someone is waiting for, but not for ever."""
            [line] = await WORKERS.later([job], request.is_disconnected) or [await WORKERS.now(job)]
            return line + b"\n"

        try:
            async with turn:
                yield await politely(reel.start)
                while reel.wanted:
                    if await request.is_disconnected():
                        return
                    yield await politely(reel.add)
                last = await politely(partial(finished, reel))
        except UnusableError as problem:
            last = msgspec.json.encode({"trouble": problem.sentence}) + b"\n"
        except Exception:
            logging.getLogger(__name__).exception("An offline file of %s failed.", reel.lesson.path)
            last = msgspec.json.encode({"trouble": FAILED}) + b"\n"
        reel.frames.clear()  # a slow connection holds only the compressed file
        yield last

    async def make(request: Request) -> Response:
        wish = await read_body(request, Wish)
        order = wish.order
        own = await own_data_for(request, by_path.get(order.lesson), order.query, order.version)
        reel = Reel(by_path[order.lesson], order, own, wish.slider)
        return StreamingResponse(lines(request, reel), headers=UNBUFFERED, media_type="application/x-ndjson")

    return Route(f"{api_root()}/offline", make, methods=["POST"], max_body_size=BODY_LIMIT)
