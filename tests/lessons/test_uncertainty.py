"""What the sentences and the math of the uncertainty lesson claim."""

import numpy as np
import pytest
from pytest import approx

from tests.lessons.awkward import download
from tests.stage import assert_script_prints_the_readouts, frame_at, mark, numbers, scene_of, sentence, state_at

BANDS, ENSEMBLE, FORECAST, COIN, CALIBRATION = (
    f"uncertainty?view={view}" for view in ("bands", "ensemble", "forecast", "coin", "calibration")
)


def test_the_drawn_bands_are_the_readouts_and_their_variances_add():
    state, shown = state_at(BANDS), numbers(BANDS)
    middle = mark(state, "fit")["y"][50]
    for name, readout in {"data band": "data", "model band": "model", "total": "total"}.items():
        assert np.abs(mark(state, name)["y"][50] - middle) == approx(2 * np.sqrt(shown[f"{readout}-variance"]))
    assert mark(state, "model, stacked on it", 1)["y"][50] == approx(shown["data-variance"] + shown["model-variance"])


def test_the_bands_come_from_the_points_alone():
    points = "".join(f"&points={x},{y}" for x, y in download(state_at(f"{BANDS}&gap=0"), "data").to_numpy())
    typed = numbers(f"{BANDS}&data=drawn{points}&probe=0")
    assert typed["data-variance"] == approx(numbers(f"{BANDS}&gap=0")["data-variance"], rel=0.02)


def test_the_sentence_names_the_larger_kind_and_points_fill_the_gap():
    filled = BANDS + "".join(f"&points={x},{3 * x}" for x in (-0.1, 0, 0.1))
    assert "doubt about the curve" in sentence(BANDS)
    assert "scatter around the curve" in sentence(filled)
    assert numbers(filled)["model-variance"] < numbers(BANDS)["model-variance"] / 4
    assert "trust neither band" in sentence(f"{BANDS}&n=6&gap=0")
    assert "at least three points" in sentence(f"{BANDS}&n=2")


def test_coverage_holds_unless_the_truth_is_unlike_the_model():
    assert [numbers(BANDS)[f"{band}-coverage"] for band in ("model", "total")] == approx([0.96, 0.96], abs=0.025)
    assert "misses" not in sentence(BANDS)
    assert "misses" in sentence(f"{BANDS}&data=step&gap=0")
    assert "misses" in sentence(f"{BANDS}&data=bump")


def test_on_a_table_the_hidden_points_check_the_bands():
    link = f"{BANDS}&data=auto&gap=0.2"
    hidden = download(state_at(link), "predictions").query("set == 'test'")
    inside = (hidden["mpg"] - hidden["prediction"]) ** 2 <= 4 * (hidden["data variance"] + hidden["model variance"])
    assert numbers(link)["gap-coverage"] == approx(inside.mean())
    assert f"N = {392 - len(hidden)} points; the gap hides {len(hidden)} more." in str(frame_at(link))


def test_for_a_classifier_too_points_and_gaps_act_on_the_model_part():
    few, many, cut = (numbers(f"{ENSEMBLE}&data=two-blobs&{more}") for more in ("n=80", "n=400", "n=400&gap=0.3"))
    assert many["model-entropy"] < few["model-entropy"] / 3
    assert many["data-entropy"] >= few["data-entropy"]
    assert cut["model-entropy"] > 0.6 > 0.1 > cut["data-entropy"]


def test_the_data_part_needs_points_and_then_levels_off():
    few, some, many = (numbers(f"{ENSEMBLE}&n={n}")["data-entropy"] for n in (40, 150, 400))
    assert 2 * few < some == approx(many, rel=0.05)
    assert numbers(f"{ENSEMBLE}&gap=0.3")["data-entropy"] == 0
    assert "may read too low" in sentence(f"{ENSEMBLE}&gap=0.3")


def test_the_maps_add_up_and_agree_with_the_probe():
    maps = download(state_at(ENSEMBLE), "maps")
    assert maps["total uncertainty"].to_numpy() == approx(maps["data uncertainty"] + maps["model uncertainty"])
    x, y, *parts = maps.iloc[maps["data uncertainty"].argmax()]
    link = f"{ENSEMBLE}&probe_x={x}&probe_y={y}"
    assert [numbers(link)[f"{kind}-entropy"] for kind in ("total", "data", "model")] == approx(parts)
    assert "in the data" in sentence(link)
    assert "in the model" in sentence(f"{ENSEMBLE}&probe_x=3&probe_y=2")
    assert "are sure" in sentence(f"{ENSEMBLE}&probe_x=-0.8&probe_y=1.1")


