"""Typing on the stage, and choosing cells, as the TF-IDF lesson uses them."""

import math

from playwright.sync_api import expect
from pytest import approx

from benchmarks.harness import settle
from tests.browser.reading import link, readout


def notepad(page):
    return page.locator('[data-stage] textarea[name="docs"]')


def test_the_cursor_stays_while_the_picture_follows_each_key(browse):
    page = browse("tfidf?docs=cat&query=cat")
    notepad(page).press("End")
    for _ in "cat":
        page.keyboard.press("Backspace")
    expect(page.locator(".stage-strip")).to_contain_text("The vocabulary is empty")
    page.keyboard.type("a dog")
    page.keyboard.press("Home")
    for key in "cat ":
        page.keyboard.press(key)
        settle(page)
    link(page, "docs=cat+a+dog&")
    expect(notepad(page)).to_be_focused()
    assert notepad(page).evaluate("(pad) => [pad.value, pad.selectionStart]") == ["cat a dog", 4]
    assert readout(page, "vocabulary") == 3


def test_refused_text_stays_to_be_mended(browse):
    page = browse("tfidf")
    lines = "\n".join(["cat"] * 21)
    notepad(page).fill(lines)
    expect(page.locator(".stage-notices")).to_contain_text("it has 21 lines")
    expect(notepad(page)).to_have_value(lines)
    assert readout(page, "documents") == 5
    for _ in "\ncat":
        page.keyboard.press("Backspace")
    assert readout(page, "documents") == 20
    expect(page.locator(".stage-notices")).to_be_empty()


def test_the_link_restores_empty_lines_and_an_empty_query(browse):
    page = browse("tfidf")
    page.locator('input[name="query"]').fill("")
    notepad(page).fill("\ncafé & thé\n\n猫\n")
    link(page, "docs=&docs=caf")
    page.reload()
    assert readout(page, "documents") == 5
    expect(notepad(page)).to_have_value("\ncafé & thé\n\n猫\n")
    expect(page.locator('input[name="query"]')).to_have_value("")


def test_markup_stays_text(browse):
    page = browse("tfidf?view=search&data=animals")
    notepad(page).fill("<u>cat</u> $x$\ndog")
    expect(page.locator(".stage-sheet").nth(1)).to_contain_text("<u>cat</u> $x$")
    assert page.locator("[data-stage] u").count() == 0


def test_a_click_and_the_arrow_keys_choose_a_cell(browse):
    page = browse("tfidf")
    page.locator("table[tabindex] tr").nth(3).locator("td").first.click()
    assert readout(page, "weight") == approx(math.log(1 + 3) * math.log(5 / 6))
    for key in ("ArrowUp", "ArrowUp", "ArrowRight"):
        page.keyboard.press(key)
        settle(page)
    assert link(page, "word=cat&")["doc"] == ["1"]
    expect(page.locator(".stage-chosen")).to_have_text("0.64")
