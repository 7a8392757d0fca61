import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.neighbors import KNeighborsRegressor

from core.deletion import Gappy, delete, deletion_order, in_order, population
from core.estimates import Estimate, least_squares, mean_estimate, pool, slope_estimate, summary
from core.gap_patterns import try_cuts
from core.imputation import impute, mean_fill, nearest_fill, plausible_line

rng = np.random.default_rng
METHODS = ["drop", "mean", "regression", "noise", "knn", "multiple"]


def gappy(shape, mechanism="mar", strength=2, rate=0.4):
    x, y = population(shape, rng(0))
    return delete(*in_order(x, y, deletion_order(x, y, mechanism, strength, rng(1).random(shape))), rate)


def by_hand(*columns):
    return Gappy(*(np.array(column, dtype=float) for column in columns))


def test_deletion_by_hand():
    x, y = np.array([1.0, 2, 3, 4]), np.array([30, np.nan, 10, 20])
    even = np.full(4, 0.5)
    assert deletion_order(x, y, "mar", 1, even).tolist() == [1, 3, 2, 0]
    assert deletion_order(x, y, "nmar", 1, even).tolist() == [1, 0, 3, 2]
    order = deletion_order(x, y, "mcar", 1, np.array([0.3, 0.9, 0.1, 0.2]))
    data = delete(*in_order(x, y, order), 1 / 3)
    assert (data.x_gap.tolist(), data.y_seen.tolist()) == ([2, 3], [20, 30])


@pytest.mark.parametrize(("mechanism", "weights"), [("mcar", [0, 0]), ("mar", [2, 0]), ("nmar", [0, 2])])
def test_logistic_regression_recovers_what_the_deletion_depends_on(mechanism, weights):
    x, y = population((20_000,), rng(0))
    rows = np.column_stack(in_order(x, y, deletion_order(x, y, mechanism, 2, rng(1).random(len(x)))))
    assert LogisticRegression().fit(rows, np.arange(len(x)) < 8000).coef_[0] == approx(weights, abs=0.08)


@pytest.mark.parametrize("mechanism", ["mcar", "mar", "nmar"])
@pytest.mark.parametrize("strength", [0, 2, 100])
def test_a_higher_rate_only_adds_gaps_and_is_met_exactly(mechanism, strength):
    gaps = [set(gappy((200,), mechanism, strength, rate).x_gap) for rate in (0, 0.1, 0.45, 0.9)]
    assert [len(each) for each in gaps] == [0, 20, 90, 180]
    assert gaps[1] < gaps[2] < gaps[3]


def test_a_constant_cause_leaves_only_chance():
    u = rng(0).random(9)
    assert deletion_order(np.ones(9), np.arange(9.0), "mar", 3, u).tolist() == np.argsort(u).tolist()


def test_fills_by_hand():
    data = by_hand([0, 1, 2, 5], [1, 3, 5, 11], [0.9, 4, 3])
    assert mean_fill(data) == approx([5, 5, 5])
    assert impute(data, "regression", rng(0)).fills[0] == approx([2.8, 9, 7])
    assert nearest_fill(data, 2) == approx([2, 8, 19 / 3])  # from 3, the rows at 1 and 5 tie
    assert nearest_fill(data, 99) == approx([5, 5, 5])


@pytest.mark.parametrize("k", [1, 5, 120])
def test_fills_match_scikit_learn(k):
    data = gappy((200,))
    table = np.column_stack(data.completed(np.full(80, np.nan)))
    assert nearest_fill(data, k) == approx(KNNImputer(n_neighbors=k).fit_transform(table)[:80, 1])
    assert mean_fill(data) == approx(SimpleImputer().fit_transform(table)[:80, 1])


def test_repeats_do_not_borrow_each_others_neighbors():
    data = gappy((40, 12), strength=5)
    for x, y, at, fill in zip(data.x_seen.T, data.y_seen.T, data.x_gap.T, nearest_fill(data, 20).T, strict=True):
        assert fill == approx(KNeighborsRegressor(20).fit(x[:, None], y).predict(at[:, None]))


@pytest.mark.parametrize("method", METHODS)
def test_flat_columns_and_no_gaps(method):
    for fill in impute(by_hand([0.1] * 3, [0.7] * 3, [0.1, 9]), method, rng(0)).fills:
        assert fill.tolist() == approx([0.7] * (0 if method == "drop" else 2))
    assert {fill.size for fill in impute(gappy((9,), rate=0), method, rng(0)).fills} == {0}
    assert summary(np.arange(3.0), np.full(3, 0.1)) == approx([0.1, 0, np.nan], nan_ok=True)


def test_estimates_match_scipy():
    x, y = population((30,), rng(0))
    line, slope, mean = stats.linregress(x, y), slope_estimate(x, y), mean_estimate(x, y)
    assert (slope.value, slope.variance, slope.freedom) == approx((line.slope, line.stderr**2, 28))
    assert mean.value + mean.margin() == approx(stats.ttest_1samp(y, 0).confidence_interval().high)
    assert summary(x, y) == approx([y.mean(), stats.tstd(y), line.rvalue])


def test_redrawn_slopes_follow_students_t():
    x, y = population((8,), rng(0))
    data = Gappy(*(np.tile(v[:, None], 5000) for v in (x, y, x)))
    slopes = plausible_line(least_squares(data.x_seen, data.y_seen), data, rng(1)).slope
    line = stats.linregress(x, y)
    assert stats.kstest(slopes, stats.t(6, line.slope, line.stderr).cdf).pvalue > 0.05


def test_rubins_rules_by_hand():
    """Within 2 and between 1, so T = 2 + 4/3, of which the gaps cause 0.4."""
    pooled = pool([Estimate(np.array(q), np.array(u), 9) for q, u in [(1.0, 1.0), (2.0, 2.0), (3.0, 3.0)]])
    large_sample, seen = 2 / 0.4**2, 10 / 12 * 9 * 0.6
    assert (pooled.value, pooled.variance) == approx((2, 10 / 3))
    assert pooled.freedom == approx(large_sample * seen / (large_sample + seen))


@pytest.mark.parametrize("variance", [0.0, 2.0])
def test_copies_that_agree_add_no_variance(variance):
    pooled = pool([Estimate(np.array(5.0), np.array(variance), 99)] * 4)
    assert (pooled.value, pooled.variance) == (5, variance)
    assert pooled.margin() == approx(1.985 * np.sqrt(variance), rel=1e-3)


def test_cuts_by_hand():
    cuts = try_cuts(np.array([True, True, False, False]), np.array([0, 1, 2]), rng(0))
    assert cuts.nll == approx([np.log(2), np.log(27 / 4) / 4, 0])
    assert cuts.by_chance == approx(2 / 6, abs=0.04)  # of six ways to place two gaps, two split cleanly


def test_a_cut_matches_log_loss_and_never_hurts():
    gap = rng(0).random(100) < 0.3
    cuts = try_cuts(gap, np.arange(1, 100), rng(1))
    assert cuts.nll[39] == approx(log_loss(gap, np.repeat([gap[:40].mean(), gap[40:].mean()], [40, 60])))
    assert max(cuts.nll.max(), cuts.shuffled.max()) <= cuts.uncut + 1e-12


def test_no_gaps_are_no_evidence():
    cuts = try_cuts(np.zeros(5, bool), np.arange(5), rng(0))
    assert (cuts.nll.max(), cuts.by_chance) == (0, 1)
