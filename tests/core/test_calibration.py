import numpy as np
import pytest
from pytest import approx
from scipy.special import expit, softmax
from sklearn.calibration import calibration_curve
from sklearn.metrics import log_loss

from core.calibration import best_temperature, fit_scores, log_tempered, reliability, tempered_nll
from core.shapes import SHAPES, draw


def honest(n=20_000):
    rng = np.random.default_rng(0)
    f = 2 * rng.normal(size=n)
    return np.array([0 * f, f]), (rng.random(n) < expit(f)).astype(int)


def test_a_calibration_plot_by_hand():
    said = np.array([0.2, 0.2, 1, 1, 0.9, 0.9])
    plot = reliability(np.array([1 - said, said]), np.array([0, 1, 1, 1, 1, 0]))
    assert plot.bins.tolist() == [2, 9]
    assert plot.error == approx(2 / 6 * 0.3 + 4 / 6 * 0.2)


def test_the_plot_and_the_nll_agree_with_scikit_learn():
    scores, y = honest(500)
    p = softmax(scores / 2, axis=0)
    plot = reliability(p, y)
    assert np.array([plot.happened, plot.said]) == approx(
        np.array(calibration_curve(y, p[1], n_bins=10, strategy="uniform"))
    )
    assert tempered_nll(scores, y)(2) == approx(log_loss(y, p[1]))


def test_the_temperature_undoes_a_known_boast_whose_curve_is_flat():
    scores, y = honest()
    assert best_temperature(4 * scores, y) == approx(4, rel=0.04)
    boast, mended = (reliability(np.exp(log_tempered(4 * scores, t)), y) for t in (1, 4))
    assert 0 < mended.error < 0.01 < 0.1 < boast.error
    assert np.polyfit(boast.said, boast.happened, 1)[0] < 0.7


def test_stating_each_share_is_calibrated_but_scores_badly():
    y = np.array([0, 0, 1, 2])
    shares = np.tile([[0.5], [0.25], [0.25]], 4)
    assert reliability(shares, y).error == approx(0)
    assert tempered_nll(np.log(shares), y)(1) > 1


def test_huge_scores_stay_finite():
    assert tempered_nll(np.array([[0.0], [1e5]]), np.array([0]))(0.1) == approx(1e6)


@pytest.mark.parametrize("shape", ["xor", "blobs"])
@pytest.mark.parametrize("lam", [1e-6, 1e-3, 0.1])
def test_training_rows_never_ask_for_a_temperature_above_one(shape, lam):
    sample = draw(SHAPES[shape], 60, 0.5, 0)
    assert best_temperature(fit_scores(sample.x, sample.y, lam)(sample.x), sample.y) < 1
