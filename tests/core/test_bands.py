import numpy as np
import pytest
from pytest import approx
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import DotProduct
from sklearn.linear_model import Ridge

from core.bands import bumps, coverage, fit_posterior, within_band
from core.curves import CURVES, draw

SINE = CURVES["sine"].truth
AT = np.linspace(-1, 1, 41)


def fit(n=80, gap=0.0, noise=0.3, seed=0):
    sample = draw(SINE, n, noise, seed)
    sample = sample[np.abs(sample.x) >= gap]
    return sample, fit_posterior(sample.x, sample.y)


def test_the_mean_is_ridge_regression_and_the_noise_is_what_it_leaves():
    sample, posterior = fit()
    ridge = Ridge(alpha=posterior.noise[0] / sample.y.var()).fit(bumps(sample.x), sample.y)
    assert posterior.predict(AT)[0] == approx(ridge.predict(bumps(AT)))
    squares = np.sum((ridge.predict(bumps(sample.x)) - sample.y) ** 2)
    assert posterior.noise == approx(squares / (80 - posterior.used))


def test_the_variance_is_that_of_a_gaussian_process_with_a_vague_intercept():
    sample, posterior = fit(gap=0.3)
    tau = sample.y.std()
    process = GaussianProcessRegressor(DotProduct(1e3), alpha=posterior.noise[0], optimizer=None)
    sd = process.fit(tau * bumps(sample.x), sample.y).predict(tau * bumps(AT), return_std=True)[1]
    assert posterior.predict(AT)[1] == approx(sd**2, rel=1e-4)


def test_many_samples_at_once_are_each_fitted_alone():
    sample = fit()[0]
    ys = np.array([sample.y, 5 - 3 * sample.y**2])
    together = fit_posterior(sample.x, ys).predict(AT)
    for i, y in enumerate(ys):
        assert np.array(together)[:, i] == approx(np.array(fit_posterior(sample.x, y).predict(AT)))


@pytest.mark.parametrize(("n", "gap", "noise"), [(30, 0, 0.3), (80, 0.25, 0.3), (400, 0, 0.1), (200, 0.4, 0.6)])
def test_the_bands_hold_about_95_percent_over_wholly_new_samples(n, gap, noise):
    rng, results = np.random.default_rng(0), []
    for seed in range(150):
        posterior = fit(n, gap, noise, seed)[1]
        f, model = posterior.predict(AT)
        new = within_band(SINE(AT) + noise * rng.normal(size=41) - f, model + posterior.noise)
        results.append([within_band(SINE(AT) - f, model).mean(), new.mean(), posterior.noise[0]])
    truth_held, new_held, variance = np.mean(results, axis=0)
    assert 0.94 < truth_held < 0.99
    assert 0.93 < new_held < 0.975
    assert variance == approx(noise**2, rel=0.06)


def test_coverage_is_what_a_loop_over_samples_counts():
    x, rng, held = fit()[0].x, np.random.default_rng(1), []
    for _ in range(300):
        posterior = fit_posterior(x, SINE(x) + 0.3 * rng.normal(size=80))
        f, model = posterior.predict(AT)
        new = SINE(AT) + 0.3 * rng.normal(size=41)
        held.append([np.abs(SINE(AT) - f) < 2 * model**0.5, np.abs(new - f) < 2 * (model + posterior.noise) ** 0.5])
    assert np.mean(coverage(x, SINE, 0.3, AT), axis=1) == approx(np.mean(held, axis=(0, 2)), abs=0.01)


@pytest.mark.parametrize("seed", range(5))
def test_a_gap_widens_the_model_band_there_and_only_there(seed):
    whole, cut = (fit(200, gap, seed=seed)[1] for gap in (0, 0.3))
    widening = np.sqrt(cut.predict(AT)[1] / whole.predict(AT)[1])
    assert widening[20] > 5
    assert widening[np.abs(AT) > 0.44] == approx(1, abs=0.15)
    assert np.sqrt(cut.noise / whole.noise) == approx(1, abs=0.1)


def test_points_at_one_place_give_the_textbook_mean_and_variance():
    posterior = fit_posterior(np.zeros(4), np.array([1.0, 2, 3, 6]))
    assert posterior.noise == approx(14 / 3)
    assert np.ravel(posterior.predict(np.zeros(1))) == approx([3, 14 / 3 / 4])
