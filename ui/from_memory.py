"""Serve the page's scripts, styles and fonts from memory.

A first visit asks for about fifty. Left to the routes, each would be read through a pool of threads, and
compressed again for every visitor or, if it is Streamlit's, not at all.
"""

import gzip
import hashlib
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ui.routes import api_root, is_local
from ui.text import ASSETS

STREAMLIT_FILES = Path(st.__file__).with_name("static") / "static"  # their names change with their contents
KINDS = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}


@cache  # at most two entries for each file
def prepared(file: Path, compressed: bool) -> tuple[bytes, dict[str, str]]:
    content = file.read_bytes()
    headers = {"Content-Type": KINDS[file.suffix], "ETag": f'W/"{hashlib.sha256(content).hexdigest()[:32]}"'}
    if file.is_relative_to(STREAMLIT_FILES):
        headers["Cache-Control"] = "public, max-age=31536000, immutable"
    if compressed:
        content, headers["Content-Encoding"] = gzip.compress(content, compresslevel=6), "gzip"
    return content, headers | {"Vary": "Accept-Encoding"}


class FromMemory:
    def __init__(self, app: ASGIApp) -> None:
        folders = {f"{api_root()}/stage": ASSETS / "stage", api_root().removesuffix("api") + "static": STREAMLIT_FILES}
        self.app = app
        self.files = {
            f"{address}/{file.relative_to(folder).as_posix()}": file
            for address, folder in folders.items()
            for file in folder.rglob("*")
            if file.suffix in KINDS
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or not (file := self.files.get(scope["path"])):
            return await self.app(scope, receive, send)
        request = Request(scope)
        compressed = "gzip" in request.headers.get("accept-encoding", "") and not is_local(request)
        content, headers = prepared(file, compressed)
        unchanged = request.headers.get("if-none-match") == headers["ETag"]
        response = Response(None, 304, headers) if unchanged else Response(content, 200, headers)
        return await response(scope, receive, send)
