"""A frame is what the stage draws: a state's controls, scene and guide, as JSON."""

import hashlib
from typing import Any

import msgspec

from ui.actions import change, perform
from ui.cache import MEGABYTE, Store
from ui.guide import strip
from ui.lesson import Lesson, State
from ui.readouts import Readout
from ui.scene import Gesture
from ui.settings import Control, Query

FRAMES = Store(128 * MEGABYTE)
ENCODER = msgspec.json.Encoder(enc_hook=lambda numpy_value: numpy_value.tolist())  # NaN becomes null


class Order(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What the stage asks for: the frame at `query`, after a change or a gesture if any."""

    lesson: str
    query: Query
    change: Query = {}
    gesture: Gesture | None = None


def next_state(lesson: Lesson, order: Order) -> State:
    state = lesson.at(order.query)
    if order.gesture:
        return perform(lesson, state, order.gesture)
    return change(lesson, state, order.change) if order.change else state


def controls(state: State) -> list[Control]:
    s = state.values
    first: list[Control] = []
    last: list[Control] = []
    for setting in state.settings:
        if s.get(setting.shown) and (widget := setting.widget(s)):
            control = {"name": setting.name, "label": s.get(setting.label), "place": setting.place, **widget}
            (last if setting.last else first).append(control)
    buttons = [{"kind": "button", "place": "controls", **vars(button)} for button in state.view.buttons]
    return first + buttons + last


def build(lesson: Lesson, state: State) -> dict[str, Any]:
    scene = state.view.show(state.values)
    return {
        "query": state.query,
        "notices": state.complaints,
        "controls": controls(state),
        "columns": [[panel.describe() for panel in column] for column in scene.columns],
        "objective": [term.describe() if isinstance(term, Readout) else {"sign": term} for term in scene.objective],
        "readouts": [readout.describe() for readout in scene.readouts],
        "strip": strip(lesson, state, scene),
    }


def frame(lesson: Lesson, order: Order) -> bytes:
    state = next_state(lesson, order)
    key = hashlib.sha256(msgspec.json.encode([lesson.path, state.query, state.complaints])).digest()
    return FRAMES.get(key, lambda: ENCODER.encode(build(lesson, state)))
