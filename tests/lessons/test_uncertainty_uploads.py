"""Uncertainty on a visitor's own table."""

import numpy as np
import pytest
from pytest import approx

from tests.lessons.awkward import assert_copes, assert_sound, awkward, ordinary
from tests.stage import assert_script_prints_the_readouts, numbers, scene_of, sentence, uploaded

BANDS, ENSEMBLE, CALIBRATION = (f"uncertainty?data=upload&view={view}" for view in ("bands", "ensemble", "calibration"))
TABLES = awkward()


def checked(link, columns):
    """The ensemble's results are maps, and the others have one for each row."""
    return assert_sound(link, uploaded(columns)) if "ensemble" in link else assert_copes(link, columns)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("link", [f"{BANDS}&gap=0.2", f"{ENSEMBLE}&gap=0.2", CALIBRATION])
def test_awkward_tables(link, table):
    state = checked(link, TABLES[table])
    if state and table in ("names", "ten classes", "rare class", "huge"):
        assert_script_prints_the_readouts(state)


@pytest.mark.parametrize("link", [BANDS, ENSEMBLE, CALIBRATION])
def test_a_large_table_uses_every_row(link):
    state = checked(link, ordinary(5000))
    assert_script_prints_the_readouts(state)
    assert ("2,470 validation" if link == CALIBRATION else "of 5,000 points drawn") in scene_of(state).panels[0].note


def test_the_noise_of_a_table_is_found_in_its_own_units():
    rng = np.random.default_rng(0)
    x = rng.uniform(1900, 2000, 5000)
    shown = numbers(BANDS, uploaded({"year": x, "y": 100 * np.sin(x / 20) + 30 * rng.normal(size=5000)}))
    assert shown["data-variance"] == approx(900, rel=0.05)
    assert shown["train-coverage"] == approx(0.954, abs=0.01)


def test_too_few_rows_to_calibrate():
    assert sentence(CALIBRATION, uploaded(ordinary(12))).endswith("Add more rows.")
