"""Every control of every view, found from the lessons' declarations, and what a hand sends to each."""

import argparse
import cmath
import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import urlencode

import msgspec

from benchmarks.uploads import ROWS
from pages import LESSONS
from ui.actions import change
from ui.frames import Order, controls, frame
from ui.lesson import Lesson, View
from ui.own import NOTHING, UPLOAD, Medium, Own
from ui.scene import Gesture
from ui.settings import Query

type Kind = Literal["slider", "handle", "point", "brush", "text", "cell", "pad", "button", "choice"]
type Frame = dict[str, Any]
KINDS: dict[str, Kind] = {"slider": "slider", "phrase": "text", "button": "button", "pad": "pad"}  # or else a choice
TYPED = " the ball at netherfield and a walk to lyme by the sea"
MOVES = 30


def link_to(lesson: Lesson, query: Query) -> str:
    return f"{lesson.path}?{urlencode(query, doseq=True)}"


@dataclass(frozen=True)
class Case:
    """One control, and the link at which it shows."""

    lesson: Lesson
    query: Query
    kind: Kind
    name: str
    part: dict[str, Any]  # the control or panel, as the frame describes it
    now: list[str]  # the value of its setting, if it has one

    @property
    def link(self) -> str:
        return link_to(self.lesson, self.query)

    @property
    def medium(self) -> Medium | None:
        """What must be uploaded first."""
        source = self.lesson.view_at(self.query).source
        return source.takes if source and self.query.get("data") == [UPLOAD] else None

    def __str__(self) -> str:
        return f"{self.link}: {self.kind} {self.name}"


def frame_at(lesson: Lesson, query: Query, own: Own = NOTHING) -> Frame:
    return msgspec.json.decode(frame(lesson, Order(lesson.path, query), own), type=dict[str, Any])


def cases_in(lesson: Lesson, query: Query, shown: Frame) -> Iterator[Case]:
    def case(kind: Kind, name: str, part: dict[str, Any]) -> Case:
        return Case(lesson, query, kind, name, part, shown["query"].get(name, []))

    yield from (case(KINDS.get(each["kind"], "choice"), each["name"], each) for each in shown["controls"])
    for panel in itertools.chain(*shown["columns"]):
        on_panel: dict[Kind, list[Any]] = {
            "handle": [handle["name"] for handle in panel.get("handles", [])],
            "point": ["move"] if panel.get("points") and panel["points"]["rows"] else [],
            "brush": [panel.get("brush")],
            "cell": [panel.get("gesture")],
            "text": [panel.get("setting")],
        }
        yield from (case(kind, name, panel) for kind in on_panel for name in on_panel[kind] if name)


def other_options(control: Mapping[str, Any], now: list[str]) -> list[list[str]]:
    """What one use of a menu, a switch or a list can make of its setting."""
    options = [value for value, _ in control.get("options", []) if value != UPLOAD]
    match control["kind"]:
        case "menu" | "buttons":
            return [[value] for value in options if [value] != now]
        case "switch":
            return [["0" if now == ["1"] else "1"]]
        case "several":
            return [[each for each in options if (each in now) != (each == flipped)] for flipped in options[::-1]]
        case "lines":
            return [now[:-1], now[1:]]
    return []


def variants(lesson: Lesson, view: View, query: Query, own: Own, every_option: bool) -> Iterator[Query]:
    """The view's opening link, and each that is one choice away and shows a control not seen before."""
    state = lesson.at(query, own)
    offered = controls(state, view.buttons)
    seen = {control["name"] for control in offered}
    yield query
    for control in offered:
        if control["kind"] not in {"menu", "buttons", "switch"} or control["name"] in query:
            continue
        for option in other_options(control, state.query[control["name"]]):
            after = change(lesson, state, {control["name"]: option})
            names = {each["name"] for each in controls(after, view.buttons)}
            if not after.complaints and (every_option or names - seen):
                yield query | {control["name"]: option}
            seen |= names


def opening_of(view: View, own: Own) -> Query:
    return {"view": [view.name]} | ({} if own is NOTHING else {"data": [UPLOAD]})


def cases_of(lesson: Lesson, view: View, own: Own = NOTHING, every_option: bool = False) -> Iterator[Case]:
    """Each control once, or with `every_option` again for each model, method and data set.

    Of numbered handles that do the same, such as the centroids, the first stands for all.
    """
    opening = opening_of(view, own)
    if lesson.awaits_file(opening, own):
        return
    seen = set()
    for query in variants(lesson, view, opening, own, every_option):
        for case in cases_in(lesson, query, frame_at(lesson, query, own)):
            again = every_option and case.kind != "choice"
            key = case.kind, case.name.rstrip("0123456789") if case.kind == "handle" else case.name, again and case.link
            if key not in seen:
                seen.add(key)
                yield case


def chosen_views(pattern: str, owns: Mapping[Medium, Own]) -> Iterator[tuple[Lesson, View, Own]]:
    """The views whose link matches: on their own data, and again on the upload that they take."""
    for lesson in LESSONS:
        for view in lesson.views:
            uploads = [own for medium, own in owns.items() if view.source and view.source.takes == medium]
            for own in (NOTHING, *uploads):
                if re.search(pattern, link_to(lesson, opening_of(view, own))):
                    yield lesson, view, own


def selection(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("views", nargs="?", default="", help="a pattern for lesson?view=name&data=upload")
    parser.add_argument("controls", nargs="?", default="", help="a pattern for the controls, such as 'slider k'")
    parser.add_argument("--every-option", action="store_true", help="repeat for each model, method and data set")
    parser.add_argument("--rows", type=int, default=ROWS, help="of the uploaded table")
    return parser


def spiral(count: int) -> list[tuple[float, float]]:
    """Places around a chart's middle, in fractions of its width and height."""
    turns = (0.5 + 0.5j + cmath.rect(0.1 + 0.25 * i / count, i / 4) for i in range(count))
    return [(z.real, z.imag) for z in turns]


def cells_of(sheet: Mapping[str, Any]) -> list[tuple[int, int]]:
    return [(1 + y % (len(row) - 1), y) for y, row in enumerate(sheet["rows"]) if len(row) > 1]


def gestures_of(case: Case) -> list[Gesture]:
    match case.kind:
        case "button":
            return [Gesture(case.name)]
        case "pad":
            return [Gesture(case.name, x, y) for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))]
        case "cell":
            return [Gesture(case.name, x, y) for x, y in cells_of(case.part)]
    (left, right), (bottom, top) = case.part["reach"]
    path = [(round(left + x * (right - left), 4), round(bottom + y * (top - bottom), 4)) for x, y in spiral(MOVES)]
    if case.kind == "brush":
        return [Gesture(case.name, x, y, held=True, stroke=tuple(path[: i + 1])) for i, (x, y) in enumerate(path)]
    row = case.part["points"]["rows"][0] if case.kind == "point" else 0
    return [Gesture(case.name, x, y, row, held=case.kind == "point") for x, y in path]


def orders_of(case: Case, start: Query) -> list[Order]:
    """What the stage sends while this control is used, from these settings."""
    path, name = case.lesson.path, case.name
    match case.kind:
        case "slider":
            changes = [[stop] for stop in case.part["stops"] if [stop] != start[name]]
        case "choice":
            changes = other_options(case.part, start[name])
        case "text":
            *lines, last = start[name]
            changes = [[*lines, last + TYPED[:length]] for length in range(2, MOVES)]
        case _:
            return [Order(path, start, gesture=gesture) for gesture in gestures_of(case)]
    return [Order(path, start, {name: texts}) for texts in changes]
