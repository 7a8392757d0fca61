"""One check for each tour step, on its states before and after, and a solution to each challenge."""

import numpy as np
from pytest import approx

from tests.stage import mark, numbers, scene_of, values_of

SOLUTIONS = {"best-line": "w=0.9&b=0.15", "five-steps": "rate=0.7", "most-likely": "shift=0&tilt=0&sigma=0.3"}


def squares(before, after):
    assert values_of(before)["your-mse"] == approx(4 / 3)
    assert values_of(after)["your-mse"] == approx(16 / 3)


def descent(before, after):
    start = numbers("regression?view=by-hand")["your-mse"]
    assert values_of(before)["your-mse"] < start < values_of(after)["your-mse"]
    intercepts = mark(after, "gradient descent", column=1)["y"]
    assert np.all(np.diff(intercepts)[1:] * np.diff(intercepts)[:-1] < 0)  # it jumps across each time
    assert "diverges" in scene_of(after).sentence


def degree(before, after):
    def bend(state):
        residuals = mark(state, "training", column=1)
        assert len(residuals["x"]) == 392
        return abs(np.polyfit(residuals["x"], residuals["y"], 2)[0])

    assert values_of(after)["train-mse"] < values_of(before)["train-mse"]
    assert bend(after) < 1e-9 < 1e-3 < bend(before)


def penalty(before, after):
    mpg, curve = mark(after, "training")["y"], mark(after, "fit")["y"]
    assert curve == approx(mpg.mean(), abs=0.1)
    assert values_of(after)["train-mse"] == approx(mpg.var(), rel=0.01)
    assert values_of(after)["weight-norm"] < 1e-4 * values_of(before)["weight-norm"]


def bells(before, after):
    def valley(state, row):
        curve = scene_of(state).columns[1][row].marks[1]
        return curve["x"][curve["y"].argmin()], np.ptp(curve["y"])

    assert [valley(state, row)[0] for state in (before, after) for row in (0, 1)] == approx([0] * 4, abs=1e-9)
    assert valley(after, 1)[1] < valley(before, 1)[1]


def interaction(before, after):
    def rises(state):
        ends = mark(state, "fit at other x₂", column=1)["y"].reshape(-1, 3)
        return ends[:, 1] - ends[:, 0]

    assert np.ptp(rises(before)) < 1e-9
    assert np.all(np.diff(rises(after)) > 0.1)
    assert values_of(after)["test-mse"] < values_of(before)["test-mse"] / 3
