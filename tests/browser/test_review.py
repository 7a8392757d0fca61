import re

from playwright.sync_api import expect

from benchmarks.harness import settle


def answer(page, name, text):
    card = page.locator(f".st-key-question-{name}")
    card.get_by_role("textbox").fill(text)
    page.keyboard.press("Enter")
    return card


def test_a_review_on_a_phone_keeps_its_answers_through_the_picture_and_a_reload(visit):
    link = "review-supervised?seed=1&ask=mse,four-counts,best-degree"
    page = visit(link, wait=False, viewport={"width": 390, "height": 700})
    expect(answer(page, "mse", "<b>two")).to_contain_text("“<b>two” is not one number.")
    expect(page.get_by_text("0 of 3 answered")).to_be_visible()
    expect(answer(page, "mse", "6")).to_contain_text("Not quite. You answered “6”. That is the sum")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="See these numbers").click()
    settle(opened.value)
    expect(opened.value.locator("[data-readout=your-mse]")).to_have_attribute("data-value", "2.0")
    opened.value.close()

    expect(answer(page, "four-counts", "0,67")).to_contain_text("Right.")
    page.get_by_text("Degree 1").click()
    page.get_by_role("button", name="Check").press("Enter")
    expect(page).to_have_url(re.compile("best-degree=1"))
    page.reload()
    expect(page.get_by_text("2 of 3 right. Look again at: Regression.")).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390

    page.get_by_role("link", name="New numbers").click()
    expect(page.get_by_text("0 of 6 answered")).to_be_attached()
    expect(page.get_by_role("heading", name="Review: Supervised learning")).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_text("2 of 3 right.")).to_be_visible()


def test_a_review_follows_its_last_lesson_and_gets_a_seed_without_trapping_the_back_button(browse):
    page = browse("medical-test?view=counts")
    page.get_by_test_id("stMain").get_by_role("link", name="Review: Supervised learning").click()
    expect(page).to_have_url(re.compile(r"/review-supervised\?seed=\d+&ask=[a-z,-]+$"))
    expect(page.get_by_test_id("stMain").get_by_role("link", name="Regularization")).to_be_visible()
    page.go_back()
    expect(page.locator("[data-readout=precision]")).to_be_visible()
