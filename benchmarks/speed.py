"""Time the stage and the plain baseline in one run: `python -m benchmarks.speed [filter]`.

docs/speed.md describes the method and holds the current figures.
"""

import contextlib
import itertools
import math
import random
import statistics
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.harness import ROOT, VIEWPORT, first_point, launch, point_on_screen, serving, settle, streamlit_command

STEPS = 14
DRAG_SECONDS = 2.0
PLAIN = ("--server.address=127.0.0.1", "--browser.gatherUsageStats=false")

SLIDERS = [
    ("regression", "degree"),
    ("regression", "lam"),
    ("regression?data=auto", "degree"),
    ("regression?data=auto&degree=10", "lam"),
    ("regression?data=co2", "degree"),
    ("regression?data=co2&degree=10", "lam"),
    ("overfitting", "degree"),
    ("overfitting", "lam"),
    ("overfitting?data=auto", "degree"),
    ("overfitting?data=auto", "lam"),
    ("overfitting?data=co2", "degree"),
    ("classification", "degree"),
    ("classification", "lam"),
    ("classification?model=knn", "k"),
    ("classification?model=knn&data=penguins", "k"),
    ("classification?data=spirals&n=400&degree=6", "lam"),
]
POINTS = [
    ("regression", "training"),
    ("regression?data=auto", "training"),
    ("regression?data=co2", "training"),
    ("overfitting", "training"),
    ("overfitting?data=auto", "training"),
    ("classification", "A"),
    ("classification?model=knn", "A"),
    ("classification?model=svm", "A"),
]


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
        page.wait_for_selector(".js-plotly-plot .scatterlayer path")
        page.wait_for_timeout(1200)
        yield page


def fresh(site: str, link: str) -> str:
    """With a new seed, the server has computed nothing for this link."""
    return f"{site}/{link}{'&' if '?' in link else '?'}seed={random.randrange(10**9)}"


def step_time(page: Page, act: Callable[[int], None], rest: int, steps: int = STEPS) -> float:
    """The median time from one input to the first painted change of a chart."""
    times = []
    for i in range(steps):
        page.evaluate("probe.inputs.length = probe.paints.length = 0")
        act(i)
        page.wait_for_timeout(rest + random.uniform(0, 17))  # at no fixed phase of the display
        inputs, paints = page.evaluate("[probe.inputs, probe.paints]")
        if paints:  # neighboring stops can look the same
            times.append(paints[0] - inputs[0])
    return float(statistics.median(times))


def drag_rate(page: Page, place: Callable[[int], tuple[float, float]], moves: int) -> float:
    """Painted updates a second while the mouse moves once in every frame of the display."""
    page.mouse.move(*place(0))
    page.mouse.down()
    page.evaluate("probe.inputs.length = probe.paints.length = 0")
    for i in range(1, moves + 1):
        page.mouse.move(*place(i))  # returns with the frame that handles it
    inputs, paints = page.evaluate("[probe.inputs, probe.paints]")
    page.mouse.up()
    return float(1000 * sum(inputs[0] < t <= inputs[-1] for t in paints) / (inputs[-1] - inputs[0]))


def time_baseline(browser: Browser, address: str) -> float:
    with visit(browser, address) as page:
        page.get_by_role("slider").focus()
        return step_time(page, lambda _: page.keyboard.press("ArrowRight"), rest=900)


def back_and_forth(i: int, last: int) -> int:
    return last - abs(i % (2 * last) - last)


def time_slider(browser: Browser, site: str, link: str, name: str, frames_in: bool) -> Result:
    """Without frames in, look-ahead is blocked and each stop is visited only once."""

    @contextlib.contextmanager
    def slider() -> Iterator[tuple[Page, int]]:
        with visit(browser, fresh(site, link)) as page:
            if not frames_in:
                devtools = page.context.new_cdp_session(page)
                devtools.send("Network.enable")
                devtools.send("Network.setBlockedURLs", {"urls": ["*/api/ahead"]})
            track = page.locator(f'input[type="range"][name="{name}"]')
            track.press("Home")
            settle(page)
            page.wait_for_timeout(1500)
            yield page, int(track.get_attribute("max") or 0)

    with slider() as (page, last):
        stride = max(1, last // STEPS)

        def press(_i: int) -> None:
            page.keyboard.press("ArrowRight")

        step = step_time(page, press, rest=120, steps=min(last, STEPS * stride))
    with slider() as (page, last):
        box = page.locator(f'input[type="range"][name="{name}"]').bounding_box()
        assert box

        def place(i: int) -> tuple[float, float]:
            return box["x"] + 8 + (box["width"] - 16) * back_and_forth(i, last) / last, box["y"] + box["height"] / 2

        rate = drag_rate(page, place, moves=int(60 * DRAG_SECONDS) if frames_in else last)
    return Result(f"{link}: {name}", "frames in" if frames_in else "not computed", step, rate)


def time_point(browser: Browser, site: str, link: str, trace: str) -> Result:
    with visit(browser, fresh(site, link)) as page:
        x, y = point_on_screen(page, *first_point(page, trace))
        box = page.locator(".js-plotly-plot").first.bounding_box()
        assert box
        turns = itertools.count()

        def spiral(_i: int) -> tuple[float, float]:
            turn = next(turns)
            radius = 50 + turn / 4
            return box["x"] + box["width"] / 2 + radius * math.cos(turn / 5), box["y"] + box[
                "height"
            ] / 2 + radius * math.sin(turn / 5)

        page.mouse.move(x, y)
        page.mouse.down()
        step = step_time(page, lambda i: page.mouse.move(*spiral(i)), rest=120)
        page.mouse.move(x, y)
        page.mouse.up()
        page.wait_for_timeout(1000)
        rate = drag_rate(page, lambda i: spiral(i) if i else (x, y), moves=int(60 * DRAG_SECONDS))
    return Result(f"{link}: a point", "dragged point", step, rate)


def report(baseline: float, results: list[Result]) -> None:
    print(f"Baseline: {baseline:.0f} ms a step.\n")
    print("| case | kind | step (ms) | times quicker | updates a second | target |\n|---|---|--:|--:|--:|---|")
    for r in sorted(results, key=lambda r: min(baseline / r.step / r.targets[0], r.rate / r.targets[1])):
        met = baseline / r.step >= r.targets[0] and r.rate >= r.targets[1]
        print(
            f"| `{r.case}` | {r.kind} | {r.step:.1f} | {baseline / r.step:.1f} | {r.rate:.0f} | {'met' if met else 'missed'} |"
        )


def main(only: str = "") -> None:
    with (
        serving(streamlit_command(ROOT / "app.py")) as site,
        serving(streamlit_command(ROOT / "benchmarks" / "baseline.py", *PLAIN)) as plain,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        before = time_baseline(browser, plain)
        results = [
            time_slider(browser, site, link, name, frames_in)
            for link, name in SLIDERS
            if only in link
            for frames_in in (True, False)
        ]
        results += [time_point(browser, site, link, trace) for link, trace in POINTS if only in link]
        report(min(before, time_baseline(browser, plain)), results)


if __name__ == "__main__":
    main(*sys.argv[1:])
