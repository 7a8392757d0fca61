"""What counts as progress. The browser stores it by these ids, so they must never change: see docs/progress.md."""

from dataclasses import dataclass

from ui.lesson import Lesson
from ui.text import Challenge, Step


@dataclass(frozen=True)
class Goal:
    """It is reached when all of its tasks are done."""

    tasks: list[str]
    unit: str  # what its tasks are called
    icon: str
    words: str  # the icon, for a screen reader


def task_id(lesson: Lesson, part: Step | Challenge) -> str:
    return f"{lesson.path}/{'step' if isinstance(part, Step) else 'challenge'}/{part.id}"


def place_id(lesson: Lesson, *, guided: bool) -> str:
    """A lesson is left either in a step or challenge, or at a picture of the learner's own choosing."""
    return f"{lesson.path}/{'guide' if guided else 'picture'}"


def goals(*lessons: Lesson) -> tuple[Goal, Goal]:
    steps = [task_id(lesson, step) for lesson in lessons for step in lesson.text.tour]
    challenges = [task_id(lesson, challenge) for lesson in lessons for challenge in lesson.text.challenges]
    return (
        Goal(steps, "steps", "check_circle", "tour finished"),
        Goal(challenges, "challenges", "trophy", "all challenges solved"),
    )
