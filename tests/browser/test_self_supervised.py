"""The two brushes and the sentences, in a real browser."""

from playwright.sync_api import expect

from tests.browser.reading import link, readout


def test_strokes_hide_pixels_and_guess_them(browse):
    page = browse("self-supervised?shape=nothing")
    for board, painted in enumerate(["mask=00001111", "guess=00002222"]):
        box = page.locator(".stage-chart .nsewdrag").nth(board).bounding_box()
        y = box["y"] + box["height"] / 18
        page.mouse.move(box["x"] + box["width"] * 4.5 / 9, y)
        page.mouse.down()
        page.mouse.move(box["x"] + box["width"] * 7.5 / 9, y, steps=6)
        page.mouse.up()
        link(page, f"{painted}{'0' * 56}&")
        assert readout(page, "your-error") > 0


def test_a_click_or_an_arrow_key_hides_a_word(browse):
    page = browse("self-supervised?view=words")
    page.get_by_role("cell", name="smiled,").click()
    link(page, "word=1&")
    expect(page.locator(".stage-flow")).not_to_contain_text("smiled")
    page.locator(".stage-flow").press("ArrowRight")
    link(page, "word=2&")
