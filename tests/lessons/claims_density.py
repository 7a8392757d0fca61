"""One check for each tour step, on its states before and after, and a solution to each challenge."""

import numpy as np
from pytest import approx

from core.mixture import FLOOR
from pages.density.models import data_of, run
from tests.stage import mark, scene_of, values_of

SOLUTIONS = {"most-likely": "mu=4&sigma=3.8", "bandwidth": "bandwidth=0.1"}


def area(before, after):
    assert values_of(before)["excess"] == approx(0, abs=1e-12)
    assert values_of(after)["log-likelihood"] < values_of(before)["log-likelihood"] - 2
    old, new = (mark(state, "density of each")["y"][1::3] for state in (before, after))
    assert mark(after, "samples")["x"][new < old / 2].tolist() == [2, 9]
    assert new.max() > old.max()


def bumps(before, after):
    assert values_of(after)["train-nll"] < values_of(before)["train-nll"] - 0.1
    assert values_of(after)["test-nll"] > values_of(before)["test-nll"] + 0.1


def empty_bin(before, after):
    assert values_of(before)["test-nll"] < values_of(after)["test-nll"] == np.inf
    assert 2 <= np.isfinite(mark(after, "in an empty bin")["x"]).sum() <= 6


def shares(before, after):
    def colors(state):
        painted = next(m for m in scene_of(state).panels[0].marks if isinstance(m.get("marker", {}).get("color"), list))
        return set(painted["marker"]["color"])

    assert run(after.values).steps >= 14
    assert np.all(np.diff(run(after.values).nlls) < 1e-12)
    assert values_of(after)["train-nll"] < values_of(before)["train-nll"] - 1
    assert len(colors(after)) < len(colors(before)) / 4


def collapse(before, after):
    assert "collapsed" not in scene_of(before).sentence
    assert "collapsed onto 1 point." in scene_of(after).sentence
    narrowest = min(values_of(after)[f"sd-{k}"] for k in (1, 2, 3))
    assert narrowest == approx(np.sqrt(FLOOR * data_of(after.values).train.x.var()))
    assert values_of(after)["log-likelihood"] > values_of(before)["log-likelihood"]


def surprise(before, after):
    def share_in_the_gap(state):
        return np.mean(np.abs(mark(state, "made up by the model", column=1)["x"] - 3) < 0.4)

    assert values_of(after)["rarity"] < 0.05 < 0.5 < values_of(before)["rarity"]
    assert share_in_the_gap(after) < share_in_the_gap(before) / 4
