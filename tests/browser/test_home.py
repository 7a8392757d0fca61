"""The home page: its stage, the way into the course, and the course map."""

import pytest
from playwright.sync_api import expect

from pages import LESSONS
from tests.browser.reading import link, readout, slider
from tests.browser.test_every_view import OVERFLOWING

FIRST, *_, LAST = CARDS = LESSONS[1:]
ALL_DRAWN = "() => [...document.querySelectorAll('.course img')].every((image) => image.naturalWidth)"
THUMBNAILS = "performance.getEntriesByType('resource').filter(({ name }) => name.includes('/thumbnail/')).length"


def see_map(page):
    page.locator(".course li").first.scroll_into_view_if_needed()
    page.wait_for_function(ALL_DRAWN)


@pytest.mark.parametrize("address", ["?n=1", "home?n=1"])
def test_the_first_screen_has_the_stage_and_the_way_in(visit, address):
    page = visit(address)
    assert readout(page, "experience") == 1
    assert page.evaluate(OVERFLOWING) == []
    expect(page.locator(".course li")).to_have_count(len(CARDS))
    assert page.evaluate(THUMBNAILS) == 0
    start = page.get_by_role("link", name="Start the course")
    expect(start).to_be_in_viewport(ratio=1)
    start.click()
    expect(page.locator(f'[data-stage="{FIRST.path}"] .stage-strip')).to_contain_text("Step 1 of")


def test_a_gesture_leaves_the_map_alone_and_a_card_opens_its_lesson(visit):
    page = visit("")
    see_map(page)
    page.evaluate("""() => {
        window.changes = 0;
        const map = document.querySelector(".course");
        window.map = map;
        new MutationObserver(() => changes++).observe(map, { subtree: true, childList: true, attributes: true });
    }""")
    slider(page, "n").press("End")
    link(page, "n=30&")
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    page.wait_for_timeout(1000)  # for the rerun, which changes nothing that could be awaited
    assert page.evaluate("[changes, map.isConnected]") == [0, True]
    assert page.evaluate(THUMBNAILS) == len(CARDS)

    page.locator(".course li").last.click()
    expect(page.locator(f'[data-stage="{LAST.path}"] .stage-bar')).to_be_in_viewport()
    assert page.evaluate("window.changes") == 0  # so the page was not loaded anew
    page.go_back()
    expect(page.locator('[data-stage="home"] [data-readout="experience"]')).to_have_text("30")


def test_the_map_fits_a_phone_and_follows_the_theme(visit):
    page = visit("", viewport={"width": 390, "height": 844})
    see_map(page)
    assert page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth <= main.clientWidth")
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".course img").last).to_have_attribute("src", f"/api/thumbnail/{LAST.path}?theme=dark")


def test_home_is_reached_from_its_other_address_and_offers_downloads(visit):
    page = visit("home?view=by-hand")
    page.get_by_role("link", name="Home").click()
    link(page, "view=experience")
    page.get_by_role("tab", name="Your data").click()
    expect(page.get_by_text("This lesson keeps to its own data.")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="curve.csv").click()
    assert download.value.path().read_text(encoding="utf-8-sig").startswith('"n","this order","all orders"')
