"""How a control or a gesture turns one state of a lesson into the next."""

from dataclasses import replace

from ui.lesson import Lesson, State
from ui.scene import Gesture, UnusableError
from ui.settings import Query


def change(lesson: Lesson, state: State, changes: Query) -> State:
    """Set some settings, and reset those that follow them. A bad value changes nothing."""
    if "view" in changes:
        return switch_view(lesson, state, changes["view"])
    stale = set(changes)
    for setting in state.settings:
        if stale.intersection(setting.follows):
            stale.add(setting.name)
    after = lesson.at({name: texts for name, texts in state.query.items() if name not in stale} | changes)
    refused = {name: why for name, why in after.complaints.items() if name in changes}
    if refused:
        return replace(state, complaints=refused)
    s = state.values  # of the values that the change rules out, mention those the learner chose and can see
    chosen = {each.name for each in state.settings if after.values.get(each.shown) and s[each] != s.get(each.default)}
    return replace(after, complaints={name: why for name, why in after.complaints.items() if name in chosen})


def switch_view(lesson: Lesson, state: State, view: list[str]) -> State:
    """A view opens on its own picture, unless the learner chose data that it can also show."""
    fresh = lesson.at({"view": view})
    data = {setting.name: state.query[setting.name] for setting in state.settings if setting.carried}
    untouched = lesson.at({"view": state.query["view"]}).query
    if all(untouched[name] == texts for name, texts in data.items()):
        return fresh
    carried = lesson.at(data | {"view": view})
    return fresh if carried.complaints else carried


def perform(lesson: Lesson, state: State, gesture: Gesture) -> State:
    """Run the view's handler. Its changes pass the same checks as a link."""
    handler = state.view.gestures.get(gesture.name)
    try:
        changes = handler(state.values, gesture) if handler else {}
    except UnusableError:  # the scene says why
        return state
    return change(lesson, state, {setting.name: setting.write(value) for setting, value in changes.items()})
