"""Checks of a page as it is now: by axe-core, on a phone, and by keyboard."""

from axe_playwright_python.base import AXE_SCRIPT

from benchmarks.harness import settle

PHONE = {"width": 390, "height": 844}
OURS = "[data-stage], .question, .st-key-welcome, .course, .upload, .complaint"

SERIOUS = """async (include) => {
  const exclude = ["pre", ".katex-display"]; // Streamlit's own boxes, which scroll sideways and have no tabindex
  exclude.push(".stage-plot .points"); // bare shapes inside an image, and most of the page's elements
  const rules = { "target-size": { enabled: true } };
  const { violations } = await axe.run({ include, exclude }, { resultTypes: ["violations"], rules });
  return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.slice(0, 3).map((n) => `${id}: ${n.html.slice(0, 160)} ${n.failureSummary}`));
}"""

MISFITS = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const name = (e) => e.className || e.name || e.textContent;
  const wide = shown(`[data-testid="stMain"], [data-stage], .stage-controls, .stage-strip, .stage-numbers, dialog`)
    .filter((e) => e.scrollWidth > e.clientWidth + (e.matches("[data-stage]") ? 14 : 1)); // the dock spans the margin
  const outside = shown(`[data-stage] :is(figure, figcaption > *, select, input, textarea, .stage-readout,
    button:not([data-handle]))`)
    .filter((e) => e.getBoundingClientRect().left < 0 || e.getBoundingClientRect().right > innerWidth);
  const small = shown("[data-stage] :is(button, select, input:not([type=checkbox]), label:has([type=checkbox]))")
    .filter((e) => e.offsetHeight < 40 || e.offsetWidth < (e.type === "range" ? 70 : 32));
  const tall = shown(".stage-chart").filter((e) => e.offsetHeight > innerHeight / 2);
  return Object.entries({ wide, outside, small, tall }).flatMap(([how, all]) => all.map((e) => `${how}: ${name(e)}`));
}"""

PAINTED = "new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))"


def rest(page):
    """Wait for what follows from a new size or theme."""
    page.evaluate(PAINTED)
    if page.locator("[data-stage]").count():
        settle(page)


def resize(page, size):
    page.set_viewport_size(size)
    rest(page)


def serious(page, within=OURS):
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(SERIOUS, within)


def misfits(page):
    return page.evaluate(MISFITS)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def stuck_handles(page):
    """The handles that the arrow keys cannot move there and back."""

    def moves(handle, key):
        before = handle.evaluate("(h) => h.style.translate")
        handle.focus()
        press(page, key)
        return handle.evaluate("(h) => h.style.translate") != before

    def goes_both_ways(handle, one, other):
        """A handle at the end of its range must first come away from it."""
        return moves(handle, other) if moves(handle, one) else moves(handle, other) and moves(handle, one)

    pairs = (("ArrowRight", "ArrowLeft"), ("ArrowUp", "ArrowDown"))
    handles = page.locator("[data-handle]").all()
    return [f"stuck: {h.get_attribute('title')}" for h in handles if not any(goes_both_ways(h, *p) for p in pairs)]
