"""Read the page through the marks of the page contract."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from benchmarks.harness import settle

POLLING = 30  # ms; by default Playwright asks on every display frame, and so has them all drawn


def readout(page, name):
    settle(page)
    return float(page.locator(f'[data-readout="{name}"]').get_attribute("data-value"))


def slider(page, name):
    return page.locator(f'[data-stage] input[type="range"][name="{name}"]')


def button(page, name):
    return page.locator("[data-stage]").get_by_role("button", name=name, exact=True)


def link(page, containing):
    """The link's settings, once it holds this text."""
    page.wait_for_function("(text) => `${location.search}&`.includes(text)", arg=containing, polling=POLLING)
    return parse_qs(urlsplit(page.evaluate("location.href")).query)


def written(page):
    """The link's settings as the stage has them now. Any key press outside the stage writes the link."""
    settle(page)
    page.locator("h1").first.dispatch_event("keydown")
    return link(page, "guide=")


def each_view(page, lesson):
    """Go through a lesson's views by keyboard, from the one that is open."""
    choices = page.locator('button[name="view"]')
    chosen = choices.and_(page.locator('[aria-pressed="true"]'))
    start = lesson.views[0].name
    if len(lesson.views) > 1:  # a lone view has no button
        start = chosen.get_attribute("value")
    yield start
    for name in (view.name for view in lesson.views if view.name != start):
        choice = choices.and_(page.locator(f'[value="{name}"]'))
        choice.press("Enter")
        settle(page)
        expect(choice.and_(chosen)).to_be_focused()
        yield name
