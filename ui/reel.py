"""A reel is the frames along one slider, less everything in them that needs the server."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import msgspec
import numpy as np

from ui.frames import Order, frame
from ui.ghost import difference
from ui.lesson import Lesson
from ui.own import Own
from ui.scene import UnusableError
from ui.settings import Control
from ui.store import MEGABYTE

MOST_STOPS = 200
MOST_BYTES = 24 * MEGABYTE  # of frames, before they are compressed
PLAYING_TIME = 8000  # ms from end to end, for a slider that has no pace of its own
SLOWEST = 600  # ms to a stop
WORDED = ("menu", "buttons", "slider", "phrase", "switch")  # controls whose value can be said in a few words

Frame = dict[str, Any]


def coarse_to_fine(count: int, first: int) -> Iterator[int]:
    """Every index: `first`, the ends, and then always the farthest from those taken. So any start of it is spread out.

    >>> list(coarse_to_fine(9, 4))
    [4, 0, 8, 2, 6, 1, 3, 5, 7]
    """
    distance = np.full(count, count)
    urgent = list(dict.fromkeys([first, 0, count - 1]))
    while distance.any():
        taken = urgent.pop(0) if urgent else int(distance.argmax())
        distance = np.minimum(distance, np.abs(np.arange(count) - taken))
        yield taken


def untouchable(panel: dict[str, Any]) -> dict[str, Any]:
    """Handles stay, as marks."""
    invites = any(panel.get(way) for way in ("handles", "points", "brush", "gesture", "setting"))
    return panel | {"hint": "", "points": None, "brush": "", "gesture": ""} if invites else panel


def stilled(live: Frame, slider: str) -> Frame:
    """The other controls become a line of text, and nothing invites a gesture."""
    others = [each for each in live["controls"] if each["kind"] in WORDED and each["name"] not in {slider, "view"}]
    return live | {
        "controls": [],
        "settings": " · ".join(difference(each["label"], each, live["query"][each["name"]]) for each in others),
        "columns": [list(map(untouchable, column)) for column in live["columns"]],
        "strip": live["strip"] | {"links": []},
        "terms": None,
        "edited": False,
    }


@dataclass
class Reel:
    """Call `start`, and then `add` while anything is `wanted`. Each call computes one frame."""

    lesson: Lesson
    order: Order
    own: Own
    slider: str  # none, for a still picture
    control: Control | None = None
    opening: str = ""  # the slider's value now, which may lie between its stops
    stops: list[str] = field(default_factory=lambda: [""])
    wanted: list[str] = field(default_factory=list)
    frames: dict[str, bytes] = field(default_factory=dict)

    def live(self, value: str | None) -> Frame:
        """With no guide, whose buttons could not work, and as the slider would give it from here."""
        query = self.order.query | {"guide": ["off"]}
        framing = {name: texts for name, texts in self.order.framing.items() if name != "present"}
        order = Order(self.lesson.path, query, {self.slider: [value]} if value else {}, framing=framing)
        return msgspec.json.decode(frame(self.lesson, order, self.own), type=Frame)

    def start(self) -> bytes:
        now = self.live(None)
        if self.slider:
            usable = {each["name"]: each for each in now["controls"] if each["kind"] == "slider" and not each["locked"]}
            if self.slider not in usable:
                raise UnusableError("This picture has no such slider. Close this dialog, and open it again.")
            self.control, [self.opening] = usable[self.slider], now["query"][self.slider]
            self.stops = sorted({self.opening, *usable[self.slider]["stops"]}, key=float)
        in_turn = coarse_to_fine(len(self.stops), self.stops.index(self.opening))
        self.wanted = [self.stops[i] for i in islice(in_turn, 1, MOST_STOPS)]
        self.frames[self.opening] = msgspec.json.encode(stilled(now, self.slider))
        return self.progress()

    def add(self) -> bytes:
        value = self.wanted.pop(0)
        made = msgspec.json.encode(stilled(self.live(value), self.slider))
        if len(made) + sum(map(len, self.frames.values())) > MOST_BYTES:
            self.wanted.clear()
        else:
            self.frames[value] = made
        return self.progress()

    def progress(self) -> bytes:
        return msgspec.json.encode({"done": len(self.frames), "of": len(self.frames) + len(self.wanted)})

    @property
    def remark(self) -> str:
        kept, offered = len(self.frames), len(self.stops)
        return f"To stay small, this file holds {kept} of the slider's {offered} stops." if kept < offered else ""

    def encode(self) -> bytes:
        stops = [stop for stop in self.stops if stop in self.frames]
        control = self.control and self.control | {
            "stops": stops,
            "pace": self.control["pace"] or min(SLOWEST, PLAYING_TIME // len(stops)),
            "place": "controls",
        }
        frames = {value: msgspec.Raw(made) for value, made in self.frames.items()}
        return msgspec.json.encode({"control": control, "opening": self.opening, "frames": frames})
