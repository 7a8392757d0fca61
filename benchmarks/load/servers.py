"""The servers under load, on loopback, and the memory that they take."""

import asyncio
import sys
import tempfile
import time
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psutil

from benchmarks.harness import ROOT, free_port, serving
from benchmarks.load.tab import HOST
from benchmarks.proxy import proxying
from ui.store import MEGABYTE
from ui.warming import DELAY

LONGEST_REST = 40.0  # seconds
OPTIONS = ("--no-browser", "--public-url", f"http://{HOST}", "--port")
COURSE = (sys.executable, str(ROOT / "cli.py"), *OPTIONS)
REPLICA = (sys.executable, str(ROOT / "cli.py"), "--no-browser", "--public-url", f"https://{HOST}/course", "--port")


def process_at(address: str) -> psutil.Process:
    return next(child for child in psutil.Process().children() if child.cmdline()[-1:] == [str(urlsplit(address).port)])


@dataclass
class Site:
    address: str
    processes: list[psutil.Process]

    @property
    def megabytes(self) -> int:
        return sum(process.memory_info().rss for process in self.processes) // MEGABYTE

    def rest(self) -> None:
        """Wait until the servers have computed their opening frames, or finished the last trial's work."""
        until = time.monotonic() + LONGEST_REST
        while any(process.cpu_percent(DELAY + 0.5) > 3 for process in self.processes) and time.monotonic() < until:
            pass

    def run[T](self, trial: Coroutine[Any, Any, T]) -> tuple[T, int]:
        """Its result, and the servers' peak memory meanwhile."""

        async def watched() -> tuple[T, int]:
            task, peak = asyncio.create_task(trial), 0
            while not task.done():
                await asyncio.wait([task], timeout=0.1)
                peak = max(peak, self.megabytes)
            return task.result(), peak

        return asyncio.run(watched())


@contextmanager
def one_server(command: Sequence[str] = COURSE) -> Iterator[Site]:
    with serving(command) as address:
        yield Site(address, [process_at(address)])


@contextmanager
def two_replicas() -> Iterator[Site]:
    """Behind nginx, as docs/classroom.md has them."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        replicas = [stack.enter_context(serving(REPLICA, "/course")) for _ in range(2)]
        port = free_port()
        stack.enter_context(proxying(folder, port, *(urlsplit(replica).netloc for replica in replicas)))
        yield Site(f"https://127.0.0.1:{port}/course", [process_at(replica) for replica in replicas])
