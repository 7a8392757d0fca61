"""A class in which everyone acts every five seconds, and the largest that a server holds."""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

from benchmarks.harness import BASELINE
from benchmarks.load.servers import Site, one_server, two_replicas
from benchmarks.load.students import BaselineStudent, CourseStudent, Student
from benchmarks.load.tab import new_tab
from benchmarks.load.tally import COLUMNS, Tally, print_heading, print_row

CLASS = 100
PERIOD = 5.0  # seconds between one student's actions
ROUNDS = 4  # actions of each student in a trial
OVERTIME = 2.0  # seconds after the last round, at which whoever still waits is cut off
TRIALS = 4
SEEDS = itertools.count(1)  # no two students of a run have the same


@asynccontextmanager
async def seated(site: Site, kind: type[Student], count: int, tally: Tally) -> AsyncIterator[list[Student]]:
    """Students who have come in one after another. Of their arrival, only errors are counted."""
    students = []

    async def come_in(student: Student, delay: float) -> None:
        await asyncio.sleep(delay)
        with tally.counting_errors():
            await student.arrive()
            students.append(student)

    async with AsyncExitStack() as stack:
        coming = [
            kind(await stack.enter_async_context(new_tab(site.address)), next(SEEDS), tally) for _ in range(count)
        ]
        await asyncio.gather(*(come_in(student, 0.02 * i) for i, student in enumerate(coming)))
        tally.reruns.clear()
        yield students


async def keep_acting(student: Student, rounds: int) -> None:
    """A response is the longest wait in an action, plus the time by which the action before made it late."""
    start, responses = time.monotonic(), student.tally.responses
    first, end = start + PERIOD * student.random.random(), start + PERIOD * rounds + OVERTIME
    for due in (first + PERIOD * turn for turn in range(rounds)):
        late, student.waits = max(0, time.monotonic() - due), []
        await asyncio.sleep(due - time.monotonic())
        with student.tally.counting_errors(), suppress(TimeoutError):
            await asyncio.wait_for(student.act(), end - time.monotonic())
        if student.waits or late:  # a stop that was already in the browser is no credit to the server
            responses.append(late + max(student.waits, default=0))
    await asyncio.sleep(start + PERIOD * rounds - time.monotonic())
    if student.ahead:
        await asyncio.wait([student.ahead], timeout=max(0, end - time.monotonic()))
    student.stop_looking_ahead()


async def all_act(students: list[Student], rounds: int = ROUNDS) -> None:
    await asyncio.gather(*(keep_acting(student, rounds) for student in students))


def holds(name: str, site: Site, kind: type[Student], count: int) -> bool:
    async def trial() -> None:
        async with seated(site, kind, count, tally) as students:
            await all_act(students)

    tally = Tally()
    site.rest()
    _, peak = site.run(trial())
    print_row(name, count, *tally.cells, peak, "yes" if tally.held else "no")
    return tally.held


def capacity(is_held: Callable[[int], bool], guess: int, trials: int = TRIALS) -> int:
    """The largest class that was held, going up by halves until one is not, and then bisecting."""
    held, too_many = 0, 0
    for _ in range(trials):
        held, too_many = (guess, too_many) if is_held(guess) else (held, guess)
        guess = max(1, (held + too_many) // 2) if too_many else guess * 3 // 2
    return held


def heading() -> None:
    print_heading("server", "students", *COLUMNS, "peak (MB)", "held")


def against_baseline() -> None:
    heading()
    with one_server(BASELINE) as site:
        theirs = capacity(partial(holds, "baseline", site, BaselineStudent), 20)
    with one_server() as site:
        ours = capacity(partial(holds, "Argmin Lab", site, CourseStudent), CLASS)
    print(f"\nArgmin Lab held {ours} students, and the baseline {theirs}.")


def with_replicas() -> None:
    heading()
    with two_replicas() as site:
        holds("two replicas", site, CourseStudent, 3 * CLASS // 2)
