"""Start a server and a browser, for the benchmark and for the browser tests."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO

from playwright.sync_api import Browser, Locator, Page, Playwright, ViewportSize

ROOT = Path(__file__).parent.parent
VIEWPORT: ViewportSize = {"width": 1366, "height": 768}
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def streamlit_command(script: Path, *options: str) -> list[str]:
    """The command that serves a script; the port goes on its end."""
    return [sys.executable, "-m", "streamlit", "run", str(script), "--server.headless=true", *options, "--server.port"]


APP = streamlit_command(ROOT / "app.py")
BASELINE = streamlit_command(
    ROOT / "benchmarks" / "baseline.py", "--server.address=127.0.0.1", "--browser.gatherUsageStats=false"
)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextlib.contextmanager
def serving(
    command: Sequence[str],
    base: str = "",
    environment: Mapping[str, str] | None = None,
    output: IO[bytes] | int = subprocess.DEVNULL,
    port: int = 0,
) -> Iterator[str]:
    """Run a server from an empty folder, on a free port unless one is given, and give its address."""
    port = port or free_port()
    address = f"http://127.0.0.1:{port}{base}"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with tempfile.TemporaryDirectory() as folder:
        server = subprocess.Popen([*command, str(port)], cwd=folder, env=environment, stdout=output)
        try:
            for _ in range(600):
                with contextlib.suppress(OSError), direct.open(f"{address}/_stcore/health", timeout=5):
                    break
                if server.poll() is not None:
                    raise RuntimeError(f"The server stopped at once: {command}")
                time.sleep(0.1)
            yield address
        finally:
            server.terminate()
            server.wait()


def find_chromium(playwright: Playwright) -> str | None:
    """The one named in $CHROMIUM, or one on the PATH, or Playwright's own."""
    names = [os.environ.get("CHROMIUM", ""), *BROWSERS, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, names)), None)


def can_apt_install() -> bool:
    return bool(shutil.which("apt-get")) and os.geteuid() == 0 and "ID=debian" in Path("/etc/os-release").read_text()


def apt_install(package: str) -> None:
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run(["apt-get", "install", "-y", "-qq", "-o", "DPkg::Lock::Timeout=600", package], check=True)


def install_chromium() -> None:
    """From Debian's packages where we may install them, and otherwise through Playwright."""
    if can_apt_install():
        apt_install("chromium")
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"], check=True)


def launch(playwright: Playwright, *flags: str) -> Browser:
    if not find_chromium(playwright):
        install_chromium()
    return playwright.chromium.launch(executable_path=find_chromium(playwright), args=[*QUIET, *flags])


def settle(page: Page) -> None:
    """Wait until the stage shows the current settings."""
    page.wait_for_selector('[data-stage][aria-busy="false"]')


def choose_file(page: Page, name: str, content: bytes) -> None:
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})


def center(locator: Locator) -> tuple[float, float]:
    box = locator.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def point_on_screen(page: Page, x: float, y: float, chart: int = 0) -> tuple[float, float]:
    """Where a place in a chart's data is in the window."""
    left, top = (
        page.locator(".js-plotly-plot")
        .nth(chart)
        .evaluate(
            """(plot, [x, y]) => {
            const { xaxis, yaxis } = plot._fullLayout, box = plot.getBoundingClientRect();
            return [box.left + xaxis._offset + xaxis.c2p(x), box.top + yaxis._offset + yaxis.c2p(y)];
        }""",
            [x, y],
        )
    )
    return left, top
