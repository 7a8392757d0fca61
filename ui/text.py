"""A lesson's words, read from assets/text/<lesson>/."""

from pathlib import Path
from urllib.parse import parse_qs

import msgspec

from ui.settings import Query

ASSETS = Path(__file__).parent.parent / "assets"
SHOWN = "answer"  # after a step's id: its answer is revealed, though none was given


class Answer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    reply: str = ""  # why not; the right answer has none


class Step(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Set the stage, ask for a prediction, make a change, and explain.

    The explanation may quote any readout, as {before[test-mse]} or {after[test-mse]}.
    """

    id: str
    title: str
    start: str  # a link's query string
    change: str
    ask: str
    answers: list[Answer]
    explain: str
    veil: list[str] = []  # titles of panels and names of readouts that would give the answer away

    @property
    def before(self) -> Query:
        return preset(self.start)

    @property
    def after(self) -> Query:
        return preset(self.start) | preset(self.change)


class Challenge(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Bring a readout down to a goal, changing only the `free` settings."""

    id: str
    title: str
    start: str
    free: list[str]
    readout: str
    at_most: float
    task: str
    hint: str
    solved: str


class LessonText(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    question: str
    answer: str
    tour: list[Step]
    challenges: list[Challenge]

    def guide_stages(self) -> list[str]:
        """The values of the `guide` parameter: a step or challenge, then an answer or "hint"."""
        answers = [f"{step.id}.{i}" for step in self.tour for i in (*range(1, len(step.answers) + 1), SHOWN)]
        hints = [f"{challenge.id}.hint" for challenge in self.challenges]
        return ["off", *(step.id for step in self.tour), *(c.id for c in self.challenges), *answers, *hints]


def preset(query_string: str) -> Query:
    return parse_qs(query_string, keep_blank_values=True)


def read_text(path: str) -> LessonText:
    return msgspec.toml.decode((ASSETS / "text" / path / "lesson.toml").read_bytes(), type=LessonText)


def read_markdown(*parts: str) -> str:
    return ASSETS.joinpath("text", *parts).read_text(encoding="utf-8")
