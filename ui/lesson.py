"""What a lesson declares: its views, and the file that holds its words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd

from ui.choices import Choice, Source
from ui.own import NOTHING, UPLOAD, Own
from ui.scene import Button, Handler, Scene, UnusableError
from ui.script import Script
from ui.settings import Query, Setting, Values, resolve, to_query
from ui.text import LessonText, read_text


@dataclass(frozen=True)
class View:
    """One point, made with one scene."""

    name: str
    label: str
    settings: Sequence[Setting[Any]]
    scene: Callable[[Values], Scene]
    script: Callable[[Values], Script]  # a standalone program that prints the readouts
    sources: Sequence[Callable[..., Any]]  # the core/ functions to show under "The math"
    gestures: Mapping[str, Handler] = field(default_factory=dict)
    buttons: Sequence[Button] = ()
    downloads: Mapping[str, Callable[[Values], pd.DataFrame]] = field(default_factory=dict)  # by file name
    warmed: Sequence[str] = ()  # settings whose every value is slow, and so is computed while the server is idle

    @cached_property
    def source(self) -> Source | None:
        """The choice of data, if it can be the visitor's own."""
        return next((each for each in self.settings if isinstance(each, Source) and each.takes), None)

    def show(self, s: Values) -> Scene:
        try:
            return self.scene(s)
        except UnusableError as problem:
            return Scene([[problem.chart]], problem.sentence)


@dataclass(frozen=True)
class State:
    """A lesson at one link."""

    view: View
    settings: Sequence[Setting[Any]]
    values: Values
    complaints: dict[str, str]  # why a setting in the link was not used, by name

    @cached_property
    def query(self) -> Query:
        return to_query(self.settings, self.values)

    @property
    def implied(self) -> list[str]:
        s = self.values
        return [each.name for each in self.settings if s.get(each.implied) and s[each] == s.get(each.default)]

    @property
    def chosen(self) -> list[Setting[Any]]:
        """The settings that differ from their defaults."""
        return [each for each in self.settings if self.values[each] != self.values.get(each.default)]


@dataclass(frozen=True, eq=False)
class Lesson:
    path: str
    icon: str
    views: Sequence[View]

    @cached_property
    def text(self) -> LessonText:
        return read_text(self.path)

    @cached_property
    def view_choice(self) -> Choice:
        labels = {view.name: view.label for view in self.views}
        return Choice("view", "View", self.views[0].name, labels, kind="buttons", place="views")

    @cached_property
    def guide_choice(self) -> Choice:
        """Which part of the tour or which challenge is open. See ui.guide."""
        return Choice("guide", "Guide", "off", {stage: stage for stage in self.text.guide_stages()}, shown=False)

    @cached_property
    def parameters(self) -> set[str]:
        """Every link parameter that this lesson reads."""
        return {"view", "guide", *(setting.name for view in self.views for setting in view.settings)}

    def view_at(self, query: Query) -> View:
        name = resolve([self.view_choice], query)[0][self.view_choice]
        return next(view for view in self.views if view.name == name)

    def awaits_file(self, query: Query, own: Own) -> bool:
        """Does this link ask for the visitor's own data, while there is none that will do?"""
        source = self.view_at(query).source
        return bool(query.get("data") == [UPLOAD] and source and source.obstacle(own))

    def at(self, query: Query, own: Own = NOTHING) -> State:
        view = self.view_at(query)
        settings = (self.view_choice, *view.settings, self.guide_choice)
        return State(view, settings, *resolve(settings, query, own))
