"""The gridworld's brush and pad, in a real browser."""

from pytest import approx

from tests.browser.reading import button, link, readout


def test_a_stroke_erases_walls_and_the_pad_steers_through_the_gap(browse):
    page = browse("reinforcement-learning?view=steer")
    button(page, "Erase").click()
    link(page, "pen=.&")
    box = page.locator(".stage-chart .nsewdrag").first.bounding_box()

    def cell(column, row):
        """The names take a third of a cell, at the left and at the top."""
        side = box["width"] / (8 + 1 / 3)
        return box["x"] + side * (column + 5 / 6), box["y"] + side * (row + 5 / 6)

    page.mouse.move(*cell(2, 1))
    page.mouse.down()
    page.mouse.move(*cell(2, 2), steps=4)
    page.mouse.up()
    link(page, "world=....W..P.S..W.W........G")

    page.locator('button[name="steer"][value="ArrowDown"]').click()
    for _ in range(6):
        page.keyboard.press("ArrowRight")
    link(page, "route=DRRRRRR&")
    assert readout(page, "return") == approx(10 * 0.9**6)
    assert readout(page, "regret") == 0
