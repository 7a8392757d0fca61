"""The running server: its guards, and the ways of starting it."""

import http.client
import json
import os
import socket
import subprocess
import sys
import threading
import zipfile
from urllib.parse import urlsplit

import pytest
import uvicorn
from playwright.sync_api import expect
from pytest import approx

from benchmarks.harness import ROOT, serving, streamlit_command
from tests.browser.reading import readout
from ui.latency import NoDelay

ORDER = json.dumps({"lesson": "regression", "query": {}})
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
}


def ask(site, path, body=None, **headers):
    connection = http.client.HTTPConnection(urlsplit(site).netloc)
    connection.request("POST" if body else "GET", path, body, headers)
    return connection.getresponse()


def test_other_sites_are_refused(site):
    assert ask(site, "/api/frame", ORDER, Origin=site).status == 200
    assert ask(site, "/_stcore/stream", Origin=site, **UPGRADE).status == 101
    other = "http://localhost:1"  # one that Streamlit alone would let in
    assert ask(site, "/api/frame", ORDER, Origin=other).status == 403
    assert ask(site, "/_stcore/stream", Origin=other, **UPGRADE).status == 403
    assert ask(site, "/api/frame", ORDER, Host="rebound.invalid").status == 400


def test_the_server_listens_on_one_address_only(site):
    with pytest.raises(OSError):  # noqa: PT011
        socket.create_connection(("127.0.0.2", urlsplit(site).port), timeout=1)


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("frame", "{", 400),
        ("frame", b'{"lesson": "\xff"}', 400),
        ("frame", '{"lesson": "regression", "query": {"degree": 3}}', 400),
        ("frame", '{"lesson": "regression", "query": {}, "gesture": {"name": "add", "x": 1e300}}', 400),
        ("frame", '{"lesson": "nothing", "query": {}}', 404),
        ("frame", " " * 600_000, 413),
        ("ahead", f"[{','.join([ORDER] * 9)}]", 400),
    ],
    ids=range(7),
)
def test_bad_requests_get_a_sentence(site, path, body, status):
    response = ask(site, f"/api/{path}", body)
    assert response.status == status
    assert b"Traceback" not in response.read()


def test_the_page_loads_plotlys_core_once_compressed_and_cacheable(visit, site):
    page = visit("regression")
    assert page.evaluate("Object.keys(Plotly.PlotSchema.get().traces)") == ["scatter"]
    loaded = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    (script,) = [url for url in loaded if "plotly" in url.lower()]
    response = ask(site, urlsplit(script).path)
    assert response.getheader("Content-Encoding") == "gzip"
    assert "immutable" in response.getheader("Cache-Control")


def test_responses_are_not_held_back():
    """On a socket made as Streamlit makes it, under the pinned uvicorn."""

    async def report(_scope, receive, send):
        flag = receive.__self__.transport.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        await send({"type": "http.response.start", "status": 200 if flag else 500})
        await send({"type": "http.response.body"})

    server = uvicorn.Server(uvicorn.Config(NoDelay(report), lifespan="off", log_level="error"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        status = ask(f"http://127.0.0.1:{listener.getsockname()[1]}", "/").status
        server.should_exit = True
        thread.join()
    assert status == 200


def test_a_deep_link_to_a_fresh_server_under_a_base_path(visit):
    with serving(streamlit_command(ROOT / "app.py", "--server.baseUrlPath=course"), base="/course") as address:
        page = visit("overfitting?data=auto&test=0&degree=2", at=address)
        assert readout(page, "loocv") == approx(19.2482, abs=1e-4)
        expect(page.get_by_text("Supervised learning").first).to_be_visible()


def test_the_wheel_owns_one_name_and_runs_from_any_folder(visit, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    names = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {name for name in names if not name.endswith(".dist-info")} == {"argmin_lab"}

    target = tmp_path / "installed"
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, wheel], check=True)
    command = [str(next(target.glob("*/argmin-lab*"))), "--no-browser", "--port"]
    with serving(command, environment=os.environ | {"PYTHONPATH": str(target)}) as address:
        assert readout(visit("regression?data=auto&test=0&degree=2", at=address), "train-mse") == approx(
            18.9848, abs=1e-4
        )
        assert ask(address, "/", Host="rebound.invalid").status == 400  # so the packaged config.toml was read
