"""The routes by which files come and go.

Streamlit's own uploader would spool a large file to disk, and its downloads outlive the visit.
"""

import asyncio
import io
from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated

import msgspec
import numpy as np
import pandas as pd
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from core.reading.limits import MOST_BYTES, MOST_TEXT
from core.reading.writing import write_csv
from ui.drafts import Draft
from ui.lesson import Lesson, State
from ui.notebook import notebook
from ui.own import UPLOAD, Medium, Own
from ui.points import Points
from ui.scene import UnusableError
from ui.script import DATA_FILE, NOTEBOOK_FILE, SCRIPT_FILE
from ui.settings import Query, Values
from ui.store import MEGABYTE
from ui.visitors import VISITORS, visitor_of

LIMITS: dict[Medium, int] = {"table": MOST_BYTES, "text": MOST_TEXT, "photo": MOST_BYTES}
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")  # where texts are asked for, these are tables with a column of them
MOST_HELD = 400 * MEGABYTE  # of files, for all visitors together


class Manifest(msgspec.Struct):
    """The first line of an upload. The files follow it, end to end."""

    medium: Medium
    files: Annotated[list[tuple[str, Annotated[int, msgspec.Meta(ge=0)]]], msgspec.Meta(min_length=1)]


def too_large(medium: Medium) -> str:
    return f"That is over the limit of {LIMITS[medium] // MEGABYTE} MB for a {medium}. Use a part of it."


def draft_in(body: bytes) -> Draft:
    stream = io.BytesIO(body)
    try:
        manifest = msgspec.json.decode(stream.readline(), type=Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise HTTPException(400, f"The upload was not understood: {error}") from error
    files = tuple((name, stream.read(min(size, len(body)))) for name, size in manifest.files)
    has_table = any(name.lower().endswith(TABLE_SUFFIXES) for name, _ in files)
    draft = Draft("table" if manifest.medium == "text" and has_table else manifest.medium, files)
    if draft.medium != "text" and len(files) > 1:
        raise HTTPException(400, f"Choose one {draft.medium} at a time.")
    if draft.size > LIMITS[draft.medium]:
        raise HTTPException(413, too_large(draft.medium))
    return draft


async def upload(request: Request) -> Response:
    """Only keeps the bytes. The page reads them, and shows what it understood."""
    visitor = visitor_of(request.cookies)
    if not visitor.pages:
        raise HTTPException(403, "A file is kept by a cookie. Allow cookies for this site, and reload the page.")
    draft = draft_in(await request.body())
    if draft.size + sum(each.size for each in VISITORS.values()) > MOST_HELD:
        raise HTTPException(507, f"The server already holds its limit of {MOST_HELD // MEGABYTE} MB. Try again later.")
    visitor.pending = draft
    return Response(status_code=204)


def tables_on_offer(state: State) -> dict[str, Callable[[Values], pd.DataFrame]]:
    """The view's own, and the points that were placed by hand."""
    offered = {f"{name}.csv": make for name, make in state.view.downloads.items()}
    for setting in state.settings:
        if isinstance(setting, Points) and state.values[setting] and state.values.get(setting.shown):
            offered[f"{setting.name}.csv"] = setting.table
    return offered


def file_of(lesson: Lesson, state: State, name: str) -> bytes:
    if name == SCRIPT_FILE:
        return state.view.script(state.values).encode()
    if name == NOTEBOOK_FILE:
        return notebook(f"{lesson.text.title}: {state.view.label}", state.view.script(state.values))
    if name == DATA_FILE:
        file = io.BytesIO()
        np.savez(file, allow_pickle=False, **state.view.script(state.values).arrays)
        return file.getvalue()
    if name not in (offered := tables_on_offer(state)):
        raise HTTPException(404, "This view has no such file.")
    return write_csv(offered[name](state.values))


async def own_data_for(request: Request, lesson: Lesson | None, query: Query, version: str) -> Own:
    """The visitor's own data, if it is still what their page was showing."""
    own = visitor_of(request.cookies).own
    if not lesson or await asyncio.to_thread(lesson.awaits_file, query, own):
        raise HTTPException(404, "There is no such data here. Reload the lesson's page.")
    if query.get("data") == [UPLOAD] and version != own.version:
        raise HTTPException(409, "Your data has changed in another tab. Reload the lesson's page.")
    return own


async def query_in(request: Request) -> Query:
    """A link has its settings in the address. The stage posts them, so that they can be of any length."""
    if request.method != "POST":
        return {key: request.query_params.getlist(key) for key in request.query_params}
    try:
        return msgspec.json.decode(await request.body(), type=Query)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise HTTPException(400, f"The settings were not understood: {error}") from error


def file_routes(lessons: Mapping[str, Lesson]) -> list[Route]:
    async def made[T](request: Request, make: Callable[[Lesson, State], T]) -> T:
        path, query = request.path_params["lesson"], await query_in(request)
        own = await own_data_for(request, lessons.get(path), query, "".join(query.get("version", [])))
        try:
            return await asyncio.to_thread(lambda: make(lessons[path], lessons[path].at(query, own)))
        except UnusableError as problem:
            raise HTTPException(409, problem.sentence) from problem

    async def about_code(request: Request) -> Response:
        """Names the file that the script needs beside it, if any."""
        script = await made(request, lambda _lesson, state: state.view.script(state.values))
        return JSONResponse({"beside": DATA_FILE if script.arrays else None})

    async def download(request: Request) -> Response:
        path, name = request.path_params["lesson"], request.path_params["name"]
        content = await made(request, partial(file_of, name=name))
        saved = name if name == DATA_FILE else f"{path}-{name}"
        headers = {"Content-Disposition": f'attachment; filename="{saved}"', "Cache-Control": "no-store"}
        return Response(content, headers=headers, media_type="application/octet-stream")

    return [
        Route("/upload", upload, methods=["POST"], max_body_size=MOST_BYTES + MEGABYTE),
        Route("/download/{lesson}", about_code, methods=["POST"], max_body_size=MEGABYTE),
        Route("/download/{lesson}/{name}", download, methods=["GET", "POST"], max_body_size=MEGABYTE),
    ]
