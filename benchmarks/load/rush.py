"""A whole class opens one link at the same moment, on a server that has just started."""

import asyncio
from contextlib import AsyncExitStack

from playwright.sync_api import sync_playwright

from benchmarks.harness import launch, settle
from benchmarks.load.classes import CLASS
from benchmarks.load.servers import Site, one_server
from benchmarks.load.students import CourseStudent
from benchmarks.load.tab import new_tab
from benchmarks.load.tally import Tally, percentile, print_heading, print_row, timed
from pages.overfitting import OVERFITTING


def files_of_first_visit() -> list[str]:
    """Every file that Chromium gets for the page, besides the page itself."""
    with one_server() as site, sync_playwright() as playwright:
        page, prefix = launch(playwright).new_page(), f"{site.address}/"
        got: list[str] = []
        page.on(
            "response", lambda answer: got.append(answer.url) if answer.ok and not answer.request.post_data else None
        )
        page.goto(prefix + OVERFITTING.path)
        settle(page)
        return [url.removeprefix(prefix) for url in got[1:] if url.startswith(prefix)]


async def rush(site: Site, files: list[str], count: int = CLASS) -> Tally:
    """A response here lasts from asking for the page to having its first frame."""
    tally = Tally()

    async def come_in(student: CourseStudent) -> None:
        with tally.counting_errors():
            with timed(tally.responses):
                await student.enter(OVERFITTING)
                await asyncio.gather(*map(student.tab.get, files))
                await student.visit(OVERFITTING, {})
            await student.catch_up()

    async with AsyncExitStack() as stack:
        tabs = [await stack.enter_async_context(new_tab(site.address)) for _ in range(count)]
        await asyncio.gather(*(come_in(CourseStudent(tab, seed, tally)) for seed, tab in enumerate(tabs)))
    return tally


def all_at_once() -> None:
    files = files_of_first_visit()
    print_heading("browsers", "files each", "first chart, median (s)", "last (s)", "errors", "peak (MB)")
    with one_server() as site:
        tally, peak = site.run(rush(site, files))
    waits = (f"{percentile(tally.responses, rank):.1f}" for rank in (50, 100))
    print_row(CLASS, len(files), *waits, tally.errors, peak)
