"""How a control or a gesture turns one state of a lesson into the next."""

from collections.abc import Container
from dataclasses import replace

from ui.choices import Choice, Several
from ui.lesson import Lesson, State
from ui.own import UPLOAD, Own
from ui.scene import Gesture, UnusableError
from ui.settings import Query
from ui.sliders import Seed


def changed(state: State, changes: Query) -> Query:
    """The link with these changes, and without the settings that follow them."""
    stale = set(changes)
    for setting in state.settings:
        if stale.intersection(state.values.get(setting.follows)):
            stale.add(setting.name)
    return {name: texts for name, texts in state.query.items() if name not in stale} | changes


def change(lesson: Lesson, state: State, changes: Query) -> State:
    """Set some settings. A bad value changes nothing."""
    if "view" in changes:
        return state if changes["view"] == state.query["view"] else switch_view(lesson, state, changes["view"])
    after = lesson.at(changed(state, changes), state.values.own)
    if refused := about(after, changes):
        return replace(state, complaints=refused)

    # The change may rule out other values. Mention only those that the learner chose and can see.
    return replace(after, complaints=about(after, [each.name for each in state.chosen if after.values.get(each.shown)]))


def about(state: State, names: Container[str]) -> dict[str, str]:
    return {name: why for name, why in state.complaints.items() if name in names}


def carried(state: State) -> Query:
    return {setting.name: state.query[setting.name] for setting in state.settings if setting.carried}


def switch_view(lesson: Lesson, state: State, view: list[str]) -> State:
    """A view opens on its own picture, unless the learner chose data that it can also show."""
    own = state.values.own
    fresh = lesson.at({"view": view}, own)
    if carried(state) == carried(lesson.at({"view": state.query["view"]})):
        return fresh
    shared = {name: texts for name, texts in carried(state).items() if name in carried(fresh)}
    same_data = lesson.at(shared | {"view": view}, own)
    if not same_data.complaints:
        return same_data
    if state.values.uploaded and fresh.view.source:  # try it with this view's own choice of columns
        return lesson.at({"view": view, "data": [UPLOAD]}, own)
    return fresh


def perform(lesson: Lesson, state: State, gesture: Gesture) -> State:
    """Run the gesture's handler. Its changes pass the same checks as a link."""
    seeds = {setting.name: setting.advance for setting in state.settings if isinstance(setting, Seed)}
    handler = {**seeds, **state.view.gestures}.get(gesture.name)
    try:
        changes = handler(state.values, gesture) if handler else {}
    except UnusableError:  # the scene says why
        return state
    return change(lesson, state, {setting.name: setting.write(value) for setting, value in changes.items()})


def link_for_new_data(lesson: Lesson, query: Query, before: Own, own: Own, same_rows: bool = False) -> Query:
    """A link that was waiting for a file applies whole. Otherwise what belonged to the old data is kept
    where it still applies: all of it if the rows are the same, and else only the choices of columns."""
    if lesson.awaits_file(query, before):
        return query
    state = lesson.at(query, before)
    link = changed(state, {"data": [UPLOAD]}) | {"guide": ["off"]}
    if state.values.uploaded:
        columns = [each.name for each in state.chosen if isinstance(each, Choice | Several)]
        link |= {name: texts for name, texts in query.items() if same_rows or name in columns}
    refused = lesson.at(link, own).complaints
    foreign = {name: texts for name, texts in query.items() if name not in lesson.parameters}
    return {name: texts for name, texts in link.items() if name not in refused} | foreign
