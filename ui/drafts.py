"""Files as they were sent, with the visitor's corrections, and what reading them gives."""

import secrets
from dataclasses import dataclass, field, replace
from functools import cached_property

from core.arrays import Floats
from core.corpora import Corpus, UnusableTextError, own_corpus
from core.photo import LARGEST
from core.reading.limits import UnreadableError
from core.reading.photo import read_photo
from core.reading.result import Corrections, Reading
from core.reading.table import read_table
from core.reading.text import decode
from core.suitability import own_table
from core.table import Table
from ui.own import Medium, Own
from ui.readouts import counted
from ui.settings import shorten


@dataclass(frozen=True, eq=False)
class Draft:
    medium: Medium
    files: tuple[tuple[str, bytes], ...]  # names and contents; only texts come several at once
    corrections: Corrections = field(default_factory=Corrections)
    unit: str = ""  # what one document of a text is
    version: str = field(default_factory=lambda: secrets.token_hex(4), init=False)

    @property
    def name(self) -> str:
        return shorten(self.files[0][0]) if len(self.files) == 1 else f"{len(self.files)} files"

    @property
    def size(self) -> int:
        return sum(len(data) for _, data in self.files)

    @cached_property
    def outcome(self) -> Reading | Corpus | Floats | str:
        """What was read, or the sentence that says why nothing was."""
        name, data = self.files[0]
        try:
            if self.medium == "table":
                return read_table(data, self.corrections)
            if self.medium == "photo":
                return read_photo(data, LARGEST)
            texts = []
            for name, data in self.files:
                texts.append((name, decode(data, self.corrections.encoding)))
            return own_corpus(texts, self.unit)
        except (UnreadableError, UnusableTextError) as error:
            return f"{shorten(name)}: {error}"

    @cached_property
    def table(self) -> Table:
        reading = self.outcome
        assert isinstance(reading, Reading)
        table = own_table(self.name, reading.frame, reading.kinds, reading.units)
        left_out = f", less {counted(reading.left_out_count, 'row')} listed under “Your data”"
        return replace(table, credit=self.name + left_out) if reading.left_out_count else table

    def has_rows_of(self, other: Draft | None) -> bool:
        """Is this the other table, corrected in a way that leaves its rows as they were?"""
        same_sheet = other and other.files is self.files and other.corrections.sheet == self.corrections.sheet
        return bool(other and same_sheet and other.table.frame.index.equals(self.table.frame.index))

    def joined_to(self, own: Own) -> Own | str:
        """The visitor's data with this in it, or the sentence that says what is in the way."""
        outcome = self.outcome
        if isinstance(outcome, str):
            return outcome
        if isinstance(outcome, Corpus):
            return replace(own, text=outcome, table_is_newer=False)
        if not isinstance(outcome, Reading):
            return replace(own, photo=outcome)
        if any(question.id not in self.corrections.answers for question in outcome.questions):
            return f"{self.name} is ambiguous. Choose below how it is to be read."
        return replace(own, table=self.table, table_is_newer=True)
