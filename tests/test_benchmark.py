import json

import pytest

from benchmarks.controls import cases_of, chosen_views, orders_of
from benchmarks.results import DRAG, Baseline, Result, report
from benchmarks.uploads import own_from, table_file
from pages import LESSONS
from ui.frames import frame


def found(pattern, owns=None):
    return [case for view in chosen_views(pattern, owns or {}) for case in cases_of(*view)]


def test_every_view_is_chosen_unless_a_pattern_is_given():
    assert [view for _, view, _ in chosen_views("", {})] == [view for lesson in LESSONS for view in lesson.views]


def test_a_control_that_another_model_brings_is_found_at_its_link():
    cases = set(map(str, found(r"^classification\?view=fit")))
    assert "classification?view=fit: point move" in cases
    assert "classification?view=fit&model=knn: slider k" in cases


def test_a_view_that_takes_a_table_is_found_again_on_the_upload():
    cases = found(r"^regression\?view=fit", {"table": own_from("table", table_file(50))})
    assert {case.medium for case in cases if case.name == "degree"} == {None, "table"}


@pytest.mark.parametrize("pattern", [r"^regression\?view=by-hand", r"^tfidf\?view=fit", r"^separation\?view=formulas"])
def test_what_a_hand_sends_is_accepted_and_changes_the_settings(pattern):
    for case in found(pattern):
        if case.kind in {"slider", "handle", "point", "text", "brush"}:
            start = json.loads(frame(case.lesson, orders_of(case, case.query | {case.name: case.now})[0]))
            last = json.loads(frame(case.lesson, orders_of(case, start["query"])[-1]))
            assert not last["notices"], case
            assert last["query"] != start["query"], case


def test_the_report_puts_the_worst_first_and_a_low_rate_is_a_miss(capsys):
    results = [Result("quick", DRAG, 10, 60), Result("jerky", DRAG, 10, 20), Result("slow", DRAG, 100, 60)]
    report(Baseline(200, 2000), results)
    rows = [line for line in capsys.readouterr().out.splitlines() if line.startswith("| `")]
    assert [(row.split("`")[1], row.split()[-2]) for row in rows] == [
        ("slow", "missed"),
        ("jerky", "missed"),
        ("quick", "met"),
    ]
