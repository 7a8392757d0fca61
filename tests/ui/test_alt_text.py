import numpy as np
import pytest

from pages import LESSONS
from tests.stage import scene_of
from ui import marks
from ui.alt_text import alt_text
from ui.chart import Axis, Chart, Handle
from ui.palette import DARK, INKS, MODEL, PAPER, contrast


def test_a_chart_in_words():
    x = np.linspace(0, 10, 101)
    drawn = [
        marks.train_dots([1, 2, np.nan, 9], [3, 4, 5, 20], 8, "a < b"),
        marks.fit_line(x, (x - 4) ** 2),
        marks.boxes([0, 2], [1, 3], 0, [5, 6], MODEL, "bars"),
        marks.truth_line([], []),
        marks.line([0, 1], [0, 1], MODEL),
        marks.label(4, 1, "best", MODEL),
    ]
    chart = Chart("Risk", Axis("degree", 0, 10), Axis("MSE", 0, 25), drawn, handles=[Handle("h", "Yours", 2.5, 7)])
    assert alt_text(chart) == (
        "Risk. x: degree, 0 to 10. y: MSE, 0 to 25. a < b: 3 points; x 1 to 9; y 3 to 20. "
        "fit: falls, then rises; x 0 to 10; y 0 to 25 and beyond. bars: 2 areas; x 0 to 3; y 0 to 6. "
        "Labels: best. Handle “Yours” at x 2.5, y 7."
    )


def test_an_axis_is_read_by_its_ticks_and_a_board_row_by_row():
    rank = Axis("rank", 0, 2, ticks={0: "1", 1: "10", 2: "100"})
    chart = Chart("Zipf", rank, Axis("count", 1, 1000, log=True), [marks.fit_line([1.9, 0], [2, 500])])
    assert alt_text(chart).endswith("y: count, 1 to 1000, log scale. fit: falls; x 1 to near 100; y 2 to 500.")
    cells = marks.labels([0, 1, 1, 0], [0, 0, 1, 1], list("cdba"), MODEL)
    assert alt_text(Chart("Board", Axis.bare(0, 2), Axis.bare(0, 2), [cells])) == "Board. Labels: a, b, c, d."


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path)
def test_every_chart_has_a_short_text(lesson):
    for view in lesson.views:
        for chart in scene_of(lesson.at({"view": [view.name]})).panels:
            if isinstance(chart, Chart):
                text = chart.describe()["alt"]
                assert text.startswith(chart.title)
                assert len(text) < 1200
                assert all(handle.label in text for handle in chart.handles)


def test_text_can_be_read_in_every_color():
    for color, ink in INKS.items():
        assert contrast(ink, PAPER) >= 4.5
        assert contrast(DARK[color], DARK[PAPER]) >= 4.5
