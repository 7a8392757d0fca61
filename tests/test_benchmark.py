import pytest

from benchmarks.cases import CASES
from pages import LESSONS
from tests.stage import frame_at


def test_every_lesson_is_timed():
    assert {link.partition("?")[0] for link in CASES} == {lesson.path for lesson in LESSONS}


@pytest.mark.parametrize("link", CASES)
def test_a_case_names_controls_that_exist(link):
    shown = frame_at(link)
    panels = [panel for column in shown["columns"] for panel in column]
    chart = next(panel for panel in panels if panel["kind"] == "chart") if "brush" in CASES[link] else {}
    found = {control["name"] for control in shown["controls"] if control["kind"] == "slider"}
    found |= {f"text {each['name']}" for each in shown["controls"] if each["kind"] == "phrase"}
    found |= {f"text {panel['setting']}" for panel in panels if panel["kind"] == "notepad"}
    found |= {f"handle {handle['name']}" for panel in panels for handle in panel.get("handles", [])}
    found |= {"point" for panel in panels if panel.get("points")} | {f"brush {chart.get('brush')}"}
    assert set(CASES[link].split(", ")) <= found
    assert not shown["notices"]
