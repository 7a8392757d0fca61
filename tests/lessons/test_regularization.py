"""What the regularization lesson says, checked on what it shows."""

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_diabetes

from tests.lessons.awkward import assert_sound, awkward, download, ordinary
from tests.lessons.claims_regularization import entry_order
from tests.stage import (
    assert_script_prints_the_readouts,
    frame_at,
    mark,
    numbers,
    scene_of,
    sentence,
    state_at,
    uploaded,
    values_of,
)

TRADE_OFF, PATHS, PLANE = (f"regularization?view={view}" for view in ("trade-off", "paths", "two-weights"))
PUBLISHED = [3, 9, 4, 7, 2, 10, 5, 8, 6, 1]  # Efron et al. 2004
TABLES = awkward()


def weights(link):
    return np.array([value for _, value in sorted(numbered(link, "weight").items())])


def numbered(link, kind):
    parts = ((*name.partition("-")[::2], value) for name, value in numbers(link).items())
    return {int(j): value for name, j, value in parts if name == kind and j.isdigit()}


def stops(link):
    return next(control["stops"] for control in frame_at(link)["controls"] if control["name"] == "lam")


@pytest.mark.parametrize("lam", [0.013, 0.1, 1])
def test_the_tangent_touches_the_curve_from_below_with_slope_minus_lambda(lam):
    state = state_at(f"{TRADE_OFF}&lam={lam}")
    shown, curve, line = values_of(state), mark(state, "least MSE at each size", 1), mark(state, "tangent", 1)
    assert np.polyfit(line["x"], line["y"], 1) == approx([-lam, shown["objective"]])
    assert shown["penalty"] == approx(lam * shown["weight-norm"])
    gaps = curve["y"] + lam * curve["x"] - shown["objective"]
    assert -1e-12 < gaps.min() < 1e-3


def test_your_fit_is_best_at_the_size_of_the_optimum():
    best = numbers(TRADE_OFF)
    link = f"{TRADE_OFF}&size={best['weight-norm']}"
    assert numbers(link)["your-objective"] == approx(best["objective"])
    yours, fit = mark(state_at(link), "yours"), mark(state_at(link), "best")
    assert np.intersect1d(yours["y"].round(7), fit["y"].round(7)).size >= 20  # at the training points
    for size, word in [(0, "smaller"), (4, "larger")]:
        assert numbers(f"{TRADE_OFF}&size={size}")["your-objective"] > best["objective"]
        assert f"Yours is {word}" in sentence(f"{TRADE_OFF}&size={size}")


def test_the_diabetes_inputs_enter_in_the_published_order_one_stop_at_a_time():
    names = load_diabetes().feature_names
    assert [names.index(name) + 1 for name in entry_order(state_at(PATHS))] == PUBLISHED
    seen = []
    for lam in stops(PATHS)[::-1]:
        new = [j for j, w in numbered(f"{PATHS}&lam={lam}", "weight").items() if w and j not in seen]
        assert len(new) <= 1
        seen += new
    assert seen == PUBLISHED


def test_s3_leaves_and_comes_back_with_the_other_sign():
    assert [np.sign(weights(f"{PATHS}&lam={lam}")[6]) for lam in (5, 0.15, 0.05)] == [-1, 0, 1]


@pytest.mark.parametrize("model", ["ridge", "lasso"])
def test_the_coefficients_predict_from_the_raw_columns(model):
    link, raw = f"{PATHS}&model={model}&lam=0.77", load_diabetes(scaled=False)
    coefficients = np.array([value for _, value in sorted(numbered(link, "coefficient").items())])
    predicted = numbers(link)["intercept"] + raw.data @ coefficients
    assert np.mean((predicted - raw.target) ** 2) == approx(numbers(link)["train-mse"])
    assert coefficients * raw.data.std(axis=0) == approx(weights(link))
    assert download(state_at(link), "predictions")["prediction"].to_numpy() == approx(predicted)


