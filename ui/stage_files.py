"""The stage's own files, and their routes."""

import gzip
import re
from functools import cache

import plotly
import plotly.offline
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from ui.text import ASSETS

STAGE = ASSETS / "stage"
PLOTLY, STYLE_SHEET = f"plotly-core-{plotly.__version__}.js", "style.css"
OTHER_KINDS = re.compile(r"\.register\(\[(?:[\w$]+\(\),){30,}[\w$]+\(\)\]\)")  # bars, maps, 3-D and so on
SHEETS = (
    *("stage.css", "panels.css", "sheet.css", "controls.css", "numbers.css", "strip.css"),
    *("tools.css", "present.css", "save.css", "terms.css"),
    *("access.css", "phone.css"),  # last, since they adapt the others
)
STAGE_STYLE = "".join((STAGE / name).read_text(encoding="utf-8") for name in SHEETS)


@cache
def modules_of(name: str) -> frozenset[str]:
    """A module, and all that it imports before it can run."""
    imported = re.findall(r'^import .* from "\./(.+)";$', (STAGE / name).read_text(encoding="utf-8"), re.MULTILINE)
    return frozenset([name]).union(*map(modules_of, imported))


@cache
def compressed_plotly() -> bytes:
    """Every mark is a scatter trace, which is in Plotly's core. Setting up its other kinds takes a browser a second."""
    core = OTHER_KINDS.sub(".register([])", plotly.offline.get_plotlyjs())
    return gzip.compress(core.encode(), compresslevel=6)


def plotly_script(_request: Request) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(compressed_plotly(), media_type="text/javascript", headers=headers)


def stage_files() -> list[BaseRoute]:
    return [
        Route(f"/{PLOTLY}", plotly_script),
        Route(f"/{STYLE_SHEET}", lambda _request: Response(STAGE_STYLE, media_type="text/css")),
        Mount("/stage", StaticFiles(directory=STAGE)),
    ]
