"""Look at a lesson as the stage would, without a browser."""

import contextlib
import io
import json
import re
import tempfile

import numpy as np
import pandas as pd
import pytest

from core.suitability import own_table
from pages import LESSONS
from ui.frames import Order, frame
from ui.own import NOTHING, Own
from ui.scene import Gesture
from ui.script import DATA_FILE
from ui.text import preset

BY_PATH = {lesson.path: lesson for lesson in LESSONS}
PRINTED = {}


def uploaded(columns):
    """A visitor's own table of these columns, with rows numbered as in a file that has a header."""
    frame = pd.DataFrame(columns).apply(lambda c: c.astype(float) if c.dtype.kind in "iub" else c)
    frame.index += 2
    kinds = {name: {"f": "number", "M": "date"}.get(c.dtype.kind, "category") for name, c in frame.items()}
    return Own(own_table("my file.csv", frame, kinds, {}))


def state_at(link, own=NOTHING):
    path, _, query = link.partition("?")
    return BY_PATH[path].at(preset(query), own)


def scene_of(state):
    assert not state.complaints
    return state.view.show(state.values)


def values_in(scene):
    return {name: readout.value for name, readout in scene.numbers().items()}


def values_of(state):
    return values_in(scene_of(state))


def numbers(link, own=NOTHING):
    return values_of(state_at(link, own))


def sentence(link, own=NOTHING):
    return scene_of(state_at(link, own)).sentence


def frame_at(link, gesture=None, own=NOTHING, **change):
    path, _, query = link.partition("?")
    change = {name: texts if isinstance(texts, list) else [texts] for name, texts in change.items()}
    order = Order(path, preset(query), change, gesture and Gesture(*gesture))
    return json.loads(frame(BY_PATH[path], order, own))


def mark(state, name, column=0):
    """The trace of this name in the top chart of a column."""
    return next(trace for trace in scene_of(state).columns[column][0].marks if trace["name"] == name)


def printed_by(script):
    """Many settings change only the picture, so a script that holds all its data is run once."""
    if script.arrays or script not in PRINTED:
        printed = io.StringIO()
        with contextlib.redirect_stdout(printed), tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            np.savez(DATA_FILE, **script.arrays)
            exec(script, {})
        PRINTED[str(script)] = printed.getvalue()
    return PRINTED[script]


def assert_script_prints_the_readouts(state):
    script = state.view.script(state.values)
    lines = [line.split() for line in printed_by(script).splitlines()]
    on_screen = values_of(state)
    assert lines
    assert len(script.splitlines()) <= 50
    assert set(re.findall(r"^(?:import|from) (\w+)", script, flags=re.MULTILINE)) <= {"numpy", "scipy", "sklearn"}
    for name, value in lines:
        assert float(value) == pytest.approx(on_screen[name], rel=1e-5, abs=1e-8), (name, state.query)
