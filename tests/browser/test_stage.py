"""The stage's controls and gestures, and how it keeps in step with the link and with Streamlit."""

from playwright.sync_api import expect
from pytest import approx

from benchmarks.harness import center, point_on_screen, settle
from tests.browser.reading import button, link, readout, slider
from tests.stage import numbers

THREE = "regression?data=drawn&degree=1&points=2,2&points=5,5&points=8,8"


def first_point(page, name):
    """The data coordinates of the first point of a named trace in the main chart."""
    x, y = page.locator(".js-plotly-plot").first.evaluate(
        "({ data }, name) => { const { x, y } = data.find((t) => t.name === name); return [x[0], y[0]]; }",
        name,
    )
    return x, y


def test_the_fit_and_the_u_curve_follow_a_slider_before_it_is_released(browse):
    page = browse("overfitting?data=auto&test=0&degree=0")
    box, history = slider(page, "degree").bounding_box(), page.evaluate("history.length")
    link(page, "guide=off")
    page.mouse.move(box["x"] + 8, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + 8 + (box["width"] - 16) / 3, box["y"] + 10, steps=10)
    assert readout(page, "loocv") == approx(19.0332, abs=1e-4)
    assert center(page.locator('[data-handle="sweep"]'))[0] == approx(point_on_screen(page, 5, 20, chart=1)[0], abs=1)
    assert "degree=0" in page.evaluate("location.search")
    page.mouse.up()
    link(page, "degree=5&")
    assert page.evaluate("history.length") == history


def test_the_newest_value_wins(browse):
    page = browse("classification?model=knn&seed=77")
    slider(page, "k").evaluate(
        "(s) => { for (const v of [9, 20, 3, 11]) { s.value = v; s.dispatchEvent(new Event('input')); } }"
    )
    assert readout(page, "nll") == approx(numbers("classification?model=knn&seed=77&k=12")["nll"])


def test_a_slider_runs_on_frames_fetched_ahead(browse):
    page = browse("regression?degree=0")
    with page.expect_response(lambda r: r.url.endswith("/ahead") and '"degree":["15"]' in r.request.post_data) as last:
        slider(page, "degree").focus()
    last.value.finished()
    page.wait_for_timeout(200)
    page.route("**/api/frame", lambda route: route.abort())
    slider(page, "degree").press("End")
    assert readout(page, "train-mse") == approx(numbers("regression?degree=15")["train-mse"])


def test_typed_values_are_exact_and_bad_ones_are_explained(browse):
    page = browse("regression?degree=99&lam=0.00123&utm=<b>")
    expect(page.locator(".stage-notices")).to_contain_text("degree=99 cannot be used")
    expect(slider(page, "lam")).to_have_attribute("aria-valuetext", "0.00123")
    field = page.locator('[data-exact="lam"]')
    field.fill("0.0456")
    field.press("Enter")
    assert link(page, "lam=0.0456&")["utm"] == ["<b>"]
    field.fill("<img src=x>")
    field.press("Enter")
    expect(page.locator(".stage-notices")).to_contain_text("“<img src=x>” is not a number")
    expect(field).to_have_value("0.0456")


def test_play_pause_step_and_step_back(browse):
    page = browse("regression?view=by-hand")
    step = slider(page, "step")
    button(page, "Step").click()
    button(page, "Step").click()
    button(page, "Step back").click()
    assert readout(page, "your-mse") == approx(numbers("regression?view=by-hand&step=1")["your-mse"])
    button(page, "Play").click()
    page.wait_for_function("document.querySelector('[name=step]').valueAsNumber > 4")
    button(page, "Pause").click()
    paused = step.input_value()
    link(page, f"step={paused}&")
    page.wait_for_timeout(400)
    assert step.input_value() == paused


def test_the_mouse_adds_moves_and_deletes_points(browse):
    page = browse(THREE)
    page.mouse.move(*point_on_screen(page, 8, 8))
    page.mouse.down()
    page.mouse.move(*point_on_screen(page, 8, 2), steps=5)
    assert readout(page, "coefficient-1") == approx(0, abs=0.02)  # before the button is released
    page.mouse.up()
    page.mouse.click(*point_on_screen(page, 1, 9))
    settle(page)
    page.mouse.dblclick(*point_on_screen(page, 2, 2))
    points = link(page, "seed=0&points=5,5&")["points"]
    assert [float(v) for point in points for v in point.split(",")] == approx([5, 5, 8, 2, 1, 9], abs=0.06)


def test_a_finger_adds_moves_and_deletes_points(visit):
    page = visit(THREE, has_touch=True)
    devtools = page.context.new_cdp_session(page)

    def touch(kind, *place):
        points = [dict(zip("xy", point_on_screen(page, *place), strict=True))] if place else []
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", 8, 8)
    for y in (7, 5, 2):
        touch("touchMove", 8, y)
    touch("touchEnd")
    expect(page.locator(".stage-note").first).to_contain_text("N = 3")
    page.touchscreen.tap(*point_on_screen(page, 1, 9))
    expect(page.locator(".stage-note").first).to_contain_text("N = 4")
    settle(page)
    place = point_on_screen(page, 2, 2)
    page.touchscreen.tap(*place)
    page.touchscreen.tap(*place)
    points = link(page, "seed=0&points=5,5&")["points"]
    assert [float(v) for point in points for v in point.split(",")] == approx([5, 5, 8, 2, 1, 9], abs=0.06)


