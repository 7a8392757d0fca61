"""Locked and hidden controls, the clicker, and the pinned ghost."""

import json
from urllib.parse import urlencode

import numpy as np
import plotly.graph_objects as go
import pytest

from pages import LESSONS
from tests.stage import BY_PATH, frame_at, numbers, state_at, uploaded
from ui.frames import Order, frame
from ui.framing import PARAMETERS
from ui.lectures import outline
from ui.own import NOTHING
from ui.scene import Gesture
from ui.text import preset

every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path)


def framed(link, framing, gesture=None, own=NOTHING, **change):
    path, _, query = link.partition("?")
    changes = {name: [text] for name, text in change.items()}
    order = Order(path, preset(query), changes, gesture and Gesture(*gesture), framing=framing)
    return json.loads(frame(BY_PATH[path], order, own))


def pinned(link, own=NOTHING):
    return {"pin": [urlencode(state_at(link, own).query, doseq=True)]}


def marks_of(shown):
    return shown["columns"][0][0]["figure"]["data"]


@every_lesson
def test_no_lesson_takes_a_name_that_all_share(lesson):
    assert not lesson.parameters & {*PARAMETERS, *outline.PARAMETERS}


def test_a_locked_control_is_shown_and_a_hidden_one_is_not():
    shown = framed("regression?degree=5&lam=0.1", {"lock": ["degree"], "hide": ["lam"]})
    locked = {control["name"]: control["locked"] for control in shown["controls"]}
    assert (locked["degree"], locked["n"]) == (True, False)
    assert not {"lam", "view"} & set(locked)
    assert shown["reset"] == {"view": ["fit"], "degree": ["5"], "lam": ["0.1"]}
    assert shown["strip"]["links"] == []


@pytest.mark.parametrize(
    ("link", "name", "gesture", "change"),
    [
        ("regression", "degree", None, {"degree": "9"}),
        ("regression", "degree", None, {"view": "by-hand"}),
        ("regression", "seed", ("seed",), {}),
        ("regression", "points", ("move", 0.1, 0.2, 3), {}),
        ("pca?view=by-hand", "angle", ("turn", -1.0, 1.5), {}),
    ],
)
def test_nothing_moves_what_is_locked(link, name, gesture, change):
    assert framed(link, {}, gesture, **change)["query"] != state_at(link).query
    after = framed(link, {"lock": [name]}, gesture, **change)
    assert after["query"] == state_at(link).query
    assert next(iter(after["notices"].values())).startswith("This link keeps")


def test_a_locked_setting_outlasts_the_change_that_would_reset_it():
    assert frame_at("clustering?k=7", data="iris")["query"]["k"] == ["3"]
    after = framed("clustering?k=7", {"lock": ["k"]}, data="iris")
    assert (after["query"]["data"], after["query"]["k"], after["notices"]) == (["iris"], ["7"], {})


@every_lesson
def test_the_clicker_asks_before_it_answers_and_goes_back_the_same_way(lesson):
    def strip_at(query):
        return framed(f"{lesson.path}?{urlencode(query, doseq=True)}", {"present": ["1"]})["strip"]

    path = [{"guide": ["off"]}]
    while onward := strip_at(path[-1])["forward"]:
        assert strip_at(onward)["back"] == path[-1]
        path.append(onward)
    tour = lesson.text.tour
    assert len(path) == 1 + 2 * len(tour) + len(lesson.text.challenges)
    for step, asked, answered in zip(tour, map(strip_at, path[1::2]), map(strip_at, path[2::2]), strict=False):
        assert (asked["asking"], asked["text"], asked["lead"], asked["veil"]) == (True, step.ask, "", step.veil)
        assert next(each.text for each in step.answers if not each.reply) in answered["lead"]
        assert not answered["veil"]


def test_the_ghost_is_the_pinned_fit_with_its_numbers_on_the_same_sample():
    then, now = frame_at("regression?degree=1"), framed("regression?degree=6", pinned("regression?degree=1"))
    fit = next(mark for mark in marks_of(then) if mark["name"] == "fit")
    plain = marks_of(frame_at("regression?degree=6"))
    ghosts = marks_of(now)[: -len(plain)]
    assert marks_of(now)[-len(plain) :] == plain
    assert [mark["y"] for mark in ghosts if len(mark["y"]) > 2] == [fit["y"]]  # the points have not moved
    term = next(term for term in now["objective"] if term.get("name") == "train-mse")
    assert float(term["then"]) == pytest.approx(numbers("regression?degree=1")["train-mse"], abs=1e-4)
    assert now["pin"]["caption"] == "Pinned, in gray: Degree = 1."


def test_a_ghost_is_not_drawn_over_other_data_or_another_view():
    other = framed("regression?data=auto", pinned("regression"))
    assert marks_of(other) == marks_of(frame_at("regression?data=auto"))
    assert other["pin"]["caption"].startswith("Pinned numbers, of other data")
    for pin in (pinned("regression?view=by-hand"), {"pin": ["view=fit&degree=nonsense"]}, {"pin": ["%"]}):
        assert framed("regression", pin)["pin"] is None


def test_a_pinned_upload_stays_with_its_visitor():
    own = uploaded({"secret": np.arange(20), "y": np.arange(20) ** 2})
    pin = pinned("regression?data=upload", own)
    assert framed("regression", pin, own=own)["pin"]
    assert framed("regression", pin)["pin"] is None


@every_lesson
def test_every_view_can_be_pinned(lesson):
    for view in lesson.views:
        link = f"{lesson.path}?view={view.name}"
        slider = next((c for c in frame_at(link)["controls"] if c["kind"] == "slider"), None)
        shown = framed(link, pinned(link), **({slider["name"]: slider["stops"][1]} if slider else {}))
        assert shown["pin"]["caption"]
        for panel in (panel for column in shown["columns"] for panel in column if panel["kind"] == "chart"):
            go.Figure(panel["figure"])
