"""A setting is declared once; that makes its control, reads and writes the link, and checks it.

Settings are resolved in the order a view lists them, so any field typed `Given` may be a
function of the settings before it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, cast

from ui.own import NOTHING, UPLOAD, Own

Query = dict[str, list[str]]
Control = dict[str, Any]
type Given[U] = U | Callable[[Values], U]


class BadValueError(ValueError):
    """Its message finishes the sentence "… cannot be used: "."""


@dataclass(frozen=True)
class Values:
    """The value of each setting. `s[DEGREE]` is an int because DEGREE is a Setting[int]."""

    by_name: dict[str, Any] = field(default_factory=dict)
    own: Own = NOTHING
    hurried: bool = False  # a point is being dragged: a scene may leave out what compares many fits

    def __getitem__[T: Hashable](self, setting: Setting[T]) -> T:
        return cast("T", self.by_name[setting.name])

    def __contains__(self, setting: Setting[Any]) -> bool:
        return setting.name in self.by_name

    @property
    def uploaded(self) -> bool:
        return self.by_name.get("data") == UPLOAD

    def get[U](self, given: Given[U]) -> U:
        return given(self) if callable(given) else given

    def or_else[T: Hashable](self, setting: Setting[T], absent: T) -> T:
        """For code shared by views that have this setting and views that do not."""
        return cast("T", self.by_name.get(setting.name, absent))

    def but(self, changes: Changes) -> Values:
        return replace(self, by_name=self.by_name | {setting.name: value for setting, value in changes.items()})

    def only(self, settings: Iterable[Setting[Any]]) -> Values:
        """The visitor's own data stays in reach only if these settings say that it is in use."""
        seen = Values({setting.name: self[setting] for setting in settings if setting in self})
        return replace(seen, own=self.own) if seen.uploaded else seen


@dataclass(frozen=True, eq=False)
class Setting[T: Hashable](ABC):
    name: str  # the link's parameter; it never changes
    label: Given[str]
    default: Given[T]
    shown: Given[bool] = field(default=True, kw_only=True)
    follows: Given[tuple[str, ...]] = field(default=(), kw_only=True)  # changing one of these resets it
    place: Literal["views", "data", "controls"] = field(default="controls", kw_only=True)
    last: Given[bool] = field(default=False, kw_only=True)  # its control comes after the others
    implied: Given[bool] = field(default=False, kw_only=True)  # left out of the link while at its default
    carried: bool = field(default=False, kw_only=True)  # part of the data, so kept between views

    def but(self, **changes: Any) -> Self:
        """The same setting, with another default or look, for one view."""
        return replace(self, **changes)

    @abstractmethod
    def read(self, texts: list[str], s: Values) -> T:
        """The value that these texts from a link stand for, or a BadValueError."""

    @abstractmethod
    def write(self, value: T) -> list[str]:
        """The texts that `read` turns back into this value."""

    @abstractmethod
    def widget(self, s: Values) -> Control | None:
        """What the stage needs to draw the control."""


Changes = Mapping[Setting[Any], Any]


def shorten(text: str, limit: int = 40) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def resolve(settings: Iterable[Setting[Any]], query: Query, own: Own = NOTHING) -> tuple[Values, dict[str, str]]:
    """Read every setting. A bad one takes its default, and the reason is returned by name."""
    s, complaints = Values(own=own), {}
    for setting in settings:
        if texts := query.get(setting.name):
            try:
                s.by_name[setting.name] = setting.read(texts, s)
            except BadValueError as reason:
                complaints[setting.name] = f"{setting.name}={shorten('; '.join(texts))} cannot be used: {reason}."
        if setting not in s:
            s.by_name[setting.name] = s.get(setting.default)
    return s, complaints


def to_query(settings: Iterable[Setting[Any]], s: Values) -> Query:
    """Every setting, defaults too, so that a link outlives a change of default."""
    return {setting.name: setting.write(s[setting]) for setting in settings}
