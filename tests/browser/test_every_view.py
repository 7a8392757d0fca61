"""What every view must pass in a real browser."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

from benchmarks.harness import settle
from pages import LESSONS
from tests.browser.auditing import resize, serious, stuck_handles
from tests.browser.reading import button, each_view, written
from tests.browser.tabs import reopen
from tests.stage import BY_PATH, scene_of, state_at, values_in
from ui.chart import Chart

LINKS = [f"{lesson.path}?view={view.name}" for lesson in LESSONS for view in lesson.views]
ON_TABLES = ["overfitting?data=auto", "regression?data=co2&degree=15", "classification?data=penguins"]
PROJECTORS = [{"width": 1280, "height": 720}, {"width": 1920, "height": 1080}]

OVERFLOWING = """() => [...document.querySelectorAll(
    "[data-stage], [data-stage] :is(.stage-bar, .stage-controls, .stage-numbers, .stage-column, .stage-sheet)")]
  .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1
    || e.getBoundingClientRect().bottom > innerHeight || e.getBoundingClientRect().right > innerWidth)
  .map((e) => e.className)"""
TOO_WIDE = "(all) => all.filter((e) => e.scrollWidth > e.clientWidth + 4).map((e) => e.textContent)"
BY_PLOTLY_ALONE = """async (plots) => {
  for (const plot of plots) await Plotly.newPlot(plot, plot.data, plot.layout, { displayModeBar: false });
}"""
READOUTS = "(all) => all.map(({ dataset }) => [dataset.readout, dataset.value])"


def picture(page):
    shot = page.screenshot(clip=page.locator(".stage-columns").bounding_box())
    return np.asarray(Image.open(io.BytesIO(shot)).convert("L"), dtype=int)


def assert_shows(page, state, scene):
    assert set(written(page)) == {name for name, texts in state.query.items() if texts != [""]}
    assert page.evaluate(OVERFLOWING) == []
    shown = page.locator("[data-readout]").evaluate_all(READOUTS)
    for name, value in values_in(scene).items():
        if value is not None:
            assert [float(text) for each, text in shown if each == name] == [approx(value, rel=1e-6, abs=1e-9)], name


def assert_accessible(page, scene):
    charts = [panel for panel in scene.panels if isinstance(panel, Chart)]
    assert page.locator(".stage-cursor:visible").count() == sum(bool(c.brush or c.editable) for c in charts)
    assert page.locator('.stage-plot[role="img"][aria-label]').count() == len(charts)
    assert serious(page, "[data-stage]") + stuck_handles(page) == []
    if page.locator("[data-handle]").count():
        button(page, "Reset").press("Enter")
        settle(page)


def assert_sliders_move_the_marks_to_where_their_link_draws_them(page):
    """Marks that were moved in place look the same as when Plotly alone draws all of them afresh."""
    last = {}
    for track in page.locator('[data-stage] input[type="range"]').all():
        name, before, at_end = track.evaluate("(t) => [t.name, t.ariaValueText, t.value === t.max]")
        track.press("ArrowLeft" if at_end else "ArrowRight")
        settle(page)
        last = {name: [track.get_attribute("aria-valuetext")]}
        assert last != {name: [before]}
    assert last.items() <= written(page).items()
    moved = picture(page)
    reopen(page)
    page.locator(".js-plotly-plot").evaluate_all(BY_PLOTLY_ALONE)
    assert np.mean(np.abs(picture(page) - moved) > 90) < 0.002


def assert_math_is_typeset(page, view):
    page.locator('[role="tab"]', has_text="The math").click()
    page.get_by_text(f"def {view.sources[0].__name__}(").wait_for(state="attached")
    page.locator(".katex-display").first.wait_for(state="attached")
    assert page.locator(".katex-error").count() == 0
    assert page.locator(".katex-display").evaluate_all(TOO_WIDE) == []


def assert_fills(page, size, where):
    expect(page.locator("[data-stage]")).to_have_css("zoom", f"{size['width'] / 1280:g}")
    settle(page)
    assert page.locator("[data-stage]").bounding_box() == approx({"x": 0, "y": 0, **size}, abs=1), where
    assert page.evaluate(OVERFLOWING) == [], where


@pytest.mark.parametrize("address", LINKS + ON_TABLES)
def test_a_view_fits_the_screen_and_its_link_restores_it(browse, address):
    page, state = browse(address, look_ahead=False), state_at(address)
    scene = scene_of(state)
    assert_shows(page, state, scene)
    if address in LINKS:
        assert_accessible(page, scene)
    assert_sliders_move_the_marks_to_where_their_link_draws_them(page)
    if address in LINKS:
        assert_math_is_typeset(page, state.view)


@pytest.mark.parametrize("address", [lesson.path for lesson in LESSONS] + ON_TABLES)
def test_presenter_mode_fills_a_projector(browse, address):
    page = browse(f"{address}{'&' if '?' in address else '?'}present=1", viewport=PROJECTORS[0])
    for size in PROJECTORS:
        resize(page, size)
        for view in each_view(page, BY_PATH[address]) if address in BY_PATH else [address]:
            assert_fills(page, size, view)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path)
def test_the_tour_runs_to_its_end_on_one_screen(browse, lesson):
    page = browse(lesson.path)
    button(page, "Guided tour").click()
    for step in lesson.text.tour:
        settle(page)
        expect(page.locator(".stage-strip")).to_contain_text(step.ask)
        longest = max(step.answers, key=lambda answer: len(answer.reply))
        button(page, longest.text).click()
        settle(page)
        expect(page.locator(".stage-strip")).to_contain_text(f"Not quite. {longest.reply}")
        assert page.evaluate(OVERFLOWING) == []
        page.locator(".stage-primary").click()
    expect(page.locator(".stage-strip")).to_contain_text("Not yet")
