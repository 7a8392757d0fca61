"""Every table lesson on uploads of growing size: `python -m benchmarks.size [pattern]`.

docs/speed.md describes the method and holds the current figures.
"""

import contextlib
import re
import sys
import time
import tracemalloc
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from playwright.sync_api import Browser, Page

from benchmarks.harness import choose_file
from benchmarks.speed import side_by_side, time_baseline, time_slider, visit
from pages import LESSONS
from ui.drafts import Draft
from ui.frames import Order, frame
from ui.own import Own

SIZES = (1_000, 10_000, 100_000)
SLIDERS = {
    "regression": "degree",
    "overfitting": "degree",
    "classification": "lam",
    "clustering": "k",
    "pca": "k",
    "density": "k",
    "missing-data": "rate",
}


def table_file(rows: int) -> bytes:
    """Six related numbers and a class, with gaps. It is drawn afresh for each run, so nothing is tuned to it."""
    rng = np.random.default_rng()
    group = rng.integers(3, size=rows)
    x = (rng.normal(size=(3, 6))[group] * 1.5 + rng.normal(size=(rows, 6))) @ (np.eye(6) + rng.uniform(0, 0.5, (6, 6)))
    x[:, -1] += 2 * np.sin(x[:, 0])
    x[rng.random(x.shape) < 0.002] = np.nan
    table = pd.DataFrame(x.round(4), columns=list("abcdef")).assign(group=np.array(["red", "green", "blue"])[group])
    return table.to_csv(index=False).encode()


@contextlib.contextmanager
def uploaded(browser: Browser, address: str, content: bytes, waits: list[float]) -> Iterator[Page]:
    """A new visitor, for whom nothing has been computed. The time to their first chart joins `waits`."""
    with visit(browser, f"{address}?data=upload", ready="input[type=file]") as page:
        start = time.perf_counter()
        choose_file(page, "table.csv", content)
        page.wait_for_selector('[data-stage][aria-busy="false"]', timeout=120_000)
        waits.append(time.perf_counter() - start)
        page.wait_for_timeout(1200)
        yield page


def peak_megabytes(path: str, content: bytes) -> float:
    """The most that Python and numpy hold at once for the first frame, beyond the table itself."""
    own = Draft("table", (("table.csv", content),)).joined_to(Own())
    assert isinstance(own, Own)
    tracemalloc.start()
    frame(next(lesson for lesson in LESSONS if lesson.path == path), Order(path, {"data": ["upload"]}), own)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    own.store.close()
    return peak / 2**20


def main(only: str = "") -> None:
    with side_by_side() as (browser, site, plain):
        baseline = time_baseline(browser, plain)
        print(f"Baseline: {baseline:.0f} ms a step.\n")
        print("| lesson | rows | file to chart | memory | frames in | not yet computed |\n|---|--:|--:|--:|---|---|")
        for path, slider in SLIDERS.items():
            for rows in SIZES if re.search(only, path) else ():
                content, waits = table_file(rows), list[float]()
                opened = partial(uploaded, browser, f"{site}/{path}", content, waits)
                cells = [f"{step:.0f} ms, {rate:.0f}/s" for _, step, rate in time_slider(opened, slider)][::-1]
                costs = f"{min(waits):.1f} s | {peak_megabytes(path, content):.0f} MB"
                print(f"| `{path}`: `{slider}` | {rows:,} | {costs} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
