import numpy as np
import pytest
from pytest import approx
from scipy.stats import multivariate_normal

from core.tables import TABLES
from tests.stage import assert_script_prints_the_readouts, frame_at, mark, numbers, scene_of, sentence, state_at

WAITING = "density?data=faithful&columns=waiting"
TYPED = "density?view=by-hand&data=drawn"


def note(link):
    return scene_of(state_at(link)).panels[0].note


@pytest.mark.parametrize("seed", [0, 1, 2, 2**32 - 1])
def test_old_faithful_matches_mixtools_and_mclust(seed):
    one = numbers(f"{WAITING}&model=mixture&k=2&test=0&seed={seed}")
    assert [round(one[name], 3) for name in ("log-likelihood", "mean-1", "mean-2")] == [-1034.002, 54.615, 80.091]
    assert (one["train-nll"], one["test-nll"]) == (approx(-one["log-likelihood"] / 272), None)
    both = numbers(f"density?data=faithful&model=mixture&k=2&test=0&seed={seed}")
    assert round(both["log-likelihood"], 3) == -1130.264


def test_a_table_is_fitted_in_full_and_says_that_it_shows_a_marginal():
    iris, link = TABLES["iris"], "density?data=iris&model=gaussian&test=0"
    x = iris.numbers(iris.measurements, np.arange(150))
    expected = multivariate_normal(x.mean(axis=0), np.cov(x.T, bias=True)).logpdf(x).sum()
    assert numbers(link)["log-likelihood"] == approx(expected)
    assert "Fitted to 4 columns" in note(link)


@pytest.mark.parametrize("model", ["gaussian", "histogram", "kde", "mixture"])
def test_jitter_is_only_for_bins_and_bumps_and_is_said_and_can_be_turned_off(model):
    for jitter in (0, 1):
        link = f"{WAITING}&model={model}&jitter={jitter}"
        x = next(m["x"] for m in scene_of(state_at(link)).panels[0].marks if m["name"] == "test")
        expected = bool(jitter) and model in {"histogram", "kde"}
        assert np.any(x != x.round()) == ("Jitter of ±0.5 on waiting" in note(link)) == expected


def test_without_jitter_spikes_on_whole_minutes_look_better_than_they_are():
    link = f"{WAITING}&model=kde&bandwidth=0.1"
    assert numbers(f"{link}&jitter=0")["test-nll"] < numbers(link)["test-nll"] - 1
    assert "rounded" in sentence(f"{link}&jitter=0")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("density?k=1", "Too coarse"),
        ("density?k=8", "Overfitting"),
        ("density?model=kde&bandwidth=1", "Too coarse"),
        ("density?model=kde&bandwidth=0.03", "Overfitting"),
        ("density?model=histogram&bins=30", "test NLL is infinite"),
        ("density?model=gaussian", "does better"),
        ("density?k=3&start=lone", "has collapsed"),
        ("density?data=drawn&points=", "at least two"),
        ("density?data=drawn&points=1,1&points=1,2", "the same x1"),
        ("density?data=drawn&points=1,1&points=2,3&k=3", "Lower K"),
        ("density?data=drawn&points=1,1&points=2,2&points=3,3&model=gaussian", "has collapsed"),
        ("density?view=sample&probe_x=4.3&probe_y=80", "Usual"),
        ("density?view=sample&probe_x=2&probe_y=90", "Surprising"),
        ("density?view=sample&model=histogram&probe_x=2&probe_y=90", "Impossible"),
        ("density?view=sample&model=histogram&bins=1", "Usual"),
        ("density?view=sample&model=kde&bandwidth=0.02", "real test points"),
        (f"{TYPED}&values=3 3", "two different values"),
        (f"{TYPED}&mu=8&sigma=3", "too far right"),
        (f"{TYPED}&mu=5&sigma=1", "too narrow"),
        (f"{TYPED}&mu=5&sigma=4", "too wide"),
        (f"{TYPED}&mu=8&sigma=1&step=30", "at the top"),
    ],
)
def test_the_sentence_names_what_happened(link, words):
    assert words in sentence(link)


@pytest.mark.parametrize("model", ["histogram", "kde", "mixture"])
def test_the_curves_pass_through_the_readouts(model):
    link = f"{WAITING}&model={model}&bins=7&bandwidth=2&k=2"
    for part, name in (("training", "train-nll"), ("test", "test-nll")):
        curve = mark(state_at(link), part, column=1)
        assert curve["y"][curve["x"] == (7 if model == "histogram" else 2)] == approx([numbers(link)[name]])


def test_a_new_k_or_a_new_point_goes_back_to_convergence():
    for after in (frame_at("density?step=2", k="3"), frame_at("density?step=2", gesture=("add", 3.0, 60.0))):
        assert after["strip"]["text"].startswith("EM converged")


def test_typed_points_can_be_fitted_in_one_column():
    shown = numbers("density?data=drawn&columns=x2&points=0,1&points=0,5&model=gaussian")
    assert (shown["mean-1"], shown["sd-1"]) == approx((3, 2))


def test_each_handle_of_the_bell_changes_only_its_own_number():
    link = f"{TYPED}&mu=5&sigma=1.25"
    moved, widened = (frame_at(link, gesture=(name, 7.0, 0.1))["query"] for name in ("center", "width"))
    assert (moved["mu"], moved["sigma"], widened["mu"], widened["sigma"]) == (["7"], ["1.25"], ["5"], ["2"])


def test_a_good_model_is_surprised_by_about_one_test_point_in_twenty():
    link = "density?view=sample&data=ellipse&model=gaussian&n=400"
    flagged = [numbers(f"{link}&seed={seed}&draw={seed + 50}")["test-flagged"] for seed in range(30)]
    assert np.mean(flagged) == approx(0.05, abs=0.015)


@pytest.mark.parametrize("query", ["step=0", "step=3", "model=kde&data=iris", "view=sample&model=kde&data=iris"])
def test_scripts_follow_steps_and_marginals(query):
    assert_script_prints_the_readouts(state_at(f"density?{query}"))


def test_far_apart_groups_keep_their_own_widths():
    points = "".join(f"&points={x},0" for x in (0, 1, 2, 10000, 10001, 10002))
    assert numbers(f"density?data=drawn&columns=x1&k=2{points}")["sd-1"] == approx(np.sqrt(2 / 3), rel=1e-4)


def test_your_own_points_outlive_a_change_of_columns():
    assert frame_at("density?data=drawn&points=1,2&points=3,5", columns="x1")["query"]["points"] == ["1,2", "3,5"]


def test_decimal_commas_are_not_taken_for_separators():
    assert "unclear" in frame_at("density?view=by-hand&data=drawn", values=["1,5 2,5"])["notices"]["values"]
