"""What every view must pass in a real browser."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

from benchmarks.harness import settle
from pages import LESSONS
from tests.browser.reading import button, link, open_view, readout
from tests.stage import numbers, state_at

LINKS = [f"{lesson.path}?view={view.name}" for lesson in LESSONS for view in lesson.views]
ON_TABLES = ["overfitting?data=auto", "regression?data=co2&degree=15", "classification?data=penguins"]

OVERFLOWING = """() => [...document.querySelectorAll(
    "[data-stage], [data-stage] :is(.stage-bar, .stage-controls, .stage-numbers, .stage-column, .stage-sheet)")]
  .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1
    || e.getBoundingClientRect().bottom > innerHeight || e.getBoundingClientRect().right > innerWidth)
  .map((e) => e.className)"""
TOO_WIDE = "(all) => all.filter((e) => e.scrollWidth > e.clientWidth + 4).map((e) => e.textContent)"


def picture(page):
    return np.asarray(Image.open(io.BytesIO(page.locator(".stage-columns").screenshot())).convert("L"), dtype=int)


@pytest.mark.parametrize("address", LINKS + ON_TABLES)
def test_a_view_fits_the_screen_and_its_link_restores_it(visit, address):
    page = visit(address)
    assert set(link(page, "guide=off")) == {name for name, texts in state_at(address).query.items() if texts != [""]}
    assert page.evaluate(OVERFLOWING) == []
    for name, value in numbers(address).items():
        if value is not None:
            assert readout(page, name) == approx(value, rel=1e-6, abs=1e-9)

    last = "guide=off"
    for track in page.locator('[data-stage] input[type="range"]').all():
        before = track.get_attribute("aria-valuetext")
        key = "ArrowLeft" if track.input_value() == track.get_attribute("max") else "ArrowRight"
        track.press(key)
        settle(page)
        assert track.get_attribute("aria-valuetext") != before
        last = f"{track.get_attribute('name')}={track.get_attribute('aria-valuetext')}&"

    # Marks that were moved in place look the same as when Plotly draws them afresh.
    link(page, last)
    moved = picture(page)
    page.reload()
    settle(page)
    assert np.mean(np.abs(picture(page) - moved) > 90) < 0.002

    button(page, "Present").click()
    for size in ({"width": 1280, "height": 720}, {"width": 1920, "height": 1080}):
        page.set_viewport_size(size)
        expect(page.locator("[data-stage]")).to_have_css("zoom", f"{size['width'] / 1280:g}")
        settle(page)
        assert page.locator("[data-stage]").bounding_box() == approx({"x": 0, "y": 0, **size}, abs=1)
        assert page.evaluate(OVERFLOWING) == []


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path)
def test_the_tour_runs_to_its_end_on_one_screen(visit, lesson):
    page = visit(lesson.path)
    button(page, "Guided tour").click()
    for step in lesson.text.tour:
        expect(page.locator(".stage-strip")).to_contain_text(step.ask)
        longest = max(step.answers, key=lambda answer: len(answer.reply))
        button(page, longest.text).click()
        expect(page.locator(".stage-strip")).to_contain_text(f"Not quite. {longest.reply}")
        settle(page)
        assert page.evaluate(OVERFLOWING) == []
        page.locator(".stage-primary").click()
    expect(page.locator(".stage-strip")).to_contain_text("Not yet")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path)
def test_the_math_of_every_view_is_typeset(visit, lesson):
    page = visit(lesson.path)
    page.get_by_role("tab", name="The math").click()
    for view in lesson.views:
        open_view(page, lesson, view)
        expect(page.get_by_text(f"def {view.sources[0].__name__}(")).to_be_attached()
        expect(page.locator(".katex-display").first).to_be_attached()
        assert page.locator(".katex-error").count() == 0
        assert page.locator(".katex-display").evaluate_all(TOO_WIDE) == []
