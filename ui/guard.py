"""Keep other sites out of the app, and the app away from other sites."""

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

# The browser may load from this server alone. The policy limits hosts, not kinds of script.
POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; object-src 'none'"


class SameOrigin:
    """Refuse what another site's page sends.

    This must come before Streamlit, which answers a foreign websocket by asking an outside
    host for this machine's address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        own = [f"{scheme}://{headers.get('host')}" for scheme in ("http", "https")]  # a proxy may have ended https
        if "origin" in headers and headers["origin"] not in own:
            websocket = scope["type"] == "websocket"
            refusal = WebSocketClose(1008) if websocket else PlainTextResponse("Other sites are refused.", 403)
            return await refusal(scope, receive, send)

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                answer = MutableHeaders(scope=message)
                answer["Content-Security-Policy"] = POLICY
                answer.setdefault("Cache-Control", "no-cache")  # so an upgrade never meets an old script
            await send(message)

        return await self.app(scope, receive, send_with_policy)


def guards() -> list[Middleware]:
    """The host check stops a site that points its own name at this machine."""
    hosts = list(st.get_option("server.allowedHosts"))
    return [Middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False), Middleware(SameOrigin)]
