"""A visitor's own table as one more problem of the tournament."""

import pytest

from pages.no_free_lunch.entrants import about, fold_errors
from tests.lessons.awkward import assert_sound, awkward, download, ordinary
from tests.stage import assert_script_prints_the_readouts, frame_at, numbers, scene_of, sentence, state_at, uploaded

BUNDLED = "no-free-lunch?view=tournament"
LINK = f"{BUNDLED}&data=upload"
TABLES = awkward()


@pytest.mark.parametrize("table", TABLES)
def test_awkward_tables(table):
    state = assert_sound(LINK, uploaded(TABLES[table]))
    assert (state is None) == (table in {"two rows", "three rows", "four rows", "wide"})
    if table in {"names", "rare class"}:
        assert_script_prints_the_readouts(state)


def test_too_few_rows_get_a_cause_and_a_remedy():
    assert "needs 20 complete rows" in sentence(LINK, uploaded(ordinary(12)))


def test_a_large_table_competes_on_a_sample_and_says_so():
    state = assert_sound(LINK, uploaded(ordinary(5000)))
    assert "A seeded sample of 500 of 5,000 rows" in scene_of(state).panels[1].note
    assert len(download(state, "data")) == 500
    assert len(download(state, "errors")) == 10 * 4 * 10
    assert_script_prints_the_readouts(state)


def test_the_file_joins_the_shared_results_and_stays_when_another_row_is_chosen():
    own = uploaded(ordinary(60))
    query = frame_at(LINK, ("cell", 1, 0), own)["query"]
    assert (query["data"], query["problem"]) == (["upload"], ["plane"])
    assert "upload-tree" in numbers(f"{LINK}&problem=plane", own).keys() - numbers(BUNDLED).keys()
    assert fold_errors(about(state_at(LINK, own).values, "iris")) is fold_errors(
        about(state_at(BUNDLED).values, "iris")
    )


def test_a_wide_table_starts_on_as_many_inputs_as_it_may_have():
    own = uploaded(ordinary(20, 120, classes=2))
    assert len(state_at(LINK, own).query["columns"]) == 100
    assert "at most 100 inputs" in sentence(LINK + "".join(f"&columns=c{i}" for i in range(101)), own)
