"""Overfitting and validation on a visitor's own table."""

import numpy as np
import pytest
from pytest import approx

from tests.lessons.awkward import assert_copes, awkward, awkward_upload, download, ordinary
from tests.stage import assert_script_prints_the_readouts, numbers, state_at, uploaded, values_of

LINKS = [
    f"overfitting?data=upload&{query}"
    for query in ("degree=5", "test=0&over=lam&lam=0.01", "view=validation&fold=2", "view=validation&method=loo&fold=2")
]
TABLES = awkward()


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("link", LINKS)
def test_awkward_tables(link, table):
    state = assert_copes(link, awkward_upload(table))
    if state and table in ("names", "indicators"):
        assert_script_prints_the_readouts(state)


@pytest.mark.parametrize("link", LINKS)
def test_a_large_table_is_used_whole(link):
    state = assert_copes(link, ordinary(12_000))
    assert_script_prints_the_readouts(state)
    assert len(download(state, "data")) == 12_000


@pytest.mark.parametrize("link", LINKS[2:])
def test_held_out_predictions_give_the_scores(link):
    state = state_at(link, uploaded(ordinary(3001)))
    file, shown = download(state, "held-out-predictions"), values_of(state)
    squares = (file["prediction"] - file["c5"]) ** 2
    assert squares.mean() == approx(shown["cv-mse"])
    assert squares[file["round"] == 2].mean() == approx(shown["fold-mse"])


def test_two_values_of_x_give_the_two_means_at_any_degree():
    table = ordinary(20_000)
    x, y = table["c0"] > 0.3, table["c5"]
    within = np.mean((y - np.where(x, y[x].mean(), y[~x].mean())) ** 2)
    assert numbers("overfitting?data=upload&test=0&degree=15", uploaded({"x": x, "y": y}))["train-mse"] == approx(
        within
    )
