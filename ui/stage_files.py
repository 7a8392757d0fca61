"""The routes for the stage's own files."""

import gzip
from functools import cache

import plotly
import plotly.offline
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from ui.text import ASSETS

PLOTLY = f"plotly-{plotly.__version__}.js"


@cache
def compressed_plotly() -> bytes:
    return gzip.compress(plotly.offline.get_plotlyjs().encode(), compresslevel=6)


def plotly_script(_request: Request) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(compressed_plotly(), media_type="text/javascript", headers=headers)


def stage_files() -> list[BaseRoute]:
    return [Route(f"/{PLOTLY}", plotly_script), Mount("/stage", StaticFiles(directory=ASSETS / "stage"))]
