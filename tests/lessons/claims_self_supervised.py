"""One check for each tour step, on its states before and after, and a solution to each challenge."""

from pytest import approx

from pages.self_supervised import digits, novels, pixels, sentences
from tests.stage import scene_of, state_at, values_of

TRUTH = pixels.pictures(state_at("self-supervised?seed=4").values)[2]
SOLUTIONS = {
    "beat-the-model": "guess=" + "".join(str(round(ink / 8)) for ink in TRUTH),
    "fool-the-model": "word=11",
}


def free_labels(before, after):
    assert len(pixels.digits(after.values).train) == 1347
    assert values_of(before)["model-error"] is None
    assert values_of(after)["model-error"] < values_of(before)["your-error"]


def what_to_hide(before, after):
    assert [state.values[pixels.MASK].count("1") for state in (before, after)] == [32, 32]
    assert values_of(after)["test-error"] < values_of(before)["test-error"] / 2


def context(before, after):
    assert values_of(before)["test-loss"] == approx(values_of(before)["blind-loss"], abs=0.01)
    assert values_of(after)["test-loss"] / values_of(before)["test-loss"] == approx(0.5, abs=0.05)
    counts = sentences.reader(after.values).pairs.counts
    assert counts.nnz < counts.shape[0] ** 2 / 100


def payoff(_before, after):
    s = after.values
    assert len(novels.library(s).words) == 5000
    assert (novels.on_features(s) > novels.on_words(s)).sum() == 30
    assert any("elinor, marianne" in cell.content for row in scene_of(after).panels[2].rows for cell in row[1:])


def plenty(before, after):
    assert round(100 * values_of(before)["gain"]) == 21
    assert (novels.on_features(after.values) < novels.on_words(after.values)).all()


def no_gain(before, after):
    graph, masked = digits.curves(before.values), digits.curves(after.values)
    assert (graph.learned > graph.raw).all()
    assert (masked.learned.mean(axis=1) < masked.raw.mean(axis=1)).all()
