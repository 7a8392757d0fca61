"""One check for each tour step, on its states before and after, and a solution to each challenge."""

import numpy as np
from pytest import approx

from core.network import forward
from pages.neural_networks.by_hand import weights_now
from pages.neural_networks.classes import class_problem, class_run
from pages.neural_networks.regress import curve_run
from tests.stage import BY_PATH, mark, scene_of, values_of

SOLUTIONS = {
    "xor": "weights=2,2,2&weights=2,2,-2&weights=3,-3,-3",
    "spirals": "depth=3&width=8&step=1500",
}


def but(state, **changes):
    return BY_PATH["neural-networks"].at(state.query | {name: text.split() for name, text in changes.items()})


def features(before, after):
    assert values_of(before)["train-error"] > 0.3
    assert values_of(after)["train-error"] == 0
    assert np.abs(class_run(after.values).net.layers[0][0]).argmax() == 2
    for other in ("x1-squared", "sin-x2"):
        assert values_of(but(before, features=f"x1 x2 {other}"))["train-error"] > 0.3


def units(before, after):
    edge = forward(class_run(before.values).net, class_problem(before.values).x)[1]
    assert edge.min() < -0.75 < 0.75 < edge.max()
    assert values_of(before)["train-error"] > 0.2
    assert values_of(but(before, width="2"))["train-error"] > 0.1
    assert values_of(after)["train-error"] == 0
    net = class_run(after.values).net
    outward = -(net.layers[0][0] * net.layers[1][0].T)
    angles = np.sort(np.arctan2(*outward))
    assert np.diff(angles, append=angles[0] + 2 * np.pi).max() < np.pi  # so the three sides close


def untangle(before, after):
    assert values_of(before)["input-mistakes"] > 40
    assert values_of(after)["last-mistakes"] == 0
    assert not np.allclose(mark(before, "A")["x"], mark(after, "A")["x"])


def collapse(before, after):
    assert values_of(before)["train-error"] < values_of(after)["train-error"]
    assert "collapsed" not in values_of(before)
    for state in (after, but(after, probe_x="-2.5", probe_y="1.7")):
        assert values_of(state)["collapsed"] == approx(values_of(state)["score"])


def twins(before, after):
    first, second, output = weights_now(after.values)
    assert np.array_equal(first, second)
    assert output[0] == output[1]
    assert not np.allclose(first, weights_now(before.values)[0])
    assert values_of(after)["mistakes"] >= 5
    assert values_of(but(after, weights="1,0.3,0 1,0.6,0 -1,-1,0"))["mistakes"] == 0


def diverge(before, after):
    assert values_of(before)["train-loss"] < 0.05
    run = curve_run(after.values)
    assert run.now.diverged
    assert run.now.step < 10
    assert run.scores[2, -1] > 100 * run.scores[2, 0]
    assert scene_of(after).sentence.startswith("Training diverged")
