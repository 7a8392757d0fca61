"""Writing, sharing and presenting a lecture."""

import json
import random

from playwright.sync_api import expect

from benchmarks.harness import choose_file, settle
from tests.browser.reading import button, link, slider

SMALL_PROJECTOR = {"width": 1280, "height": 720}
WATCH_HEADERS = """() => {
  window.flashes = 0;
  const look = () => {
    const headers = document.querySelectorAll('[data-testid="stHeader"], .question');
    window.flashes += [...headers].some((each) => each.checkVisibility()) || !document.querySelector(".lecture-bar");
    requestAnimationFrame(look);
  };
  look();
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def expect_slide(page, count, lesson):
    expect(page.locator(".lecture-count")).to_have_text(count, timeout=60_000)
    expect(page.locator(f'[data-stage="{lesson}"]')).to_have_attribute("aria-busy", "false")
    assert f"/{lesson}?" in page.evaluate("location.href")


def test_a_clicker_goes_through_a_ready_lecture(visit):
    page = visit("lectures?lecture=supervised&slide=2&present=1", viewport=SMALL_PROJECTOR)
    strip = page.locator(".stage-strip")
    expect_slide(page, "2 of 18", "regression")
    page.evaluate(WATCH_HEADERS)
    for key in ["PageUp", "PageUp", "PageDown", "PageUp", "PageDown", "PageDown"]:  # to and fro between two lessons
        page.keyboard.press(key)
    expect_slide(page, "3 of 18", "regression")
    expect(strip).not_to_contain_text("Answer")
    press(page, "Next slide")
    expect(strip).to_contain_text("Answer: “Four times as much”")
    press(page, "Previous slide")
    expect(strip).not_to_contain_text("Answer")

    for _ in range(16):  # six questions and four other slides
        page.keyboard.press("PageDown")
    expect_slide(page, "13 of 18", "classification")
    assert page.evaluate("window.flashes") == 0  # a reload would have cleared it
    expect(strip).to_be_in_viewport(ratio=1)
    page.keyboard.press("PageDown")
    link(page, "guide=features.answer")
    page.reload()
    expect_slide(page, "13 of 18", "classification")
    expect(strip).to_contain_text("Answer")
    page.keyboard.press("Escape")
    expect(page.locator(".lecture-bar")).to_have_count(0)
    button(page, "Present").click()
    expect_slide(page, "13 of 18", "classification")


def test_a_lecture_is_written_kept_and_handed_on(visit, site):
    page = visit("regression?degree=5&lock=degree&pin=view%3Dfit%26degree%3D1", permissions=["clipboard-read"])
    for number, note in enumerate(["<b>First</b>", "Second"], 1):
        button(page, "Lecture").click()
        page.get_by_label("Note").fill(note)
        page.keyboard.press("Enter")
        expect(page.get_by_text(f"Added as slide {number}")).to_be_visible()
        page.keyboard.press("Escape")
    button(page, "Lecture").click()
    page.get_by_role("link", name="Edit or present your lecture").click()
    page.get_by_label("Title").fill("Week 3")
    page.get_by_label("Note on slide 2").fill("Changed")
    press(page, "Move slide 2 up")
    press(page, "Remove slide 1")
    press(page, "Undo")
    page.reload()
    expect(page.get_by_label("Note on slide 1")).to_have_value("Changed")
    with page.expect_download() as saved:
        press(page, "Save file")
    assert saved.value.suggested_filename == "Week 3.json"
    press(page, "Copy link")
    expect(page.get_by_text("The link is copied.")).to_be_visible()
    address = page.evaluate("navigator.clipboard.readText()")

    page.get_by_role("link", name="See its 17 slides").click()
    press(page, "Start from this")
    expect(page.get_by_role("dialog")).to_contain_text("You are writing “Week 3”, with 2 slides")
    press(page, "Replace it")
    expect(page.get_by_label("Title")).to_have_value("Generalization")
    choose_file(page, "newer.json", b'{"version": 2}')
    expect(page.get_by_text("made with a newer Argmin Lab")).to_be_visible()
    choose_file(page, "mine.json", saved.value.path().read_bytes())
    expect(page.get_by_label("Opened lecture")).to_contain_text("<b>First</b>")
    expect(page.get_by_label("Title")).to_have_value("Generalization")
    press(page, "Start from this")
    press(page, "Add to its end")
    expect(page.get_by_label("Note on slide 18")).to_have_value("Changed")
    press(page, "Present from slide 18")
    expect_slide(page, "18 of 19", "regression")
    expect(page.get_by_role("link", name="End", exact=True)).to_have_attribute("href", f"{site}/lectures")

    other = visit(address.removeprefix(f"{site}/"), wait=False)
    press(other, "Present from slide 2")
    expect_slide(other, "2 of 2", "regression")
    expect(other.locator(".lecture-bar")).to_contain_text("<b>First</b>")
    expect(other.locator(".stage-pinned")).to_contain_text("Degree = 1")
    expect(slider(other, "degree")).to_be_disabled()


def test_a_lecture_too_long_for_a_link_is_presented_even_past_a_slide_that_wants_a_file(visit):
    page = visit("lectures?lecture=eNqrVi", wait=False)
    expect(page.get_by_text("damaged or cut short")).to_be_visible()
    draw = random.Random(0)
    filler = [{"lesson": "pca", "pin": draw.randbytes(500).hex()} for _ in range(30)]
    slides = [{"lesson": "pca", "settings": "data=upload"}, {"lesson": "regression"}, *filler]
    choose_file(page, "long.json", json.dumps({"version": 1, "title": "Long", "slides": slides}).encode())
    page.get_by_label("Opened lecture").get_by_role("button", name="Copy link").click()
    expect(page.get_by_text("too long for a link")).to_be_visible()
    press(page, "Present from slide 1")
    expect(page.locator(".upload")).to_be_visible()
    page.reload()
    expect(page.locator(".lecture-count")).to_have_text("1 of 32")
    page.keyboard.press("PageDown")
    settle(page)
    expect_slide(page, "2 of 32", "regression")
