"""The server's memory over many interactions, with visitors who come, act without a pause, and go."""

import asyncio
import os
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.harness import ROOT, serving
from benchmarks.load.classes import SEEDS
from benchmarks.load.gauged import STORES
from benchmarks.load.servers import OPTIONS, Site, process_at
from benchmarks.load.students import CourseStudent
from benchmarks.load.tab import new_tab
from benchmarks.load.tally import Tally, print_heading, print_row
from benchmarks.uploads import table_file
from pages.regression import REGRESSION
from ui.own import UPLOAD

INTERACTIONS = 30_000  # frames that someone waited for; the first third fills the caches
ROWS = 6  # of the table that is printed
AT_ONCE = 8
STAY = 8  # actions of one visit
DRAG = 30  # moves; long drags fill the caches soonest
UPLOADERS = 10  # one visitor in so many brings a table


async def one_visit(site: Site, tally: Tally) -> None:
    async with new_tab(site.address) as tab:
        student = CourseStudent(tab, next(SEEDS), tally)
        student.drag = DRAG
        with tally.counting_errors(), ExitStack() as leaving:
            leaving.callback(student.stop_looking_ahead)
            await student.arrive()
            if student.seed % UPLOADERS == 0:
                await tab.upload("table", table_file(500))
                await student.visit(REGRESSION, {"data": [UPLOAD]})
            for _ in range(STAY):
                await student.act()


async def soak(site: Site, output: Path) -> None:
    tally, visits = Tally(), 0

    async def one_after_another() -> None:
        nonlocal visits
        while True:
            visits += 1
            await one_visit(site, tally)

    async with asyncio.TaskGroup() as group:
        seats = [group.create_task(one_after_another()) for _ in range(AT_ONCE)]
        for mark in range(0, INTERACTIONS + 1, INTERACTIONS // ROWS):
            while tally.frames < mark:
                await asyncio.sleep(0.1)
            *_, caches = (line.split()[1:] for line in output.read_text().splitlines() if line.startswith("caches"))
            print_row(f"{mark:,}", visits, tally.errors, *caches, site.megabytes)
        for seat in seats:
            seat.cancel()


def many_interactions() -> None:
    print_heading("interactions", "visitors", "errors", *(f"{name} cache (MB)" for name in STORES), "memory (MB)")
    command = [sys.executable, "-m", "benchmarks.load.gauged", *OPTIONS]
    with (
        tempfile.NamedTemporaryFile() as output,
        serving(command, environment=os.environ | {"PYTHONPATH": str(ROOT)}, output=output) as address,
    ):
        asyncio.run(soak(Site(address, [process_at(address)]), Path(output.name)))
