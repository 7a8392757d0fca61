"""Send each response at once."""

import socket

from starlette.types import ASGIApp, Receive, Scope, Send


class NoDelay:
    """Turn off Nagle's algorithm, which would hold every frame of a drag back by 40 ms.

    asyncio does this itself, but only on a socket made with an explicit TCP protocol number,
    and Streamlit's is not. ASGI offers no way to the socket, so we take it from uvicorn's
    `receive`. This must be the outermost middleware.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if transport := getattr(getattr(receive, "__self__", None), "transport", None):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await self.app(scope, receive, send)
