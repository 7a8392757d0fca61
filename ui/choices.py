"""Settings that choose among named options."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from ui.own import UPLOAD, Medium, Own
from ui.settings import BadValueError, Control, Given, Setting, Values, shorten

Objection = Callable[[Values, tuple[str, ...]], str]  # why these cannot be chosen, or ""


def check_option(text: str, options: Mapping[str, str]) -> str:
    if text not in options:
        raise BadValueError(f"choose from {shorten(', '.join(options), 150)}")
    return text


def spelled(text: str, options: Mapping[str, str], s: Values) -> str:
    """A link may have been made for a file whose column names differ in case."""
    if text in options or not s.uploaded:
        return text
    alike = [option for option in options if option.casefold() == text.casefold()]
    return alike[0] if len(alike) == 1 else text


def check_objection(objection: Objection | None, s: Values, chosen: tuple[str, ...]) -> None:
    if objection and (reason := objection(s, chosen)):
        raise BadValueError(reason)


@dataclass(frozen=True, eq=False)
class Choice(Setting[str]):
    """One of the options, which map ids to labels. With a single option there is no control."""

    options: Given[Mapping[str, str]]
    kind: Literal["menu", "buttons"] = field(default="menu", kw_only=True)
    objection: Objection | None = field(default=None, kw_only=True)

    def read(self, texts: list[str], s: Values) -> str:
        options = s.get(self.options)
        text = spelled(texts[-1], options, s)
        check_objection(self.objection, s, (text,))
        return check_option(text, options)

    def write(self, value: str) -> list[str]:
        return [value]

    def widget(self, s: Values) -> Control | None:
        options = s.get(self.options)
        return {"kind": self.kind, "options": list(options.items())} if len(options) > 1 else None


@dataclass(frozen=True, eq=False)
class Source(Choice):
    """The choice of data. If it `takes` a medium, one of its options is the visitor's own."""

    takes: Medium | None = field(default=None, kw_only=True)
    lack: Callable[[Own], str] = field(default=lambda _own: "", kw_only=True)  # why that data will not do

    def read(self, texts: list[str], s: Values) -> str:
        if self.takes and texts[-1] == UPLOAD and (reason := self.obstacle(s.own)):
            raise BadValueError(reason)
        return super().read(texts, s)

    def obstacle(self, own: Own) -> str:
        if not (self.takes and own.has(self.takes)):
            return "there is no file yet"
        return own.store.get(self.lack, lambda: self.lack(own))


@dataclass(frozen=True, eq=False)
class Several(Setting[tuple[str, ...]]):
    """At least `fewest` of the options, in the order given."""

    options: Given[Mapping[str, str]]
    fewest: int = 1
    objection: Objection | None = field(default=None, kw_only=True)

    def read(self, texts: list[str], s: Values) -> tuple[str, ...]:
        options = s.get(self.options)
        chosen = tuple(dict.fromkeys(spelled(text, options, s) for text in texts))
        check_objection(self.objection, s, chosen)
        for text in chosen:
            check_option(text, options)
        if len(chosen) < self.fewest:
            raise BadValueError(f"choose at least {self.fewest}")
        return chosen

    def write(self, value: tuple[str, ...]) -> list[str]:
        return list(value)

    def widget(self, s: Values) -> Control | None:
        options = s.get(self.options)
        return {"kind": "several", "options": list(options.items())} if len(options) > self.fewest else None


class Switch(Setting[bool]):
    def read(self, texts: list[str], s: Values) -> bool:
        return check_option(texts[-1], {"0": "off", "1": "on"}) == "1"

    def write(self, value: bool) -> list[str]:
        return [str(int(value))]

    def widget(self, s: Values) -> Control | None:
        return {"kind": "switch"}
