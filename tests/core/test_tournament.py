"""Folds, scores and the test for a winner."""

import numpy as np
import pytest
from pytest import approx
from scipy.stats import ttest_rel
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.classifiers import fit_knn
from core.rules import above_plane, by_turns, draw_by_rule, in_box
from core.tournament import cross_validate, deal_folds, standard_error, standings


def test_folds_are_even_in_size_and_in_each_class():
    y = np.random.default_rng(0).choice(3, 127, p=[0.7, 0.2, 0.1])
    fold = deal_folds(y)
    assert all(np.ptp(np.bincount(part, minlength=10)) <= 1 for part in (fold, *(fold[y == c] for c in range(3))))


def test_scores_match_a_pipeline_even_with_a_class_of_one():
    rng = np.random.default_rng(0)
    x, y = rng.standard_cauchy((80, 3)), np.append(0, rng.integers(1, 3, 79))
    pipeline = make_pipeline(StandardScaler(), KNeighborsClassifier(1))
    expected = 1 - cross_val_score(pipeline, x, y, cv=PredefinedSplit(deal_folds(y)))
    assert cross_validate(lambda x, y: fit_knn(x, y, 1), x, y, deal_folds(y)) == approx(expected)


def test_standard_error_by_hand():
    assert standard_error(np.array([0.1, 0.2, 0.3])) == approx(0.1 * np.sqrt(1 / 3 + 1 / 2))


def test_the_noise_is_a_corrected_paired_t_test():
    errors = np.random.default_rng(0).uniform(0, 0.1, (2, 10)) + np.array([[0.05], [0]])
    table, plain = standings(errors), ttest_rel(*errors).confidence_interval()
    assert table.leader == 1
    assert table.noise[0] == approx((plain.high - plain.low) / 2 * np.sqrt(1 + 10 / 9))
    assert table.noise[0] / standard_error(errors[0] - errors[1]) == approx(2.26, abs=0.005)


def test_a_winner_must_beat_every_other_model():
    low = np.linspace(0, 0.2, 10)
    assert standings(np.array([low + 0.1, low, low + 0.2])).winner == 1
    assert standings(np.array([low + 0.1, low, low[::-1] + 0.01])).winner is None
    assert standings(np.zeros((4, 10))).winner is None


@pytest.mark.parametrize(("rule", "inputs"), [(above_plane, 30), (in_box, 10), (by_turns, 2)])
def test_a_rule_splits_the_samples_about_evenly(rule, inputs):
    assert draw_by_rule(rule, 5000, inputs, seed=0).y.mean() == approx(0.5, abs=0.04)
