"""Progress, as a learner earns it, sees it, keeps it and resets it."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from benchmarks.harness import ROOT, choose_file, serving, settle, streamlit_command
from pages.home import HOME
from tests.browser.reading import button, link, slider

KEY = "argmin-lab/progress/1/"
VERSION_1 = {  # as the first release wrote it: never edit this sample
    "argmin-lab/progress/1/done/pca/challenge/axis": "true",
    "argmin-lab/progress/1/done/pca/challenge/encode": "true",
    "argmin-lab/progress/1/done/home/step/one-penguin": "true",
    "argmin-lab/progress/1/place/pca/picture": '{"query":"view=by-hand&angle=30","time":1700000000000}',
}
UNKNOWN = {
    f"{KEY}done/later/step/first": "true",
    f"{KEY}place/later/guide": '{"query":"guide=first","time":1700000009000}',
    "argmin-lab/progress/2/anything": "[]",
}
DAMAGED = {
    f"{KEY}done/regression/challenge/best-line": "tr",
    f"{KEY}place/regression/guide": '{"query":',
    f"{KEY}place/density/guide": '{"query":7,"time":1700000009000}',
    f"{KEY}place/tfidf/picture": "null",
}
BLOCK = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })"
FILL = """() => {
    for (let size = 2 ** 23; size >= 1; size /= 2)
        try { localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size); } catch {}
}"""


def stored(page):
    return page.evaluate("({ ...localStorage })")


def done(page):
    return {key.removeprefix(f"{KEY}done/") for key in stored(page) if "/done/" in key}


def press(page, name):
    button(page, name).click()
    settle(page)


def answer(page):
    page.locator(".stage-answers button").first.click()
    settle(page)


def counts(page, title):
    return page.locator(".course li", has=page.get_by_label(f"Guided tour of {title}")).locator(".course-count")


def way_in(page):
    return page.locator(".way-in")


def go_home(page):
    page.get_by_test_id("stTopNavLink").get_by_text("Home").click()
    page.wait_for_selector('[data-stage="home"][aria-busy="false"]')


def another_tab(page, address):
    tab = page.context.new_page()
    tab.goto(address)
    settle(tab)
    return tab


def test_a_tour_is_marked_at_once_and_outlasts_a_restart_under_a_sub_path(visit):
    command, tour = streamlit_command(ROOT / "app.py", "--server.baseUrlPath=course"), HOME.text.tour
    with serving(command, "/course") as address:
        page = visit("", at=address)
        page.get_by_role("tab", name="Guided tour").click()
        press(page, "Guided tour")
        for step in tour[:-1]:
            answer(page)
            expect(page.get_by_role("link", name=step.title)).to_have_accessible_name(f"{step.title} , answered")
            press(page, "Next")
        expect(page.get_by_role("link", name="tour finished")).to_have_count(0)
        answer(page)
        expect(page.get_by_role("link", name="tour finished")).to_have_text("Home")
        expect(way_in(page)).to_have_text("Start the course: Regression")  # not the step that is on show
        left = link(page, f"guide={tour[-1].id}.1")
        page.goto("about:blank")
    with serving(command, "/course", port=urlsplit(address).port):
        page.goto(address)
        expect(page.get_by_role("link", name="tour finished")).to_have_text("Home")
        settle(page)
        page.get_by_role("link", name="Continue: What is learning?").click()
        expect(page.locator(".stage-strip")).to_contain_text(f"Step {len(tour)} of")
        assert link(page, f"guide={tour[-1].id}.1") == left
        page.get_by_role("link", name="Start the course").click()
        expect(page.locator('[data-stage="regression"]')).to_be_visible()


def test_two_tabs_add_up_and_a_reset_asks_first(visit, site):
    home = visit("")
    tab = another_tab(home, f"{site}/regression")
    press(home, "Guided tour")
    press(tab, "Guided tour")
    answer(home)
    answer(tab)
    expect(counts(home, "Regression").first).to_contain_text("1 of")
    assert {task.split("/")[0] for task in done(home)} == {"home", "regression"}

    tab.get_by_role("tab", name="Challenge").click()
    challenge = tab.locator(".st-key-task-regression-challenge-five-steps")
    tab.get_by_role("link", name="Start").nth(1).click()
    expect(tab.locator(".stage-strip")).to_contain_text("Not yet")
    with tab.expect_response(lambda response: "/ahead" in response.url and '"done":true' in response.text()):
        slider(tab, "rate").focus()
    assert "solved" not in challenge.aria_snapshot()
    while "Not yet" in tab.locator(".stage-strip").inner_text():
        slider(tab, "rate").press("ArrowRight")
        settle(tab)
    expect(counts(home, "Regression").last).to_contain_text("1 of")
    assert "solved" in challenge.aria_snapshot()
    link(tab, f"rate={slider(tab, 'rate').get_attribute('aria-valuetext')}&")

    home.get_by_role("button", name="Reset progress").click()
    home.keyboard.press("Enter")  # the safe choice has the focus
    expect(home.get_by_role("dialog")).to_have_count(0)
    expect(way_in(home)).to_have_text("Continue: Regression")
    home.get_by_role("button", name="Reset progress").click()
    home.get_by_role("button", name="Erase my progress").click()
    expect(counts(home, "Regression")).to_contain_text(["0 of", "0 of"])
    expect(way_in(home)).to_have_text("Start the course: Regression")
    tab.reload()  # at a solved challenge, which nobody has solved since
    settle(tab)
    expect(tab.locator(".stage-strip")).to_contain_text("Solved")
    assert done(tab) == set()


def test_continue_returns_to_the_picture_but_not_to_a_lecture(visit):
    page = visit("overfitting?lock=lam")
    slider(page, "degree").press("End")
    settle(page)
    left = link(page, f"degree={slider(page, 'degree').get_attribute('aria-valuetext')}&")
    press(page, "Present")
    page.goto(page.url.replace("&lock=lam", ""))
    settle(page)
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    expect(page.locator(".stage-strip")).to_contain_text("Answer:")
    assert done(page) == set()

    page.goto(page.url.partition("overfitting")[0])
    settle(page)
    slider(page, "n").press("End")
    link(page, "n=30&")
    page.get_by_role("link", name="Continue: Overfitting").click()
    expect(page.locator('[data-stage="overfitting"]')).to_have_attribute("aria-busy", "false")
    assert link(page, "lock=lam") == left


def test_continue_returns_to_an_upload(visit):
    page = visit("regression?data=upload&x=age&y=height", wait=False)
    choose_file(page, "trees.csv", b"height,age\n" + b"".join(b"%d,%d\n" % (i * i, i) for i in range(20)))
    settle(page)
    left = link(page, "degree=")
    go_home(page)
    way_in(page).click()
    expect(page.locator('[data-stage="regression"]')).to_have_attribute("aria-busy", "false")
    assert link(page, "data=upload") == left


def test_version_1_opens_whole_beside_unknown_and_damaged_entries(visit, site):
    entries = VERSION_1 | UNKNOWN | DAMAGED | {"unrelated": "kept"}
    origin = {"origin": site, "localStorage": [{"name": key, "value": value} for key, value in entries.items()]}
    page = visit("", storage_state={"origins": [origin]})
    expect(way_in(page)).to_have_attribute("href", "/pca?view=by-hand&angle=30")
    expect(counts(page, "PCA")).to_contain_text(["0 of", "2 of"])
    expect(counts(page, "Regression")).to_contain_text(["0 of", "0 of"])
    page.get_by_role("button", name="Unsupervised learning").click()
    expect(page.get_by_role("menuitem", name="all challenges solved")).to_contain_text("PCA")
    page.keyboard.press("Escape")
    page.get_by_role("tab", name="Guided tour").click()
    expect(page.get_by_role("link", name="answered")).to_contain_text(HOME.text.tour[0].title)
    assert entries.items() <= stored(page).items()

    page.evaluate(FILL)
    press(page, "Guided tour")
    answer(page)
    press(page, "Next")
    answer(page)
    expect(page.get_by_role("link", name="answered")).to_have_count(2)
    page.get_by_role("tab", name="Course map").click()
    expect(page.get_by_text("storage is blocked or full")).to_be_visible()
    page.get_by_role("button", name="Reset progress").click()
    page.get_by_role("button", name="Erase my progress").click()
    assert [key for key in stored(page) if key in entries] == ["unrelated"]


def test_with_storage_blocked_progress_lasts_as_long_as_the_page(visit, site):
    page = visit("data", wait=False)
    with page.add_init_script(BLOCK):
        page.goto(f"{site}/regression")
    assert page.evaluate("() => { try { localStorage; } catch (error) { return error.name; } }") == "SecurityError"
    settle(page)
    press(page, "Guided tour")
    answer(page)
    go_home(page)
    expect(counts(page, "Regression").first).to_contain_text("1 of")
    expect(way_in(page)).to_have_text("Continue: Regression")
    expect(page.get_by_text("storage is blocked or full")).to_be_visible()
