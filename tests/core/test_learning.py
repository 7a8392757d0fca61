import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize
from sklearn.neighbors import NearestCentroid

from core.feedback import group_without_labels, guess_for_reward, name_groups, rewarded
from core.learning import NOBODY, best_markers, guess, mean_loss, means, performance, spread

RNG = np.random.default_rng(0)
Y = RNG.integers(3, size=80)
X = RNG.normal(size=(80, 2)) + 2 * np.array([[0, 0], [1, 0], [0, 1]])[Y]


def test_the_objective_by_hand():
    markers = np.array([[0.0, 0], [3, 0], [0, 3]])
    assert spread(markers) == 2 + 5 + 5
    assert mean_loss(np.array([[1.0, 1], [3, 2]]), np.array([0, 1]), markers) == (2 + 4) / 2


def test_the_learner_is_the_nearest_centroid_classifier():
    library, markers = NearestCentroid().fit(X[:30], Y[:30]), means(X[:30], Y[:30])
    assert markers == approx(library.centroids_)
    assert np.array_equal(guess(X, markers), library.predict(X))
    assert performance(X[30:], Y[30:], markers) == library.score(X[30:], Y[30:])


def test_a_class_that_was_not_met_is_never_guessed():
    assert set(guess(X, means(X[Y > 0], Y[Y > 0]))) == {1, 2}
    assert performance(X, Y, means(X[:0], Y[:0])) == 1 / 3


@pytest.mark.parametrize("lam", [0, 0.1, 5])
def test_the_best_markers_minimize_the_objective(lam):
    found = minimize(lambda c: lam * spread(c.reshape(3, 2)) + mean_loss(X, Y, c.reshape(3, 2)), np.zeros(6))
    best, share = best_markers(X, Y, lam), np.bincount(Y)[:, None] / len(Y)
    assert best.ravel() == approx(found.x, abs=1e-4)
    assert best == approx((share * means(X, Y) + lam * best.mean(axis=0)) / (share + lam))
    assert spread(best + 7) == approx(spread(best))


def test_grouping_by_hand():
    x = np.array([[[0.0], [10], [20], [4], [5.5], [16]]])  # 5.5 joins the first only because 4 has moved it
    groups = group_without_labels(x)
    assert groups.tolist() == [[0, 1, 2, 0, 0, 2]]
    assert name_groups(groups, np.array([[2, 0, 1, 2, 0, 1]])).tolist() == [[2, 0, 1, 2, 2, 1]]


def test_the_reward_learner_cannot_tell_which_label_it_missed():
    dice = np.random.default_rng(1).random((1, 80, 2))
    guesses = guess_for_reward(X[None], Y[None], dice)
    wrong = rewarded(guesses, Y[None]) == NOBODY
    the_third = np.where(wrong, 3 - guesses - Y, Y)
    assert wrong.sum() > 10
    assert np.array_equal(guess_for_reward(X[None], the_third, dice), guesses)


def test_without_exploring_it_repeats_its_first_right_answer():
    never = np.ones((1, 80, 2))
    never[0, :, 1] = (Y + 0.5) / 3
    never[0, 0, 0] = 0  # one blind guess, which is right
    assert set(guess_for_reward(X[None], Y[None], never)[0]) == {Y[0]}


def test_runs_side_by_side_do_not_mix():
    x, y, dice = X.reshape(2, 40, 2), Y.reshape(2, 40), np.random.default_rng(2).random((2, 40, 2))
    assert np.array_equal(group_without_labels(x)[1:], group_without_labels(x[1:]))
    assert np.array_equal(guess_for_reward(x, y, dice)[1:], guess_for_reward(x[1:], y[1:], dice[1:]))
