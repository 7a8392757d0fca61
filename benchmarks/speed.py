"""Time the stage and the plain baseline in one run: `python -m benchmarks.speed [pattern]`.

docs/speed.md describes the method and holds the current figures.
"""

import cmath
import contextlib
import itertools
import math
import random
import re
import statistics
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.cases import CASES
from benchmarks.harness import (
    ROOT,
    VIEWPORT,
    center,
    launch,
    point_on_screen,
    serving,
    settle,
    streamlit_command,
)
from pages import LESSONS
from ui.text import preset

Opener = Callable[[], contextlib.AbstractContextManager[Page]]
STEPS = 14
MOVES = 90
DRAWN = ".js-plotly-plot .scatterlayer path, .stage-sheet td"
APP = streamlit_command(ROOT / "app.py")
PLAIN = ("--server.address=127.0.0.1", "--browser.gatherUsageStats=false")
TYPED = "the ball at netherfield and a walk to lyme by the sea"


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
def visit(browser: Browser, address: str, ready: str = DRAWN) -> Iterator[Page]:
    with browser.new_context(viewport=VIEWPORT) as context:
        page = context.new_page()
        page.add_init_script(path=ROOT / "benchmarks" / "probe.js")
        page.goto(address)
        page.wait_for_selector(ready, state="attached")
        page.wait_for_timeout(1200)
        yield page


@contextlib.contextmanager
def untouched(browser: Browser, site: str, link: str) -> Iterator[Page]:
    """A page for which nothing has been computed: on a new seed, or else on a new server."""
    path, _, query = link.partition("?")
    state = next(lesson for lesson in LESSONS if lesson.path == path).at(preset(query))
    with contextlib.ExitStack() as stack:
        if "seed" in state.query:
            link = f"{path}?{query}&seed={random.randrange(10**9)}"
        else:
            site = stack.enter_context(serving(APP))
        yield stack.enter_context(visit(browser, f"{site}/{link}"))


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
    return float(statistics.median(times)) if times else math.inf  # nothing moved: the worst case of all


def drag_rate(page: Page, kind: str, target: str, places: list[Any]) -> float:
    """Painted updates a second while the hand moves once in every frame of the display."""
    return float(page.evaluate("(drag) => probe.drag(...drag)", [kind, target, places]))


def time_baseline(browser: Browser, address: str) -> float:
    with visit(browser, address) as page:
        page.get_by_role("slider").focus()
        return step_time(page, [partial(page.keyboard.press, "ArrowRight")] * STEPS, rest=600)


def slider_at_start(page: Page, name: str, frames_in: bool) -> tuple[str, int]:
    """The slider's selector and last stop. Without frames in, look-ahead gets nothing."""
    selector = f'input[type="range"][name="{name}"]'
    page.evaluate("(on) => { probe.lookAhead = on; }", frames_in)
    page.locator(selector).press("Home")
    settle(page)
    page.wait_for_timeout(1000 if frames_in else 300)
    return selector, int(page.locator(selector).get_attribute("max") or 0)


