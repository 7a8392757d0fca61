"""Drawing on the Karnaugh map with a real mouse."""

from playwright.sync_api import expect

from tests.browser.reading import link, readout

PIXELS = """(plot, at) => {
  const { xaxis, yaxis } = plot._fullLayout;
  const { left, top } = plot.getBoundingClientRect();
  return [left + xaxis._offset + xaxis.c2p(at[0]), top + yaxis._offset + yaxis.c2p(at[1])];
}"""


def test_a_drag_draws_a_term_and_a_click_changes_a_label(browse):
    page = browse("separation?formula=")
    yours, table = page.locator(".stage-plot").all()
    page.mouse.move(*yours.evaluate(PIXELS, [0, 0]))
    page.mouse.down()
    page.mouse.move(*yours.evaluate(PIXELS, [1, -1]), steps=4)
    page.mouse.up()
    expect(page.locator('input[name="formula"]')).to_have_value("¬a ∧ ¬c")
    page.mouse.click(*table.evaluate(PIXELS, [0, 0]))
    link(page, "table=0101")
    assert readout(page, "your-mistakes") == 5
    page.get_by_text("1: ¬a ∧ ¬c").click()
    expect(page.locator('input[name="formula"]')).to_have_value("")
