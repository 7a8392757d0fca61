"""Points, brushes and tables by keyboard; what a screen reader gets; and a finger on a phone."""

from playwright.sync_api import expect
from pytest import approx

from benchmarks.harness import center, choose_file, point_on_screen, settle
from tests.browser.auditing import PHONE, press
from tests.browser.reading import button, slider, written

THREE = "regression?data=drawn&degree=1&points=2,2&points=5,5&points=8,8"
SCROLLED = "document.querySelector('[data-testid=stMain]').scrollTop"


def points(page):
    return [tuple(map(float, point.split(","))) for point in written(page)["points"]]


def test_keys_add_move_and_delete_points(browse):
    page = browse(THREE)
    button(page, "Reset").focus()
    press(page, "Tab")
    expect(page.locator(".stage-cursor").first).to_be_focused()
    expect(page.locator(".stage-keys:visible")).to_contain_text("Delete removes")
    press(page, "Shift+ArrowUp", "Enter")
    *old, (x, y) = points(page)
    assert (old, x) == ([(2, 2), (5, 5), (8, 8)], approx(5, abs=0.02))
    assert y > 5.5
    assert center(page.locator(".stage-cursor:focus")) == approx(point_on_screen(page, x, y), abs=1)

    press(page, "n", "Enter", "Shift+ArrowDown", "Shift+ArrowDown", "Enter", "ArrowLeft")
    assert points(page)[2] == approx((8, 8 - 2 * (y - 5)), abs=0.05)
    press(page, "p", "p", "p", "Delete", "Delete")
    assert [round(x) for x, _ in points(page)] == [5, 8, 5]

    page.goto(page.url.split("?")[0] + "?data=auto&test=0")  # a row of a table gets a new number when it is moved
    settle(page)
    page.locator(".stage-cursor").first.focus()
    press(page, "n", "Enter", "ArrowUp", "ArrowUp", "ArrowUp", "Tab")
    assert (len(written(page)["removed"]), len(points(page))) == (1, 1)


def test_keys_click_and_paint_with_a_brush(browse):
    page = browse("self-supervised?view=pixels")

    def flipped(act):
        before = written(page)["mask"][0]
        act()
        return [i for i, (a, b) in enumerate(zip(before, written(page)["mask"][0], strict=True)) if a != b]

    def hold_space():
        page.keyboard.down("Space")
        press(page, "ArrowRight")
        page.keyboard.up("Space")
        press(page, "ArrowDown")

    page.locator(".stage-cursor").first.focus()
    press(page, *["ArrowLeft"] * 9, *["ArrowUp"] * 9)
    assert flipped(lambda: press(page, "Enter", "ArrowDown")) == [0]
    assert flipped(lambda: press(page, "Space", "ArrowRight", "ArrowRight", "Space", "ArrowDown")) == [8, 9, 10]
    assert flipped(hold_space) == [18, 19]


def test_arrows_only_point_in_a_table_where_choosing_removes(browse):
    page = browse("separation?view=formulas")
    table = page.locator("table[tabindex]")
    terms = table.locator("td").all_inner_texts()
    table.focus()
    press(page, "ArrowLeft", "ArrowRight")
    expect(table.locator("td")).to_have_text(terms)
    press(page, "Enter")
    expect(table).not_to_contain_text(terms[0])


def test_a_screen_reader_follows_the_state_without_being_flooded(browse):
    page = browse("regression?degree=0")
    chart, voice = page.locator(".stage-plot").first, page.locator(".stage-voice")
    assert "fit: level" in chart.get_attribute("aria-label")
    box = slider(page, "degree").bounding_box()
    page.mouse.move(box["x"] + 8, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + 10, steps=15)
    settle(page)
    assert "fit: rises and falls" in chart.get_attribute("aria-label")
    expect(voice).to_be_empty()
    page.mouse.up()
    expect(voice).to_have_text(page.locator(".stage-strip p").inner_text())


def test_the_focus_follows_the_tour_and_a_veil_hides_the_words_too(browse):
    page = browse("overfitting")
    button(page, "Guided tour").press("Enter")
    expect(page.locator(".stage-answers button").first).to_be_focused()
    assert page.locator(".stage-veiled .stage-plot").get_attribute("aria-label") == "The U-curve"
    press(page, "Enter")
    expect(button(page, "Next")).to_be_focused()
    press(page, "Enter")
    expect(page.locator(".stage-answers button").first).to_be_focused()
    button(page, "Leave").press("Enter")
    expect(button(page, "Guided tour")).to_be_focused()
    button(page, "Pin").press("Enter")
    button(page, "Unpin").press("Enter")
    expect(page.locator(".stage-pinned")).to_be_hidden()
    expect(page.locator("[data-stage] :focus")).to_be_visible()


def test_the_focus_goes_to_the_file_field_and_back(visit):
    page = visit("regression")
    menu = page.locator('select[name="data"]')
    menu.focus()
    menu.select_option("upload")
    expect(page.locator("input[type=file]")).to_be_focused()
    choose_file(page, "line.csv", b"x,y\n" + b"".join(b"%d,%d\n" % (i, i * i) for i in range(20)))
    settle(page)
    expect(page.locator("[data-stage] :focus")).to_be_visible()


def test_on_a_phone_a_swipe_scrolls_and_a_tap_or_a_stroke_paints(visit):
    page = visit("self-supervised?view=pixels", viewport=PHONE, has_touch=True, is_mobile=True)
    devtools, start = page.context.new_cdp_session(page), written(page)["mask"][0]

    def stroke(at, by):
        x, y = point_on_screen(page, *at)
        for i in range(9):
            touch = {"x": x + by[0] * i / 8, "y": y + by[1] * i / 8}
            kind = "touchMove" if i else "touchStart"
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [touch]})
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    expect(page.locator(".stage-controls")).to_be_in_viewport(ratio=0.99)
    page.touchscreen.tap(*point_on_screen(page, 0.5, 8.5))
    tapped = written(page)["mask"][0]
    assert (tapped[0] != start[0], tapped[1:]) == (True, start[1:])
    stroke((0.5, 7.5), (120, 0))
    painted = written(page)["mask"][0]
    assert sum(a != b for a, b in zip(painted, tapped, strict=True)) >= 3
    assert page.evaluate(SCROLLED) == 0

    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)  # so that the finger never counts as resting
    stroke((4.5, 6.5), (0, -160))
    page.clock.resume()
    page.wait_for_function(f"{SCROLLED} > 50")
    assert written(page)["mask"][0] == painted


def test_on_a_phone_a_question_stays_with_its_chart_and_the_page_jumps_if_motion_is_reduced(visit):
    page = visit("overfitting", viewport=PHONE, reduced_motion="reduce")
    button(page, "Guided tour").click()
    settle(page)
    assert page.locator(".stage-columns").bounding_box()["y"] == approx(64, abs=1)
    expect(page.locator(".stage-strip")).to_be_in_viewport(ratio=0.99)
    page.evaluate("() => { Element.prototype.scrollIntoView = ({ behavior }) => (window.behavior = behavior); }")
    button(page, "Leave").click()
    button(page, "More below ↓").click()
    assert page.evaluate("window.behavior") == "instant"
