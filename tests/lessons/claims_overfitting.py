"""One check for each tour step, on its states before and after, and a solution to each challenge."""

from pytest import approx

from tests.stage import mark, numbers, values_of

SOLUTIONS = {"tame": "lam=0.02", "real-cars": "degree=7"}
FLOOR = 0.3**2


def more_freedom(before, after):
    before, after = values_of(before), values_of(after)
    assert after["train-mse"] < before["train-mse"]
    assert after["gap"] > 10 * before["gap"]
    assert after["population-risk"] > 10 * before["population-risk"]


def more_data(before, after):
    assert [len(mark(state, "training")["x"]) for state in (before, after)] == [30, 200]
    before, after = values_of(before), values_of(after)
    assert before["train-mse"] < after["train-mse"] == approx(FLOOR, rel=0.1)
    assert 0 < after["gap"] < before["gap"] / 100


def penalty(before, after):
    risks = mark(after, "population", column=1)["y"]
    before, after = values_of(before), values_of(after)
    assert after["train-mse"] > before["train-mse"]
    assert after["population-risk"] < before["population-risk"] / 10
    assert min(risks[0], risks[-1]) > 3 * risks.min()


def bias_variance(before, after):
    before, after = values_of(before), values_of(after)
    assert before["bias"] > 10 * before["variance"]
    assert after["bias"] < 1e-6
    assert after["variance"] > 10 * before["variance"]


def peeking(before, after):
    before, after = values_of(before), values_of(after)
    assert before["reported"] == approx(before["true-risk"], rel=0.05)
    assert after["reported"] < FLOOR < after["true-risk"]
    assert after["honest-reported"] == approx(after["honest-risk"], rel=0.05)


def second_descent(before, after):
    before, after = values_of(before), values_of(after)
    cubic = numbers("overfitting?view=second-descent&degree=3")
    assert max(before["train-mse"], after["train-mse"]) < 1e-15
    assert cubic["population-risk"] < after["population-risk"] < before["population-risk"] / 1000
    assert after["weight-norm"] < before["weight-norm"] / 1000
