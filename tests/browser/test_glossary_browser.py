"""The glossary, where a term is used and on its own page."""

from playwright.sync_api import expect

from benchmarks.harness import settle
from tests.browser.reading import button, link
from tests.stage import BY_PATH
from ui.glossary import ENTRIES

PHONE = {"width": 390, "height": 780}


def test_a_definition_opens_in_place_from_the_strip_and_the_math(visit):
    page = visit("regression?view=likelihood&sigma=0.7")
    strip, card = page.locator(".stage-strip"), page.locator(".term-popover")
    term = strip.get_by_role("link", name="NLL")
    before = link(page, "tilt="), strip.bounding_box()
    assert not page.evaluate("performance.getEntries().some(({ name }) => name.includes('/definition/'))")

    term.press("Enter")
    expect(card).to_contain_text("Under Gaussian noise")
    page.keyboard.press("Tab")
    picture = card.get_by_role("link", name="See it in")
    expect(picture).to_be_focused()
    expect(picture).to_have_attribute("href", "/regression?view=likelihood")
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()
    expect(term).to_be_focused()

    term.click()
    expect(card).to_be_visible()
    assert (link(page, "tilt="), strip.bounding_box()) == before
    term.click()
    expect(card).to_be_hidden()

    page.get_by_role("tab", name="The math").click()
    page.get_by_role("tabpanel").get_by_role("link", name="likelihood", exact=True).click()
    expect(card.locator("dfn")).to_have_text("likelihood")
    expect(card).to_be_in_viewport(ratio=1)
    assert len(page.context.pages) == 1

    button(page, "Present").click()
    expect(strip.get_by_role("link")).to_have_count(0)
    expect(strip).to_contain_text("NLL")


def test_an_open_question_holds_back_the_answer_on_a_phone(visit):
    step = BY_PATH["clustering"].text.tour[0]
    page = visit(f"clustering?{step.start}&guide={step.id}", viewport=PHONE, has_touch=True)
    term, card = page.locator('.stage-strip a[href$="term=centroid"]'), page.locator(".term-popover")
    term.tap()
    expect(card).to_be_in_viewport(ratio=1)
    expect(card).to_contain_text(ENTRIES["centroid"].definition)
    expect(card).not_to_contain_text("mean")
    expect(card.get_by_role("link")).to_have_count(0)
    page.locator(".stage-answers button").first.tap()
    settle(page)
    expect(card).to_be_hidden()
    page.locator(".stage-strip a").first.tap()
    expect(card.get_by_role("link")).to_have_count(2)


def test_the_page_goes_to_a_term_searches_and_leads_to_a_picture(visit):
    page = visit("glossary?term=tf-idf", wait=False)
    cards, field = page.locator(".term-card"), page.get_by_label("Search the glossary")
    expect(page.locator('[data-term="tf-idf"]')).to_be_in_viewport(ratio=1)
    expect(cards).to_have_count(len(ENTRIES))
    field.fill("<b>$x$")
    expect(page.get_by_text("No entry has “<b>$x$”")).to_be_visible()
    page.get_by_role("tab", name="Notation").click()
    expect(page.get_by_role("cell", name="the true function")).to_be_visible()
    page.get_by_role("tab", name="Terms").click()
    field.fill("mnar")
    expect(cards).to_have_count(1)
    cards.get_by_role("link").click()
    settle(page)
    assert link(page, "rate=")["mechanism"] == ["nmar"]
