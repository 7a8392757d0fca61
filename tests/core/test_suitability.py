"""What a learner's own columns are offered for, and the sentence when one will not do."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.linear_model import LinearRegression

from core.dates import to_dates, to_years
from tests.stage import frame_at, numbers, state_at, uploaded

N = 24
RNG = np.random.default_rng(0)
GOOD = {"a": RNG.normal(size=N), "b": RNG.normal(size=N), "kind": ["cat", "dog", "hen"] * 8}
AWKWARD = uploaded(
    {
        "id": np.arange(N),
        **GOOD,
        "name": [f"n{i}" for i in range(N)],
        "same": [7] * N,
        "only": ["cat"] * N,
        "typo": ["cat", "dog"] * 11 + ["dog", "dgo"],
        "wild": [*range(N - 1), np.inf],
        "early": [1, 2, 3] + [np.nan] * (N - 3),
        "late": [np.nan] * (N - 3) + [1, 2, 3],
    }
)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("classification?target=only", "“only” has a single class"),
        ("classification?target=typo", "the class “dgo” has only row 25"),
        ("classification?target=name", "“name” is different in every row"),
        ("classification?target=id", "“id” is different in every row"),
        ("classification?target=a", "“a” is continuous"),
        ("regression?x=same", "“same” is constant"),
        ("regression?y=wild", "“wild” is infinite in row 25"),
        ("regression?y=name", "“name” holds text"),
        ("regression?x=early&y=late", "fewer than 2 rows have a value in each"),
        ("clustering?columns=a&columns=wild", "“wild” is infinite in row 25"),
    ],
)
def test_an_unsuitable_column_is_named_with_its_cause(link, words):
    [notice] = frame_at(f"{link}&data=upload", own=AWKWARD)["notices"].values()
    assert words in notice


def test_lessons_start_on_columns_that_suit_them():
    query = state_at("classification?data=upload", AWKWARD).query
    assert (query["target"], query["columns"]) == (["kind"], ["a", "b"])


@pytest.mark.parametrize(
    ("path", "columns", "words"),
    [
        ("regression", {"kind": GOOD["kind"]}, "needs 2 columns of numbers, and the file has none"),
        ("classification", GOOD | {"kind": ["cat"] * N}, "“kind” has a single class"),
    ],
)
def test_an_unsuitable_file_leaves_the_data_and_settings(path, columns, words):
    link = f"{path}?data=iris&lam=0.5"
    after = frame_at(link, own=uploaded(columns), data="upload")
    assert words in after["notices"]["data"]
    assert after["query"] == frame_at(link)["query"]


def test_a_category_is_a_feature():
    own = uploaded(GOOD)
    assert state_at("pca?data=upload&columns=a&columns=kind", own).query["columns"] == ["a", "kind = dog", "kind = hen"]
    slope = numbers("regression?data=upload&x=kind = dog&y=a&degree=1&test=0", own)["coefficient-1"]
    dog = np.array(GOOD["kind"]) == "dog"
    assert slope == approx(GOOD["a"][dog].mean() - GOOD["a"][~dog].mean())


def test_a_date_is_the_x_axis():
    days = pd.date_range("2023-01-01", periods=N, freq="7D")
    own = uploaded({"b": GOOD["b"], "day": days})
    expected = LinearRegression().fit(np.arange(N)[:, None] * 7 / 365, GOOD["b"]).coef_[0]
    assert numbers("regression?data=upload&degree=1&test=0", own)["coefficient-1"] == approx(expected)
    axis = frame_at("regression?data=upload", own=own)["columns"][0][0]["figure"]["layout"]["xaxis"]
    assert axis["ticktext"][1] == "Mar 22, 2023"


@given(st.lists(st.none() | st.integers(-(10**12), 5 * 10**12), min_size=1))
def test_dates_come_back_from_years(milliseconds):
    dates = pd.Series(np.array(milliseconds, dtype="datetime64[ms]"))
    assert to_dates(to_years(dates)).equals(dates)


@pytest.mark.parametrize("name", ["StudentID", "PassengerId", "user_id", "column 1"])
def test_no_lesson_starts_on_an_id(name):
    assert state_at("pca?data=upload", uploaded({name: range(N), **GOOD})).query["columns"] == ["a", "b"]


def test_a_link_finds_its_columns_in_another_case_and_names_one_that_is_missing():
    frame = frame_at("regression?data=upload&x=B&y=score", own=uploaded(GOOD))
    assert frame["query"]["x"] == ["b"]
    assert "the file has no column “score”" in frame["notices"]["y"]