def test_dragging_a_row_of_a_table_moves_only_that_row(browse):
    page = browse("regression?data=auto&test=0")
    page.mouse.move(*point_on_screen(page, *first_point(page, "training")))
    page.mouse.down()
    page.mouse.move(*point_on_screen(page, 220, 45), steps=12)
    page.mouse.up()
    settings = link(page, "points=2")
    assert (len(settings["removed"]), len(settings["points"])) == (1, 1)


def test_typed_points_stay_in_the_box_until_they_are_mended(browse):
    page = browse(THREE)
    button(page, "Points").click()
    box = page.locator('textarea[name="points"]')
    box.fill("0, 1\n1, three")
    button(page, "Use these").click()
    expect(page.locator(".stage-complaint")).to_contain_text("“three” is not a number")
    expect(box).to_have_value("0, 1\n1, three")
    box.fill("0, 1\n1, 3")
    button(page, "Use these").click()
    assert readout(page, "coefficient-1") == approx(2)


def test_handles_solve_a_challenge_by_mouse_and_move_by_keys(browse):
    page = browse("regression?view=by-hand")
    button(page, "Challenge").click()
    expect(page.locator(".stage-strip")).to_contain_text("Not yet")
    button(page, "Hint").click()
    expect(page.locator(".stage-strip")).to_contain_text("Hint: Get the height right")
    for end, x in [("left", -0.735), ("right", 0.735)]:
        settle(page)
        page.mouse.move(*center(page.locator(f'[data-handle="{end}"]')))
        page.mouse.down()
        page.mouse.move(*point_on_screen(page, x, 0.155 + 0.89 * x), steps=4)
        page.mouse.up()
    expect(page.locator(".stage-strip")).to_contain_text("Solved")
    page.locator('[data-handle="right"]').press("Shift+ArrowUp")
    expect(page.locator(".stage-strip")).to_contain_text("Not yet")


def test_the_code_catches_up_and_reset_goes_back(browse):
    page = browse("regression?data=auto")
    page.get_by_role("tab", name="The code").click()
    expect(page.get_by_test_id("stCode")).to_contain_text("degree = 3")
    slider(page, "degree").press("End")
    expect(page.get_by_test_id("stCode")).to_contain_text("degree = 15")
    button(page, "Reset").click()
    assert link(page, "data=sine&")["degree"] == ["3"]


def test_columns_are_chosen_and_repeat_in_the_link(browse):
    page = browse("classification?data=penguins")
    button(page, "Inputs: 4 of 4").click()
    for column in ("bill_depth_mm", "body_mass_g"):
        page.get_by_label(column).click()
    link(page, "species&columns=bill_length_mm&columns=flipper_length_mm&seed")
    expect(page.locator(".xtitle").first).to_have_text("bill_length_mm")


def test_from_home_through_the_lessons_and_back(visit):
    page = visit("")
    page.get_by_role("link", name="Guided tour of Regression").click()
    expect(page.locator(".stage-strip")).to_contain_text("Step 1 of")
    page.get_by_role("link", name="Letting the line bend").click()
    expect(page.locator(".stage-strip")).to_contain_text("Step 3 of")
    expect(page.locator(".stage-bar")).to_be_in_viewport()
    link(page, "residuals=1")
    page.get_by_test_id("stMain").get_by_role("link", name="Overfitting").click()
    expect(page.locator('[data-stage="overfitting"][aria-busy="false"]')).to_be_visible()
    assert link(page, "view=u-curve")["data"] == ["sine"]
    page.go_back()
    expect(page.locator(".stage-strip")).to_contain_text("Step 3 of")
    assert page.locator("[data-stage]").count() == 1


def test_the_charts_follow_the_theme(browse):
    page = browse("regression", color_scheme="dark")
    fit = page.locator(".js-plotly-plot").first.locator(".scatterlayer .js-line").last
    expect(fit).to_have_css("stroke", "rgb(241, 242, 250)")
    page.emulate_media(color_scheme="light")
    expect(fit).to_have_css("stroke", "rgb(32, 35, 58)")


def test_hover_reads_the_curve_as_it_is_now(browse):
    page = browse("overfitting")
    slider(page, "lam").press("End")
    value = readout(page, "train-mse")
    x, y = point_on_screen(page, 12, value, chart=1)
    page.mouse.move(x - 30, y)
    page.wait_for_timeout(300)
    page.mouse.move(x, y, steps=3)
    expect(page.locator(".hoverlayer .hovertext")).to_contain_text(f"{value:.5g}"[:5])


