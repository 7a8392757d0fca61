"""A frame is what the stage draws: a state's controls, scene and guide, as JSON."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import msgspec

from ui.actions import change, changed, perform
from ui.chart import Chart
from ui.guide import strip
from ui.lesson import Lesson, State
from ui.own import NOTHING, UPLOAD, Own
from ui.painting import Letters
from ui.points import Points, Rows, Vectors
from ui.readouts import Readout
from ui.scene import Button, Gesture, Panel
from ui.settings import Control, Query
from ui.store import MEGABYTE, Store
from ui.typed import Lines

FRAMES = Store(128 * MEGABYTE)
ENCODER = msgspec.json.Encoder(enc_hook=lambda numpy_value: numpy_value.tolist())  # NaN becomes null


class Order(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What the stage asks for: the frame at `query`, after a change or a gesture if any."""

    lesson: str
    query: Query
    change: Query = {}
    gesture: Gesture | None = None
    version: str = ""  # of the visitor's own data, as the stage last saw it


def next_state(lesson: Lesson, state: State, order: Order) -> State:
    if order.gesture:
        after = perform(lesson, state, order.gesture)
        return replace(after, values=replace(after.values, hurried=order.gesture.held))
    return change(lesson, state, order.change) if order.change else state


def controls(state: State, buttons: Sequence[Button]) -> list[Control]:
    s = state.values
    first: list[Control] = []
    last: list[Control] = []
    for setting in state.settings:
        if s.get(setting.shown) and (widget := setting.widget(s)):
            control = {"name": setting.name, "label": s.get(setting.label), "place": setting.place, **widget}
            (last if s.get(setting.last) else first).append(control)
    return first + [{"place": "controls", **vars(button)} for button in buttons] + last


def is_edited(state: State) -> bool:
    """Is there data here that the learner entered, and would be sorry to lose?"""
    entered = Points | Rows | Vectors | Lines
    return any(isinstance(each, entered) or (isinstance(each, Letters) and each.carried) for each in state.chosen)


def build(lesson: Lesson, state: State) -> dict[str, Any]:
    scene = state.view.show(state.values)
    guide = strip(lesson, state, scene)

    def describe(part: Panel | Readout) -> dict[str, Any]:
        if isinstance(part, Chart) and guide.judged:  # a stray click must not spoil a challenge
            part = replace(part, editable=None)
        return part.describe() | {"veiled": (part.name if isinstance(part, Readout) else part.title) in guide.veil}

    return {
        "query": state.query,
        "implied": state.implied,
        "edited": is_edited(state) and not guide.heading,
        "notices": state.complaints,
        "controls": controls(state, [button for button in state.view.buttons if button.fair or not guide.judged]),
        "columns": [[describe(panel) for panel in column] for column in scene.columns],
        "objective": [describe(term) if isinstance(term, Readout) else {"sign": term} for term in scene.objective],
        "readouts": [describe(readout) for readout in scene.readouts],
        "strip": guide,
        "provisional": scene.provisional,
    }


class ProvisionalError(Exception):
    """Carries a frame past the cache, which keeps only what is returned."""


def lasting(lesson: Lesson, state: State) -> bytes:
    built = build(lesson, state)
    if built["provisional"]:
        raise ProvisionalError(ENCODER.encode(built))
    return ENCODER.encode(built)


def frame(lesson: Lesson, order: Order, own: Own = NOTHING) -> bytes:
    """If a file is needed first, the answer is only the link at which the page asks for it."""
    replaced = order.query.get("data") == [UPLOAD] and order.version not in {"", own.version}  # in another tab
    if replaced or lesson.awaits_file(order.query, own):
        return ENCODER.encode({"ask": order.query})
    before = lesson.at(order.query, own)
    source, wanted = before.view.source, changed(before, order.change)
    if source and source.takes and not own.has(source.takes) and lesson.awaits_file(wanted, own):
        return ENCODER.encode({"ask": wanted})

    state = next_state(lesson, before, order)
    private = state.values.uploaded or (state.complaints and own is not NOTHING)  # a notice may name a column
    key = hashlib.sha256(msgspec.json.encode([lesson.path, state.query, state.complaints, state.values.hurried]))
    try:
        return (own.store if private else FRAMES).get(key.digest(), lambda: lasting(lesson, state))
    except ProvisionalError as passing:
        return bytes(passing.args[0])
