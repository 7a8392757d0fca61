"""Compute the frame that each view opens on, and a few slow ones, before anyone asks for them."""

import asyncio
import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import psutil

from ui.frames import Order, controls, frame
from ui.lesson import Lesson
from ui.own import UPLOAD
from ui.workers import Workers

DELAY = 2.0  # seconds after the start, which belong to the first visitor
GLANCE = 0.05  # seconds over which the computer's load is measured
IDLE = 40  # percent of all its cores


def openings(lessons: Iterable[Lesson]) -> list[tuple[Lesson, Order]]:
    """Every lesson's first view, then every second view, and so on."""
    views = ([(lesson, Order(lesson.path, {"view": [view.name]})) for view in lesson.views] for lesson in lessons)
    return [each for rank in itertools.zip_longest(*views) for each in rank if each]


def slow_changes(lessons: Iterable[Lesson]) -> Iterator[tuple[Lesson, Order]]:
    for lesson, view in ((each, view) for each in lessons for view in each.views if view.warmed):
        opening = {"view": [view.name]}
        for control in controls(lesson.at(opening), []):
            if control["name"] in view.warmed:
                values = control.get("stops") or [value for value, _ in control["options"] if value != UPLOAD]
                yield from ((lesson, Order(lesson.path, opening, {control["name"]: [value]})) for value in values)


async def is_idle() -> bool:
    psutil.cpu_percent()
    await asyncio.sleep(GLANCE)
    return psutil.cpu_percent() < IDLE


async def warm(lessons: Sequence[Lesson], workers: Workers) -> None:
    """One at a time, and only while no visitor is active and the computer has nothing else to do."""

    async def is_in_the_way() -> bool:
        return not await is_idle() or bool(workers.active)

    await asyncio.sleep(DELAY)
    for lesson, order in itertools.chain(openings(lessons), slow_changes(lessons)):
        while not await workers.later([partial(frame, lesson, order)], is_in_the_way):
            await asyncio.sleep(10 * GLANCE)
