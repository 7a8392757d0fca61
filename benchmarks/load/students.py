"""A simulated student of this course, and one of the baseline."""

import asyncio
import itertools
import random
from abc import ABC, abstractmethod
from typing import Any

import msgspec
from streamlit.proto.Common_pb2 import DoubleArray
from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.controls import Case, Frame, cases_in, orders_of
from benchmarks.load.tab import Tab
from benchmarks.load.tally import Tally, timed
from pages import LESSONS
from ui.frames import Order
from ui.lesson import Lesson
from ui.page import CODE
from ui.settings import Query

NEW_LESSON = NEW_VIEW = 0.1  # the shares of actions; the rest use a control that is on the screen
READERS = 5  # one student in so many keeps the tab of the code open
PACE = 0.05  # seconds between the moves of a drag
REACH = 0.3  # seconds between pointing at a slider and moving it
BATCH = 4  # as in assets/stage/frames.js


class Student(ABC):
    def __init__(self, tab: Tab, seed: int, tally: Tally) -> None:
        self.tab, self.seed, self.tally = tab, seed, tally
        self.random = random.Random(seed)
        self.waits: list[float] = []  # for the picture, in the present action
        self.ahead: asyncio.Task[None] | None = None

    @abstractmethod
    async def arrive(self) -> None: ...

    @abstractmethod
    async def act(self) -> None: ...

    def stop_looking_ahead(self) -> None:
        if self.ahead:
            self.ahead.cancel()


class BaselineStudent(Student):
    async def arrive(self) -> None:
        await self.tab.get("", "text/html")
        await self.tab.connect()
        self.slider = next(each.slider for each in await self.tab.rerun("", {}) if each.HasField("slider"))

    async def act(self) -> None:
        degree = DoubleArray(data=[self.random.randint(int(self.slider.min), int(self.slider.max))])
        with timed(self.waits):
            self.drawn = await self.tab.rerun("", {}, [WidgetState(id=self.slider.id, double_array_value=degree)])


class CourseStudent(Student):
    lesson: Lesson
    shown: Frame
    drag = 5  # moves of a drag, or letters typed

    def link_into(self, lesson: Lesson) -> Query:
        return {"view": [self.random.choice(lesson.views).name], "seed": [str(self.seed)]}

    async def arrive(self) -> None:
        lesson = self.random.choice(LESSONS)
        await self.enter(lesson)
        await self.visit(lesson, self.link_into(lesson))
        await self.catch_up()

    async def enter(self, lesson: Lesson) -> None:
        await self.tab.get(lesson.path, "text/html")
        await self.tab.connect()

    async def visit(self, lesson: Lesson, query: Query) -> None:
        """The page runs, and then its stage asks for a frame."""
        await self.tab.rerun(lesson.path, query)
        self.lesson, self.shown = lesson, await self.fetch(Order(lesson.path, query))

    async def catch_up(self) -> None:
        """The stage has written the link. The page reruns if its open tab shows the settings."""
        if self.seed % READERS == 0:
            opened = WidgetState(id=self.tab.tabs, string_value=CODE)
            with timed(self.tally.reruns):
                self.drawn = await self.tab.rerun(self.lesson.path, self.shown["query"], [opened])

    async def fetch(self, order: Order) -> Frame:
        self.tally.frames += 1
        return msgspec.json.decode(await self.tab.post("frame", msgspec.json.encode(order)), type=dict[str, Any])

    async def act(self) -> None:
        self.stop_looking_ahead()
        start, luck = self.shown["query"], self.random.random()
        cases = [case for case in cases_in(self.lesson, start, self.shown) if case.name != "view"]
        case = self.random.choice(cases) if cases and luck > NEW_LESSON + NEW_VIEW else None
        if case and (orders := orders_of(case, start)):
            await (self.slide(case, orders) if case.kind == "slider" else self.send(self.moves_of(case, orders), {}))
        elif luck > NEW_LESSON:
            await self.send([Order(self.lesson.path, self.link_into(self.lesson))], {})
        else:
            lesson = self.random.choice(LESSONS)
            with timed(self.waits):
                await self.visit(lesson, self.link_into(lesson))
        if self.shown["query"] != start:
            await self.catch_up()

    def moves_of(self, case: Case, orders: list[Order]) -> list[Order]:
        count = min(self.drag, len(orders)) if case.kind in {"handle", "point", "brush", "text"} else 1
        first = self.random.randint(0, len(orders) - count)
        moves = orders[first : first + count]
        if (last := moves[-1]).gesture and last.gesture.held:  # the whole frame follows when it is let go
            moves.append(msgspec.structs.replace(last, gesture=msgspec.structs.replace(last.gesture, held=False)))
        return moves

    async def slide(self, case: Case, orders: list[Order]) -> None:
        """One step or a short drag, while the other stops are fetched ahead."""
        now, stops = float(case.query[case.name][0]), [float(order.change[case.name][0]) for order in orders]
        below = [order for order, stop in zip(orders, stops, strict=True) if stop < now][::-1]
        above = orders[len(below) :]
        nearest = [order for pair in itertools.zip_longest(below, above) for order in pair if order]
        kept: dict[str, msgspec.Raw] = {}
        self.tally.stops += len(orders)
        self.ahead = asyncio.create_task(self.look_ahead(nearest, kept))
        await asyncio.sleep(REACH)
        way = self.random.choice([side for side in (below, above) if side])
        for order in way[: self.random.choice((1, self.drag))]:
            await self.send([order], kept)
            if self.ahead.done():
                self.ahead = asyncio.create_task(self.look_ahead(nearest, kept))

    async def send(self, orders: list[Order], kept: dict[str, msgspec.Raw]) -> None:
        """One request is in flight at a time. Unlike the stage, this skips no move when the server is slow."""
        for order in orders:
            pause = asyncio.create_task(asyncio.sleep(PACE))
            if frame := kept.get(str(order.change)):
                self.shown = msgspec.json.decode(frame)
            else:
                with timed(self.waits):
                    self.shown = await self.fetch(order)
            await pause

    async def look_ahead(self, nearest: list[Order], kept: dict[str, msgspec.Raw]) -> None:
        with self.tally.counting_errors():
            while batch := [order for order in nearest if str(order.change) not in kept][:BATCH]:
                answer = await self.tab.post("ahead", msgspec.json.encode(batch))
                if not (frames := msgspec.json.decode(answer, type=list[msgspec.Raw])):
                    return
                kept.update((str(order.change), frame) for order, frame in zip(batch, frames, strict=False))
                self.tally.stops_in += len(frames)
