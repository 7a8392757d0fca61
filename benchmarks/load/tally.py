"""What the students of one trial waited for, and what went wrong."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import aiohttp
import numpy as np

from benchmarks.load.tab import ServerError

LIMIT = 0.5  # seconds, for the 95th percentile
COLUMNS = ("actions", "median (ms)", "95% (ms)", "worst (ms)", "rerun, 95% (ms)", "errors", "look-ahead dropped")


def percentile(waits: list[float], rank: float) -> float:
    return float(np.percentile(waits, rank, method="inverted_cdf")) if waits else 0.0


@contextmanager
def timed(waits: list[float]) -> Iterator[None]:
    """A wait that fails or is cut off counts too."""
    start = time.monotonic()
    try:
        yield
    finally:
        waits.append(time.monotonic() - start)


def print_heading(*columns: str) -> None:
    print()
    print_row(*columns)
    print("|---|" + "--:|" * (len(columns) - 1))


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


@dataclass
class Tally:
    responses: list[float] = field(default_factory=list)  # seconds, for each action that needed the server
    reruns: list[float] = field(default_factory=list)  # seconds, for the page to catch up after one
    errors: int = 0
    frames: int = 0  # that were waited for
    stops: int = 0  # of the sliders that were touched
    stops_in: int = 0  # those that came by looking ahead

    @contextmanager
    def counting_errors(self) -> Iterator[None]:
        try:
            yield
        except (aiohttp.ClientError, ServerError, OSError) as error:
            self.errors += 1
            print(f"{type(error).__name__}: {error}", file=sys.stderr)

    @property
    def held(self) -> bool:
        return not self.errors and max(percentile(self.responses, 95), percentile(self.reruns, 95)) < LIMIT

    @property
    def cells(self) -> list[object]:
        """Under COLUMNS."""
        waits = [f"{1000 * percentile(self.responses, rank):,.0f}" for rank in (50, 95, 100)]
        rerun = f"{1000 * percentile(self.reruns, 95):,.0f}" if self.reruns else "–"
        dropped = f"{1 - self.stops_in / self.stops:.0%}" if self.stops else "–"
        return [len(self.responses), *waits, rerun, self.errors, dropped]
