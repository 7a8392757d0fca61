from xml.etree import ElementTree

import pytest

from pages import LESSONS
from ui import marks
from ui.chart import Axis, Chart
from ui.palette import DARK, TRAIN, tint
from ui.sheet import Sheet
from ui.thumbnail import HEIGHT, WIDTH, picture_of, thumbnail


def centers(chart):
    return [(float(dot.get("cx")), float(dot.get("cy"))) for dot in ElementTree.fromstring(picture_of([chart]))]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path)
def test_a_thumbnail_shows_something_in_either_theme(lesson):
    assert len(ElementTree.fromstring(thumbnail(lesson, False))) > 0
    dark = thumbnail(lesson, True)
    assert not any(light in dark or tint(light, 0).removesuffix("0)") in dark for light in DARK)


def test_log_axes_are_honored():
    axis = Axis("", 1, 100, log=True)
    middle, zero = centers(Chart("", axis, axis, [marks.dots([10, 0], [10, 10], TRAIN)]))
    assert middle == (WIDTH / 2, HEIGHT / 2)
    assert zero[0] < 0


def test_true_proportions_are_cropped_and_not_distorted():
    corners = [marks.dots([0, 2], [0, 1], TRAIN)]
    square = Chart("", Axis("", 0, 2), Axis("", 0, 1), corners, ratio=2)
    assert centers(square) == [(0, (HEIGHT + WIDTH) / 2), (WIDTH, (HEIGHT - WIDTH) / 2)]


def test_a_scene_of_tables_has_a_thumbnail():
    chips = Sheet("", [], [["one", "a"], ["two", "b", "c"]], look="flow")
    assert len(ElementTree.fromstring(picture_of([chips]))) == 3
