from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.linear_model import LinearRegression, Ridge

from core.interaction import fit_two_inputs, slope_in_first
from core.polynomial import UNIT, basis, domain_of, fit_polynomial, power_coefficients
from core.ridge import factor, mse
from core.tables import TABLES

seeds = st.integers(0, 10**6)


def sample(seed, n=40):
    rng = np.random.default_rng(seed)
    return rng.uniform(-1, 1, n), rng.normal(size=n)


def test_by_hand():
    """For x = ±1 and y = 0, 4, the objective λw² + (w − 2)² is least at w = 2 / (1 + λ)."""
    assert fit_polynomial(np.array([-1.0, 1]), np.array([0.0, 4]), 1, 3, UNIT).theta == approx([2, 0.5])


@given(seeds, st.integers(1, 15), st.sampled_from([0, 1e-6, 0.03, 100]))
def test_against_scikit_learn(seed, degree, lam):
    x, y = sample(seed)
    oracle = Ridge(alpha=len(y) * lam, solver="svd") if lam else LinearRegression(tol=0)
    oracle.fit(basis(x, degree, UNIT)[:, 1:], y)
    assert fit_polynomial(x, y, degree, lam, UNIT).theta == approx([oracle.intercept_, *oracle.coef_], rel=1e-6)


def exact_mse(x, y, degree):
    """Least squares in rational arithmetic: project out one orthogonal polynomial after another."""
    x, residual = (np.array([Fraction(str(v)) for v in values]) for values in (x, y))
    earlier, q = 0 * x, 0 * x + 1
    for _ in range(degree + 1):
        residual = residual - q * (residual @ q) / (q @ q)
        following = x * q - q * ((x * q) @ q) / (q @ q)
        earlier, q = q, following - (earlier * ((x * q) @ earlier) / (earlier @ earlier) if earlier.any() else 0)
    return float(residual @ residual / len(x))


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e6, 0), (1e-7, 0), (1, 1e7)])
def test_degree_15_is_accurate_on_badly_scaled_x(scale, offset):
    auto = TABLES["auto"]
    x, y = auto.numbers(["horsepower", "mpg"], auto.complete_rows(["horsepower"])[:120]).T
    far = x * scale + offset
    assert mse(fit_polynomial(far, y, 15, 0, domain_of(far))(far), y) == approx(exact_mse(x, y, 15), rel=1e-8)


@given(seeds)
def test_past_interpolation_the_fit_has_least_norm_and_that_norm_only_falls(seed):
    x, y = sample(seed, 8)
    fits = [fit_polynomial(x, y, degree, 0, UNIT) for degree in (30, 60, 200)]
    assert all(f(x) == approx(y, abs=1e-7) for f in fits)
    assert fits[0].squared_norm >= fits[1].squared_norm >= fits[2].squared_norm
    assert fit_polynomial(x, y, 200, 1e-15, UNIT).theta == approx(fits[2].theta, rel=1e-4, abs=1e-6)


@given(seeds, st.integers(0, 6))
def test_power_coefficients_draw_the_same_curve(seed, degree):
    x, y = sample(seed)
    f = fit_polynomial(50 * x + 100, y, degree, 0, (50, 150))
    assert np.polyval(power_coefficients(f)[::-1], 50 * x + 100) == approx(f(50 * x + 100), abs=1e-7)


@pytest.mark.parametrize("x", [[0.1], [0.1, 0.1, 0.1]])
def test_one_value_of_x_gives_the_mean(x):
    x, y = np.array(x), np.arange(len(x), dtype=float)
    assert fit_polynomial(x, y, 5, 0, UNIT).theta == approx([y.mean(), 0, 0, 0, 0, 0])


def test_leverage_is_how_far_the_fit_follows_a_point():
    ridge = factor(basis(sample(0, 12)[0], 4, UNIT))
    assert ridge.leverage(0.1) == approx(np.diag(ridge.features @ ridge.solve(np.eye(12), 0.1)))


def test_an_interaction_is_recovered_and_is_held_at_zero_without():
    x = np.random.default_rng(0).uniform(1000, 5000, (30, 2))
    y = 1 + 2 * x[:, 0] - 3 * x[:, 1] + 0.5 * x[:, 0] * x[:, 1]
    theta, plane = fit_two_inputs(x, y, True), LinearRegression().fit(x, y)
    assert theta == approx([1, 2, -3, 0.5], abs=1e-5)
    assert slope_in_first(theta, 4) == approx(4)
    assert fit_two_inputs(x, y, False) == approx([plane.intercept_, *plane.coef_, 0])
