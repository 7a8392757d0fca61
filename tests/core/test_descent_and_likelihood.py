import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import approx_fprime, minimize
from scipy.stats import norm

from core.descent import critical_rate, gradient_descent, line_gradient, line_mse, mse_surface
from core.likelihood import best_sigma, gaussian_nll, nll_terms


@st.composite
def problems(draw):
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    return rng.normal(size=2), rng.normal(0.5, 1, 20), rng.normal(size=20)


def test_one_step_by_hand():
    run = gradient_descent(np.zeros(2), np.array([1.0, 2]), np.array([2.0, 4]), 0.1, 1)
    assert run.thetas[1] == approx([0.6, 1])
    assert run.losses == approx([10, 1.06])


@given(problems())
def test_the_gradient_and_the_surface_match_the_loss(problem):
    theta, x, y = problem
    assert line_gradient(theta, x, y) == approx(approx_fprime(theta, line_mse, 1e-7, x, y), abs=1e-4)
    assert mse_surface(*theta, x, y) == approx(line_mse(theta, x, y))


@given(problems())
def test_descent_converges_just_below_the_critical_rate_and_diverges_just_above(problem):
    theta, x, y = problem
    below, above = (gradient_descent(theta, x, y, share * critical_rate(x), 600) for share in (0.97, 1.03))
    assert np.all(np.diff(below.losses) <= 1e-12)
    assert below.thetas[-1] == approx(np.polyfit(x, y, 1)[::-1], abs=1e-6)
    assert (below.diverges, above.diverges) == (False, True)
    assert 1e6 < above.losses[-1] < np.inf


def test_descent_with_one_value_of_x_finds_the_mean():
    assert gradient_descent(np.zeros(2), np.zeros(2), np.array([1.0, 3]), 0.25, 60).thetas[-1] == approx([2, 0])


def test_nll_by_hand():
    assert gaussian_nll(np.array([0.0, 2]), 1) == approx(1 + 0.5 * np.log(2 * np.pi))


@given(problems(), st.floats(0.01, 100))
def test_nll_against_scipy_and_as_two_terms(problem, sigma):
    residual = problem[2]
    assert gaussian_nll(residual, sigma) == approx(-norm.logpdf(residual, scale=sigma).mean())
    assert gaussian_nll(residual, sigma) == approx(sum(nll_terms(np.mean(residual**2), sigma)))


@given(problems())
def test_maximum_likelihood_is_least_squares(problem):
    _, x, y = problem
    w, b, log_sigma = minimize(lambda p: gaussian_nll(y - p[0] * x - p[1], np.exp(p[2])), np.zeros(3)).x
    assert [w, b] == approx(np.polyfit(x, y, 1), abs=1e-3)
    assert np.exp(log_sigma) == approx(best_sigma(y - w * x - b), rel=1e-3)
