from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from sklearn.svm import SVC

from core.lines import direction, scores
from core.losses import hinge
from core.margin import arrival, hull, is_proven, least_norm, norms_by_direction, squared_norm, tightened
from core.soft_margin import hinge_path


def clouds(seed, inputs=2, apart=4.0, n=30):
    y = np.arange(n) % 2 * 2 - 1
    return np.random.default_rng(seed).normal(size=(n, inputs)) + apart * np.outer(y, np.eye(inputs)[0]) + 5, y


def test_by_hand():
    x, y = np.array([[0.0, 0], [2, 0], [5, 1]]), np.array([-1, 1, 1])
    found = least_norm(x, y)
    assert found.theta == approx([-1, 1, 0])
    assert found.weights == approx([1, 1, 0])
    assert tightened(np.array([-1.0, 2, 0]), x, y) == approx([-1, 2, 0])
    assert tightened(np.array([0.0, 1, 0]), x, y) is None
    assert hinge_path(x[:2], y[:2], np.array([2.0]))[0, 1] == approx(0.25)  # 2w² + 1 − w


@pytest.mark.parametrize("inputs", [2, 5, 40])
def test_the_least_norm_is_that_of_a_hard_svm_and_rests_on_its_support(inputs):
    x, y = clouds(inputs, inputs)
    found, svm = least_norm(x, y), SVC(kernel="linear", C=1e6, tol=1e-9).fit(x, y)
    assert found.theta == approx([*svm.intercept_, *svm.coef_[0]], abs=1e-3)
    assert squared_norm(found.theta) == approx(4 / np.sum(np.diff(found.nearest, axis=0) ** 2))
    assert least_norm(x[svm.support_], y[svm.support_]).theta == approx(found.theta)


def test_every_answer_carries_its_proof_and_agrees_with_a_linear_program():
    rng, answers = np.random.default_rng(0), set()
    for seed in range(150):
        x, y = clouds(seed, apart=1.2, n=10) if seed % 2 else (1.0 * rng.integers(3, size=(4, 2)), np.tile([-1, 1], 2))
        found, a = least_norm(x, y), y[:, None] * np.column_stack([np.ones(len(y)), x])
        feasible = linprog(np.zeros(3), -a, -np.ones(len(y)), bounds=(None, None)).success
        answers.add(feasible)
        assert (found.theta is not None) == feasible
        assert found.weights.min() >= 0
        assert [found.weights[y == c].sum() for c in (-1, 1)] == approx([1, 1])
        gap = np.linalg.norm(np.diff(found.nearest, axis=0))
        assert gap == approx(2 / squared_norm(found.theta) ** 0.5 if feasible else 0, abs=1e-6)
        assert not feasible or (a @ found.theta).min() == approx(1)
    assert answers == {True, False}


def test_a_separator_that_is_not_the_least_or_breaks_a_constraint_is_not_proven():
    x, y = clouds(0)
    found = least_norm(x, y)
    assert is_proven(found, x, y)
    for theta in (tightened(found.theta + np.array([0.1, 0, 0]), x, y), found.theta + np.array([0.1, 0, 0])):
        assert not is_proven(replace(found, theta=theta), x, y)


def test_degenerate_points():
    assert least_norm(np.ones((2, 2)), np.array([-1, 1])).theta is None
    assert hull(np.array([[1.0, 1], [0, 0], [2, 2]])).tolist() == [[0, 0], [2, 2]]
    assert hinge_path(np.ones((2, 2)), np.array([-1, 1]), np.array([0.1]))[0, 1:] == approx([0, 0])


def test_no_direction_beats_the_least_norm():
    x, y = clouds(0)
    norms = norms_by_direction(x[y < 0], x[y > 0], direction(np.linspace(-np.pi, np.pi, 20_001)))
    assert 1 <= np.nanmin(norms) / squared_norm(least_norm(x, y).theta) + 1e-12 < 1.001


@pytest.mark.parametrize("apart", [0.5, 4])
def test_the_hinge_path_is_that_of_an_svm(apart):
    (x, y), lams = clouds(1, 3, apart), np.array([1e-3, 0.1, 3])
    for lam, theta in zip(lams, hinge_path(x, y, lams), strict=True):
        svm = SVC(kernel="linear", C=1 / (2 * len(y) * lam), tol=1e-9).fit(x, y)
        assert theta[1:] == approx(svm.coef_[0], abs=1e-3)
        theirs = lam * np.sum(svm.coef_**2) + hinge(y * svm.decision_function(x)).mean()
        assert lam * squared_norm(theta) + hinge(y * scores(theta, x)).mean() <= theirs + 1e-9


@pytest.mark.parametrize("seed", range(20))
def test_at_a_tiny_lambda_the_loss_is_that_of_a_linear_program_even_with_ties_and_repeats(seed):
    x, y = 1.0 * np.random.default_rng(seed).integers(3, size=(12, 2)), np.tile([-1, 1], 6)
    a = y[:, None] * np.column_stack([np.ones(12), x])
    bounds = [(None, None)] * 3 + [(0, None)] * 12
    least = linprog([0] * 3 + [1] * 12, -np.hstack([a, np.eye(12)]), -np.ones(12), bounds=bounds).fun
    tiniest, tiny, small = hinge_path(x, y, np.array([1e-9, 1e-7, 1e-4]))
    assert hinge(a @ tiniest).sum() == approx(least, abs=1e-6)
    assert squared_norm(tiny) == approx(squared_norm(small), abs=1e-3)  # of all with that loss, the shortest w


@pytest.mark.parametrize("seed", range(5))
def test_the_hinge_loss_arrives_just_where_it_is_said_to(seed):
    x, y = clouds(seed)
    found = least_norm(x, y)
    before, *after = hinge_path(x, y, arrival(found.weights, found.theta) * np.array([1.05, 0.99, 1e-4]))
    assert np.array(after) == approx(np.array([found.theta] * 2), abs=1e-6)
    assert squared_norm(before) < 0.999 * squared_norm(found.theta)


@pytest.mark.parametrize("distance", [1e5, 1e7, 1e9])
def test_a_far_outlier_on_its_own_side_gives_the_same_weights_or_none(distance):
    """The intercept is left out: where the loss is flat in it, it is not unique."""
    (x, y), lams = clouds(1, 2, 1), np.array([1e-5, 1e-2, 1])
    way = y[0] * hinge_path(x, y, lams)[1, 1:]
    near, far = (hinge_path(np.vstack([x, k * way]), np.append(y, y[0]), lams) for k in (1e3, distance))
    solved = ~np.isnan(far[:, 0])
    assert solved.all() or distance > 1e5
    assert far[solved, 1:] == approx(near[solved, 1:], abs=1e-4)
