"""Every view, and the page around it, passes axe-core and fits a phone."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness import VIEWPORT, choose_file
from pages import LESSONS
from tests.browser.auditing import PHONE, misfits, press, rest, serious
from tests.browser.reading import button, each_view

both_ways = pytest.mark.parametrize(("theme", "size"), [("dark", PHONE), ("light", VIEWPORT)], ids=["phone", "desk"])


def faults(page, theme, *within):
    expect(page.locator(".stApp")).to_have_css("color-scheme", theme)
    rest(page)
    return serious(page, *within) + (misfits(page) if page.viewport_size == PHONE else [])


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path)
def test_every_view_is_accessible_in_the_dark_on_a_phone(browse, lesson):
    """test_every_view.py has the light theme at a desk, so two passes cover both themes and both layouts."""
    page, found = browse(lesson.path, color_scheme="dark", viewport=PHONE), {}
    expect(page.locator("[data-stage]")).to_have_css("color-scheme", "dark")
    for view in each_view(page, lesson):
        found[view] = serious(page, "[data-stage]") + misfits(page)

    button(page, "Guided tour").focus()
    for moment in ("question", "answer"):
        press(page, "Enter")
        expect(page.locator(".stage-strip button:focus")).to_have_count(1)
        found[moment] = misfits(page)
    assert {where: what for where, what in found.items() if what} == {}


@both_ways
def test_the_page_around_the_stage_is_accessible(visit, theme, size):
    page, found = visit("", reduced_motion="reduce", color_scheme=theme, viewport=size), {}

    def audit(what, *within):
        found[what] = faults(page, theme, *within)

    expect(page.locator(".course")).to_be_visible()
    audit("home")
    page.get_by_role("link", name="Guided tour of Regression").click()
    expect(page.locator('[data-stage="regression"] .stage-answers button').first).to_be_visible()
    audit("question")
    page.locator(".stage-answers button").first.click()
    button(page, "Pin").click()
    expect(page.locator(".stage-pinned")).to_be_visible()
    audit("answer and pin")
    for tool in ("Share", "Save", "Lecture"):
        button(page, tool).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        audit(tool)
        page.keyboard.press("Escape")
        expect(button(page, tool)).to_be_focused()
    button(page, "Present").click()
    expect(page.get_by_role("tab")).to_have_count(0)
    audit("presenting")
    button(page, "Present").click()

    tabs = {"Guided tour": "Start anywhere", "Challenge": "Start", "The math": "The functions that ran"}
    for tab, words in (tabs | {"The code": "stands alone", "Your data": "drop it here"}).items():
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_role("tabpanel").get_by_text(words).first).to_be_visible()
        audit(tab, '[role="tabpanel"]')
    choose_file(page, "words.csv", b"a,b\nx,y\nz,w\n")
    expect(page.locator(".complaint:visible")).to_be_visible()
    audit("refused file", ".upload, .complaint")
    assert {where: what for where, what in found.items() if what} == {}


@both_ways
@pytest.mark.parametrize(
    ("path", "words"), [("lectures", "See its"), ("glossary", "See it in"), ("review-theory", "Check")]
)
def test_the_other_pages_are_accessible(visit, path, words, theme, size):
    page = visit(path, wait=False, reduced_motion="reduce", color_scheme=theme, viewport=size)
    expect(page.get_by_text(words).first).to_be_visible()
    assert faults(page, theme, '[data-testid="stMainBlockContainer"]') == []
