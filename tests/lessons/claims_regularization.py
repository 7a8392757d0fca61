"""One check for each tour step, on its states before and after, and a solution to each challenge."""

import numpy as np
from pytest import approx

from tests.stage import mark, scene_of, values_of

SOLUTIONS = {"by-hand": "w1=0&w2=0.5", "choose": "model=lasso&lam=20"}


def entry_order(state):
    return [row[0].partition(". ")[2] for row in scene_of(state).panels[2].rows[:-1]]


def price(before, after):
    assert values_of(after)["train-mse"] > values_of(before)["train-mse"]
    assert values_of(after)["test-mse"] < 0.7 * values_of(before)["test-mse"]


def tangent(before, after):
    assert values_of(after)["weight-norm"] < values_of(before)["weight-norm"]
    assert values_of(after)["train-mse"] > values_of(before)["train-mse"]
    line = mark(after, "tangent", column=1)
    assert np.polyfit(line["x"], line["y"], 1) == approx([-0.2, values_of(after)["objective"]])


def zeros(before, after):
    assert (values_of(before)["inputs-used"], values_of(after)["inputs-used"]) == (10, 4)
    order = entry_order(after)
    assert (order[:4], order[-1]) == (["bmi", "s5", "bp", "s3"], "age")


def corner(before, after):
    assert values_of(before)["best-w2"] > 0.3
    assert values_of(after)["best-w2"] == 0 < values_of(after)["best-w1"]
    total = mark(after, "their sum", column=1)
    assert total["x"][total["y"].argmin()] == 0
    assert np.diff(total["y"], 2).max() > 20 * np.median(np.diff(total["y"], 2))  # a kink


def few_rows(before, after):
    def gain(state):
        return 1 - mark(state, "least", column=1)["y"][0] / values_of(state)["validation-mse"]

    assert gain(before) < 0.01
    assert gain(after) > 0.3
    valley = mark(after, "validation", column=1)["y"]
    assert min(valley[0], valley[-1]) > 1.25 * valley.min()
    assert np.all(np.diff(mark(after, "training", column=1)["y"]) > 0)