@pytest.mark.parametrize("kind", ["total", "data", "model"])
def test_the_probe_can_be_dragged_on_every_map(kind):
    query = frame_at(ENSEMBLE, (f"probe-{kind}", 1.5, -1))["query"]
    assert (query["probe_x"], query["probe_y"]) == (["1.5"], ["-1"])


def test_a_forecast_is_scored_day_by_day():
    assert numbers(f"{FORECAST}&clear=0.5&hazy=0.5&cloudy=0.5&dark=0.5")["nll"] == approx(np.log(2))
    assert download(state_at(FORECAST), "days")["cost"].mean() == approx(numbers(FORECAST)["nll"])
    assert sentence(FORECAST).endswith("as much as 6.64 days of saying 0.5.")
    assert numbers(f"{FORECAST}&dark=0.9")["error"] == numbers(FORECAST)["error"]


@pytest.mark.parametrize("link", [f"{FORECAST}&dark=1", f"{FORECAST}&hazy=0", f"{COIN}&theta=0", f"{COIN}&theta=1"])
def test_wrong_certainty_costs_infinity_and_is_explained(link):
    assert numbers(link)["nll"] == np.inf
    assert "−log 0 = ∞" in sentence(link)
    assert_script_prints_the_readouts(state_at(link))


def test_more_flips_narrow_the_peak_and_leave_the_valley():
    few, many = (state_at(f"{COIN}&heads={7 * k}&tails={3 * k}") for k in (1, 10))
    peaks, valleys = ([s.view.scene(s.values).panels[i].marks[1]["y"] for s in (few, many)] for i in (1, 2))
    assert np.sum(peaks[1] > 0.5) < np.sum(peaks[0] > 0.5) / 2.5
    assert valleys[1] == approx(valleys[0])


@pytest.mark.parametrize(("heads", "tails"), [(7, 3), (1, 100), (5, 0), (0, 5)])
def test_the_nll_leaves_the_chart_at_an_end_that_the_flips_rule_out(heads, tails):
    chart = scene_of(state_at(f"{COIN}&heads={heads}&tails={tails}")).panels[2]
    x, y = chart.marks[1]["x"], chart.marks[1]["y"]
    assert (x[0], x[-1]) == (0, 1)
    assert [y[0] > chart.y.high if heads else y[0] == 0, y[-1] > chart.y.high if tails else y[-1] == 0] == [True] * 2
    assert y[1:-1] == approx(-(heads * np.log(x[1:-1]) + tails * np.log(1 - x[1:-1])) / (heads + tails))


def test_the_coin_points_the_way():
    assert "Raise θ" in sentence(COIN)
    assert "Lower θ" in sentence(f"{COIN}&theta=0.71")
    assert sentence(f"{COIN}&theta=0.7").endswith("7/10.")
    assert sentence(f"{COIN}&theta=1&tails=0").endswith("would cost ∞.")
    assert "no flips" in sentence(f"{COIN}&heads=0&tails=0")
    assert "cannot tell" in sentence(f"{COIN}&misprint=1&tails=7")


@pytest.mark.parametrize("data", ["", "&data=circles&seed=3"])
def test_the_best_temperature_mends_rows_that_had_no_say(data):
    start = numbers(f"{CALIBRATION}{data}&reveal=1")
    best = f"{CALIBRATION}{data}&temperature={start['best-temperature']}"
    assert numbers(best)["test-nll"] < 0.7 * start["test-nll"]
    assert numbers(best)["calibration-error"] < start["calibration-error"] / 2
    assert numbers(best)["validation-nll"] <= mark(state_at(best), "validation", 2)["y"].min()
    assert "near the best" in sentence(best)


def test_a_strong_penalty_is_underconfident_and_the_optimum_starts_hidden():
    assert sentence(f"{CALIBRATION}&lam=0.1").startswith("Underconfident")
    assert "cannot set T" in sentence(f"{CALIBRATION}&data=circles&noise=0")
    assert numbers(CALIBRATION)["best-temperature"] is None


def test_the_three_sets_share_no_row():
    file = download(state_at(f"{CALIBRATION}&data=iris"), "probabilities")
    assert file.index.is_unique
    assert file["set"].value_counts().to_dict() == {"training": 60, "validation": 45, "test": 45}
