import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.harness import ROOT, VIEWPORT, launch, serving, settle, streamlit_command

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def site():
    with serving(streamlit_command(ROOT / "app.py")) as address:
        yield address


@pytest.fixture(scope="module")  # Playwright holds an event loop, which other tests must not meet
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser, site):
    """Open a link. Whatever the test then does, the page may raise no error and call no other host."""
    trouble, contexts = [], []

    def open_link(link, at=site, wait=True, **options):
        contexts.append(browser.new_context(**{"viewport": VIEWPORT} | options))
        page = contexts[-1].new_page()
        own = (at.removesuffix("/course"), "data:", "blob:")
        page.on("pageerror", trouble.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and trouble.append(message.text))
        page.on("request", lambda request: request.url.startswith(own) or trouble.append(request.url))
        page.goto(f"{at}/{link}")
        if wait:
            settle(page)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert not trouble
