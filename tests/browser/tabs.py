"""Browser tabs that serve one test after another.

Most of a cold load goes into compiling Streamlit's and Plotly's JavaScript, which a tab then keeps.
"""

from benchmarks.harness import VIEWPORT, settle
from tests.browser.reading import POLLING

RESTING_PAGE = "data"  # the plainest page: it has no stage and no widget
FOLLOW = """(address) => {
  history.pushState({}, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}"""
AT_REST = """() => !document.querySelector("[data-stage], .question, [data-stale=true]")
  && document.querySelector("[data-test-script-state=notRunning] [data-testid=stMain] [data-testid=stMarkdown]")"""


def leave(page):
    page.evaluate(FOLLOW, f"/{RESTING_PAGE}")
    page.wait_for_function(AT_REST, polling=POLLING)
    page.get_by_test_id("stMain").evaluate("(main) => main.scrollTo(0, 0)")


def reopen(page):
    """Make a new stage from nothing but the link, as a reload would."""
    address = page.evaluate("location.href")
    leave(page)
    page.evaluate(FOLLOW, address)
    settle(page)


class Tab:
    """A visitor to one server. It notes as trouble any error or alert on its page, and any call to another host."""

    def __init__(self, browser, site, **options):
        self.site, self.trouble = site, []
        self.context = browser.new_context(viewport=VIEWPORT, **options)
        self.page = self.context.new_page()
        self.devtools = self.context.new_cdp_session(self.page)
        own, note = (site.removesuffix("/course"), "data:", "blob:"), self.trouble.append
        self.page.on("pageerror", note)
        self.page.on("dialog", lambda alert: note(alert.message) or alert.dismiss())
        self.page.on("console", lambda message: "Content Security Policy" in message.text and note(message.text))
        self.page.on("request", lambda request: request.url.startswith(own) or note(request.url))

    def equip(self, viewport=VIEWPORT, color_scheme="light", reduced_motion="null", permissions=(), look_ahead=True):
        self.page.set_viewport_size(viewport)
        self.page.emulate_media(color_scheme=color_scheme, reduced_motion=reduced_motion)
        self.context.clear_permissions()
        if permissions:
            self.context.grant_permissions(permissions)
        self.devtools.send("Network.disable" if look_ahead else "Network.enable")
        self.devtools.send("Network.setBlockedURLs", {"urls": [] if look_ahead else ["*/api/ahead"]})

    def load(self, link):
        """As someone who has never been here."""
        if self.page.url != "about:blank":
            self.close_app()
        self.page.goto(f"{self.site}/{link}")

    def follow(self, link):
        """As the app's own links do, without loading the page again."""
        if self.page.url == "about:blank":
            self.page.goto(f"{self.site}/{RESTING_PAGE}")
            self.page.wait_for_function(AT_REST, polling=POLLING)
        self.page.evaluate(FOLLOW, f"/{link}")

    def close_app(self):
        self.page.goto("about:blank")
        self.context.clear_cookies()
        self.forget()

    def leave_app_open(self):
        leave(self.page)
        self.forget()

    def forget(self):
        for other in self.context.pages[1:]:
            other.close()
        self.page.unroute_all()
        self.page.mouse.move(0, 0)
        self.devtools.send("Page.resetNavigationHistory")
        self.devtools.send("Storage.clearDataForOrigin", {"origin": self.site, "storageTypes": "local_storage"})
