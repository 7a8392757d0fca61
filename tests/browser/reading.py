"""Read the page through the marks of the page contract."""

from urllib.parse import parse_qs, urlsplit

from benchmarks.harness import settle


def readout(page, name):
    settle(page)
    return float(page.locator(f'[data-readout="{name}"]').get_attribute("data-value"))


def slider(page, name):
    return page.locator(f'[data-stage] input[type="range"][name="{name}"]')


def button(page, name):
    return page.locator("[data-stage]").get_by_role("button", name=name, exact=True)


def link(page, containing):
    """The link's settings, once it holds this text."""
    page.wait_for_function("(text) => `${location.search}&`.includes(text)", arg=containing)
    return parse_qs(urlsplit(page.evaluate("location.href")).query)


def open_view(page, lesson, view):
    if len(lesson.views) > 1:  # a lone view has no button
        page.locator(f'button[name="view"][value="{view.name}"]').click()
