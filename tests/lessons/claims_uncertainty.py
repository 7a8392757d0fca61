"""One check for each tour step, on its states before and after, and a solution to each challenge."""

import numpy as np
from pytest import approx

from core.bands import WIDTH
from pages.uncertainty.forecast import rainy
from pages.uncertainty.members import members_on
from tests.stage import mark, numbers, scene_of, values_of

SOLUTIONS = {"forecaster": "clear=0.01&hazy=0.3&cloudy=0.5&dark=0.9", "mend": "temperature=7.6"}


def half_width(state, name):
    upper, lower = np.split(mark(state, name)["y"], 2)
    return (upper - lower[::-1]) / 2


def more_points(before, after):
    assert np.all(half_width(after, "model band") < half_width(before, "model band") / 2)
    assert half_width(after, "data band") == approx(half_width(before, "data band"), rel=0.05)
    assert values_of(after)["data-variance"] == approx(values_of(after)["true-variance"], rel=0.1)


def gap(before, after):
    widening = half_width(after, "model band") / half_width(before, "model band")
    assert widening[50] > 5
    assert widening[np.abs(np.linspace(-1, 1, 101)) > 0.3 + WIDTH + 0.01] == approx(1, abs=0.1)  # a bump away
    assert half_width(after, "data band") == approx(half_width(before, "data band"), rel=0.05)


def two_toss_ups(before, after):
    middle, corner = (
        members_on(state.values, *(np.array(state.query[name], float) for name in ("probe_x", "probe_y")))[:, 0, 0, 0]
        for state in (before, after)
    )
    assert len(middle) == 24
    assert middle == approx(0.5, abs=0.25)
    assert (set(corner), corner.mean()) == ({0, 1}, 0.5)
    assert values_of(before)["data-entropy"] > 0.95 * values_of(before)["total-entropy"]
    assert values_of(after)["model-entropy"] == values_of(after)["total-entropy"]
    looked = "uncertainty?view=ensemble&data=two-blobs&n=400&probe_x=-2.3&probe_y=1.6" + "&points=-2.3,1.6,A" * 8
    assert numbers(looked)["model-entropy"] == approx(0)


def certain(before, after):
    assert (rainy(before.values, "past")[0], rainy(after.values, "new")[0]) == (0, 1)
    assert "No forecast scores better" in scene_of(before).sentence
    assert values_of(after)["nll"] == np.inf
    assert numbers("uncertainty?view=forecast&clear=0.01&hazy=0.3&cloudy=0.6&dark=0.9&days=new")["nll"] < 1


def coin(before, after):
    assert values_of(after)["mle"] == 0.7
    assert values_of(after)["likelihood"] == approx(0.7**7 * 0.3**3)
    assert values_of(after)["likelihood"] > values_of(before)["likelihood"]
    assert values_of(after)["nll"] < values_of(before)["nll"]


def temperature(before, after):
    surest = mark(before, "your T")
    assert surest["x"][-1] > 0.98 > 0.9 > surest["y"][-1]
    assert scene_of(after).sentence.startswith("Overconfident")  # so there is a better T
    before, after = values_of(before), values_of(after)
    assert after["validation-error"] == before["validation-error"]
    assert after["validation-nll"] < before["validation-nll"]
    assert after["calibration-error"] < before["calibration-error"] / 2
