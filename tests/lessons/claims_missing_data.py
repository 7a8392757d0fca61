"""One check for each tour step, on its states before and after, and a solution to each challenge."""

import numpy as np
from pytest import approx

from pages.missing_data.sample import METHODS
from tests.stage import mark, scene_of, values_of

SOLUTIONS = {"least-error": "left=-1.6&right=1.6", "whole-cloud": "left=-0.9&right=1.55&noise=0.5"}


def dropping(before, after):
    chance, by_x = values_of(before), values_of(after)
    assert chance["mean"] == approx(chance["true-mean"], abs=0.08)
    assert by_x["mean"] < chance["mean"] - 0.2
    deleted, seen = mark(after, "deleted"), mark(after, "seen")
    assert all(deleted[axis].mean() > seen[axis].mean() + 0.5 for axis in "xy")


def best_guess(before, after):
    best = values_of(after)
    assert best["excess"] < 0.002 < values_of(before)["excess"]
    assert best["sd"] < 0.92 * best["true-sd"]
    assert best["correlation"] > best["true-correlation"] + 0.05
    fills = mark(after, "filled in")
    assert np.corrcoef(fills["x"], fills["y"])[0, 1] == approx(1)


def worse_guess(before, after):
    tidy, noisy = values_of(before), values_of(after)
    assert np.sqrt(tidy["your-mse"]) == approx(0.7, abs=0.05)
    assert noisy["fill-mse"] / tidy["fill-mse"] == approx(2, abs=0.3)
    assert abs(noisy["sd"] - noisy["true-sd"]) < abs(tidy["sd"] - tidy["true-sd"]) / 3


def no_repair(before, after):
    mar, nmar = values_of(before), values_of(after)
    assert (mar["mean"], mar["sd"]) == approx((mar["true-mean"], mar["true-sd"]), abs=0.03)
    assert nmar["mean"] < nmar["true-mean"] - 0.25
    assert mark(after, "filled in")["y"].mean() < mark(after, "deleted")["y"].mean() - 0.5


def too_sure(before, after):
    assert values_of(before)["coverage"] == approx(0.95, abs=0.02)
    table = values_of(after)
    assert table["bias"] == approx(0, abs=0.01)
    assert table["coverage"] < 0.9
    assert table["coverage-mar-multiple"] == approx(0.95, abs=0.02)
    assert max(table[f"coverage-nmar-{method}"] for method in METHODS) == table["coverage-nmar-multiple"] < 0.1
    assert all(table[f"bias-nmar-{method}"] < -0.25 for method in METHODS)


def no_test(before, after):
    a, b = (column[0].figure()["data"] for column in scene_of(before).columns[:2])
    np.testing.assert_equal(a, b)
    assert mark(after, "hidden", column=1)["y"] == approx(mark(after, "hidden")["y"] + 1.5)
    assert values_of(after)["mean-b"] - values_of(after)["mean-a"] == approx(0.4 * 1.5)
