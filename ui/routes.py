"""The HTTP routes behind the stage: frames, look-ahead, and the stage's own files."""

import asyncio
import logging
from collections.abc import Iterable
from functools import partial
from typing import Annotated

import msgspec
import streamlit as st
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route

from ui.classroom import THIS_MACHINE
from ui.file_routes import file_routes
from ui.frames import Order, frame
from ui.lectures.routes import lecture_routes
from ui.lesson import Lesson
from ui.qr import MOST_BYTES, qr_picture
from ui.stage_files import stage_files
from ui.visitors import token_in, visitor_of
from ui.workers import Workers

BODY_LIMIT = 512 * 1024
WORKERS = Workers()
Orders = Annotated[list[Order], msgspec.Meta(max_length=8)]


def api_root() -> str:
    """Streamlit does not put `baseUrlPath` in front of an app's own routes."""
    return "/" + f"{st.get_option('server.baseUrlPath').strip('/')}/api".lstrip("/")


def is_local(request: Request) -> bool:
    return request.url.hostname in THIS_MACHINE  # not the client's address, which behind a proxy is always local


def json_response(request: Request, body: bytes) -> Response:
    """Streamlit compresses whatever names no encoding. That pays only across a network."""
    headers = {"Content-Encoding": "identity"} if is_local(request) else None
    return Response(body, media_type="application/json", headers=headers)


def sender_of(request: Request) -> str:
    """A class often shares one address, so that is used only for a browser that refuses cookies."""
    return token_in(request.cookies) or (request.client.host if request.client else "")


async def read_body[T](request: Request, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.body(), type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise HTTPException(400, f"The request was not understood: {error}") from error


async def qr_route(request: Request) -> Response:
    address = await read_body(request, str)
    if len(address.encode()) > MOST_BYTES:
        raise HTTPException(413, "This link is too long for a QR code. It works when pasted.")
    return PlainTextResponse(await asyncio.to_thread(qr_picture, address))


def routes(lessons: Iterable[Lesson]) -> list[BaseRoute]:
    by_path = {lesson.path: lesson for lesson in lessons}

    def job(request: Request, order: Order) -> partial[bytes]:
        if order.lesson not in by_path:
            raise HTTPException(404, "There is no such lesson.")
        return partial(frame, by_path[order.lesson], order, visitor_of(request.cookies).own)

    async def one_frame(request: Request) -> Response:
        work = job(request, await read_body(request, Order))
        try:
            async with WORKERS.turn_of(sender_of(request)):
                if await request.is_disconnected():
                    return Response(status_code=204)
                return json_response(request, await WORKERS.now(work))
        except Exception:
            logging.getLogger(__name__).exception("A frame of %s failed.", work.args[0].path)  # settings may be private
            return PlainTextResponse("This picture could not be computed. Change a setting, or reset.", 500)

    async def look_ahead(request: Request) -> Response:
        async def is_unwanted() -> bool:
            return WORKERS.is_needed_by_others(sender_of(request)) or await request.is_disconnected()

        orders: list[Order] = await read_body(request, Orders)
        frames = await WORKERS.later([job(request, order) for order in orders], is_unwanted)
        return json_response(request, b"[%s]" % b",".join(frames))

    return [
        Mount(
            api_root(),
            routes=[
                Route("/frame", one_frame, methods=["POST"], max_body_size=BODY_LIMIT),
                Route("/ahead", look_ahead, methods=["POST"], max_body_size=BODY_LIMIT),
                Route("/qr", qr_route, methods=["POST"], max_body_size=BODY_LIMIT),
                *file_routes(by_path),
                *lecture_routes(by_path),
                *stage_files(),
            ],
        )
    ]
