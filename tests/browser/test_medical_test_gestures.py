"""The medical test's brushes and sheets, under a real mouse."""

from benchmarks.harness import center
from tests.browser.reading import button, link, readout


def test_a_stroke_moves_the_threshold_and_the_optimizer_does_better(browse):
    page = browse("medical-test")
    found = readout(page, "tp")
    x, y = center(page.locator('[data-handle="threshold"]').first)
    page.mouse.move(x + 50, y - 30)
    page.mouse.down()
    page.mouse.move(x + 120, y - 30, steps=4)
    page.mouse.up()
    assert readout(page, "tp") < found
    button(page, "Let the optimizer choose θ").click()
    link(page, "threshold=54.2&")
    assert readout(page, "design-errors") == readout(page, "fewest-errors")


def test_a_click_flips_one_label_once(browse):
    page = browse("medical-test?view=inference&labels=000000&reveal=1")
    page.mouse.click(*center(page.locator(".stage-chart")))
    link(page, "labels=000100&")
    page.get_by_text("★3.9").click()
    link(page, "labels=000111&")
    assert readout(page, "excess") == 0
