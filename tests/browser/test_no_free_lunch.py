"""The board's brush, in a real browser."""

from tests.browser.reading import button, link, readout


def test_a_stroke_flips_guesses_and_a_click_hides_a_label(browse):
    page = browse("no-free-lunch?guess=0")
    box = page.locator(".stage-chart .nsewdrag").first.bounding_box()

    def cell(column, row):
        return box["x"] + box["width"] * (column + 0.5) / 3, box["y"] + box["height"] * (row + 0.5) / 4

    page.mouse.move(*cell(0, 0))
    page.mouse.down()
    page.mouse.move(*cell(0, 3), steps=6)
    page.mouse.up()
    link(page, f"guess={0b101010}&")
    assert readout(page, "error") == 0.5

    button(page, "Hide a label").click()
    link(page, "pen=hide&")
    page.mouse.click(*cell(1, 0))
    link(page, "seen=..AB.A..A.A.&")
    assert readout(page, "guesses") == 128 * 7
