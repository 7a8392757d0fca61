import json

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor

from pages.missing_data.sample import METHODS
from tests.lessons.awkward import assert_sound, awkward, download, two_groups
from tests.stage import assert_script_prints_the_readouts, frame_at, numbers, scene_of, state_at, uploaded

LINK = "missing-data?data=upload"
TABLES = awkward()
GAPS = np.random.default_rng(2).random((14, 10_000)) < 0.2
COLUMNS = {name: np.where(gap, np.nan, x) for gap, (name, x) in zip(GAPS, two_groups(10_000, 14).items(), strict=True)}
LARGE = uploaded(COLUMNS)
PAIR = f"{LINK}&x=c0&y=c1"


@pytest.mark.parametrize("name", TABLES)
def test_awkward_tables_get_a_picture_or_a_sentence(name):
    own = uploaded(TABLES[name])
    queries = [f"method={method}&rate={rate}" for method in METHODS for rate in (0, 0.4)]
    for query in [*queries, "mechanism=nmar&rate=0.9", "view=by-hand", "view=real-gaps"]:
        if state := assert_sound(f"{LINK}&{query}", own):
            assert_script_prints_the_readouts(state)


@pytest.mark.parametrize(("method", "model"), [("regression", LinearRegression()), ("knn", KNeighborsRegressor(5))])
@pytest.mark.parametrize("outlier", [0, 1e12])
def test_every_gap_is_filled_as_scikit_learn_fills_it(method, model, outlier):
    own = uploaded({"c0": np.append(COLUMNS["c0"], outlier), "c1": np.append(COLUMNS["c1"], 0)})
    file = download(state_at(f"{PAIR}&method={method}&mechanism=mcar", own), "filled-in")
    seen, gaps = file[file.status == "seen"], file[file.status != "seen"]
    gaps = gaps[gaps.c0 < 1e12]  # from the outlier itself, all rows are equally far to nine digits, and tie
    assert len(file) == 1 + (~GAPS[0]).sum()
    assert gaps["c1, filled in"].to_numpy() == approx(model.fit(seen[["c0"]], seen.c1).predict(gaps[["c0"]]), abs=1e-9)


@pytest.mark.parametrize("query", [*(f"method={method}" for method in METHODS), "view=by-hand&noise=1"])
def test_the_download_and_the_script_give_the_readouts(query):
    link = f"{PAIR}&{query}"
    file, shown = download(state_at(link, LARGE), "filled-in"), numbers(link, LARGE)
    filled = file.filter(like="filled in")
    assert (filled.mean().mean(), filled.std().mean()) == approx((shown["mean"], shown["sd"]))
    assert np.array_equal(file.c1, COLUMNS["c1"][~GAPS[0]], equal_nan=True)
    assert_script_prints_the_readouts(state_at(link, LARGE))


@pytest.mark.parametrize(("view", "words"), [("fit", "are drawn as dots"), ("real-gaps", "At most 150 gaps")])
def test_frames_stay_small_and_say_what_is_drawn(view, words):
    frame = frame_at(f"{LINK}&view={view}", own=LARGE)
    assert len(json.dumps(frame, separators=",:")) < 100_000
    assert words in frame["columns"][0][0]["note"]


def test_the_gaps_file_counts_each_rows_gaps():
    link = f"{LINK}&view=real-gaps&by=c0"
    file = download(state_at(link, LARGE), "gaps")
    assert np.array_equal(file.gaps, GAPS.sum(axis=0))
    assert len(file.query("side != 'not sorted' and gaps > 0")) == numbers(link, LARGE)["incomplete"]


def test_rows_can_be_sorted_by_a_category():
    group = ["blue", "red", "green", "red"] * 10 + [None]
    own = uploaded({"x": range(41), "y": [np.nan, 1.5, 2.5, 3.5] * 10 + [4.5], "group": group})
    shown = numbers(f"{LINK}&view=real-gaps&by=group = blue", own)
    assert (shown["incomplete"], shown["best-nll"]) == (10, 0)  # the blue rows are those with a gap


@pytest.mark.parametrize("name", ["tiny", "timestamps"])
def test_a_mean_is_written_finely_enough_for_its_column(name):
    shown = scene_of(state_at(LINK, uploaded(TABLES[name]))).numbers()
    assert float(str(shown["mean"]).replace("−", "-")) == approx(shown["mean"].value, abs=shown["sd"].value / 50)


def test_the_two_worlds_download_together():
    link = "missing-data?view=two-worlds"
    assert download(state_at(link, LARGE), "data")["y in world B"].mean() == approx(numbers(link)["mean-b"])
