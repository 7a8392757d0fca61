"""Counts and ratios, thresholds, and the inference problem."""

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics

from core import evaluation, inference
from core.evaluation import Counts, bayes_precision, confusion, screened
from core.patients import draw_patients, true_rates
from core.thresholds import area_under_roc, best_threshold, decide, sweep, threshold_of

RATIOS = (evaluation.accuracy, evaluation.error_ratio, evaluation.precision, evaluation.recall)
LOSSES = (inference.absolute, inference.squared, inference.wrong_side, inference.unequal)


def tied_patients(seed):
    rng = np.random.default_rng(seed)
    y = rng.permutation(40) % 3 // 2
    return rng.normal(3 * y, 3).round(), y


def test_ratios_by_hand_and_where_undefined():
    assert [ratio(Counts(tp=30, fp=20, fn=10, tn=40)) for ratio in RATIOS] == [0.7, 0.3, 0.6, 0.75]
    assert [ratio(Counts(0, 0, 1, 3)) for ratio in RATIOS] == [0.75, 0.25, None, 0]
    assert [ratio(Counts(0, 0, 0, 0)) for ratio in RATIOS] == [None] * 4


def test_counts_and_ratios_match_scikit_learn():
    y, decided = np.random.default_rng(0).integers(2, size=(2, 99))
    c = confusion(y, decided)
    assert metrics.confusion_matrix(y, decided).tolist() == [[c.tn, c.fp], [c.fn, c.tp]]
    theirs = (metrics.accuracy_score, metrics.zero_one_loss, metrics.precision_score, metrics.recall_score)
    assert [ratio(c) for ratio in RATIOS] == approx([score(y, decided) for score in theirs])


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("seed", range(4))
def test_a_sweep_is_scikit_learns_roc_curve(seed, sign):
    x, y = tied_patients(seed)
    tests = sweep(x, y, sign)
    alarms, found, theta = metrics.roc_curve(y, sign * x, drop_intermediate=False)
    assert np.array([tests.fp / tests.fp[-1], tests.tp / tests.tp[-1]]) == approx(np.array([alarms, found]))
    assert np.array_equal(sign * tests.theta, theta)
    pairs = np.sign(sign * np.subtract.outer(x[y == 1], x[y == 0]))
    assert area_under_roc(tests) == approx((pairs.mean() + 1) / 2)
    fewest = min(np.sum(decide(x, each, sign) != y) for each in np.arange(-20, 20, 0.5))
    assert np.sum(decide(x, best_threshold(tests), sign) != y) == fewest


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    "x", [[1, 2, 2, 7], [0] * 4, [1e20] * 4, 1 + np.arange(4) * 2.0**-52, 1e-22 * np.arange(4), [-1e9, 0.1, 0.2, 1e9]]
)
def test_each_test_of_a_sweep_has_a_threshold_that_gives_it(x, sign):
    x, y = np.array(x, float), np.array([0, 1, 0, 1])
    tests = sweep(x, y, sign)
    for k in range(len(tests.theta)):
        assert confusion(y, decide(x, threshold_of(tests, k), sign))[:2] == (tests.tp[k], tests.fp[k])


def test_of_two_best_thresholds_the_stricter_is_taken():
    assert best_threshold(sweep(np.array([1.0, 2, 3, 4]), np.array([0, 1, 0, 1]), 1)) == 3.5


def test_the_true_rates_are_those_of_many_patients():
    many = draw_patients((100_000, 0), 0.3, 1.5, seed=0)
    c = confusion(many.y, decide(many.x, 50.05, 1))
    found, alarms = true_rates(np.array(50.05), 1.5)
    assert c.tp + c.fn == 30_000
    assert (evaluation.recall(c), evaluation.false_alarm_rate(c)) == approx((found, alarms), abs=0.01)
    assert evaluation.precision(c) == approx(bayes_precision(0.3, found, 1 - alarms), abs=0.01)


def test_bayes_rule_gives_the_precision_of_a_screening():
    assert bayes_precision(0.001, 0.99, 0.99) == approx(99 / 1098)
    assert evaluation.precision(screened(10**6, 0.02, 0.8, 0.9)) == approx(bayes_precision(0.02, 0.8, 0.9))
    assert np.isnan(bayes_precision(0.1, 0, 1))


@pytest.mark.parametrize("loss", LOSSES)
def test_the_lemma_names_exactly_the_best_labelings(loss):
    rng = np.random.default_rng(0)
    for n in [*range(1, 9)] * 5:
        costs = inference.label_costs(loss, rng.integers(11, size=n) / 10, *rng.integers(1, 5, size=2))
        every, best = inference.all_labelings(n), inference.best_by_enumeration(costs)
        each_is_least = (costs[np.arange(n), every] == costs.min(axis=1)).all(axis=1)
        assert np.array_equal(best, every[each_is_least])
        assert np.array_equal(best[0], inference.best_by_sample(costs))


@pytest.mark.parametrize(
    ("loss", "threshold"), [(inference.absolute, 1 / 10), (inference.squared, 1 / 4), (inference.wrong_side, 1 / 2)]
)
def test_costs_set_the_threshold(loss, threshold):
    f = np.arange(0.005, 1, 0.01)
    assert np.array_equal(inference.best_by_sample(inference.label_costs(loss, f, miss=9, alarm=1)), f > threshold)


def test_the_two_zero_one_losses():
    f = np.array([0, 0.3, 0.5, 1])
    assert inference.label_costs(inference.unequal, f, 1, 1).tolist() == [[0, 1], [1, 1], [1, 1], [1, 0]]
    assert inference.label_costs(inference.wrong_side, f, 1, 1).tolist() == [[0, 1], [0, 1], [1, 1], [1, 0]]
