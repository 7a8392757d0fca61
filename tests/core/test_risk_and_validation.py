import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.integrate import tanhsinh
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_predict

from core.curves import CURVES, draw, redraw_noise
from core.polynomial import UNIT, basis, fit_polynomial
from core.ridge import factor
from core.ridge_stack import factor_stack
from core.risk import Population
from core.selection import pick_and_report
from core.summary import summarize
from core.validation import folds_of, held_out_residuals, k_fold_errors, leave_one_out_residuals

SINE = CURVES["sine"].truth


def test_risk_by_hand():
    """The zero function against sin πx: the mean of sin² is ½."""
    assert Population(SINE, 0.3, 0).risk(np.zeros(1)) == approx(0.5 + 0.09)


@pytest.mark.parametrize("curve", CURVES.values(), ids=list(CURVES))
@pytest.mark.parametrize("degree", [3, 200])
def test_risk_against_adaptive_integration(curve, degree):
    sample = draw(curve.truth, 12, 0.3, 0)
    f = fit_polynomial(sample.x, sample.y, degree, 0, UNIT)
    edges = np.linspace(-1, 1, 101)
    area = tanhsinh(lambda x: (f(x) - curve.truth(x)) ** 2, edges[:-1], edges[1:], atol=1e-12).integral.sum()
    assert Population(curve.truth, 0.3, degree).risk(f.theta) == approx(area / 2 + 0.09)
    assert eval(curve.source, {"np": np, "x": sample.x}) == approx(curve.truth(sample.x))


def test_a_large_test_set_measures_the_population_risk():
    train, test = draw(SINE, 200_000, 0.3, 1).split(0.9999)
    f = fit_polynomial(train.x, train.y, 3, 0, UNIT)
    assert np.mean((f(test.x) - test.y) ** 2) == approx(Population(SINE, 0.3, 3).risk(f.theta), rel=0.02)


@pytest.mark.parametrize(("degree", "lam"), [(0, 0), (2, 0), (12, 0), (12, 0.05)])
def test_bias_variance_and_noise_add_up_to_the_simulated_risk(degree, lam):
    x, y = redraw_noise(SINE, 20, 0.3, 0, 8000)
    ridge, population = factor(basis(x, degree, UNIT)), Population(SINE, 0.3, degree)
    parts, thetas = population.decompose(ridge, SINE(x), lam), ridge.solve(y, lam)
    assert parts.expected_risk == approx(population.risk(thetas).mean(), rel=0.02)
    assert parts.variance == approx(population.values(thetas).var(axis=0) @ population.weights, rel=0.04)


@pytest.mark.parametrize("lam", [0, 0.01])
@pytest.mark.parametrize("degree", [1, 5, 60])
def test_a_stack_gives_each_sample_its_own_fit_even_with_a_repeated_input(degree, lam):
    rng = np.random.default_rng(0)
    x, y = rng.uniform(-1, 1, (2, 4, 6))
    x[0, 0] = x[0, 1]
    each = [fit_polynomial(*sample, degree, lam, UNIT).theta for sample in zip(x, y, strict=True)]
    assert factor_stack(basis(x, degree, UNIT)).solve(y, lam) == approx(np.array(each))


@pytest.mark.parametrize("lam", [0, 0.01])
@pytest.mark.parametrize("n", [1, 5, 9, 40])
def test_every_degree_at_once_equals_each_by_itself(n, lam):
    sample = draw(SINE, n, 0.3, 0)
    thetas = summarize(basis(sample.x, 8, UNIT), sample.y).solve_every_degree(lam)
    for degree, theta in enumerate(thetas.T):
        assert theta == approx(np.pad(fit_polynomial(sample.x, sample.y, degree, lam, UNIT).theta, (0, 8 - degree)))


def test_leave_one_out_by_hand():
    """A constant predicts each sample by the mean of the others."""
    assert leave_one_out_residuals(factor(np.ones((3, 1))), np.array([0.0, 3, 6]), 0) == approx([-4.5, 0, 4.5])


@given(st.integers(0, 999), st.integers(2, 10))
def test_k_fold_against_scikit_learn(seed, k):
    sample = draw(SINE, 23, 0.3, seed)
    features = basis(sample.x, 4, UNIT)
    predicted = cross_val_predict(LinearRegression(tol=0), features[:, 1:], sample.y, cv=KFold(k))
    squares = (sample.y - predicted) ** 2
    assert k_fold_errors(features, sample.y, k, 0)[-1] == approx([squares[f].mean() for f in folds_of(len(squares), k)])


@given(st.integers(0, 999), st.integers(2, 25), st.integers(0, 15), st.sampled_from([0, 1e-6, 0.1]))
def test_the_shortcut_equals_refitting_even_when_the_fit_interpolates(seed, n, degree, lam):
    sample = draw(SINE, n, 0.3, seed)
    ridge = factor(basis(sample.x, degree, UNIT))
    refitted = np.concatenate([held_out_residuals(ridge.features, sample.y, row, lam) for row in folds_of(n, n)])
    assert leave_one_out_residuals(ridge, sample.y, lam) == approx(refitted, rel=1e-4, abs=1e-7)


def test_picking_by_hand():
    test, population = np.array([[1.0, 4], [3, 2]]), np.array([[5.0, 6], [7, 8]])
    assert pick_and_report(test, test, population) == (1.5, 6.5)


def test_a_larger_sample_keeps_the_earlier_points_and_a_split_loses_none():
    small, large = (draw(SINE, n, 0.3, 5) for n in (10, 50))
    assert np.array_equal(small.y, large.y[:10])
    assert [len(part) for part in large.split(0.3)] == [35, 15]
    assert [len(part) for part in small[:2].split(0.9)] == [1, 1]
