"""What happens once, when the server starts."""

import asyncio
import gc
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import click
import streamlit as st

from ui.classroom import home_at, join_origin, origin_at, other_hosts, public_origin, who_can_join
from ui.lesson import Lesson
from ui.process import allow_many_connections, share_one_heap, take_short_turns
from ui.qr import qr_lines
from ui.routes import WORKERS
from ui.stage_files import compressed_plotly
from ui.warming import warm


def announce(here: str) -> None:
    """Tell the terminal who is let in, and where."""
    address = home_at(join_origin())
    click.secho(f"\n{who_can_join()}\n", bold=True)
    for line in qr_lines(address):
        printable = line.encode(sys.stdout.encoding, "replace")  # a log file may have no block characters
        click.secho(printable.decode(sys.stdout.encoding), fg="bright_white", bg="black")
    click.secho(f"\nJoin at:     {address}", bold=True)
    click.echo(f"To project:  {here}/join")
    if (others := other_hosts()) and not public_origin():
        click.echo(f"This computer is also at {', '.join(others)}. To hand out one of those: --classroom {others[0]}")
    click.echo("Press Ctrl+C to stop.\n")


@asynccontextmanager
async def lifespan(_app: st.App, lessons: Sequence[Lesson]) -> AsyncIterator[None]:
    take_short_turns()
    allow_many_connections()
    share_one_heap()
    threading.Thread(target=compressed_plotly, daemon=True).start()
    gc.freeze()  # the libraries' objects live forever; collections need not visit them
    here = home_at(origin_at("localhost"))
    if join_origin():
        announce(here)
    if not st.get_option("server.headless"):  # Streamlit opens no browser for an st.App
        threading.Timer(0.5, webbrowser.open, [f"{here}/join" if join_origin() else f"{here}/"]).start()
    warming = asyncio.create_task(warm(lessons, WORKERS))
    yield
    warming.cancel()
