"""What every lesson must pass, written once over the list of lessons."""

import contextlib
import importlib
import inspect
import math
import re
from dataclasses import replace
from functools import cache

import msgspec
import plotly.graph_objects as go
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pages import LESSONS
from tests.stage import assert_script_prints_the_readouts, scene_of, values_in
from ui.actions import change, perform
from ui.chart import Axis, Chart
from ui.frames import ENCODER, build, controls
from ui.guide import judge, opening, strip
from ui.own import UPLOAD
from ui.painting import Letters
from ui.points import Vectors
from ui.scene import Gesture, UnusableError
from ui.text import preset, read_markdown
from ui.typed import Lines, Phrase


def cases(parts, name):
    return [pytest.param(each, part, id=f"{each.path}-{name(part)}") for each in LESSONS for part in parts(each)]


every_view = pytest.mark.parametrize(("lesson", "view"), cases(lambda each: each.views, lambda view: view.name))
every_step = pytest.mark.parametrize(("lesson", "step"), cases(lambda each: each.text.tour, lambda step: step.id))
every_challenge = pytest.mark.parametrize(
    ("lesson", "challenge"), cases(lambda each: each.text.challenges, lambda challenge: challenge.id)
)


def opened(lesson, view):
    return lesson.at({"view": [view.name]})


def built(lesson, state):
    return msgspec.json.decode(ENCODER.encode(build(lesson, state)))


def charts(scene):
    return [panel for panel in scene.panels if isinstance(panel, Chart)]


def axes_of(scene):
    return [(chart.x, chart.y) for chart in charts(scene)]


@cache
def variants(lesson, name):
    """The view as it opens, and with each other option of each of its choices."""
    start = lesson.at({"view": [name]})
    states = [start]
    for control in controls(start, []):
        if control["kind"] in {"menu", "buttons", "switch"} and control["name"] != "view":
            options = [option for option, _ in control.get("options", [("0", ""), ("1", "")]) if option != UPLOAD]
            states += [change(lesson, start, {control["name"]: [option]}) for option in options]
    return list({str((state.query, state.complaints)): state for state in states}.values())


def checks_for(lesson):
    return importlib.import_module(f"tests.lessons.claims_{lesson.path.replace('-', '_')}")


def presentable(lesson, state):
    """Check the frame at this state, and return its scene, which is computed only once."""
    scene = state.view.show(state.values)
    shown = built(lesson, replace(state, view=replace(state.view, scene=lambda _: scene)))
    panels = [panel for column in shown["columns"] for panel in column]
    words = [shown["strip"], shown["objective"], shown["readouts"], shown["controls"], shown["query"]]
    words += [{key: panel.get(key) for key in ("title", "note", "rows")} for panel in panels]
    assert not re.search(r"\bnan\b|\binf\b|None", ENCODER.encode(words).decode())
    assert shown["strip"]["text"]
    for chart in charts(scene):
        assert all(math.isfinite(axis.span) and axis.span > 0 for axis in (chart.x, chart.y))
        assert all(math.isfinite(handle.x + handle.y) for handle in chart.handles)
        assert all(len(mark["x"]) == len(mark["y"]) for mark in chart.marks)
    again = lesson.at(state.query)
    assert (again.query, again.complaints) == (state.query, {})
    return scene


# A number typed into a point: round ones that coincide, and the ends of what is allowed.
typed = st.sampled_from([0, 1, 1, 2, 3, -1, 0.5, 1e-9, 1e9, -1e9]) | st.floats(-3, 10).map(lambda v: round(v, 2))


words = st.lists(
    st.sampled_from(["the", "a", "cat", "Cats", "café", "猫", "<b>", "$x$", "=1", "", "?"]), max_size=5
).map(" ".join)
seeds = st.integers(0, 2**32 - 1).map(lambda seed: [str(seed)])


@cache  # Hypothesis takes longer to check a new strategy than to draw from it
def one_of(*texts):
    return st.sampled_from([[text] for text in texts])


def any_value(setting, s):
    """Texts for a setting: any stop or option, the limits, or some typed points or words."""
    if isinstance(setting, Phrase | Lines):
        return st.lists(words, min_size=1, max_size=5)
    if isinstance(setting, Letters):
        lengths = s.get(setting.lengths)
        return st.text(s.get(setting.alphabet), min_size=lengths[0], max_size=lengths[-1]).map(lambda text: [text])
    if isinstance(setting, Vectors):
        count, length = s.get(setting.shape)
        vector = st.lists(typed.map(str), min_size=length, max_size=length).map(",".join)
        return st.lists(vector, min_size=count, max_size=count)
    widget = setting.widget(s) or {"kind": None}
    match widget["kind"]:
        case "slider":
            limits = [str(end) for end in s.get(setting.limits)] if setting.limits else []
            return one_of(widget["stops"][0], *limits, *widget["stops"][::-1])
        case "menu" | "buttons":
            return one_of(*(option for option, _ in widget["options"]))
        case "several":
            return st.lists(
                st.sampled_from([o for o, _ in widget["options"]]), min_size=setting.fewest, max_size=5, unique=True
            )
        case "switch":
            return one_of("0", "1")
        case "button":
            return seeds
        case "lines":
            point = st.tuples(typed, typed, st.sampled_from(s.get(setting.classes) or [""]))
            return st.lists(point.map(lambda p: ",".join(map(str, p))), max_size=6).map(lambda lines: lines or [""])
    return st.none()


