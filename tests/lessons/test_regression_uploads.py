"""Regression on a visitor's own table."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import LinearRegression

from tests.lessons.awkward import assert_copes, awkward, awkward_upload, download, ordinary
from tests.stage import (
    BY_PATH,
    assert_script_prints_the_readouts,
    frame_at,
    mark,
    scene_of,
    state_at,
    uploaded,
    values_of,
)

LINKS = [
    f"regression?data=upload&{query}"
    for query in (
        "view=fit",
        "view=by-hand&step=9",
        "view=likelihood",
        "view=two-inputs&interaction=1",
        "view=two-targets",
    )
]
TABLES = awkward()
LARGE = ordinary(12_000)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("link", [*LINKS, "regression?data=upload&degree=15&test=0.9"])
def test_awkward_tables(link, table):
    state = assert_copes(link, awkward_upload(table))
    if state and link in LINKS and table in ("names", "collinear", "indicators", "huge", "dates"):
        assert_script_prints_the_readouts(state)


@pytest.mark.parametrize("link", LINKS)
def test_a_large_table_is_fitted_whole_and_drawn_in_part(link):
    state = assert_copes(link, LARGE)
    assert_script_prints_the_readouts(state)
    assert "points drawn" in scene_of(state).panels[0].note
    assert download(state, "data")["c0"].tolist() == LARGE["c0"].tolist()


def test_predictions_are_those_of_least_squares_on_the_training_rows():
    state = state_at("regression?data=upload&degree=3", uploaded(LARGE))
    file = download(state, "predictions")
    powers, train = np.vander(file["c0"], 4), file["set"] == "training"
    assert file["prediction"].to_numpy() == approx(
        LinearRegression().fit(powers[train], file["c5"][train]).predict(powers)
    )
    assert np.mean(file["residual"][~train] ** 2) == approx(values_of(state)["test-mse"])


def test_an_outlier_is_drawn_and_deleting_a_point_brings_in_no_other():
    own = uploaded(LARGE | {"c5": np.append(LARGE["c5"][1:], 1e6)})
    link = "regression?data=upload&test=0"
    assert mark(state_at(link, own), "training")["y"].max() == 1e6
    before = frame_at(link, own=own)["columns"][0][0]["points"]["rows"]
    assert frame_at(link, ("delete", 0, 0, before[0]), own)["columns"][0][0]["points"]["rows"] == before[1:]


def test_a_tiny_error_is_not_written_as_zero():
    assert "e−4" in str(scene_of(state_at(LINKS[0], uploaded(TABLES["tiny"]))).numbers()["train-mse"])


@pytest.mark.parametrize("link", ["regression?view=fit", "regression?view=likelihood", "overfitting?view=validation"])
def test_a_fit_that_an_outlier_loses_in_rounding_says_so(link):
    state = state_at(f"{link}&data=upload&test=0&degree=7", uploaded(TABLES["outlier"]))
    assert "lost in rounding" in scene_of(state).sentence
    assert "depend on rounding" in state.view.script(state.values)


@pytest.mark.parametrize("lesson", ["regression", "overfitting", "classification"])
def test_downloads_need_no_upload(lesson):
    for view in BY_PATH[lesson].views:
        for data in ("", "&data=drawn", "&data=penguins"):
            state = state_at(f"{lesson}?view={view.name}{data}")
            for name in view.downloads:
                assert len(download(state, name)) >= 6
                assert not download(state, name).select_dtypes("number").isna().any(axis=None)


def test_a_date_and_its_day_number_are_one_input():
    own = uploaded({"date": pd.date_range("2024-01-01", periods=90), "day": range(90), "y": np.arange(90) ** 2 % 17})
    scene = scene_of(state_at("regression?view=two-inputs&data=upload", own))
    assert "One term follows from the others" in scene.sentence
    assert abs(scene.numbers()["slope"].value) < 100
