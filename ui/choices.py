"""Settings that choose among named options."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ui.settings import BadValueError, Control, Given, Setting, Values, shorten


def check_option(text: str, options: Mapping[str, str]) -> str:
    if text not in options:
        raise BadValueError(f"choose from {shorten(', '.join(options), 150)}")
    return text


@dataclass(frozen=True, eq=False)
class Choice(Setting[str]):
    """One of the options, which map ids to labels. With a single option there is no control."""

    options: Given[Mapping[str, str]]
    kind: Literal["menu", "buttons"] = field(default="menu", kw_only=True)

    def read(self, texts: list[str], s: Values) -> str:
        return check_option(texts[-1], s.get(self.options))

    def write(self, value: str) -> list[str]:
        return [value]

    def widget(self, s: Values) -> Control | None:
        options = s.get(self.options)
        return {"kind": self.kind, "options": list(options.items())} if len(options) > 1 else None


@dataclass(frozen=True, eq=False)
class Several(Setting[tuple[str, ...]]):
    """At least `fewest` of the options, in the order given."""

    options: Given[Mapping[str, str]]
    fewest: int = 1

    def read(self, texts: list[str], s: Values) -> tuple[str, ...]:
        chosen = tuple(dict.fromkeys(check_option(text, s.get(self.options)) for text in texts))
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
