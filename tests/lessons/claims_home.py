"""One check for each tour step, on its states before and after, and a solution to each challenge."""

import numpy as np
from pytest import approx
from scipy.optimize import linprog

from core.learning import guess, spread
from pages.home import by_hand, experience
from pages.home.penguins import held_out
from pages.home.three_learners import mean_curves
from tests.stage import mark, values_of

SOLUTIONS = {
    "be-the-learner": "markers=186,39&markers=195,48&markers=218,49",
    "fewer-mistakes": "markers=193,39&markers=193.875,47.738&markers=218.556,48.233",
}


def one_penguin(_before, after):
    assert len(mark(after, "Chinstrap")["x"]) == 1
    assert set(guess(held_out().x, experience.learned(after.values))) == {1}
    assert values_of(after)["performance"] == np.mean(held_out().y == 1)


def more(before, after):
    start, end = (values_of(state)["mean-performance"] for state in (before, after))
    assert (round(100 * experience.mean_curve()[0]), round(100 * start)) == (33, 87)
    assert start + 0.02 < end < start + 0.06
    assert np.diff(mark(after, "this order", column=1)["y"]).min() < 0

    two = held_out()[held_out().y < 2]  # no straight border parts these, so no markers do
    signed = np.column_stack([two.x, np.ones(len(two))]) * (2 * two.y[:, None] - 1)
    assert linprog(np.zeros(3), -signed, -np.ones(len(two)), bounds=(None, None)).status == 2


def objective(before, after):
    train = by_hand.training()
    averages = [train.x[train.y == k].mean(axis=0) for k in range(3)]
    assert np.array(after.values[by_hand.MARKERS]) == approx(np.array(averages), abs=1e-3)
    before, after = values_of(before), values_of(after)
    assert before["mean-loss"] > after["mean-loss"] == approx(after["best-objective"])
    assert after["performance"] > before["performance"]


def penalty(before, after):
    assert values_of(before)["objective"] == approx(values_of(before)["best-objective"])
    assert values_of(after)["best-objective"] < values_of(after)["objective"]
    assert 10 < spread(by_hand.best(after.values)) < spread(by_hand.best(before.values))
    assert by_hand.terms(after.values, by_hand.best(after.values))[1] > values_of(after)["mean-loss"]


def unlabeled(_before, after):
    after = values_of(after)
    assert after["no-labels"] < after["labels"]
    assert 1 / 3 + 0.3 < after["mean-no-labels"] < after["mean-labels"] - 0.1


def reward(before, after):
    before, after = values_of(before), values_of(after)
    assert before["mean-reward"] + 0.2 < after["mean-reward"] < after["mean-labels"] - 0.2
    assert after["reward"] < after["labels"]
    labels, _, rewarded = mean_curves()
    assert 0 < labels[-1] - rewarded[-1] < 0.03
