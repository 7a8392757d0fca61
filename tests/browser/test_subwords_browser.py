"""Merging by hand and typing, in a real browser."""

from playwright.sync_api import expect

from benchmarks.harness import settle
from tests.browser.reading import button, readout


def test_a_pair_is_chosen_by_click_or_key_and_merged(browse):
    page = browse("subwords?view=by-hand&data=hens&budget=2&reveal=1&guide=beat-greedy")
    page.get_by_role("cell", name="t + h", exact=True).click()
    settle(page)
    page.keyboard.press("ArrowUp")
    expect(page.locator(".stage-grid .stage-chosen")).to_have_text("e + </w>")
    for tokens in (39, 35):
        button(page, "Merge the chosen pair").click()
        assert readout(page, "your-tokens") == tokens
    expect(page.locator(".stage-strip")).to_contain_text("Solved")


def test_typed_text_comes_back(browse):
    page, text = browse("subwords?view=bytes"), "<b>e\u0301</w>  👩‍👧 UNK"
    page.locator('input[name="sentence"]').fill(text)
    assert readout(page, "bytes") == len(text.encode())
    assert page.locator(".stage-flow td").last.text_content() == text
