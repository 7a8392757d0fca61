import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import log_loss

from core.bernoulli import cost, likelihood, mean_probability, mle, total_cost

THETAS = np.linspace(0, 1, 1001)


def test_the_table_of_costs():
    assert cost([1, 0.9, 0.5, 0.1, 0.01, 0]).round(2).tolist() == [0, 0.11, 0.69, 2.3, 4.61, np.inf]


def test_the_nll_is_the_log_loss_and_the_log_of_the_likelihood():
    assert total_cost(0.4, 7, 3) / 10 == approx(log_loss([1] * 7 + [0] * 3, [0.4] * 10))
    assert total_cost(0.4, 7, 3) == approx(-np.log(likelihood(0.4, 7, 3)))
    assert likelihood(0.5, 7, 3) == 1 / 1024


@pytest.mark.parametrize(("yes", "no"), [(7, 3), (1, 99), (5, 0), (0, 5)])
def test_the_share_is_the_peak_and_the_valley(yes, no):
    assert THETAS[likelihood(THETAS, yes, no).argmax()] == approx(mle(yes, no))
    assert THETAS[total_cost(THETAS, yes, no).argmin()] == approx(mle(yes, no))


def test_certainty_is_free_until_it_is_wrong():
    assert total_cost(1.0, 100, 0) == total_cost(0.0, 0, 100) == 0
    assert total_cost(1.0, 100, 1) == total_cost(0.0, 1, 100) == np.inf


def test_the_misprint_is_a_line_with_its_extremes_at_the_ends():
    assert mean_probability(THETAS, 7, 3) == approx(0.3 + 0.4 * THETAS)
