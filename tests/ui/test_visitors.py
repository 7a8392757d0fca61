"""Uploads belong to one visitor, stay in memory, and go when the visitor does."""

import gc
import json
import tempfile
import time
import weakref

import pytest
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.responses import HTMLResponse
from starlette.routing import Route, WebSocketRoute
from starlette.testclient import TestClient

from pages import LESSONS
from ui import file_routes, visitors
from ui.cache import PREPARED, SEEDED
from ui.frames import FRAMES
from ui.own import PRIVATE
from ui.routes import routes
from ui.visitors import COOKIE, VISITORS, Attendance

ORDER = {"lesson": "regression", "query": {"data": ["upload"], "degree": ["1"], "test": ["0"]}}


async def page_socket(socket):
    await socket.accept()
    await socket.receive()


@pytest.fixture
def browser(monkeypatch):
    """Makes clients that have loaded a page, and so hold a cookie."""
    monkeypatch.setattr(visitors, "GRACE", 0.05)
    own = [Route("/", lambda _request: HTMLResponse("")), WebSocketRoute("/page", page_socket)]
    app = Starlette(routes=[*own, *routes(LESSONS)], middleware=[Middleware(Attendance)])
    with TestClient(app) as first, TestClient(app) as second:
        for client in (first, second):
            client.get("/", headers={"accept": "text/html"})
        yield first, second


def send(client, content, medium="table", name="secret.csv"):
    manifest = json.dumps({"medium": medium, "files": [[name, len(content)]]}).encode()
    return client.post("/api/upload", content=manifest + b"\n" + content)


def use(client, content):
    assert send(client, content).status_code == 204
    visitor = VISITORS[client.cookies[COOKIE]]
    visitor.adopt(visitor.pending, visitor.pending.joined_to(visitor.own))
    return visitor


def slope(client):
    sheet = client.post("/api/frame", json=ORDER).json()["columns"][2][0]
    return float(sheet["rows"][1][1]["value"])


def test_visitors_at_the_same_link_each_see_their_own(browser):
    first, second = browser
    shared = len(PREPARED.entries), len(SEEDED.entries), len(FRAMES.entries)
    with first.websocket_connect("/page"), second.websocket_connect("/page"):
        use(first, b"a,b\n1,2\n2,4\n3,6\n")
        assert slope(first) == pytest.approx(2)
        assert second.post("/api/frame", json=ORDER).json() == {"ask": ORDER["query"]}
        use(second, b"a,b\n1,5\n2,10\n3,15\n")
        assert (slope(first), slope(second)) == pytest.approx((2, 5))
    assert (len(PREPARED.entries), len(SEEDED.entries), len(FRAMES.entries)) == shared


def test_an_upload_outlives_a_reload_and_is_released_on_leaving(browser, monkeypatch):
    client = browser[0]
    monkeypatch.setattr(visitors, "GRACE", 60)
    with client.websocket_connect("/page"):
        visitor = use(client, b"a,b\n1,2\n2,4\n3,6\n")
    with client.websocket_connect("/page"):
        assert slope(client) == pytest.approx(2)
        table, shelf = weakref.ref(visitor.own.table), visitor.own.store
        assert any(key[0] is shelf for key in PRIVATE.entries)
        monkeypatch.setattr(visitors, "GRACE", 0)
    for _ in range(200):
        if client.cookies[COOKIE] not in VISITORS:
            break
        time.sleep(0.02)
    gc.collect()
    assert table() is None
    assert not any(key[0] is shelf for key in PRIVATE.entries)


def test_a_large_upload_touches_no_file(browser, monkeypatch):
    for maker in ("TemporaryFile", "NamedTemporaryFile", "mkstemp"):
        monkeypatch.setattr(tempfile, maker, None)
    with browser[0].websocket_connect("/page"):
        visitor = use(browser[0], b"a,b\n" + b"1.2345678,2.3456789\n3.5,4.5\n" * 50_000)
        assert len(visitor.own.table.frame) == 100_000


def test_what_is_refused(browser, monkeypatch):
    client = browser[0]
    assert "cookie" in send(client, b"a,b").text
    with client.websocket_connect("/page"):
        assert "limit of 5 MB" in send(client, b"a" * (5 * 2**20 + 1), "text", "long.txt").text
        assert send(client, b"a" * 22 * 2**20).status_code == 413
        assert client.post("/api/upload", content=b"\xff{").status_code == 400
        monkeypatch.setattr(file_routes, "MOST_HELD", 2)
        assert send(client, b"a,b").status_code == 507
        assert VISITORS[client.cookies[COOKIE]].pending is None
