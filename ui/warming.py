"""Compute the frame that each view opens on, before anyone asks for it."""

import asyncio
import itertools
from collections.abc import Iterable
from functools import partial

import psutil

from ui.frames import Order, frame
from ui.lesson import Lesson
from ui.workers import Workers

DELAY = 2.0  # seconds after the start, which belong to the first visitor
GLANCE = 0.05  # seconds over which the computer's load is measured
IDLE = 40  # percent of all its cores


def openings(lessons: Iterable[Lesson]) -> list[tuple[Lesson, Order]]:
    """Every lesson's first view, then every second view, and so on."""
    views = ([(lesson, Order(lesson.path, {"view": [view.name]})) for view in lesson.views] for lesson in lessons)
    return [each for rank in itertools.zip_longest(*views) for each in rank if each]


async def is_idle() -> bool:
    psutil.cpu_percent()
    await asyncio.sleep(GLANCE)
    return psutil.cpu_percent() < IDLE


async def warm(lessons: Iterable[Lesson], workers: Workers) -> None:
    """One at a time, and only while no visitor is active and the computer has nothing else to do."""

    async def is_in_the_way() -> bool:
        return not await is_idle() or bool(workers.active)

    await asyncio.sleep(DELAY)
    for lesson, order in openings(lessons):
        while not await workers.later([partial(frame, lesson, order)], is_in_the_way):
            await asyncio.sleep(10 * GLANCE)
