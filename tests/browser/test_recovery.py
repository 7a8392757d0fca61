"""An open page outlasts a dropped connection, a restart of the server, and a fit that takes long."""

import contextlib
import socket
import socketserver
import threading
from urllib.parse import urlsplit

from playwright.sync_api import expect
from pytest import approx

from benchmarks.harness import APP, choose_file, serving, settle
from tests.browser.reading import link, readout, slider
from tests.stage import numbers

START = "overfitting?seed=7&n=30"


def pour(source, sink):
    with contextlib.suppress(OSError):
        while data := source.recv(2**16):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_RDWR)


class Cable(socketserver.ThreadingTCPServer):
    """Stands between the browser and the server, and can be pulled."""

    daemon_threads, request_queue_size = True, 64

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), None)
        self.port, self.plugged, self.ends = urlsplit(site).port, True, []
        self.address = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, request, _client):
        if self.plugged:
            with socket.create_connection(("127.0.0.1", self.port)) as server:
                self.ends += [request, server]
                threading.Thread(target=pour, args=(server, request), daemon=True).start()
                pour(request, server)

    def pull(self):
        self.plugged = False
        for end in self.ends:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def step_up(page, name="degree"):
    slider(page, name).press("ArrowRight")


def notice_the_loss(page):
    page.get_by_role("button", name="New sample").click()
    expect(page.locator(".stage-notices")).to_contain_text("The server does not answer")


def assert_it_came_back_by_itself(page, settings, risk):
    expect(page.locator(".stage-notices")).to_be_hidden(timeout=60_000)
    assert link(page, "guide=") == settings
    assert readout(page, "train-mse") == risk


def test_after_a_dropped_connection_the_settings_and_the_upload_are_still_there(visit, site):
    with Cable(site) as cable:
        page = visit("regression?data=upload&degree=0&test=0", at=cable.address, wait=False)
        choose_file(page, "mine.csv", b"a,b\n1,1\n2,4\n3,9\n4,16\n5,25\n")
        step_up(page)
        settings, risk = link(page, "degree=1&"), readout(page, "train-mse")
        cable.pull()
        page.get_by_role("button", name="Reset").click()
        expect(page.locator(".stage-notices")).to_contain_text("The server does not answer")
        cable.plugged = True
        assert_it_came_back_by_itself(page, settings, risk)
        step_up(page)
        assert readout(page, "train-mse") == approx(0, abs=1e-12)


def test_after_a_restart_the_page_goes_on_with_its_settings(visit):
    with serving(APP) as address:
        page = visit(f"{START}&degree=4", at=address)
        step_up(page)
        settings, risk = link(page, "degree=5&"), readout(page, "train-mse")
    notice_the_loss(page)
    with serving(APP, port=urlsplit(address).port):
        assert_it_came_back_by_itself(page, settings, risk)
        step_up(page)
        assert readout(page, "train-mse") == approx(numbers(f"{START}&degree=6")["train-mse"])
        page.get_by_role("tab", name="The code").click()
        expect(page.locator("code").first).to_contain_text("degree = 6")


def test_a_slow_frame_shows_progress_and_gives_way_to_a_newer_wish(browse):
    page, held = browse(f"{START}&degree=4", look_ahead=False), []
    page.route("**/api/frame", lambda route: held.append(route), times=1)  # it is never answered
    page.locator('select[name="data"]').select_option("auto")
    expect(page.locator(".stage-progress")).to_be_visible()
    page.locator('select[name="data"]').select_option("co2")
    settle(page)
    expect(page.locator(".stage-progress")).to_be_hidden()
    assert link(page, "data=co2&")
