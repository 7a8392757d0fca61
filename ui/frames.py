"""A frame is what the stage draws: a state's controls, scene and guide, as JSON."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import msgspec

from ui.actions import change, changed, perform
from ui.chart import Chart
from ui.framing import PLAIN, Framing, held_still, refusal
from ui.ghost import ghost_of, haunted
from ui.guide import strip
from ui.lesson import Lesson, State
from ui.own import NOTHING, UPLOAD, Own
from ui.painting import Letters
from ui.points import Points, Rows, Vectors
from ui.readouts import Readout
from ui.scene import Button, Gesture, Panel
from ui.settings import Control, Query
from ui.store import MEGABYTE, Store
from ui.terms import strip_terms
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
    framing: Query = {}  # the link's parameters that are not the lesson's own


def next_state(lesson: Lesson, state: State, order: Order) -> State:
    fixed, gesture = Framing.of(order.framing).fixed, order.gesture
    if asked := fixed.intersection([gesture.name] if gesture else order.change):
        return refusal(state, min(asked))
    if gesture:
        meant = gesture.name in state.view.gestures  # a new seed only resets what follows it
        after = held_still(lesson, state, perform(lesson, state, gesture), fixed, meant)
        return replace(after, values=replace(after.values, hurried=gesture.held))
    return held_still(lesson, state, change(lesson, state, order.change), fixed, False) if order.change else state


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


def build(lesson: Lesson, state: State, framing: Framing = PLAIN) -> dict[str, Any]:
    scene = state.view.show(state.values)
    guide, ghost = strip(lesson, state, scene, framing), ghost_of(lesson, state, framing.pin)

    def panel(part: Panel, place: tuple[int, int]) -> dict[str, Any]:
        if isinstance(part, Chart) and (guide.judged or "points" in framing.fixed):  # a stray click must not count
            part = replace(part, editable=None)
        if isinstance(part, Chart) and ghost and ghost.is_comparable(state):
            part = haunted(part, ghost.charts.get(place))
        return part.describe() | {"veiled": part.title in guide.veil}

    def number(readout: Readout) -> dict[str, Any]:
        veiled = readout.name in guide.veil
        then = {"then": "?" if veiled else ghost.numbers.get(readout.name, "none")} if ghost else {}
        return readout.describe() | {"veiled": veiled} | then

    offered = controls(state, [button for button in state.view.buttons if button.fair or not guide.judged])
    hidden = {*framing.hide, "view"} if framing.fixed else set()
    return {
        "query": state.query,
        "implied": state.implied,
        "edited": is_edited(state) and not guide.heading,
        "notices": state.complaints,
        "controls": [each | {"locked": each["name"] in framing.lock} for each in offered if each["name"] not in hidden],
        "columns": [[panel(part, (x, y)) for y, part in enumerate(column)] for x, column in enumerate(scene.columns)],
        "objective": [number(term) if isinstance(term, Readout) else {"sign": term} for term in scene.objective],
        "readouts": [number(readout) for readout in scene.readouts],
        "reset": {name: texts for name, texts in state.query.items() if name in {"view", *framing.fixed}},
        "pin": ghost and {"query": ghost.query, "caption": ghost.caption(state)},
        "strip": guide,
        "terms": None if framing.present else strip_terms(lesson, state, guide),
        "provisional": scene.provisional,
    }


class ProvisionalError(Exception):
    """Carries a frame past the cache, which keeps only what is returned."""


def lasting(lesson: Lesson, state: State, framing: Framing) -> bytes:
    built = build(lesson, state, framing)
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

    state, framing = next_state(lesson, before, order), Framing.of(order.framing)
    private = own is not NOTHING and (state.values.uploaded or state.complaints or framing.pin)  # each may show a file
    key = hashlib.sha256(ENCODER.encode([lesson.path, state.query, state.complaints, state.values.hurried, framing]))
    try:
        return (own.store if private else FRAMES).get(key.digest(), lambda: lasting(lesson, state, framing))
    except ProvisionalError as passing:
        return bytes(passing.args[0])
