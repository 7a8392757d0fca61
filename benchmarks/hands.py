"""Use each kind of control in a browser, and time it with probe.js."""

import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from playwright.sync_api import Page

from benchmarks.controls import TYPED, Case, cells_of, other_options, spiral
from benchmarks.harness import center, point_on_screen
from benchmarks.results import COLD_CHANGE, DRAG, FETCHING, FRAMES_IN, UNCOMPUTED, WARM_CHANGE, Result

STEPS, MOVES, CHANGES = 5, 24, 2
FEWEST_MOVES = 8  # for a rate
LONGEST = 1500  # ms that the steps of one control may take


def step_times(page: Page, acts: Sequence[Callable[[], None]], rest: int = 25) -> list[float | None]:
    """From each input to the first painted change of a chart, if there was one."""
    times: list[float | None] = []
    page.evaluate("probe.finished()")
    for act in acts:
        page.wait_for_timeout(random.uniform(10, 27))  # so as to act at no fixed phase of the display
        act()
        page.wait_for_timeout(rest)
        inputs, paints = page.evaluate("probe.finished()")
        times.append(paints[0] - inputs[0] if paints and inputs else None)
        if rest < 100 and sum(filter(None, times)) > LONGEST:
            break
    return times


def steps_and_drag(
    page: Page, acts: Sequence[Callable[[], None]], selector: str, places: Sequence[Any]
) -> tuple[float | None, float | None]:
    """The median step, and the updates a second. Those are counted only where every step changed the picture."""
    times = step_times(page, acts)
    seen = [time for time in times if time is not None]
    countable = len(seen) == len(times) and len(places) >= FEWEST_MOVES
    rate = page.evaluate("(drag) => probe.drag(...drag)", [selector, places]) if countable else None
    return statistics.median(seen) if seen else None, rate


def way_along(page: Page, case: Case) -> tuple[str, Callable[[], None], list[int]]:
    """A slider's selector, the key press toward its far end, and its other stops, each once, that way first."""
    selector = f'input[type="range"][name="{case.name}"]'
    at, count = int(page.input_value(selector)), len(case.part["stops"])
    up, down = [*range(at + 1, count)], [*range(at - 1, -1, -1)]
    key, stops = ("ArrowRight", up + down) if len(up) >= len(down) else ("ArrowLeft", down + up)
    return selector, partial(page.keyboard.press, key), stops


def time_uncomputed(page: Page, case: Case) -> Iterator[Result]:
    selector, press, stops = way_along(page, case)
    page.focus(selector)
    presses = min(STEPS, (len(stops) + 1) // 2)
    yield Result(str(case), UNCOMPUTED, *steps_and_drag(page, [press] * presses, selector, stops[presses:][:MOVES]))


def time_looking_ahead(page: Page, case: Case) -> Iterator[Result]:
    selector, press, stops = way_along(page, case)
    yield Result(str(case), FETCHING, page.evaluate("(slider) => probe.framesIn(slider)", selector))
    presses, last = min(STEPS, (len(stops) + 1) // 2), len(stops)
    there_and_back = [*range(0, last), *range(last, 0, -1)] * MOVES
    start = there_and_back.index(stops[presses - 1]) + 1
    places = there_and_back[start : start + MOVES]
    yield Result(str(case), FRAMES_IN, *steps_and_drag(page, [press] * presses, selector, places))


def time_drag(page: Page, case: Case) -> Iterator[Result]:
    """A handle, a point or the brush goes along a spiral."""
    charts = page.locator('[data-panel="chart"]')
    number = charts.locator("figcaption b").all_text_contents().index(case.part["title"])
    chart = charts.nth(number).locator(".stage-chart")
    chart.evaluate("(chart) => { document.getElementById('timed')?.removeAttribute('id'); chart.id = 'timed'; }")
    box = chart.locator(".nsewdrag").bounding_box()
    assert box
    places = [(box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]) for x, y in spiral(2 * STEPS + MOVES)]
    if case.kind == "point":
        page.mouse.move(*point_on_screen(page, case.part["points"]["x"][0], case.part["points"]["y"][0], number))
    else:
        page.mouse.move(
            *center(chart.locator(f'[data-handle="{case.name}"]' if case.kind == "handle" else ".nsewdrag"))
        )
    page.mouse.down()
    page.evaluate("probe.finished()")
    moves = [partial(page.mouse.move, *place) for place in places[: 2 * STEPS]]
    yield Result(str(case), DRAG, *steps_and_drag(page, moves, "#timed", places[2 * STEPS :]))
    page.mouse.up()
    page.mouse.move(0, 0)


def time_typing(page: Page, case: Case) -> Iterator[Result]:
    """Letters are timed one by one. Then the text grows by a letter in every frame."""
    selector = f'[data-stage] [name="{case.name}"]'
    page.press(selector, "ControlOrMeta+End")
    keys = [partial(page.keyboard.press, letter) for letter in TYPED[1 : 2 * STEPS]]
    texts = [page.input_value(selector) + TYPED[:length] for length in range(2 * STEPS, 2 * STEPS + MOVES)]
    yield Result(str(case), DRAG, *steps_and_drag(page, keys, selector, texts))


def time_clicks(page: Page, case: Case) -> Iterator[Result]:
    selectors = [f'[data-stage] button[name="{case.name}"]']
    if case.kind == "cell":
        table = f'[data-stage] table[tabindex][aria-label="{case.part["title"]}"]'
        selectors = [f"{table} tr:nth-child({y + 2}) > :nth-child({x + 1})" for x, y in cells_of(case.part)[-CHANGES:]]
    if times := [page.evaluate("(selector) => probe.click(selector)", selector) for selector in selectors]:
        yield Result(str(case), COLD_CHANGE, statistics.mean(times))


def time_choice(page: Page, case: Case) -> Iterator[Result]:
    """Some other options, and then the same again. From a view, the only other is the next."""
    options = other_options(case.part, case.now)
    if case.name == "view":
        views = [[view.name] for view in case.lesson.views]
        options = [views[(views.index(case.now) + 1) % len(views)]]
    options = options[:: -(-len(options) // CHANGES) or 1]
    choose = partial(page.evaluate, "(choice) => probe.choose(...choice)")
    for target in (COLD_CHANGE, WARM_CHANGE) if options else ():
        yield Result(str(case), target, statistics.mean(choose([case.name, texts]) for texts in options))
        if target is COLD_CHANGE:
            choose([case.name, case.now])


HANDS: dict[str, Callable[[Page, Case], Iterator[Result]]] = {
    "slider": time_uncomputed,
    "text": time_typing,
    "choice": time_choice,
    **dict.fromkeys(["handle", "point", "brush"], time_drag),
    **dict.fromkeys(["button", "pad", "cell"], time_clicks),
}
