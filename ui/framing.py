"""The link parameters that are the same for every lesson: how it is shown, and what may be touched."""

from dataclasses import replace

import msgspec

from ui.lesson import Lesson, State
from ui.settings import Query

PARAMETERS = ("present", "lock", "hide", "pin")


class Framing(msgspec.Struct, frozen=True):
    present: bool = False
    lock: tuple[str, ...] = ()  # names of settings and buttons that are shown, but cannot be used
    hide: tuple[str, ...] = ()  # those that are not even shown
    pin: str = ""  # the query string of a picture to compare with

    @classmethod
    def of(cls, query: Query) -> Framing:
        lock, hide = (tuple(filter(None, query.get(name, []))) for name in ("lock", "hide"))
        return cls(query.get("present") == ["1"], lock, hide, "".join(query.get("pin", [])[-1:]))

    @property
    def fixed(self) -> set[str]:
        """An exercise is on one view, so that is fixed with anything else."""
        return {*self.lock, *self.hide, "view"} if self.lock or self.hide else set()


PLAIN = Framing()


def refusal(state: State, name: str) -> State:
    label = next((state.values.get(each.label) for each in state.settings if each.name == name), name)
    return replace(state, complaints={name: f"This link keeps “{label}” as it is."})


def held_still(lesson: Lesson, before: State, after: State, fixed: set[str], meant: bool) -> State:
    """A fixed setting that a change only reset is put back. If it was `meant` to move, nothing changes."""
    moved = {name: texts for name, texts in before.query.items() if name in fixed and after.query.get(name) != texts}
    if not moved:
        return after
    restored = lesson.at(after.query | moved, before.values.own)
    return refusal(before, next(iter(moved))) if meant or restored.complaints else restored
