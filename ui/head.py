"""Name the stage's files in Streamlit's HTML, so that the browser loads them while Streamlit is still connecting."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui.routes import api_root
from ui.stage_files import PLOTLY, STYLE_SHEET, modules_of

TITLE = b"<title>Streamlit</title>"
PARTIAL = {b"accept-encoding", b"if-none-match", b"if-modified-since", b"range"}  # we need the whole page, as text


def head() -> bytes:
    api = api_root()
    return "\n".join(
        [
            "<title>Argmin Lab</title>",
            f'<script async id="plotly" src="{api}/{PLOTLY}"></script>',
            f'<link rel="stylesheet" href="{api}/{STYLE_SHEET}">',
            *(f'<link rel="modulepreload" href="{api}/stage/{name}">' for name in sorted(modules_of("stage.js"))),
        ]
    ).encode()


class Head:
    def __init__(self, app: ASGIApp) -> None:
        self.app, self.head = app, head()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_page = scope["type"] == "http" and "text/html" in Headers(scope=scope).get("accept", "")
        if not is_page or scope["path"].startswith(f"{api_root()}/"):
            return await self.app(scope, receive, send)

        async def send_with_head(message: Message) -> None:
            if message["type"] == "http.response.start":
                del MutableHeaders(scope=message)["content-length"]
            elif "body" in message:
                message["body"] = message["body"].replace(TITLE, self.head)
            await send(message)

        whole = [(name, value) for name, value in scope["headers"] if name not in PARTIAL]
        return await self.app({**scope, "headers": whole}, receive, send_with_head)
