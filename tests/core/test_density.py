import numpy as np
import pytest
from pytest import approx
from scipy.stats import multivariate_normal, norm
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import KernelDensity

from core.bell import climb, log_likelihood, most_likely, uphill
from core.clouds import CLOUDS
from core.density import Histogram, Kernels, mean_nll, rounding_of, share_as_surprising
from core.em import best_run, best_runs, em, left_to_right, lone_start, long_way_to, round_start
from core.mixture import FLOOR, collapsed, e_step, fit_gaussian, m_step
from core.scaling import standardizer

X = CLOUDS["three-shapes"].draw(150, 0).x
MODELS = {
    "histogram": Histogram(X, np.array([-5.0, -5.0]), np.array([0.5, 0.25])),
    "kernels": Kernels(X, np.array([0.3, 0.2])),
    "mixture": best_run(X, 3, 0).states[-1],
}
GRID = np.arange(-5, 5, 0.05) + 0.025
every_model = pytest.mark.parametrize("model", MODELS.values(), ids=list(MODELS))


def column(*values):
    return np.array(values, dtype=float)[:, None]


@every_model
def test_a_density_integrates_to_one_and_to_its_marginal(model):
    p = model.on_grid(GRID, GRID)
    assert p.sum() * 0.05**2 == approx(1, abs=1e-6)
    assert p.sum(axis=0) * 0.05 == approx(np.exp(model.marginal(1).log_density(GRID[:, None])), abs=1e-6)
    assert p[110] == approx(np.exp(model.log_density(np.column_stack([GRID, np.full(200, GRID[110])]))))


@every_model
def test_draws_follow_the_density(model):
    drawn = model.sample(40_000, np.random.default_rng(0))
    edges = np.arange(-5, 5.1, 0.25)
    expected = model.on_grid(GRID, GRID).reshape(40, 5, 40, 5).sum(axis=(1, 3)).T * 0.05**2
    assert np.histogramdd(drawn, [edges, edges])[0] / 40_000 == approx(expected, abs=0.004)


def test_a_histogram_by_hand_and_its_empty_bin():
    bins = Histogram(column(0.5, 1, 1.5, 5), np.zeros(1), np.array([2.0]))
    assert np.exp(bins.log_density(column(0, 2, 5.9, -7))) == approx([3 / 8, 0, 1 / 8, 0])
    assert mean_nll(bins.log_density(column(1, 3))) == np.inf


def test_a_histogram_matches_numpy():
    expected = np.histogram(X[:, 0], 20, (-5, 5), density=True)[0]
    middles = np.arange(-4.75, 5, 0.5)[:, None]
    assert np.exp(MODELS["histogram"].marginal(1).log_density(middles)) == approx(expected)


def test_kernels_by_hand_and_far_from_every_sample():
    bumps = Kernels(column(-1, 1), np.ones(1))
    assert bumps.log_density(column(0, 1001)) == approx([norm.logpdf(1), norm.logpdf(1000) - np.log(2)])


def test_kernels_match_scikit_learn():
    expected = KernelDensity(bandwidth=0.3).fit(X).score_samples(X + 0.1)
    assert Kernels(X, np.full(2, 0.3)).log_density(X + 0.1) == approx(expected)


def test_rounding_is_the_common_step():
    assert [rounding_of(np.array(v, float)) for v in ([2700, 3250, 3275], [3, 3], [0, 1, 5000], X[:, 0])] == [
        25,
        0,
        0,
        0,
    ]


def test_ties_count_as_equally_surprising():
    assert share_as_surprising(-2, np.array([-3.0, -2, -1, -1])) == 0.5


def test_one_em_step_by_hand():
    r, log_p = e_step(round_start(column(0, 2), variance=1), column(0, 1))
    assert r[0] == approx([1 / (1 + np.exp(-2)), 0.5])
    assert log_p[0, 1] == approx(norm.logpdf(1))
    fitted = m_step(np.array([[1, 0.5, 0], [0, 0.5, 1]]), column(0, 3, 6))
    assert (fitted.weights, fitted.means.ravel()) == (approx([0.5, 0.5]), approx([1, 5]))
    assert fitted.covariances.ravel() == approx([2 + FLOOR] * 2)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("steps", [1, 7])
def test_em_matches_scikit_learn_step_for_step(steps):
    start = round_start(X[:3] / 3)
    given = {"weights_init": start.weights, "means_init": start.means, "reg_covar": FLOOR}
    theirs = GaussianMixture(3, max_iter=steps, tol=0, precisions_init=np.linalg.inv(start.covariances), **given).fit(X)
    [ours] = em([start], X, steps)
    assert ours.states[-1].covariances == approx(theirs.covariances_)
    assert approx(theirs.predict_proba(X), abs=1e-9) == e_step(ours.states[-1], X)[0].T
    assert ours.nlls[-1] == approx(-theirs.score(X))


@pytest.mark.parametrize("k", [1, 2, 5, 8])
def test_em_never_raises_the_nll(k):
    assert np.diff(best_run(X, k, 1).nlls).max() < 1e-9


def test_runs_side_by_side_are_the_runs_alone():
    ks = [1, 3, 8]
    for k, run in zip(ks, best_runs(X, ks, 1), strict=True):
        alone = best_run(X, k, 1)
        assert run.nlls == approx(alone.nlls, abs=1e-9)
        assert run.states[-1].covariances == approx(alone.states[-1].covariances)


def test_a_gaussian_is_the_mean_and_covariance_in_any_units():
    x = X * [1000, 0.01] + 5
    scaling = standardizer(x)
    expected = multivariate_normal(X.mean(axis=0), np.cov(X.T, bias=True)).logpdf(X) - np.log(10)
    assert fit_gaussian(scaling(x)).in_units(scaling).log_density(x) == approx(expected, abs=1e-4)


def test_the_long_way_starts_worse_and_ends_at_the_same_optimum():
    best = left_to_right(best_run(X, 3, 0))
    long = left_to_right(long_way_to(best, X, 0))
    assert long.nlls[3] > best.nlls[3] + 0.1
    assert long.states[-1].means == approx(best.states[-1].means, abs=1e-5)


def test_collapse_is_a_finite_result():
    x = np.vstack([X, [9, 9]])
    [run] = em([lone_start(MODELS["mixture"], x)], x)
    assert collapsed(run.states[-1]) == [3]
    assert np.isfinite(run.nlls).all()
    assert collapsed(fit_gaussian(np.column_stack([X[:, 0], 2 * X[:, 0]]))) == [0]
    assert collapsed(best_run(column(0, 0, 1, 1), 2, 0).states[-1]) == [0, 1]


def test_a_step_uphill_by_hand():
    assert uphill(np.array([1.0, 7.0]), 0, 1) == approx((1, np.sqrt(7)))


def test_the_bell_matches_scipy():
    assert log_likelihood(X[:, 0], 0.3, 2) == approx(norm.logpdf(X[:, 0], 0.3, 2).sum())
    assert most_likely(X[:, 0]) == approx(norm.fit(X[:, 0]))


@pytest.mark.parametrize("start", [(5, 0.01), (-3, 9), (0, 1)])
def test_the_climb_only_rises_and_reaches_the_mle(start):
    path = climb(X[:, 0], *start, 80)
    assert np.diff(log_likelihood(X[:, 0], *path.T)).min() > -1e-9
    assert path[-1] == approx(most_likely(X[:, 0]), abs=1e-6)


def test_on_one_value_the_climb_narrows_without_end():
    assert climb(np.array([2.0, 2.0]), 2, 1, 10)[:, 1] == approx(0.75 ** (np.arange(11) / 2))
