import numpy as np
from pytest import approx

from core.curves import CURVES, draw
from tests.stage import frame_at, mark, numbers, scene_of, sentence, state_at

AUTO = "overfitting?data=auto&x=horsepower&y=mpg&test=0&lam=0"
PUBLISHED = [24.2315, 19.2482, 19.3350, 19.4244, 19.0332]  # ISLP, the lab of chapter 5


def test_auto_leave_one_out_is_printed_as_published():
    for link, readout in [(AUTO, "loocv"), (f"{AUTO}&view=validation&method=loo", "cv-mse")]:
        printed = [str(scene_of(state_at(f"{link}&degree={d}")).numbers()[readout]) for d in range(1, 6)]
        assert printed == [f"{value:.4f}" for value in PUBLISHED]


def test_real_data_says_why_population_risk_is_unknown():
    scene = scene_of(state_at("overfitting?data=auto"))
    shown = scene.numbers()
    assert str(shown["population-risk"]) == "unknown"
    assert "true function" in scene.columns[1][0].note
    assert shown["gap"].value == approx(shown["test-mse"].value - shown["train-mse"].value)


def test_the_curves_pass_through_the_readouts():
    for over, index in [("degree", 7), ("lam", 19)]:
        link = f"overfitting?over={over}&degree=7&lam=0.001"
        for trace, readout in [("training", "train-mse"), ("test", "test-mse"), ("population", "population-risk")]:
            assert mark(state_at(link), trace, column=1)["y"][index] == approx(numbers(link)[readout])


def test_the_sentence_names_the_side_of_the_u():
    assert sentence("overfitting?degree=1").startswith("Underfitting")
    assert sentence("overfitting?degree=14").startswith("Overfitting")
    assert sentence("overfitting?degree=14&over=lam&lam=10").startswith("Underfitting")
    assert sentence("overfitting?degree=14&over=lam&lam=0").startswith("Overfitting")
    assert "λ is too large" in sentence("overfitting?degree=14&lam=100")
    assert "degree is too low" in sentence("overfitting?degree=0&over=lam")
    assert "noise" not in sentence("overfitting?data=step&noise=0&degree=15")
    assert "exact" in sentence("overfitting?data=line&noise=0&degree=8")
    assert "bottom" in sentence("overfitting?degree=3")


def test_the_handle_on_the_u_curve_sets_the_model():
    assert frame_at("overfitting", gesture=("sweep", 4.2))["query"]["degree"] == ["4"]
    assert frame_at("overfitting?over=lam", gesture=("sweep", -2.01))["query"]["lam"] == ["0.01"]
    assert frame_at("overfitting?over=lam&lam=1", gesture=("sweep", -7.2))["query"]["lam"] == ["0"]


def test_what_the_challenges_say_once_solved():
    assert numbers(f"{AUTO}&degree=2")["loocv"] < 1.03 * numbers(f"{AUTO}&degree=7")["loocv"]
    best_degree = mark(state_at("overfitting"), "population", column=1)["y"].min()
    assert numbers("overfitting?degree=15&lam=0.02")["population-risk"] < 1.3 * best_degree


def test_peeking_hurts_more_with_more_candidates_and_fewer_test_points():
    def optimism(degree, size):
        return numbers(f"overfitting?view=peeking&degree={degree}&test_size={size}")["optimism"]

    assert optimism(15, 5) > optimism(6, 5) > optimism(6, 100)
    assert optimism(15, 5) > optimism(15, 20) > optimism(15, 100)


def test_the_second_descent_is_typical_and_stays_above_the_first_minimum():
    median = mark(state_at("overfitting?view=second-descent"), "median of 15 samples", column=1)
    degrees, risks = median["x"], median["y"]
    assert degrees[risks.argmax()] == 11
    assert risks[degrees < 11].min() < risks[degrees > 11].min() < 0.3


def test_raw_powers_do_not_descend_that_far():
    truth, grid = CURVES["sine"].truth, np.linspace(-1, 1, 2001)

    def risk(seed):
        sample = draw(truth, 12, 0.3, seed)
        theta = np.linalg.lstsq(np.vander(sample.x, 61), sample.y)[0]
        return np.mean((np.vander(grid, 61) @ theta - truth(grid)) ** 2)

    assert np.median([risk(seed) for seed in range(15)]) > 100
