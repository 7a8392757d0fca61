"""Who gets a thread, and when. Frames here are stand-ins that end when a test lets them."""

import asyncio
import json
import subprocess
import sys
import threading

import pytest
from starlette.applications import Starlette

from benchmarks.harness import ROOT
from pages import LESSONS
from ui import routes, warming, workers
from ui.frames import FRAMES, Order, frame
from ui.process import OPEN_FILES
from ui.visitors import COOKIE
from ui.workers import MOST_EACH, Workers


class Server:
    """The real routes. A frame whose view is "slow" lasts until `release` is set."""

    def __init__(self):
        self.app = Starlette(routes=routes.routes(LESSONS))
        self.started, self.release, self.begun = [], threading.Event(), threading.Semaphore(0)

    def frame(self, _lesson, order, _own):
        self.started.append(view := order.query["view"][0])
        if view == "slow":
            self.begun.release()
            assert self.release.wait(60)
        return json.dumps(view).encode()

    def ask(self, visitor, view, route="frame", gone=False):
        order = {"lesson": "regression", "query": {"view": [view]}}
        messages, sent = asyncio.Queue(), []
        messages.put_nowait(
            {"type": "http.request", "body": json.dumps([order] if route == "ahead" else order).encode()}
        )
        if gone:
            messages.put_nowait({"type": "http.disconnect"})
        headers = [(b"host", b"localhost"), (b"cookie", f"{COOKIE}={visitor:064x}".encode())]
        scope = {"type": "http", "method": "POST", "path": f"/api/{route}", "query_string": b"", "headers": headers}

        async def send(message):
            sent.append(message)

        async def answer():
            await self.app(scope, messages.get, send)
            return json.loads(sent[-1]["body"] or "null")

        return asyncio.create_task(answer())

    async def has_begun(self, count):
        for _ in range(count):
            assert await asyncio.to_thread(self.begun.acquire, timeout=60)


@pytest.fixture
def server(monkeypatch):
    server = Server()
    monkeypatch.setattr(routes, "frame", server.frame)
    monkeypatch.setattr(routes, "WORKERS", Workers())
    yield server
    server.release.set()


def test_a_quick_frame_does_not_wait_for_a_class_that_waits_for_a_slow_one(server):
    async def scenario():
        slow = [server.ask(visitor, "slow") for visitor in range(100)]
        await server.has_begun(100)
        assert await server.ask(100, "quick") == "quick"
        assert not any(task.done() for task in slow)
        server.release.set()
        assert await asyncio.gather(*slow) == ["slow"] * 100

    asyncio.run(scenario())


def test_one_visitor_gets_two_threads_and_what_they_gave_up_on_is_never_begun(server):
    async def scenario():
        flood = [server.ask(1, "slow") for _ in range(10)]
        await server.has_begun(MOST_EACH)
        abandoned, wanted = server.ask(1, "abandoned", gone=True), server.ask(1, "wanted")
        assert await server.ask(2, "other") == "other"
        assert server.started == ["slow"] * MOST_EACH + ["other"]
        server.release.set()
        assert await asyncio.gather(*flood, abandoned, wanted) == ["slow"] * 10 + [None, "wanted"]
        assert "abandoned" not in server.started

    asyncio.run(scenario())


def test_a_visitor_who_waits_for_nothing_is_not_remembered():
    pool = Workers()
    turn = pool.turn_of("visitor")
    assert pool.turn_of("visitor") is turn
    del turn
    pool.active.expire(pool.active.timer() + workers.LATELY)
    assert (len(pool._turns), len(pool.active)) == (0, 0)


@pytest.mark.parametrize(("busy", "active", "answer"), [(True, 2, []), (True, 1, ["next"]), (False, 2, ["next"])])
def test_look_ahead_is_dropped_when_others_need_a_busy_server(server, monkeypatch, busy, active, answer):
    monkeypatch.setattr(workers, "is_busy", lambda: busy)
    monkeypatch.setattr(workers, "LATELY", 3600)
    monkeypatch.setattr(routes, "WORKERS", Workers())

    async def scenario():
        await server.ask(active, "now")
        return await server.ask(1, "next", "ahead")

    assert asyncio.run(scenario()) == answer


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(warming, "DELAY", 0)
    monkeypatch.setattr(warming, "GLANCE", 0)


@pytest.mark.usefixtures("impatient")
def test_warming_waits_for_an_idle_computer_and_for_visitors_to_pause(monkeypatch):
    monkeypatch.setattr(workers, "LATELY", 3600)
    pool, events, lessons = Workers(), [], LESSONS[1:3]

    async def is_idle():
        events.append("look")
        if len(events) == 2:
            pool.turn_of("visitor")
        if len(events) == 3:
            pool.active.clear()
        return len(events) > 1

    monkeypatch.setattr(warming, "is_idle", is_idle)
    monkeypatch.setattr(warming, "frame", lambda lesson, order: events.append((lesson, *order.query["view"])) or b"")
    asyncio.run(warming.warm(lessons, pool))
    assert events[:6] == ["look"] * 3 + [(lessons[0], lessons[0].views[0].name), "look", (lessons[1], "u-curve")]
    assert set(events) - {"look"} == {(lesson, view.name) for lesson in lessons for view in lesson.views}


def test_every_value_of_a_slow_setting_is_warmed():
    changes = [(lesson.path, *order.change.items()) for lesson, order in warming.slow_changes(LESSONS)]
    assert [change for path, change in changes if path == "embeddings"] == [("window", [f"{w}"]) for w in range(1, 11)]
    assert ("tfidf", ("data", ["austen"])) in changes
    assert ("tfidf", ("data", ["upload"])) not in changes


def test_a_warmed_frame_is_the_one_that_a_bare_link_asks_for():
    [(lesson, order), *_] = warming.openings(LESSONS[1:])
    warmed, held = frame(lesson, order), set(FRAMES.entries)
    assert frame(lesson, Order(lesson.path, {})) is warmed
    assert set(FRAMES.entries) == held


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_a_process_that_starts_with_few_files_gets_enough_for_a_class():
    program = (
        "from resource import *; from ui.process import *;"
        "setrlimit(RLIMIT_NOFILE, (256, 2000)); allow_many_connections(); print(getrlimit(RLIMIT_NOFILE)[0])"
    )
    assert int(subprocess.check_output([sys.executable, "-c", program], cwd=ROOT)) == min(2000, OPEN_FILES)
