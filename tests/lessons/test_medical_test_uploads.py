"""The medical test on a visitor's own table."""

import numpy as np
import pytest

from core.evaluation import Counts
from tests.lessons.awkward import assert_copes, assert_sound, awkward, awkward_table, awkward_upload, download, ordinary
from tests.stage import assert_script_prints_the_readouts, frame_at, numbers, scene_of, state_at, uploaded, values_of

THRESHOLD, CURVES = "medical-test?data=upload", "medical-test?data=upload&view=curves"
RANDOM = {f"random {seed}": awkward_table(seed) for seed in range(10)}


@pytest.mark.parametrize("table", [*awkward(), *RANDOM])
def test_awkward_tables(table):
    own = uploaded(RANDOM[table]) if table in RANDOM else awkward_upload(table)
    if state := assert_sound(CURVES, own):
        assert_script_prints_the_readouts(state)
    if state := assert_copes(f"{THRESHOLD}&reveal=1", own):
        assert_script_prints_the_readouts(state)
        shown = {each["name"]: each["value"] for each in frame_at(THRESHOLD, ("minimize",), own)["readouts"]}
        assert shown["design-errors"] == shown["fewest-errors"]


def test_one_measurement_that_is_low_in_the_ill():
    own = uploaded({"iron": [1, 2, 3, 4, 5, 6], "state": ["anemic"] * 2 + ["healthy", "anemic"] + ["healthy"] * 2})
    state = state_at(f"{THRESHOLD}&test=0&threshold=3", own)
    assert (state.query["ill"], state.query["side"]) == (["anemic"], ["low"])
    assert [values_of(state)[name] for name in Counts._fields] == [2, 1, 1, 2]
    assert "at 3 or less" in scene_of(state).sentence
    assert download(state, "decisions")["outcome"].tolist() == ["TP", "TP", "FP", "FN", "TN", "TN"]
    assert numbers(f"{THRESHOLD}&test=0&threshold=3&ill=healthy", own)["tp"] == 3


def test_a_table_without_classes_is_told_so():
    assert "class" in state_at(THRESHOLD, uploaded({"a": np.linspace(0, 1, 30)})).complaints["data"]


def test_a_large_table_is_counted_whole_and_drawn_in_part():
    state = assert_copes(f"{THRESHOLD}&reveal=1", table := ordinary(20_000, 2))
    assert_script_prints_the_readouts(state)
    assert sum(values_of(state)[name] for name in Counts._fields) == 10_000
    design, _, errors, *_ = scene_of(state).panels
    assert "of 10,000 points drawn" in design.note
    assert "of 10,001 thresholds" in errors.note
    assert_script_prints_the_readouts(assert_sound(CURVES, uploaded(table)))
