"""The map of words, as a browser draws it."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from benchmarks.harness import settle

LABELS = "[data-stage] .textpoint text"
BOXES = "(all) => all.filter((e) => e.textContent.trim()).map((e) => e.getBoundingClientRect().toJSON())"


def overlap(a, b, low, high):
    return min(a[high], b[high]) - max(a[low], b[low])


@pytest.mark.parametrize("query", ["", "word=woodhouse", "dimension=2&guide=flat-map", "guide=flat-map.1"])
def test_no_two_labels_overlap(browse, query):
    boxes = browse(f"embeddings?view=map&{query}").locator(LABELS).evaluate_all(BOXES)
    assert len(boxes) > 25
    for a, b in combinations(boxes, 2):
        assert overlap(a, b, "left", "right") <= 0 or overlap(a, b, "top", "bottom") <= 0


def test_clicking_a_label_goes_to_that_word(browse):
    page = browse("embeddings?view=map")
    box = page.locator(LABELS, has_text="evening").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    settle(page)
    expect(page.locator('[data-stage] [name="word"]')).to_have_value("sister evening happy walk")
