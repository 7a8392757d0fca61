"""Choosing a unit and drawing data, with a real mouse."""

from playwright.sync_api import expect

from pages.neural_networks.maps import columns_of
from tests.browser.reading import link
from tests.browser.test_separation import PIXELS
from tests.stage import state_at

START = "neural-networks?data=drawn&step=50"


def test_a_click_enlarges_a_unit_and_a_stroke_draws_points(browse):
    page = browse(START)
    network, plane, _ = page.locator(".stage-plot").all()
    column = columns_of(state_at(START).values)[1]
    page.mouse.click(*network.evaluate(PIXELS, [column.left + 5, float(column.middles[2])]))
    expect(page.locator("figcaption").nth(1)).to_contain_text("Layer 1, unit 3")

    page.mouse.move(*plane.evaluate(PIXELS, [-3, -2]))
    page.mouse.down()
    page.mouse.move(*plane.evaluate(PIXELS, [-1.9, -2]), steps=5)
    expect(page.locator("figcaption").nth(1)).to_contain_text("let go to train")
    page.mouse.up()
    assert len(link(page, "points=-2.")["points"]) == 10 + 4
