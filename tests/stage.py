"""Look at a lesson as the stage would, without a browser."""

import contextlib
import io
import json
import re

import pytest

from pages import LESSONS
from ui.frames import Order, frame
from ui.scene import Gesture
from ui.text import preset

BY_PATH = {lesson.path: lesson for lesson in LESSONS}


def state_at(link):
    path, _, query = link.partition("?")
    return BY_PATH[path].at(preset(query))


def scene_of(state):
    assert not state.complaints
    return state.view.show(state.values)


def values_of(state):
    return {name: readout.value for name, readout in scene_of(state).numbers().items()}


def numbers(link):
    return values_of(state_at(link))


def sentence(link):
    return scene_of(state_at(link)).sentence


def frame_at(link, gesture=None, **change):
    path, _, query = link.partition("?")
    change = {name: texts if isinstance(texts, list) else [texts] for name, texts in change.items()}
    order = Order(path, preset(query), change, gesture and Gesture(*gesture))
    return json.loads(frame(BY_PATH[path], order))


def mark(state, name, column=0):
    """The trace of this name in the top chart of a column."""
    return next(trace for trace in scene_of(state).columns[column][0].marks if trace["name"] == name)


def assert_script_prints_the_readouts(state):
    printed = io.StringIO()
    script = state.view.script(state.values)
    with contextlib.redirect_stdout(printed):
        exec(script, {})
    on_screen = values_of(state)
    lines = [line.split() for line in printed.getvalue().splitlines()]
    assert lines
    assert len(script.splitlines()) <= 50
    assert set(re.findall(r"^(?:import|from) (\w+)", script, flags=re.MULTILINE)) <= {"numpy", "scipy", "sklearn"}
    for name, value in lines:
        assert float(value) == pytest.approx(on_screen[name], rel=1e-5, abs=1e-8), (name, state.query)