def test_a_lost_server_gets_a_sentence_and_the_stage_recovers(browse):
    page = browse("regression")
    page.route("**/api/*", lambda route: route.abort())
    button(page, "New sample").click()
    expect(page.locator(".stage-notices")).to_contain_text("The server does not answer")
    page.unroute("**/api/*")
    button(page, "New sample").click()
    link(page, "seed=1&")
    expect(page.locator(".stage-notices")).to_be_hidden()


def test_back_returns_to_points_that_were_left_behind(browse):
    page = browse("overfitting?data=drawn&points=1,1&points=2,7&points=3,3")
    button(page, "Many samples").click()
    expect(page.locator(".stage-notices")).to_contain_text("Back button")
    link(page, "view=many-samples&")
    page.go_back()
    expect(page.locator(".stage-note").first).to_contain_text("N = 3 ")
    assert link(page, "view=u-curve&")["points"] == ["1,1", "2,7", "3,3"]


def test_a_value_that_one_stop_rules_out_is_back_at_the_next(browse):
    page = browse("classification?model=knn&k=40")
    slider(page, "n").press("Home")
    expect(page.locator(".stage-notices")).to_contain_text("k=40 cannot be used")
    slider(page, "n").press("End")
    expect(slider(page, "k")).to_have_attribute("aria-valuetext", "40")


def test_controls_are_those_of_the_new_view(browse):
    page = browse("regression?view=likelihood")
    button(page, "Fit").click()
    settle(page)
    button(page, "Step").click()
    link(page, "degree=4&")


def test_quick_clicks_all_count(browse):
    page = browse("regression")
    button(page, "New sample").evaluate("(b) => { b.click(); b.click(); b.click(); }")
    link(page, "seed=3&")


def test_the_last_change_is_in_the_link_before_the_learner_leaves(browse):
    page = browse("regression")
    slider(page, "degree").press("End")
    settle(page)
    page.locator("h1").click()
    assert "degree=15&" in page.evaluate("location.search")


def test_the_elbow_waits_while_a_point_is_held(browse):
    page = browse("clustering?data=drawn&over=k")
    elbow = page.locator(".js-plotly-plot").nth(1)
    drawn = "(plot) => [plot.data[0].x.length, plot._fullLayout.yaxis.range[1]]"
    count, top = elbow.evaluate(drawn)
    scatter = elbow.evaluate("(plot) => plot.data[0].y[0]")
    before = readout(page, "objective")
    page.mouse.move(*point_on_screen(page, -2.5, -1))
    page.mouse.down()
    page.mouse.move(*point_on_screen(page, -3, 2), steps=4)
    assert readout(page, "objective") > before
    assert elbow.evaluate(drawn)[1] == top
    assert elbow.evaluate(drawn)[0] < count  # the curve is left out
    expect(page.locator(".stage-strip")).to_contain_text("Let go")
    page.mouse.up()
    expect(page.locator(".stage-strip")).to_contain_text("The silhouette peaks")
    settle(page)
    assert elbow.evaluate(drawn)[0] == count
    assert scatter < elbow.evaluate("(plot) => plot.data[0].y[0]") < elbow.evaluate(drawn)[1]


def test_the_page_reruns_only_for_a_tab_that_shows_the_settings(browse):
    page = browse("regression")
    link(page, "degree=3&")
    page.evaluate("addEventListener('popstate', () => { window.told = true; }, { once: true }), window.told = false")
    slider(page, "degree").press("ArrowRight")
    link(page, "degree=4&")
    assert not page.evaluate("told")
    page.get_by_role("tab", name="The code").dispatch_event("click")  # as a screen reader may, with no press
    expect(page.locator("code").first).to_contain_text("degree = 4")


def test_the_same_step_of_the_tour_can_be_opened_again(browse):
    page = browse("regression")
    step = page.get_by_role("tabpanel").get_by_role("link").first
    for _ in range(2):
        step.click()
        link(page, "guide=squares&")
        button(page, "Reset").click()
        link(page, "guide=off&")


def test_a_switch_that_two_views_share_takes_the_new_name(browse):
    page = browse("uncertainty?view=forecast")
    button(page, "Calibration").click()
    expect(page.get_by_role("checkbox")).to_have_accessible_name("Show the optimizer's T")


def test_the_marks_stay_when_a_late_font_makes_plotly_draw_again(visit, site):
    def outlines():
        return page.locator(".scatterlayer .points").evaluate_all("(all) => all.map((each) => each.children.length)")

    page, fonts = visit("data", wait=False), []
    page.route("**/*.woff2", lambda route: fonts.append(route))
    page.goto(f"{site}/regression", wait_until="commit")
    settle(page)
    before = outlines()
    page.locator(".js-plotly-plot").first.evaluate("(p) => p.on('plotly_afterplot', () => { p.id = 'again'; })")
    for route in fonts:
        route.continue_()
    page.wait_for_selector("#again")
    assert outlines() == before
    assert 30 in before
