"""Time the stage and the plain baseline in one run: `python -m benchmarks.speed [pattern]`.

docs/speed.md describes the method and holds the current figures.
"""

import cmath
import contextlib
import random
import re
import statistics
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.harness import ROOT, VIEWPORT, first_point, launch, point_on_screen, serving, settle, streamlit_command

STEPS = 14
MOVES = 90
PLAIN = ("--server.address=127.0.0.1", "--browser.gatherUsageStats=false")

# Each link, with the sliders to time and the trace whose first point is dragged.
CASES = {
    "regression": (["degree", "lam"], "training"),
    "regression?data=auto&degree=10": (["degree", "lam"], "training"),
    "regression?data=co2&degree=10": (["degree", "lam"], "training"),
    "overfitting": (["degree", "lam"], "training"),
    "overfitting?data=auto": (["degree", "lam"], "training"),
    "overfitting?data=co2": (["degree"], "training"),
    "overfitting?view=many-samples": (["degree"], ""),
    "overfitting?view=second-descent": (["degree", "lam"], ""),
    "classification": (["degree", "lam"], "A"),
    "classification?model=knn": (["k"], "A"),
    "classification?model=knn&data=penguins": (["k"], ""),
    "classification?model=svm": (["lam"], "A"),
    "classification?data=spirals&n=400&degree=6": (["lam"], "A"),
}


@dataclass(frozen=True)
class Result:
    case: str
    kind: str
    step: float  # median ms from input to painted chart
    rate: float  # chart updates a second during a drag

    @property
    def targets(self) -> tuple[int, int]:
        return (10, 50) if self.kind == "frames in" else (8, 30)


@contextlib.contextmanager
def visit(browser: Browser, address: str) -> Iterator[Page]:
    with browser.new_context(viewport=VIEWPORT) as context:
        page = context.new_page()
        page.add_init_script(path=ROOT / "benchmarks" / "probe.js")
        page.goto(address)
        page.wait_for_selector(".js-plotly-plot .scatterlayer path", state="attached")
        page.wait_for_timeout(1200)
        yield page


def fresh(site: str, link: str) -> str:
    """With a new seed, the server has computed nothing for this link."""
    return f"{site}/{link}{'&' if '?' in link else '?'}seed={random.randrange(10**9)}"


def step_time(page: Page, acts: Sequence[Callable[[], None]], rest: int) -> float:
    """The median time from one input to the first painted change of a chart."""
    times = []
    for act in acts:
        page.evaluate("probe.inputs.length = probe.paints.length = 0")
        page.wait_for_timeout(random.uniform(20, 37))  # so as to act at no fixed phase of the display
        act()
        page.wait_for_timeout(rest)
        inputs, paints = page.evaluate("probe.finished()")
        if paints:  # neighboring stops can look the same
            times.append(paints[0] - inputs[0])
    return float(statistics.median(times))


def drag_rate(page: Page, kind: str, target: str, places: list[Any]) -> float:
    """Painted updates a second while the hand moves once in every frame of the display."""
    return float(page.evaluate("(drag) => probe.drag(...drag)", [kind, target, places]))


def time_baseline(browser: Browser, address: str) -> float:
    with visit(browser, address) as page:
        page.get_by_role("slider").focus()
        return step_time(page, [partial(page.keyboard.press, "ArrowRight")] * STEPS, rest=600)


def time_slider(page: Page, name: str, frames_in: bool) -> tuple[float, float]:
    """Without frames in, look-ahead gets nothing and each stop is visited only once."""
    selector = f'input[type="range"][name="{name}"]'
    track = page.locator(selector)
    last = int(track.get_attribute("max") or 0)
    page.evaluate("(on) => { probe.lookAhead = on; }", frames_in)

    def start() -> None:
        """On a new sample, nothing has been computed."""
        page.locator('button[name="seed"]').click()
        settle(page)
        track.press("Home")
        settle(page)
        page.wait_for_timeout(1000 if frames_in else 500)

    start()
    step = step_time(page, [partial(page.keyboard.press, "ArrowRight")] * min(last, 2 * STEPS), rest=60)
    start()
    there_and_back = [*range(1, last + 1), *range(last - 1, -1, -1)]
    stops = (there_and_back * MOVES)[:MOVES] if frames_in else there_and_back[:last]
    return step, drag_rate(page, "slider", selector, stops)


def time_point(page: Page, trace: str) -> tuple[float, float]:
    box = page.locator(".js-plotly-plot").first.bounding_box()
    assert box
    center = complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    spiral = [(z.real, z.imag) for i in range(2 * STEPS + MOVES) for z in [center + cmath.rect(50 + i / 3, i / 5)]]
    page.mouse.move(*point_on_screen(page, *first_point(page, trace)))
    page.mouse.down()
    step = step_time(page, [partial(page.mouse.move, *place) for place in spiral[: 2 * STEPS]], rest=60)
    return step, drag_rate(page, "point", ".stage-chart", spiral[2 * STEPS :])


def measure(browser: Browser, site: str, only: str) -> Iterator[Result]:
    for link, (names, trace) in CASES.items():
        if re.search(only, link):
            with visit(browser, fresh(site, link)) as page:
                for name in names:
                    yield Result(f"{link}: {name}", "not computed", *time_slider(page, name, frames_in=False))
                    yield Result(f"{link}: {name}", "frames in", *time_slider(page, name, frames_in=True))
                    page.goto(fresh(site, link))
                    settle(page)
                if trace:
                    page.wait_for_timeout(700)
                    yield Result(link, "dragged point", *time_point(page, trace))


def report(baseline: float, results: list[Result]) -> None:
    print(f"Baseline: {baseline:.0f} ms a step.\n")
    print("| case | kind | step (ms) | times quicker | updates a second | target |\n|---|---|--:|--:|--:|---|")
    for r in sorted(results, key=lambda r: min(baseline / r.step / r.targets[0], r.rate / r.targets[1])):
        met = baseline / r.step >= r.targets[0] and r.rate >= r.targets[1]
        figures = f"{r.step:.1f} | {baseline / r.step:.1f} | {r.rate:.0f}"
        print(f"| `{r.case}` | {r.kind} | {figures} | {'met' if met else 'missed'} |")


def main(only: str = "") -> None:
    with (
        serving(streamlit_command(ROOT / "app.py")) as site,
        serving(streamlit_command(ROOT / "benchmarks" / "baseline.py", *PLAIN)) as plain,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        before = time_baseline(browser, plain)
        results = list(measure(browser, site, only))
        report(min(before, time_baseline(browser, plain)), results)


if __name__ == "__main__":
    main(*sys.argv[1:])