def test_the_sentence_follows_the_path():
    assert "5 of 10 inputs" in sentence(f"{PATHS}&lam=10")
    assert "next new one is s6, below λ = 8.45" in sentence(f"{PATHS}&lam=10")
    assert "the mean of progression" in sentence(f"{PATHS}&lam=91")
    assert "Many weights" in sentence(f"{PATHS}&lam=0&n=8")
    assert "Many weights" not in sentence(f"{PATHS}&lam=0")
    path = download(state_at(PATHS), "path")
    best = path["lambda"][path["validation MSE"].idxmin()]
    assert f"least at λ = {best:g};" in sentence(PATHS)
    assert "No λ on the slider" in sentence(f"{PATHS}&lam={best}")


def test_ridge_cannot_meet_the_challenge():
    assert download(state_at(f"{PATHS}&model=ridge&n=28"), "path")["validation MSE"].min() > 3500


@pytest.mark.parametrize(
    ("query", "words", "zeros"),
    [
        ("lam=1", "on a side", 0),
        ("ls1=1.9&ls2=0.5", "on a corner", 1),
        ("lam=5", "both stay", 2),
        ("model=ridge", "no corners", 0),
    ],
)
def test_the_outlines_touch_at_the_minimum(query, words, zeros):
    state = state_at(f"{PLANE}&reveal=1&{query}")
    best = np.array([values_of(state)["best-w1"], values_of(state)["best-w2"]])
    assert words in scene_of(state).sentence
    assert np.sum(best == 0) == zeros
    ellipse, order = mark(state, "equal MSE"), 2 if "ridge" in query else 1
    assert np.linalg.norm([ellipse["x"], ellipse["y"]], order, axis=0).min() >= np.linalg.norm(best, order) - 1e-9


@pytest.mark.parametrize(("model", "name", "power"), [("lasso", "λ|w₂|", 1), ("ridge", "λw₂²", 2)])
def test_the_slice_charges_only_the_second_weight(model, name, power):
    state = state_at(f"{PLANE}&model={model}&lam=2&w1=1.5")
    penalty, chart = mark(state, name, 1), scene_of(state).panels[1]
    assert penalty["y"] == approx(2 * np.abs(penalty["x"]) ** power)
    assert mark(state, "their sum", 1)["y"] == approx(penalty["y"] + mark(state, "MSE", 1)["y"])
    assert chart.note.endswith(f"= {2 * 1.5**power:g}.")
    assert chart.handles[0].y + 2 * 1.5**power == approx(values_of(state)["objective"])


def test_two_weights_open_by_hand_and_say_what_holds():
    assert str(scene_of(state_at(PLANE)).numbers()["best-w1"]) == "hidden"
    assert "only the MSE counts" in sentence(f"{PLANE}&lam=0")
    assert "off the chart" in sentence(f"{PLANE}&reveal=1&model=ridge&ls1=4&ls2=2&rho=0.9&lam=0.5")


def test_drags_set_their_settings():
    assert frame_at(PLANE, ("weights", 1.03, 0.02))["query"]["w2"] == ["0"]
    assert frame_at(PLANE, ("center", -1, 9))["query"]["ls2"] == ["2"]
    assert frame_at(PATHS, ("lam", 3.14159, 0))["query"]["lam"] == ["3.14"]
    assert frame_at(TRADE_OFF, ("size", -0.3, 0))["query"]["size"] == ["0"]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("link", [TRADE_OFF, PATHS, f"{PATHS}&model=ridge"])
def test_awkward_tables(link, table):
    state = assert_sound(f"{link}&data=upload", uploaded(TABLES[table]))
    if table in ("names", "collinear", "indicators", "dates", "gaps", "wide"):
        assert_script_prints_the_readouts(state)


def test_a_large_table_is_fitted_whole():
    state = assert_sound(f"{PATHS}&data=upload&columns=c0&columns=c1&columns=label", uploaded(ordinary(12_000)))
    assert len(download(state, "data")) == 12_000
    assert len(download(state, "weights")) == 5
    assert_script_prints_the_readouts(state)


def test_too_many_rows_and_inputs_at_once_get_a_remedy():
    link = f"{PATHS}&data=upload&" + "&".join(f"columns=c{j}" for j in range(201))
    assert "Choose fewer inputs" in sentence(link, uploaded(ordinary(210, 205)))