def time_slider(opened: Opener, name: str) -> Iterator[tuple[str, float, float]]:
    """The steps take the first stops and the drag the rest, so that a stop not yet computed is visited only once."""
    with opened() as page:
        for kind in ("not computed", "frames in"):
            selector, last = slider_at_start(page, name, kind == "frames in")
            presses = min(STEPS, last if kind == "frames in" else (last + 1) // 2)
            step = step_time(page, [partial(page.keyboard.press, "ArrowRight")] * presses, rest=60)
            there_and_back = [*range(1, last + 1), *range(last - 1, -1, -1)]
            stops = there_and_back * MOVES if kind == "frames in" else there_and_back[presses:last]
            yield kind, step, drag_rate(page, "slider", selector, stops[:MOVES])


def reach_a_point(page: Page) -> None:
    """Put the pointer on a dot that can be dragged."""
    dots = """({ data }) => data.filter(({ mode }) => mode === "markers")
        .flatMap(({ x, y }) => x.slice(0, 4).map((_, i) => [x[i], y[i]]))"""
    for chart, plot in enumerate(page.locator(".js-plotly-plot").all()):
        for x, y in plot.evaluate(dots):
            page.mouse.move(*point_on_screen(page, x or 0, y or 0, chart))
            if page.locator('.stage-chart[data-over="point"]:hover').count():
                return


def time_drag(page: Page, kind: str, name: str) -> tuple[float, float]:
    """A handle, the brush, or a point goes along a spiral in the middle of its chart."""
    if kind == "point":
        reach_a_point(page)
    else:
        page.mouse.move(*center(page.locator(f'[data-handle="{name}"]' if kind == "handle" else ".nsewdrag").first))
    page.locator(".stage-chart:hover").evaluate("(chart) => { chart.id = 'timed'; }")
    middle = complex(*center(page.locator("#timed .nsewdrag")))
    spiral = [(z.real, z.imag) for i in range(2 * STEPS + MOVES) for z in [middle + cmath.rect(50 + i / 3, i / 5)]]
    page.mouse.down()
    step = step_time(page, [partial(page.mouse.move, *place) for place in spiral[: 2 * STEPS]], rest=60)
    return step, drag_rate(page, "point", "#timed", spiral[2 * STEPS :])


def time_typing(page: Page, name: str) -> tuple[float, float]:
    """Letters are timed one by one. Then the text grows by a word in every frame."""
    selector = f'[data-stage] [name="{name}"]'
    page.locator(selector).press("ControlOrMeta+End")
    step = step_time(page, [partial(page.keyboard.press, letter) for letter in f" {TYPED}"], rest=60)
    words = [*TYPED.split(), *["sister", "letter", "cat", "dog", "money"]]
    return step, drag_rate(page, "text", selector, [f"{a} {b}" for a, b in itertools.combinations(words, 2)][:MOVES])


def measure(browser: Browser, site: str, only: str) -> Iterator[Result]:
    for link, controls in CASES.items():
        opened = partial(untouched, browser, site, link)
        for control in controls.split(", "):
            case, (kind, _, name) = f"{link}: {control}", control.partition(" ")
            if not re.search(only, case):
                continue
            if kind not in {"point", "handle", "brush", "text"}:
                yield from (Result(case, *figures) for figures in time_slider(opened, control))
                continue
            with opened() as page:
                yield Result(
                    case, "not computed", *(time_typing(page, name) if kind == "text" else time_drag(page, kind, name))
                )


def report(baseline: float, results: list[Result]) -> None:
    print(f"Baseline: {baseline:.0f} ms a step.\n")
    print("| case | kind | step (ms) | times quicker | updates a second | target |\n|---|---|--:|--:|--:|---|")
    for r in sorted(results, key=lambda r: min(baseline / r.step / r.targets[0], r.rate / r.targets[1])):
        met = baseline / r.step >= r.targets[0] and r.rate >= r.targets[1]
        figures = f"{r.step:.1f} | {baseline / r.step:.1f} | {r.rate:.0f}"
        print(f"| `{r.case}` | {r.kind} | {figures} | {'met' if met else 'missed'} |")


@contextlib.contextmanager
def side_by_side() -> Iterator[tuple[Browser, str, str]]:
    """A browser, and the addresses of the app and of the baseline."""
    with (
        serving(APP) as site,
        serving(streamlit_command(ROOT / "benchmarks" / "baseline.py", *PLAIN)) as plain,
        sync_playwright() as playwright,
    ):
        yield launch(playwright), site, plain


def main(only: str = "") -> None:
    with side_by_side() as (browser, site, plain):
        before = time_baseline(browser, plain)
        results = []
        for result in measure(browser, site, only):
            print(result, file=sys.stderr)
            results.append(result)
        report(min(before, time_baseline(browser, plain)), results)


if __name__ == "__main__":
    main(*sys.argv[1:])
