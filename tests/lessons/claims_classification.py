"""One check for each tour step, on its states before and after, and a solution to each challenge."""

import numpy as np

from tests.stage import mark, scene_of, values_of

SOLUTIONS = {"fewest": "angle=36&anchor_y=-0.2", "smooth": "angle=36&norm=3"}


def features(before, after):
    assert values_of(before)["train-error"] > 0.3
    assert values_of(after)["train-error"] == 0


def neighbors(before, after):
    before, after = values_of(before), values_of(after)
    assert after["train-error"] == 0 < before["train-error"]
    assert after["test-error"] > before["test-error"]


def no_minimum(before, after):
    assert values_of(before)["train-error"] == 0
    assert values_of(after)["nll"] < 1e-6 < 0.1 < values_of(before)["nll"]
    assert "no minimizer" in scene_of(after).sentence
    assert "no minimizer" not in scene_of(before).sentence


def stand_in(before, after):
    assert np.sum(mark(before, "B (+1)")["x"] < -1.5) == 5
    assert values_of(after)["best-mistakes"] == 5
    assert values_of(after)["logistic-mistakes"] >= 10


def margins(before, after):
    assert np.array_equal(mark(before, "mistake")["x"], mark(after, "mistake")["x"])
    assert values_of(after)["mean-loss"] < values_of(before)["mean-loss"]


def decisions(before, after):
    assert scene_of(before).sentence.endswith("costs it less: +1.")
    assert scene_of(after).sentence.endswith("a tie.")
    assert values_of(after)["cost-minus"] == values_of(after)["cost-plus"] == 1
