"""One check for each tour step, on its states before and after, and a solution to each challenge."""

import numpy as np
from pytest import approx

from pages.no_free_lunch.game import game_of
from tests.stage import scene_of, values_of

SOLUTIONS = {"beat-nearest": "guess=62", "beat-perverse": "guess=21"}


def winners_of(state):
    return [row[-1].content for row in scene_of(state).panels[0].rows]


def perverse(before, after):
    assert (game_of(before.values).unseen, len(game_of(before.values).worlds)) == (6, 64)
    assert values_of(before)["mistakes"] == values_of(after)["mistakes"] == 192
    assert values_of(after)["error"] == values_of(after)["error-you"] == 0.5
    difference = game_of(after.values).mistakes - game_of(before.values).mistakes
    assert np.sum(difference > 0) == np.sum(difference < 0) > 0


def twin(before, after):
    assert scene_of(before).panels[2].title == "Its twin, world 39"
    assert (values_of(before)["in-world"], values_of(after)["in-world"], values_of(after)["in-pair"]) == (1, 5, 6)


def smooth(before, after):
    assert np.array_equal(game_of(before.values).mistakes, game_of(after.values).mistakes)
    assert values_of(before)["error"] == 0.5
    assert values_of(after)["error-nearest"] < 0.3 < 0.7 < values_of(after)["error-perverse"]


def rough(before, after):
    before, after = game_of(before.values).error, game_of(after.values).error
    for other in ("you", "nearest", "majority"):
        assert before("perverse") > before(other)
        assert after("perverse") < after(other)
    assert after("perverse") == approx(after("optimal"))


def winners(before, after):
    assert winners_of(before)[:4] == ["Logistic", "1-NN", "Tree", "SVM"]
    assert values_of(after)["lowest"] == values_of(after)["box-tree"] < 0.03
    assert values_of(before)["cv-error"] < 0.03 < 0.3 < values_of(after)["cv-error"]


def noise(before, after):
    assert scene_of(before).panels[1].note.count("150 rows") == 1
    assert values_of(before)["gap"] == 0 < values_of(after)["gap"] < values_of(after)["noise"]
    assert 150 * values_of(after)["gap"] < 6
