"""What goes into the reader beside the file, and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from core.reading.limits import UnreadableError

Kind = Literal["number", "date", "category", "text"]  # text: ids and free text


@dataclass(frozen=True)
class Corrections:
    """What the learner has set by hand. None leaves it to the reader."""

    sheet: str | None = None
    header: int | None = None  # a row of the file, counted from 1; 0 for no header
    separator: str | None = None
    encoding: str | None = None
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    answers: Mapping[str, str] = field(default_factory=dict)  # question id → option id


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    options: Mapping[str, str]  # id → label; the first stands until there is an answer


@dataclass(frozen=True)
class LeftOut:
    row: int
    reason: str
    text: str


@dataclass(frozen=True)
class Reading:
    frame: pd.DataFrame  # indexed by each row's number in the file
    kinds: Mapping[str, Kind]
    units: Mapping[str, str]
    questions: tuple[Question, ...]  # answered or not
    left_out: tuple[LeftOut, ...]  # the first 20
    left_out_count: int
    notes: tuple[str, ...]
    header: int
    sheets: tuple[str, ...]
    sheet: str
    separator: str  # "" for a single column, and for a workbook
    encoding: str  # "" for a workbook
    top: tuple[tuple[int, tuple[str, ...]], ...]  # the first 12 rows: number, cells


@dataclass
class Log:
    """Collects the questions and notes while a table is read."""

    answers: Mapping[str, str]
    questions: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def ask(self, key: str, text: str, options: Mapping[str, str]) -> str:
        """Record a question, and return its answer or else the first option."""
        self.questions.append(Question(key, text, options))
        answer = self.answers.get(key, next(iter(options)))
        if answer not in options:
            raise UnreadableError(f"{quote(answer)} is not one of the options: answer again.")
        return answer


def quote(text: object, longest: int = 40) -> str:
    """A cell or a name as it appears in a sentence.

    >>> quote("a long   cell", 7)
    '“a long…”'
    """
    line = " ".join(str(text)[: 4 * longest].split())
    return f"“{line if len(line) <= longest else line[: longest - 1] + '…'}”"
