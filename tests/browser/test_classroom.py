"""The server as other people reach it: on a classroom's network, and behind nginx.

The browser maps two names to this machine's loopback. Unlike 127.0.0.2, a name over http is not a secure context.
"""

import io
import re
import sys
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

from benchmarks.harness import ROOT, choose_file, free_port, serving, settle
from benchmarks.proxy import proxying
from tests.browser.reading import button, link, readout, slider
from tests.browser.test_home import FIRST, see_map
from tests.browser.test_own_data import FIT, LINE, downloaded
from tests.browser.test_server import ORDER, UPGRADE, ask
from tests.stage import numbers

AUTO = "regression?data=auto&test=0&degree="

# cli.py, in a Python that reports and stops any attempt to reach another host.
WATCHED = f"""
import runpy, sys

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        print("REACHED OUT", event, arguments, flush=True)
        raise OSError(event)

sys.addaudithook(watch)
runpy.run_path({str(ROOT / "cli.py")!r}, run_name="__main__")
"""


def command(*options):
    return [sys.executable, "-X", "utf8", "-c", WATCHED, *options, "--no-browser", "--port"]


@pytest.fixture(scope="module")
def terminal(tmp_path_factory):
    return tmp_path_factory.mktemp("classroom") / "terminal.txt"


@pytest.fixture(scope="module")
def port(terminal):
    """That of a classroom's server."""
    with terminal.open("wb") as output, serving(command("--classroom", "teacher.test"), output=output) as address:
        yield urlsplit(address).port
    assert "REACHED OUT" not in terminal.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    """The public address, on a port other than 443."""
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    public = f"https://example.edu:{port}/course"
    with serving(command("--public-url", public), "/course") as inner, proxying(folder, port, urlsplit(inner).netloc):
        yield public
    assert "temporary file" not in (folder / "error.log").read_text()


def scanned(picture):
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    return zxingcpp.read_barcode(Image.open(io.BytesIO(picture.screenshot()))).text


def pasted(page):
    page.evaluate(
        """() => addEventListener("paste", (event) => (window.pasted = event.clipboardData.getData("text")))"""
    )
    page.keyboard.press("ControlOrMeta+V")
    return page.wait_for_function("window.pasted").json_value()


def shared(page):
    button(page, "Share").click()
    address = page.get_by_role("textbox", name="Link").input_value()
    assert scanned(page.get_by_alt_text("The link as a QR code")) == address
    expect(page.get_by_role("dialog")).to_contain_text("The link is copied.")
    expect(page.get_by_role("dialog")).not_to_contain_text("this computer only")
    return address


def test_the_terminal_says_who_is_let_in_and_shows_a_code_that_scans(port, terminal):
    text = terminal.read_text(encoding="utf-8")
    assert "open to the local network" in text
    assert re.search(rf"Join at: +http://teacher.test:{port}\n", text)
    rows = [[[each in half for each in line] for half in ("█▀", "█▄")] for line in text.splitlines() if "█" in line]
    pixels = np.kron(np.concatenate(rows), np.full((6, 6), 255)).astype(np.uint8)
    assert zxingcpp.read_barcode(pixels).text == f"http://teacher.test:{port}"


def test_a_classroom_keeps_its_guards(port):
    at, name = f"http://127.0.0.2:{port}", f"teacher.test:{port}"
    for path, body, headers, welcome in [("/api/frame", ORDER, {}, 200), ("/_stcore/stream", None, UPGRADE, 101)]:
        assert ask(at, path, body, Host=name, Origin=f"http://{name}", **headers).status == welcome
        assert ask(at, path, body, Host=name, Origin="http://localhost:1", **headers).status == 403
        assert ask(at, path, body, Host="rebound.invalid", **headers).status == 400


def test_a_teacher_on_localhost_hands_out_the_join_address(visit, port):
    join = f"http://teacher.test:{port}"
    teacher = visit(f"{AUTO}2", at=f"http://localhost:{port}")
    address = shared(teacher)
    assert address.startswith(f"{join}/regression?")
    teacher.keyboard.press("Escape")
    teacher.get_by_role("link", name="Join").click()
    expect(teacher.get_by_text("open to the local network")).to_be_in_viewport(ratio=1)
    expect(teacher.get_by_role("link", name=join)).to_be_in_viewport(ratio=1)
    assert scanned(teacher.get_by_alt_text("The address as a QR code")) == join

    student = visit(address.removeprefix(f"{join}/"), at=join)
    assert student.evaluate("isSecureContext") is False
    assert readout(student, "train-mse") == approx(18.9848, abs=1e-4)
    assert shared(student) == pasted(student) == address


def test_a_student_uploads_and_downloads_over_plain_http(visit, port):
    page = visit(FIT, at=f"http://teacher.test:{port}", wait=False)
    choose_file(page, "mine.csv", LINE)
    assert readout(page, "coefficient-1") == approx(2)
    assert len(pd.read_csv(io.BytesIO(downloaded(page, "data.csv")))) == 4


def test_without_the_flag_there_is_nothing_to_join(browse, site):
    page = browse("regression")
    expect(page.get_by_role("link", name="Home").first).to_be_visible()
    expect(page.get_by_role("link", name="Join")).to_have_count(0)
    button(page, "Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("this computer only")
    assert page.get_by_role("textbox", name="Link").input_value().startswith(site)


def test_a_deep_link_and_compressed_frames_through_nginx(visit, proxy):
    page = visit(f"{AUTO}2&padding={'x' * 12_000}", at=proxy, ignore_https_errors=True)
    assert readout(page, "train-mse") == approx(18.9848, abs=1e-4)
    with page.expect_response("**/course/api/frame") as frame:
        slider(page, "degree").press("ArrowRight")
    assert frame.value.header_value("content-encoding") == "gzip"
    link(page, "degree=3")
    assert readout(page, "train-mse") == approx(numbers(f"{AUTO}3")["train-mse"])
    assert shared(page).startswith(f"{proxy}/regression?")


def test_the_course_map_and_the_join_page_through_nginx(visit, proxy):
    page = visit("course", at=proxy.removesuffix("/course"), ignore_https_errors=True)  # as typed, with no slash
    see_map(page)
    page.locator(".course-lesson").first.click()
    page.wait_for_url(f"{proxy}/{FIRST.path}*")
    expect(page.locator(f'[data-stage="{FIRST.path}"]')).to_have_attribute("aria-busy", "false")
    page.get_by_role("link", name="Join").click()
    assert scanned(page.get_by_alt_text("The address as a QR code")) == proxy
    expect(page.get_by_text("behind a reverse proxy")).to_be_visible()


def test_a_large_upload_and_its_download_through_nginx(visit, proxy):
    x = np.random.default_rng(0).normal(size=40_000)
    content = pd.DataFrame({"a": x, "b": 2 * x + 1}).to_csv(index=False).encode()
    assert len(content) > 1.4 * 2**20  # nginx's own limit is 1 MB
    page = visit(FIT, at=proxy, wait=False, ignore_https_errors=True)
    choose_file(page, "large.csv", content)
    settle(page)
    assert readout(page, "coefficient-1") == approx(2)
    assert np.sort(pd.read_csv(io.BytesIO(downloaded(page, "data.csv")))["a"]) == approx(np.sort(x))
    (cookie,) = [each for each in page.context.cookies() if each["name"] == "argmin-visitor"]
    assert (cookie["path"], cookie["secure"]) == ("/course", True)
