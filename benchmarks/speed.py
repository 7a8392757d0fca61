"""Time every control of every view beside the plain baseline: `python -m benchmarks.speed [views] [controls]`.

docs/speed.md describes the method and holds the current figures.
"""

import contextlib
import re
import statistics
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.controls import Case, cases_of, chosen_views, selection
from benchmarks.hands import HANDS, step_times, time_looking_ahead
from benchmarks.harness import APP, BASELINE, ROOT, VIEWPORT, choose_file, launch, serving, settle
from benchmarks.results import FIRST_CHART, MOVING, Baseline, Result, report
from benchmarks.uploads import File, large_files, own_from
from ui.own import Medium

AT_REST = '[data-test-script-state="notRunning"]'


@contextlib.contextmanager
def visit(browser: Browser, address: str) -> Iterator[tuple[Page, float]]:
    """A new visitor's page, and the ms to the paint that completed its charts."""
    with browser.new_context(viewport=VIEWPORT) as context:
        page = context.new_page()
        page.add_init_script(path=ROOT / "benchmarks" / "probe.js")
        page.goto(address)
        page.wait_for_function("probe.paints.length", polling=250)
        page.wait_for_timeout(250)
        yield page, page.evaluate("probe.finished()")[1][-1]


def time_baseline(browser: Browser, address: str) -> Baseline:
    steps, arrivals = [], []
    for _ in range(3):
        with visit(browser, address) as (page, arrival):
            page.get_by_role("slider").focus()
            steps += step_times(page, [partial(page.keyboard.press, "ArrowRight")] * 6, rest=600)
            arrivals.append(arrival)
    return Baseline(statistics.median(filter(None, steps)), statistics.median(arrivals))


def go(page: Page, link: str) -> float:
    took = page.evaluate("(link) => probe.go(link)", link)
    page.wait_for_timeout(100)
    page.wait_for_selector(AT_REST)
    return float(took)


def time_arrivals(browser: Browser, site: str, other_site: str, paths: Sequence[str]) -> Iterator[Result]:
    """Each lesson is new to each server."""
    for path in paths:
        with visit(browser, f"{site}/{path}") as (_, arrival):
            yield Result(path, FIRST_CHART, arrival)
    with visit(browser, f"{other_site}/{'regression' if paths[0] == 'home' else 'home'}") as (page, _):
        yield from (Result(path, MOVING, go(page, path)) for path in paths)


def upload(page: Page, case: Case, file: File) -> None:
    page.evaluate("(link) => { location = link; }", f"/{case.link}")
    page.wait_for_selector("input[type=file]", state="attached")
    start = time.perf_counter()
    choose_file(page, *file)
    settle(page)
    print(f"{file[0]}, {len(file[1]) / 1e6:.1f} MB: {time.perf_counter() - start:.1f} s from file to chart.")


def time_controls(
    browser: Browser, site: str, cases: Sequence[Case], files: Mapping[Medium, File], ahead: bool
) -> Iterator[Result]:
    """Each case starts from its own link. There is a visitor for the bundled data, and one for each file."""
    for medium in (None, *files):
        if not (these := [case for case in cases if case.medium == medium]):
            continue
        with visit(browser, f"{site}/home") as (page, _):
            if medium:
                upload(page, these[0], files[medium])
            page.evaluate("(on) => { probe.lookAhead = on; }", ahead)
            for case in these:
                page.evaluate("document.activeElement.blur(), dispatchEvent(new Event('blur'))")  # writes the link
                go(page, case.link)
                yield from (time_looking_ahead if ahead else HANDS[case.kind])(page, case)


def measure(browser: Browser, cases: Sequence[Case], files: Mapping[Medium, File]) -> Iterator[Result]:
    """A slider's stops are new to a server only once, so look-ahead is timed on a second one."""
    with serving(APP) as site, serving(APP) as second:
        yield from time_arrivals(browser, second, site, list(dict.fromkeys(case.lesson.path for case in cases)))
        yield from time_controls(browser, site, cases, files, ahead=False)
        yield from time_controls(browser, second, [case for case in cases if case.kind == "slider"], files, ahead=True)


def main() -> None:
    arguments = selection(__doc__).parse_args()
    files = large_files(arguments.rows)
    owns = {medium: own_from(medium, file) for medium, file in files.items()}
    every = (case for found in chosen_views(arguments.views, owns) for case in cases_of(*found, arguments.every_option))
    cases = [case for case in every if re.search(arguments.controls, str(case))]
    if not cases:
        sys.exit("No control matches these patterns.")
    with serving(BASELINE) as plain, sync_playwright() as playwright:
        browser, results = launch(playwright), []
        before = time_baseline(browser, plain)
        for result in measure(browser, cases, files):
            print(result.case, result.target.name, result.time, result.rate, sep="\t", file=sys.stderr)
            results.append(result)
        after = time_baseline(browser, plain)
    report(Baseline(min(before.step, after.step), min(before.first_chart, after.first_chart)), results)


if __name__ == "__main__":
    main()
