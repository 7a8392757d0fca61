"""What a frame achieves, and what counts as finished."""

import json
import re

import pytest

from pages import LESSONS
from pages.home import HOME
from tests.stage import BY_PATH
from ui.frames import Order, frame
from ui.guide import answered, opening
from ui.progress import goals
from ui.text import SHOWN, preset
from ui.way_in import ways_back


def strip_at(query, framing=""):
    return json.loads(frame(HOME, Order("home", query, framing=preset(framing))))["strip"]


@pytest.mark.parametrize("framing", ["", "present=1", "lock=n"])
def test_any_answer_gets_a_step_done_but_a_revealed_one_does_not(framing):
    step = HOME.text.tour[0]
    strips = [strip_at(query, framing) for query in (opening(step), *(answered(step, a) for a in (1, 2, SHOWN)))]
    assert {strip["task"] for strip in strips} == {"home/step/one-penguin"}
    assert [strip["done"] for strip in strips] == [False, True, True, False]


def test_a_challenge_is_done_only_when_it_is_solved_by_its_rules():
    start = opening(HOME.text.challenges[0])
    solved = start | preset("markers=186,38&markers=194,48&markers=218,48")
    strips = [strip_at(query) for query in (start, solved, solved | {"lam": ["0.1"], "penalized": ["1"]})]
    assert {strip["task"] for strip in strips} == {"home/challenge/be-the-learner"}
    assert [strip["done"] for strip in strips] == [False, True, False]


def test_a_lecture_and_a_look_at_the_home_page_are_no_places_to_return_to():
    offered = {way["place"] for way in ways_back(HOME, LESSONS[1:])}
    step = opening(HOME.text.tour[0])
    assert strip_at(step)["place"] in offered
    assert strip_at(step, "present=1")["place"] == ""
    assert strip_at({})["place"] not in offered
    assert {"pca/picture", "pca/guide"} <= offered


def test_a_goal_needs_every_step_or_every_challenge():
    tour, challenges = goals(BY_PATH["pca"])
    assert tour.tasks == [f"pca/step/{step.id}" for step in BY_PATH["pca"].text.tour]
    assert challenges.tasks == ["pca/challenge/axis", "pca/challenge/encode"]


def test_ids_are_distinct_and_fit_in_a_selector():
    tasks = [task.replace("/", "-") for goal in goals(*LESSONS) for task in goal.tasks]
    assert len(set(tasks)) == len(tasks)
    assert all(re.fullmatch("[a-z0-9-]+", task) for task in tasks)
