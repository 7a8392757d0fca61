"""The rows and columns on show, and the two words that are compared."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats
from core.cooccurrence import MOST_WORDS, ppmi
from core.embedding import cosine, neighbors
from core.tfidf import best
from core.tokens import tokenize
from pages.embeddings.lookup import Found, find, surplus
from pages.embeddings.space import Space
from pages.embeddings.texts import words_setting
from pages.shared.text_data import NEW_DOCUMENTS
from ui.choices import Choice
from ui.settings import Values
from ui.sliders import Count
from ui.typed import Phrase

STEPS = {"one-hot": "One-hot", "counts": "Counts", "ppmi": "PPMI", "vectors": "Vectors", "rebuilt": "Rebuilt"}
STEP = Choice(
    "step", "Step", "ppmi", {name: f"{n} {label}" for n, (name, label) in enumerate(STEPS.items(), 1)}, kind="buttons"
)
PAIR = words_setting("Two words", "sister brother")
OTHER = Phrase("other", "Compared with", "", shown=False, follows=(*NEW_DOCUMENTS, "word", "window", "dimension"))
ROW = Count("row", "Row", 1, range(1, MOST_WORDS + 1), shown=False, follows=(*NEW_DOCUMENTS, "word"))
CELL = Count("cell", "Cell", 0, range(MOST_WORDS + 1), shown=False, follows=(*NEW_DOCUMENTS, "word"))

WHOLE, EXCERPT = 11, 8  # a vocabulary up to the first size is shown whole, and else so many words of it


@dataclass(frozen=True)
class Table:
    s: Values
    space: Space

    @property
    def words(self) -> tuple[str, ...]:
        return self.space.text.words

    @cached_property
    def typed(self) -> list[str]:
        return tokenize(self.s[PAIR])

    @cached_property
    def word(self) -> Found:
        return find(self.space.text, "".join(self.typed[:1]), 0)

    @cached_property
    def other(self) -> Found:
        """The word that was clicked, or the second that was typed, or else the nearest."""
        row = next(iter(neighbors(self.space.units, self.word.row, 1)), len(self.words) - 1)
        named = self.s.or_else(OTHER, "") or "".join(self.typed[1:2])
        return find(self.space.text, named, row) if named else Found(row)

    @property
    def remark(self) -> str:
        return self.word.remark or self.other.remark or surplus(self.typed, 2)

    @property
    def pair(self) -> list[int]:
        return [self.word.row, self.other.row]

    @cached_property
    def pair_counts(self) -> Floats:
        return self.space.counts(self.pair)

    @cached_property
    def pair_ppmi(self) -> Floats:
        return ppmi(self.pair_counts, self.space.column_totals)

    @cached_property
    def cosines(self) -> dict[str, float | None]:
        """The pair's cosine at each step that has one."""
        return {
            "one-hot": float(self.word.row == self.other.row),
            "counts": cosine(*self.pair_counts),
            "ppmi": cosine(*self.pair_ppmi),
            "vectors": cosine(*self.space.vectors[self.pair]),
        }

    @cached_property
    def rows(self) -> list[int]:
        """The pair, then every other word; or of many, the commonest and the contexts that the pair shares most."""
        many = len(self.words) > WHOLE
        rest = [0, *best(self.pair_ppmi.prod(axis=0), EXCERPT)] if many else range(len(self.words))
        return list(dict.fromkeys([*self.pair, *rest]))[: EXCERPT if many else WHOLE]

    @cached_property
    def columns(self) -> list[int]:
        if self.s[STEP] == "vectors":
            return list(range(min(self.space.dimension, len(self.rows))))
        return [row for row in self.rows if row < self.space.text.contexts or self.s[STEP] == "one-hot"]

    @cached_property
    def counts(self) -> Floats:
        return self.space.counts(self.rows)

    @cached_property
    def ppmi(self) -> Floats:
        return ppmi(self.counts, self.space.column_totals)

    @cached_property
    def values(self) -> Floats:
        """What the grid shows at this step."""
        match self.s[STEP]:
            case "one-hot":
                return np.eye(len(self.rows))
            case "counts":
                return self.counts[:, self.columns]
            case "ppmi":
                return self.ppmi[:, self.columns]
            case "vectors":
                return self.space.vectors[self.rows][:, self.columns]
        return np.asarray(self.space.vectors[self.rows] @ self.space.contexts[self.columns].T)

    @cached_property
    def chosen(self) -> tuple[int, int]:
        """The chosen cell's place in the grid. Until one is chosen, it is the largest of its row."""
        y = min(self.s[ROW], len(self.rows)) - 1
        return y, min(self.s[CELL], len(self.columns)) - 1 if self.s[CELL] else int(self.values[y].argmax())
