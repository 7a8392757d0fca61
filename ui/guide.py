"""The strip under the stage: the scene's sentence, or the tour step or challenge in progress.

Where the learner is in a guide is the setting `guide`, so each button here is just a link.
"""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

from ui.framing import PLAIN, Framing
from ui.lesson import Lesson, State
from ui.progress import place_id, task_id
from ui.scene import Scene
from ui.settings import Query
from ui.text import SHOWN, Challenge, Step, preset


@dataclass(frozen=True)
class Link:
    """Go to `query`; or, with none, keep the picture and move the guide to `guide`."""

    label: str
    query: Query | None = None
    guide: str = "off"
    primary: bool = False


@dataclass(frozen=True)
class Strip:
    text: str
    heading: str = ""
    lead: str = ""  # in bold, before the text
    tone: Literal["plain", "right", "wrong"] = "plain"
    answers: list[Link] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    veil: list[str] = field(default_factory=list)  # what to hide until the question is answered
    judged: bool = False
    forward: Query | None = None  # where a clicker goes from here
    back: Query | None = None
    asking: bool = False  # forward gives the answer
    task: str = ""  # the id of the step or challenge that the learner can get done here
    done: bool = False
    place: str = ""  # the id under which to remember this picture, for "Continue"


def opening(part: Step | Challenge) -> Query:
    return preset(part.start) | {"guide": [part.id]}


def answered(step: Step, answer: int | str) -> Query:
    return step.after | {"guide": [f"{step.id}.{answer}"]}


def strip(lesson: Lesson, state: State, scene: Scene, framing: Framing = PLAIN) -> Strip:
    shown = plain_strip(lesson, state, scene)
    if not framing.present:  # giving a lecture does not move your own place in the course
        shown = replace(shown, place=place_id(lesson, guided=bool(shown.heading)))
    if framing.fixed:  # the way to another picture would be a way around the locks
        return replace(shown, links=[link for link in shown.links if link.query is None and link.guide != "off"])
    return with_clicker(lesson, state, shown) if framing.present else shown


def with_clicker(lesson: Lesson, state: State, shown: Strip) -> Strip:
    """A clicker goes through each question and then its answer, and then the challenges."""
    text, (name, _, detail) = lesson.text, state.values[lesson.guide_choice].partition(".")
    stops = [{"guide": ["off"]}, *(each for step in text.tour for each in (opening(step), answered(step, SHOWN)))]
    stops += map(opening, text.challenges)
    here = [stop["guide"] for stop in stops].index([name]) + (bool(detail) and not shown.judged)
    forward, back = next(iter(stops[here + 1 :]), None), stops[here - 1] if here else None
    return replace(shown, forward=forward, back=back, asking=bool(shown.answers))


def plain_strip(lesson: Lesson, state: State, scene: Scene) -> Strip:
    name, _, detail = state.values[lesson.guide_choice].partition(".")
    text = lesson.text
    for number, step in enumerate(text.tour):
        if step.id == name:
            return tour_strip(lesson, number, state, detail)
    for number, challenge in enumerate(text.challenges):
        if challenge.id == name:
            return challenge_strip(lesson, number, state, scene, hinted=bool(detail))
    here = [c for c in text.challenges if opening(c)["view"] == state.query["view"]] or text.challenges
    links = [Link("Guided tour", opening(text.tour[0]), primary=True), Link("Challenge", opening(here[0]))]
    return Strip(scene.sentence, links=links)


@cache  # one entry for each step of each lesson
def explanation(lesson: Lesson, number: int) -> str:
    """A step's explanation, with the numbers of its own presets filled in."""
    step = lesson.text.tour[number]
    before, after = (state.view.show(state.values).numbers() for state in map(lesson.at, (step.before, step.after)))
    return step.explain.format(before=before, after=after)


def tour_strip(lesson: Lesson, number: int, state: State, answer: str) -> Strip:
    """`answer` counts from 1. It is empty while the question is open, and SHOWN if it was only revealed."""
    tour = lesson.text.tour
    step = tour[number]
    heading, task = f"Step {number + 1} of {len(tour)}", task_id(lesson, step)
    if not answer:
        answers = [Link(a.text, answered(step, i)) for i, a in enumerate(step.answers, 1)]
        back = [Link("Back", opening(tour[number - 1]))] if number else []
        return Strip(step.ask, heading, answers=answers, links=[*back, Link("Leave")], veil=step.veil, task=task)
    right = f"Answer: “{next(each.text for each in step.answers if not each.reply)}”."
    reply = "" if answer == SHOWN else step.answers[int(answer) - 1].reply
    last = number + 1 == len(tour)
    following = lesson.text.challenges[0] if last else tour[number + 1]
    onward = Link("Challenge" if last else "Next", opening(following), primary=True)
    moved = state.query | {"guide": ["off"]} != lesson.at(step.after).query
    return Strip(
        explanation(lesson, number) + (" (You have changed the stage since.)" if moved else ""),
        heading,
        lead=f"Not quite. {reply} {right}" if reply else right if answer == SHOWN else "Right.",
        tone="wrong" if reply else "right",
        links=[onward, Link("Again", opening(step)), Link("Leave")],
        task=task,
        done=answer != SHOWN,
    )


def judge(lesson: Lesson, challenge: Challenge, state: State, scene: Scene) -> tuple[bool, str]:
    """Is the challenge solved in this state, and what to say about it."""
    start = lesson.at(preset(challenge.start)).query
    changed = [
        name for name in start if name not in {*challenge.free, "guide"} and state.query.get(name) != start[name]
    ]
    if changed:
        return False, f"This challenge needs “{changed[0]}” as it was at the start. Put it back, or restart."
    readout = scene.numbers()[challenge.readout]
    if readout.value is not None and readout.value <= challenge.at_most:
        return True, f"Solved, at {readout}."
    return False, f"Not yet: you are at {readout}."


def challenge_strip(lesson: Lesson, number: int, state: State, scene: Scene, *, hinted: bool) -> Strip:
    challenge, *later = lesson.text.challenges[number:]
    solved, verdict = judge(lesson, challenge, state, scene)
    task = task_id(lesson, challenge)
    links = [Link("Restart", opening(challenge)), Link("Leave")]
    if solved and later:
        links.insert(0, Link("Next", opening(later[0]), primary=True))
    elif not (solved or hinted):
        links.insert(0, Link("Hint", guide=f"{challenge.id}.hint"))
    if solved:
        return Strip(challenge.solved, "Challenge", verdict, "right", links=links, judged=True, task=task, done=True)
    hint = f" Hint: {challenge.hint}" if hinted else ""
    return Strip(verdict + hint, "Challenge", challenge.task, links=links, judged=True, task=task)
