"""Who is here, and what each has uploaded. It is held in memory until they leave.

A visitor is one browser, known by an unguessable cookie. An open page keeps a websocket to
Streamlit, so a visitor has left when their last one has been closed for a while.
"""

import asyncio
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui.drafts import Draft
from ui.own import NOTHING, Medium, Own

COOKIE = "argmin-visitor"
GRACE = 120.0  # seconds; enough for a reload, or a dropped connection


@dataclass
class Visitor:
    own: Own = NOTHING
    in_use: dict[Medium, Draft] = field(default_factory=dict)  # what `own` was read from
    pending: Draft | None = None  # sent or corrected, but not yet fit for use
    pages: int = 0
    leaving: asyncio.TimerHandle | None = None

    @property
    def size(self) -> int:
        return sum(draft.size for draft in (*self.in_use.values(), self.pending) if draft)

    def adopt(self, draft: Draft, own: Own) -> None:
        self.own.store.close()
        self.own, self.pending = own, None
        self.in_use.pop(draft.medium, None)  # so that the newest comes last
        self.in_use[draft.medium] = draft

    def forget(self) -> None:
        self.own.store.close()
        self.own, self.in_use, self.pending = NOTHING, {}, None


VISITORS: dict[str, Visitor] = {}


def token_in(cookies: Mapping[str, str]) -> str:
    token = cookies.get(COOKIE, "")
    return token if re.fullmatch(r"[0-9a-f]{64}", token) else ""


def visitor_of(cookies: Mapping[str, str]) -> Visitor:
    """Without the cookie or an open page, a visitor who has nothing and is not remembered."""
    return VISITORS.get(token_in(cookies)) or Visitor()


class Attendance:
    """Hands out the cookie with the page, and counts each visitor's open pages."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        connection = HTTPConnection(scope)
        token = token_in(connection.cookies)
        if token and scope["type"] == "websocket":
            return await self.attend(token, scope, receive, send)

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = f"{COOKIE}={secrets.token_hex(32)}; Path=/; HttpOnly; SameSite=Lax"
                MutableHeaders(scope=message).append("Set-Cookie", cookie)
            await send(message)

        is_new = not token and "text/html" in connection.headers.get("accept", "")
        return await self.app(scope, receive, send_with_cookie if is_new else send)

    async def attend(self, token: str, scope: Scope, receive: Receive, send: Send) -> None:
        visitor = VISITORS.setdefault(token, Visitor())
        visitor.pages += 1
        if visitor.leaving:
            visitor.leaving.cancel()
        try:
            await self.app(scope, receive, send)
        finally:
            visitor.pages -= 1
            if not visitor.pages:
                visitor.leaving = asyncio.get_running_loop().call_later(GRACE, lambda: VISITORS.pop(token).forget())
