import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.harness import ROOT, launch, serving, settle, streamlit_command
from tests.browser.tabs import Tab

expect.set_options(timeout=15_000)

# Two names for this machine's loopback, for test_classroom.py.
NAMES = ["--host-resolver-rules=MAP teacher.test 127.0.0.2, MAP example.edu 127.0.0.1", "--no-proxy-server"]
# Emulate no graphics card, and give JavaScript so much memory that it seldom collects garbage or compiles twice.
HEAP = "--min-semi-space-size=64 --max-semi-space-size=64 --initial-old-space-size=512"
THRIFT = ["--disable-gpu", f"--js-flags={HEAP} --single-threaded-gc --no-flush-bytecode --no-memory-reducer"]
EQUIPMENT = {"viewport", "color_scheme", "reduced_motion", "permissions", "look_ahead"}  # see Tab.equip


@pytest.fixture(scope="session")
def site():
    with serving(streamlit_command(ROOT / "app.py")) as address:
        yield address


@pytest.fixture(scope="package")  # Playwright holds an event loop, which other tests must not meet
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, *NAMES, *THRIFT)


@pytest.fixture(scope="package")
def idle_tabs(browser):  # noqa: ARG001
    return []


@pytest.fixture
def borrow(request, browser, site, idle_tabs):
    """Get a tab, and say how to tidy it. Whatever the test then does, it may raise no error and call no other host.

    A tab is not used again if the test fails, or if it has another server or options that cannot be changed.
    """
    lent, failures = [], request.session.testsfailed

    def lend(at, options, tidy):
        lasting = {name: options.pop(name) for name in options.keys() - EQUIPMENT}
        ordinary = at == site and not lasting
        tab = idle_tabs.pop() if ordinary and idle_tabs else Tab(browser, at, **lasting)
        lent.append((tab, ordinary and tidy))
        tab.equip(**options)
        return tab

    yield lend
    trouble = [each for tab, _ in lent for each in tab.trouble]
    for tab, tidy in reversed(lent):
        if tidy and not trouble and request.session.testsfailed == failures:
            tidy(tab)
            tab.trouble.clear()
            idle_tabs.append(tab)
        else:
            tab.context.close()
    assert not trouble


@pytest.fixture
def visit(borrow, site):
    """Load a link as a new visitor. The options are those of Playwright's `new_context`."""

    def open_link(link, at=site, wait=True, **options):
        tab = borrow(at, options, Tab.close_app)
        tab.load(link)
        if wait:
            settle(tab.page)
        return tab.page

    return open_link


@pytest.fixture
def browse(borrow, site):
    """Follow a link to a stage in an app that is already open, with nothing animated.

    The visitor's cookie and the page's scripts outlast the test, so one that uploads or patches them needs `visit`.
    """

    def open_link(link, **options):
        tab = borrow(site, {"reduced_motion": "reduce"} | options, Tab.leave_app_open)
        tab.follow(link)
        settle(tab.page)
        return tab.page

    return open_link
