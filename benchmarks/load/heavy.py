"""One student asks for the most that is allowed, again and again, while the rest of a class carries on."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from benchmarks.load.classes import CLASS, SEEDS, all_act, seated
from benchmarks.load.servers import Site, one_server
from benchmarks.load.students import CourseStudent
from benchmarks.load.tab import new_tab
from benchmarks.load.tally import COLUMNS, Tally, print_heading, print_row
from benchmarks.uploads import CHARACTERS, File, table_file, text_file
from core.reading.limits import MOST_BYTES, MOST_ROWS, MOST_TEXT
from pages import LESSONS
from ui.frames import Order
from ui.own import UPLOAD, Medium
from ui.settings import Query

type Deed = Callable[[CourseStudent], Awaitable[object]]
OTHERS = CLASS // 2
ROUNDS = 2
AT_ONCE = 50
BY_PATH = {lesson.path: lesson for lesson in LESSONS}
NETWORK = {"view": "classify", "depth": "6", "width": "8", "batch": "1000", "step": "3000"}


def afresh(settings: dict[str, str]) -> Query:
    """With a new seed, so that no cache has the answer."""
    return {name: [text] for name, text in settings.items()} | {"seed": [str(next(SEEDS))]}


def largest_table() -> File:
    """The most rows, with as many more columns of numbers as the most bytes allow."""
    name, content = table_file(MOST_ROWS)
    heading, *rows = content.splitlines()
    extra = (MOST_BYTES - len(content) - 1000) // MOST_ROWS // 8
    names = b"".join(b",more%d" % i for i in range(extra))
    wider = (
        row + b"".join(b",%07d" % (10**6 + j * (i + 7) % 999_983) for i in range(extra)) for j, row in enumerate(rows)
    )
    return name, b"\n".join([heading + names, *wider])


def longest_text() -> File:
    content = b"\n\n".join(text_file()[1] for _ in range(MOST_TEXT // CHARACTERS + 1))
    return "text.txt", content[:MOST_TEXT].rpartition(b" ")[0]


async def ask(path: str, settings: dict[str, str], student: CourseStudent, count: int = 1) -> None:
    await asyncio.gather(*(student.fetch(Order(path, afresh(settings))) for _ in range(count)))


async def upload(medium: Medium, file: File, path: str, settings: dict[str, str], student: CourseStudent) -> None:
    await student.tab.upload(medium, file)
    await student.visit(BY_PATH[path], afresh(settings | {"data": UPLOAD}))
    assert "columns" in student.shown, f"The {medium} was not put on the stage."


def deeds() -> dict[str, Deed]:
    return {
        "nothing": lambda _student: asyncio.sleep(1),
        "trains the largest network": partial(ask, "neural-networks", NETWORK),
        f"asks for {AT_ONCE} of those at once": partial(ask, "neural-networks", NETWORK, count=AT_ONCE),
        "uploads a 20 MB table, and fits an SVM": partial(
            upload, "table", largest_table(), "classification", {"view": "fit", "model": "svm"}
        ),
        "uploads a 5 MB text, and embeds its words": partial(
            upload, "text", longest_text(), "embeddings", {"view": "map"}
        ),
    }


async def beside(site: Site, deed: Deed, tally: Tally) -> None:
    """The heavy student's errors are counted, but not their waits."""

    async def insist(student: CourseStudent) -> None:
        with tally.counting_errors():
            await student.enter(LESSONS[0])
            while True:
                await deed(student)

    async with seated(site, CourseStudent, OTHERS, tally) as others, new_tab(site.address, AT_ONCE) as tab:
        heavy = asyncio.create_task(insist(CourseStudent(tab, 0, Tally())))
        await all_act(others, ROUNDS)
        heavy.cancel()
        with suppress(asyncio.CancelledError):
            await heavy


def heaviest_requests() -> None:
    print_heading(f"beside {OTHERS} others, one student", *COLUMNS, "peak (MB)")
    with one_server() as site:
        for name, deed in deeds().items():
            site.rest()
            tally = Tally()
            _, peak = site.run(beside(site, deed, tally))
            print_row(name, *tally.cells, peak)
