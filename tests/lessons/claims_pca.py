"""One check for each tour step, on its states before and after, and a solution to each challenge."""

import numpy as np
from pytest import approx
from sklearn.datasets import load_digits

from pages.pca.decoder import code_space
from pages.pca.manifold import bent
from tests.stage import numbers, values_of

SOLUTIONS = {"axis": "angle=169", "encode": "z1=28&z2=-1"}


def balance(before, after):
    before, after = values_of(before), values_of(after)
    assert after["your-kept"] - before["your-kept"] == approx(before["your-error"] - after["your-error"])
    assert after["your-error"] == approx(numbers("pca?view=by-hand&reveal=1")["best-error"], rel=1e-3)
    assert after["your-error"] < before["your-error"] / 5


def units(before, after):
    before, after = values_of(before), values_of(after)
    assert before["explained"] > 0.999 < before["loading-1-4"]
    assert after["explained"] == approx(2 / 3, abs=0.03)
    assert [np.sign(after[f"loading-1-{column}"]) for column in (1, 2, 3, 4)] == [1, -1, 1, 1]


def pictures(before, after):
    assert values_of(before)["explained"] < 0.3
    assert numbers("pca?k=20")["explained"] < 0.9 < values_of(after)["explained"]
    assert 0.5 < numbers("pca?k=5")["explained"] < 0.56


def origin(before, after):
    space, digits = code_space(after.values), load_digits().data
    assert values_of(after)["your-error"] == approx(np.sum((space.target - digits.mean(axis=0)) ** 2))
    assert values_of(before)["your-error"] != approx(values_of(after)["your-error"])
    assert np.argmin([space.z[space.digit == digit, 1].mean() for digit in range(10)]) == 0


def curved(before, after):
    assert values_of(before)["pca-error"] < 1e-20
    assert values_of(after)["pca-error"] > 20 * values_of(after)["isomap-error"]
    sheet = bent(after.values)
    alike = np.linalg.norm(sheet.z[:, None] - sheet.z, axis=2) < 0.3
    far_apart = np.abs(sheet.flat[:, :1] - sheet.flat[:, 0]) > 3
    assert np.any(alike & far_apart, axis=1).mean() > 0.5  # most points share a code with another layer


def shortcuts(before, after):
    before, after = values_of(before), values_of(after)
    assert before["shortcuts"] == 0 < after["shortcuts"] < 100
    assert after["isomap-error"] > 20 * before["isomap-error"]
