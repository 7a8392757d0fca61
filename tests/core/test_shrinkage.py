"""Ridge and lasso paths, their validation, and the bowl of two weights."""

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.lasso import lasso_path
from core.penalties import absolute_norm, loss_on, ridge_path, squared_norm
from core.shrinkage import cross_validate, shrink
from core.two_weights import bowl, equal_loss, equal_penalty

SOLVERS = [ridge_path, lasso_path]


def problem(n, d, seed=0):
    rng = np.random.default_rng(seed)
    x = (rng.normal(size=(n, d)) + rng.normal(size=(n, 1))) * rng.uniform(0.1, 10, d) + 5
    return x, 3 + x[:, 0] - x[:, 1] + rng.normal(size=n)


def library(solver, lam, n):
    lasso = Lasso(alpha=lam / 2, tol=1e-13, max_iter=10**6)
    return make_pipeline(StandardScaler(), lasso if solver is lasso_path else Ridge(alpha=n * lam))


@pytest.mark.parametrize("lam", [0, 0.7, 1.2, 2, 9])
def test_without_correlation_ridge_divides_and_the_lasso_subtracts(lam):
    center = np.array([1.8, -0.6])
    loss = bowl(center, 0, 0.5)
    assert ridge_path(loss).at(lam) == approx(center / (1 + lam))
    expected = np.sign(center) * np.maximum(np.abs(center) - lam / 2, 0)
    assert lasso_path(loss).at(lam) == approx(expected)
    assert np.array_equal(lasso_path(loss).at(lam) == 0, expected == 0)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("shape", [(60, 8), (15, 40)])
def test_paths_and_validation_match_scikit_learn(solver, shape):
    x, y = problem(*shape)
    fit, folds, lams = shrink(x, y, solver), cross_validate(x, y, solver, 5), np.array([0.0371, 0.5, 4.4, 500])
    for lam, w, error in zip(lams, fit.path.at(lams), folds.mse(lams), strict=True):
        model = library(solver, lam, len(y)).fit(x, y)
        assert w == approx(model[-1].coef_, abs=1e-7)
        intercept, coefficients = fit.in_own_units(lam)
        assert intercept + x @ coefficients == approx(model.predict(x))
        assert fit.loss(w) == approx(np.mean((fit.predict(x, lam) - y) ** 2))
        scores = cross_val_score(library(solver, lam, 0.8 * len(y)), x, y, scoring="neg_mean_squared_error")
        assert error == approx(-scores.mean())


def test_the_lasso_is_optimal_through_ties_copies_and_constant_columns():
    for seed in range(150):
        rng = np.random.default_rng(seed)
        n, d = rng.integers(1, 14), rng.integers(1, 25)
        fit = shrink(rng.integers(2, size=(n, d)).astype(float), rng.integers(3, size=n).astype(float), lasso_path)
        for lam in [*fit.path.knots, 1e-4, 0.03, 0.4, 10]:
            w = fit.path.at(lam)
            pull, used = fit.loss.pull(w), np.abs(w) > 1e-10
            assert np.abs(pull).max() <= lam + 1e-9
            assert np.allclose(pull[used], lam * np.sign(w[used]), rtol=0, atol=1e-9)
            assert np.count_nonzero(w) <= n - 1


def test_of_two_copies_ridge_gives_each_half_and_the_lasso_takes_the_first():
    x, y = problem(30, 2)
    copies = x[:, [0, 0]]
    ridge, lasso = (shrink(copies, y, solver).path.at(0.1) for solver in SOLVERS)
    assert ridge[0] == approx(ridge[1])
    assert lasso[0] != 0 == lasso[1]


@pytest.mark.parametrize(("solver", "size"), [(ridge_path, squared_norm), (lasso_path, absolute_norm)])
def test_a_higher_price_trades_fit_for_size_at_the_rate_lambda(solver, size):
    fit = shrink(*problem(40, 6), solver)
    lams = np.geomspace(0.01, 1, 2000)
    w = fit.path.at(lams)
    assert np.all(np.diff(size(w)) < 0)
    assert np.diff(fit.loss(w)) / np.diff(size(w)) == approx(-lams[1:], rel=0.003)


def test_a_budget_is_a_price():
    path = shrink(*problem(40, 6), ridge_path).path
    assert path.lam_for(float(squared_norm(path.at(0.3)))) == approx(0.3)
    assert (path.lam_for(1e9), path.lam_for(0)) == (0, np.inf)


def test_the_pull_is_minus_the_gradient():
    loss, w = loss_on(*problem(20, 3)), np.array([0.3, -1, 2])
    assert loss.pull(w) == approx((loss(w - 1e-5 * np.eye(3)) - loss(w + 1e-5 * np.eye(3))) / 2e-5)


def test_the_bowl_is_the_mse_of_any_two_standardized_inputs():
    x, y = problem(25, 2)
    fit, w = shrink(x, y, ridge_path), np.array([0.4, -1.1])
    center = fit.path.at(0)
    loss = bowl(center, np.corrcoef(x.T)[0, 1], float(fit.loss(center)))
    assert loss(w) == approx(fit.loss(w))
    assert loss(equal_loss(loss, center, w)) == approx(float(loss(w)))
    for size, degree in [(squared_norm, 2), (absolute_norm, 1)]:
        assert size(equal_penalty(size, degree, w)) == approx(float(size(w)))
