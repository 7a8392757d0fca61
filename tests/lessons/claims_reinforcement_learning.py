"""One check for each tour step, on its states before and after, and a solution to each challenge."""

import numpy as np
from pytest import approx

from core.planning import greedy
from pages.reinforcement_learning import learning, steering, truth
from pages.reinforcement_learning.teacher import needed
from pages.reinforcement_learning.worlds import world_of
from tests.stage import scene_of, values_of

SOLUTIONS = {"in-the-dark": "route=UURRDDRRUURR", "quick-learner": "epsilon=1&alpha=1"}


def table_of(state):
    return learning.trained(state.values)[0].tables[state.values[learning.STEP]]


def steer(_before, after):
    assert [move.reward for move in steering.moves_of(after.values)] == [0] * 8 + [10]
    assert values_of(after)["return"] == approx(10 * 0.9**8) == values_of(after)["best"]
    assert round(values_of(after)["return"]) == 4
    assert values_of(after)["regret"] == 0


def first_reward(before, after):
    moves, _ = learning.latest(after.values)
    assert (len(moves), moves[-1].reward) == (36, 10)
    assert table_of(before).max() == 0
    assert np.argwhere(table_of(after) != table_of(before)).tolist() == [[moves[-1].state, moves[-1].action]]
    assert values_of(after)["new-q"] == 5


def creep(before, after):
    (run, worth), start = learning.trained(after.values), world_of(after.values).start
    assert values_of(after)["best"] == approx(10 * 0.9 ** (9 - 1))
    assert np.sum(run.returns[:12] > 0) == 8
    assert table_of(after)[start].max() == 0 < run.tables[-1, start].max()
    assert np.sum(table_of(after) > 0) > np.sum(table_of(before) > 0)
    assert worth[-1] == approx(values_of(after)["best"])


def explore(before, after):
    start = world_of(after.values).start
    assert values_of(before)["return"] == approx(2 * 0.9)
    assert [greedy(table_of(state))[start].tolist() for state in (before, after)] == [[0, 0, 0, 1], [0, 1, 0, 0]]
    assert values_of(after)["regret"] == 0
    run = learning.trained(after.values)[0]
    assert sum(log[-1, 2] == 10 for log in run.moves) > 5
    assert np.mean(run.returns < values_of(after)["return"] - 1e-6) > 0.9


def true_values(before, after):
    random, best = truth.histories(after.values)[:, -1]
    assert best[1] == approx(10 / (1 - 0.9**5), abs=1e-3)
    assert round(best[1], 1) == 24.4
    assert random[1] < 10
    assert ["Sutton" in scene_of(state).panels[1].note for state in (before, after)] == [False, True]


def teacher(_before, after):
    assert values_of(after)["needed-critic"] > 50 * values_of(after)["needed-teacher"]
    assert needed(after.values)["critic"].min() > 10 * needed(after.values)["teacher"].max()
