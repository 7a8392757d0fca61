"""Presenter mode, sharing and pinning, as a teacher uses them."""

import io
from urllib.parse import parse_qs, urlsplit

import zxingcpp
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

from benchmarks.harness import point_on_screen, settle
from tests.browser.reading import button, link, readout, slider
from tests.stage import BY_PATH

PROJECTOR = {"width": 1920, "height": 1080}
CLIPBOARD = ["clipboard-read", "clipboard-write"]
WIDEST_LINE = "(lines) => Math.max(...lines.map((line) => parseFloat(line.style.strokeWidth)))"


def copied(page):
    return page.evaluate("navigator.clipboard.readText()")


def test_a_clicker_goes_through_the_tour_and_answers_wait(browse):
    page = browse("classification?present=1", viewport=PROJECTOR)
    first, second = BY_PATH["classification"].text.tour[:2]
    strip = page.locator(".stage-strip")
    expect(page.get_by_text("Supervised learning").first).to_be_hidden()
    expect(page.get_by_role("tab")).to_have_count(0)
    slider(page, "n").focus()
    page.keyboard.press("PageDown")
    expect(strip).to_contain_text(first.ask)
    expect(strip).not_to_contain_text("Answer")
    page.keyboard.press("PageDown")
    expect(strip).to_contain_text("Answer: “Degree 2”")
    page.keyboard.press("PageDown")
    expect(strip).to_contain_text(second.ask)
    page.keyboard.press("PageUp")
    assert link(page, f"guide={first.id}.answer&present=1")["degree"] == ["2"]

    thick = page.locator(".js-line").evaluate_all(WIDEST_LINE)
    page.keyboard.press("Escape")
    expect(page.get_by_role("tab", name="The math")).to_be_visible()
    settle(page)
    assert page.locator(".js-line").evaluate_all(WIDEST_LINE) < thick / 2


def test_a_point_lands_under_the_pointer_when_the_stage_is_magnified(browse):
    page = browse("regression?present=1", viewport=PROJECTOR)
    page.mouse.click(*point_on_screen(page, 0.5, -1.5))
    assert list(map(float, link(page, "points=0.")["points"][0].split(","))) == approx([0.5, -1.5], abs=0.02)


def test_one_click_copies_a_link_and_a_qr_code_that_restore_the_picture(browse, visit, site):
    page = browse("regression?degree=5&present=1", permissions=CLIPBOARD)
    page.mouse.click(*point_on_screen(page, 0.5, -1.5))
    button(page, "Share").click()
    code = page.get_by_alt_text("The link as a QR code")
    expect(code).not_to_have_js_property("naturalWidth", 0)
    address = copied(page)
    assert zxingcpp.read_barcode(Image.open(io.BytesIO(code.screenshot()))).text == address
    assert "points=" in address
    assert "present" not in address
    assert readout(visit(address.removeprefix(f"{site}/")), "train-mse") == readout(page, "train-mse")


def test_a_link_too_long_for_a_qr_code_is_still_copied(browse):
    points = "".join(f"&points=0.{i}1234567,0.{i}7654321" for i in range(150))
    page = browse(f"regression?data=drawn{points}", permissions=CLIPBOARD)
    button(page, "Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("too long for a QR code")
    assert len(parse_qs(urlsplit(copied(page)).query)["points"]) == 150


def test_a_narrower_exercise(browse, visit, site):
    page = browse("regression?degree=9&lam=0.01", permissions=CLIPBOARD)
    button(page, "Share").click()
    page.locator('[data-use="degree"]').select_option("Locked")
    page.locator('[data-use="noise"]').select_option("Hidden")
    student = visit(copied(page).removeprefix(f"{site}/"))
    expect(slider(student, "degree")).to_be_disabled()
    expect(slider(student, "noise")).to_have_count(0)
    button(student, "Reset").click()
    after = link(student, "lam=0&")
    assert (after["degree"], after["lock"], after["hide"]) == (["9"], ["degree"], ["noise"])


def test_pin_change_swap_and_unpin(browse):
    page = browse("regression?degree=1")
    before = page.locator('[data-readout="test-mse"]').inner_text()
    button(page, "Pin").click()
    expect(page.locator(".stage-pinned")).to_contain_text("Change a setting")
    slider(page, "degree").press("End")
    link(page, "degree=15")
    page.reload()
    expect(page.locator(".stage-pinned")).to_contain_text("Degree = 1.")
    expect(page.locator(".stage-numbers")).to_contain_text(f"pinned {before}")
    button(page, "Swap").click()
    expect(page.locator(".stage-pinned")).to_contain_text("Degree = 15.")
    expect(page.locator('[data-readout="test-mse"]')).to_have_text(before)
    button(page, "Unpin").click()
    expect(page.locator(".stage-pinned")).to_be_hidden()
    assert "pin" not in link(page, "degree=1&")