@every_view
@settings(suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_any_settings_and_gestures_give_a_picture(lesson, view, data):
    state = opened(lesson, view)
    for setting in view.settings:
        if data.draw(st.booleans()) and (texts := data.draw(any_value(setting, state.values), label=setting.name)):
            state = change(lesson, state, {setting.name: texts})
    scene = presentable(lesson, state)

    for _ in range(data.draw(st.integers(0, 3))):
        (name,) = data.draw(one_of(*view.gestures or ["none"]))
        holders = [chart for chart in charts(scene) if name in [chart.brush, *(h.name for h in chart.handles)]]
        axes = next(((chart.x, chart.y) for chart in holders + charts(scene)), [Axis("", -1, 12)] * 2)
        x, y = (axis.at(data.draw(st.floats(0, 1))) for axis in axes)
        x, y, row = round(x, 6), round(y, 6), data.draw(st.integers(-2, 5))
        after = perform(lesson, state, Gesture(name, x, y, row, stroke=((axes[0].middle, axes[1].middle), (x, y))))
        if (after.query, after.complaints) != (state.query, state.complaints):
            state, scene = after, presentable(lesson, after)


@every_view
def test_every_option_draws_valid_figures_with_the_numbers_of_a_held_point_and_leaves_no_trace(lesson, view):
    first = built(lesson, opened(lesson, view))
    for number, state in enumerate(variants(lesson, view.name)):
        scene = presentable(lesson, state)
        assert scene.objective
        for chart in charts(scene):
            go.Figure(chart.figure())
            assert {chart.brush, *(handle.name for handle in chart.handles)} <= {"", *view.gestures}
        if number == 0 or "move" in view.gestures:
            held = presentable(lesson, replace(state, values=replace(state.values, hurried=True)))
            assert values_in(held) == values_in(scene)
    assert built(lesson, opened(lesson, view)) == first  # so no other frame has changed what the cache holds


@every_view
def test_axes_hold_still_along_every_slider(lesson, view):
    start = opened(lesson, view)
    axes = axes_of(scene_of(start))
    for control in controls(start, []):
        for stop in control.get("stops", []):
            scene = presentable(lesson, change(lesson, start, {control["name"]: [stop]}))
            if scene.objective:
                assert axes_of(scene) == axes, control["name"]


@every_view
def test_a_bad_value_falls_back_with_a_notice_that_names_it(lesson, view):
    start = opened(lesson, view)
    free_text = {setting.name for setting in view.settings if isinstance(setting, Phrase | Lines)}
    for name in start.query.keys() - {"view", *free_text}:
        for bad in ("nonsense", "nan", "1e999", "<b>$x$</b>"):
            state = lesson.at({"view": [view.name], name: [bad]})
            assert state.query == start.query
            assert state.complaints[name].startswith(f"{name}={bad} ")


@every_view
def test_the_script_gets_the_numbers_on_screen(lesson, view):
    for state in variants(lesson, view.name)[: 1 if view.name == "peeking" else None]:  # its script is 6,400 fits
        with contextlib.suppress(UnusableError):
            assert_script_prints_the_readouts(state)


@every_view
def test_the_math_is_written_and_shows_core_functions(lesson, view):
    assert "$" in read_markdown(lesson.path, f"{view.name}.md")
    assert view.sources
    assert all(f.__module__.startswith("core.") and inspect.getsource(f) for f in view.sources)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path)
def test_a_lesson_has_a_tour_and_a_challenge(lesson):
    assert 4 <= len(lesson.text.tour) <= 6
    assert lesson.text.challenges
    stages = lesson.text.guide_stages()
    assert len(stages) == len(set(stages))


@every_step
def test_a_tour_step_shows_what_it_claims(lesson, step):
    before, after = lesson.at(step.before), lesson.at(step.after)
    assert set(step.after) <= set(after.query)
    assert before.query != after.query
    getattr(checks_for(lesson), step.id.replace("-", "_"))(before, after)
    if after.view.name != "peeking":
        assert_script_prints_the_readouts(after)


@every_step
def test_a_tour_step_replies_to_every_answer(lesson, step):
    asked = lesson.at(opening(step))
    answers = strip(lesson, asked, scene_of(asked)).answers
    replies = [strip(lesson, state, scene_of(state)) for state in (lesson.at(answer.query) for answer in answers)]
    assert sorted(reply.tone for reply in replies) == ["right"] + ["wrong"] * (len(replies) - 1)
    shown = built(lesson, asked)
    parts = [*shown["objective"], *shown["readouts"], *(panel for column in shown["columns"] for panel in column)]
    assert sum(part.get("veiled", False) for part in parts) == len(step.veil)
    assert all("{" not in reply.text and reply.links for reply in replies)


@every_challenge
def test_a_challenge_starts_unsolved_and_can_be_solved(lesson, challenge):
    start = lesson.at(opening(challenge))
    assert not judge(lesson, challenge, start, scene_of(start))[0]
    assert f"{challenge.at_most:g}" in challenge.task

    assert not any(panel.get("points") for column in built(lesson, start)["columns"] for panel in column)

    solution = preset(checks_for(lesson).SOLUTIONS[challenge.id])
    solved = change(lesson, start, solution)
    assert set(solution) <= set(challenge.free) <= set(start.query)
    assert judge(lesson, challenge, solved, scene_of(solved))[0]

    # Changing anything else, such as the data, is no solution.
    fixed = [c for c in built(lesson, solved)["controls"] if c["name"] in start.query.keys() - {*challenge.free}]
    for control in fixed:
        offered = [*control.get("stops", []), *(option for option, _ in control.get("options", [])), "987", "0", "1"]
        other = next(text for text in offered if [text] != solved.query[control["name"]])
        cheat = change(lesson, solved, {control["name"]: [other]})
        if cheat.query["guide"] == [challenge.id] and cheat.query != solved.query:
            verdict = judge(lesson, challenge, cheat, cheat.view.show(cheat.values))
            assert not verdict[0]
            assert verdict[1].endswith("as it was at the start. Put it back, or restart.")
