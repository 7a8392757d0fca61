import numpy as np
import pandas as pd
import pytest
from pytest import approx

from core.table import Table
from core.tables import TABLES
from pages.missing_data.sample import METHODS
from tests.stage import assert_script_prints_the_readouts, frame_at, mark, numbers, scene_of, sentence, state_at
from ui import cache

CARS = "missing-data?data=auto&x=weight&y=horsepower"


@pytest.mark.parametrize(("method", "rows"), [("mean", 397), ("drop", 392)])
def test_real_gaps_are_kept_and_handled(method, rows):
    cars = TABLES["auto"].frame
    power = cars["horsepower"].fillna(cars["horsepower"].mean()) if method == "mean" else cars["horsepower"].dropna()
    link = f"{CARS}&rate=0&method={method}"
    shown = numbers(link)
    assert len(power) == rows
    assert [shown["mean"], shown["sd"], shown["correlation"]] == approx(
        [power.mean(), power.std(), power.corr(cars["weight"])]
    )
    assert (shown["real-gaps"], shown["deleted"], shown["fill-mse"]) == (5, 0, None)
    assert "true-mean" not in shown
    assert "the truth is unknown" in sentence(link)


def test_rows_without_x_are_dropped_and_counted():
    assert scene_of(state_at("missing-data?data=auto")).panels[0].note.startswith("N = 392. 5 rows without x dropped.")


def test_the_rate_is_a_share_of_the_recorded_values_and_only_adds_ghosts():
    assert numbers(f"{CARS}&rate=0.25&mechanism=nmar&strength=5")["deleted"] == 98
    fewer, more = (mark(state_at(f"missing-data?rate={rate}"), "deleted")["x"] for rate in (0.2, 0.6))
    assert (len(fewer), len(more)) == (40, 120)
    assert set(fewer) < set(more)


@pytest.mark.parametrize("method", METHODS)
def test_the_script_agrees_with_real_gaps_and_ties(method):
    link = f"missing-data?data=auto&x=cylinders&y=horsepower&mechanism=nmar&method={method}"
    assert_script_prints_the_readouts(state_at(link))
    assert_script_prints_the_readouts(state_at(f"missing-data?view=which-method&estimate=slope&method={method}"))


def test_a_straight_line_stays_biased_on_auto():
    shown = numbers("missing-data?data=auto&method=multiple")
    assert shown["mean"] < shown["true-mean"] - 0.5


def test_the_table_for_the_mean_under_mar():
    shown = numbers("missing-data?view=which-method")
    assert [shown[f"bias-mar-{m}"] for m in METHODS] == approx([-0.34, -0.34, 0, 0, -0.05, 0], abs=0.015)
    assert [shown[f"coverage-mar-{m}"] for m in METHODS] == approx([0.02, 0.01, 0.82, 0.85, 0.70, 0.96], abs=0.045)


def test_dropping_rows_keeps_the_slope_under_mar_and_nothing_does_under_nmar():
    shown = numbers("missing-data?view=which-method&estimate=slope")
    assert (shown["bias-mar-drop"], shown["coverage-mar-drop"]) == approx((0, 0.95), abs=0.02)
    assert all(shown[f"bias-nmar-{m}"] < -0.1 and shown[f"coverage-nmar-{m}"] < 0.7 for m in METHODS)


@pytest.mark.parametrize(("x", "y", "chosen"), [(3, 4, "nmar knn"), (0, 0, "mar drop"), (1, 9, "mcar noise")])
def test_choosing_a_cell(x, y, chosen):
    query = frame_at("missing-data?view=which-method", ("cell", x, y))["query"]
    assert query["mechanism"] + query["method"] == chosen.split()


def test_the_shift_changes_nothing_that_is_seen():
    low, high = (numbers(f"missing-data?view=two-worlds&shift={shift}") for shift in (-2, 2))
    assert (low["estimate"], low["mse-b"]) == (high["estimate"], high["mse-a"])
    assert high["mean-b"] - low["mean-b"] == approx(0.4 * 4)


@pytest.mark.parametrize(
    ("data", "kinds"), [("penguins", ["333", "9", "2"]), ("auto", ["392", "5"]), ("co2", ["2,225", "59"])]
)
def test_the_kinds_of_row(data, kinds):
    assert [row[1] for row in scene_of(state_at(f"missing-data?view=real-gaps&data={data}")).panels[2].rows] == kinds


def test_what_the_real_gaps_show():
    assert sentence("missing-data?view=real-gaps&data=co2").endswith("evidence against MCAR.")
    assert sentence("missing-data?view=real-gaps").endswith("does not prove MCAR.")
    assert "lacks horsepower itself" in sentence("missing-data?view=real-gaps&data=auto&by=horsepower")


@pytest.mark.parametrize(
    ("y", "link", "words"),
    [
        ([1, 2, np.nan, np.nan], "view=fit", "Choose other columns"),
        ([np.nan] * 4, "view=by-hand", "Choose other columns"),
        ([np.nan] * 4, "view=real-gaps&by=b", "cannot sort them"),
        ([1, 2, 4, 3], "rate=0.9", "Lower the rate"),
        ([1, 2, 4, 3], "view=real-gaps", "No row here has a gap"),
        ([0.1] * 4, "rate=0.25&method=multiple", "the mean is the same"),
    ],
)
def test_tables_with_too_little_in_them(monkeypatch, y, link, words):
    for name in ("PREPARED", "SEEDED"):
        monkeypatch.setattr(cache, name, cache.Store(cache.MEGABYTE))
    monkeypatch.setitem(TABLES, "auto", Table("", "", lambda: pd.DataFrame({"a": [1, 2, 3, 4], "b": y}), "a", "b"))
    assert words in sentence(f"missing-data?data=auto&{link}")


def test_what_the_challenges_say_once_solved():
    best = numbers("missing-data?view=by-hand&seed=1&left=-1.65&right=1.55")
    assert best["excess"] < 0.005
    assert best["sd"] < 0.95 * best["true-sd"]
    assert best["correlation"] > best["true-correlation"] + 0.05
    restored = numbers("missing-data?view=by-hand&seed=1&mechanism=nmar&left=-0.9&right=1.55&noise=0.5")
    assert restored["distortion"] < 0.03 < 0.1 < restored["excess"]


def test_weak_nmar_is_not_called_repaired():
    assert "all three columns are MCAR" in sentence("missing-data?view=which-method&mechanism=nmar&strength=0")
    assert "too weak" in sentence("missing-data?view=which-method&mechanism=nmar&strength=0.5&rate=0.1&estimate=slope")


def test_a_cut_parts_no_equal_values():
    assert len({sentence(f"missing-data?view=real-gaps&data=auto&by=cylinders&cut={cut}") for cut in (20, 50)}) == 1
