"""Where the learner is in the grid of documents and words: the step, the rows on show and the chosen cell."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats
from core.tfidf import cosines
from pages.shared.columns import DATA
from pages.shared.text_data import NEW_DOCUMENTS, corpus_of, documents
from pages.tfidf.matches import Match
from pages.tfidf.texts import DOCS, PUBLISHED
from ui.choices import Choice
from ui.readouts import fixed
from ui.settings import Values
from ui.sliders import Count
from ui.typed import Phrase

STEPS = {"tokens": "Tokens", "counts": "Counts", "logs": "Logs", "idf": "IDF", "tfidf": "TF-IDF", "cosines": "Cosines"}
STEP = Choice(
    "step",
    "Step",
    lambda s: "cosines" if s[DATA] == PUBLISHED else "tfidf",
    {name: f"{number} {label}" for number, (name, label) in enumerate(STEPS.items(), 1)},
    kind="buttons",
    follows=("data",),
)
WORD = Phrase("word", "Word", "", longest=2 * DOCS.longest, shown=False, follows=(*NEW_DOCUMENTS, "query"))
OCCURRENCE = Count("occurrence", "Occurrence", 1, (1,), limits=(1, DOCS.longest), shown=False, follows=("word", "doc"))
OTHER = Count("other", "Compared with", 0, lambda s: range(len(documents(s)) + 1), shown=False, follows=NEW_DOCUMENTS)

CORPUS_ROWS = 7


def two_places(value: float) -> str:
    """A negative weight never passes for 0."""
    places = 3 if abs(value) < 0.01 else 2 if abs(value) < 100 else 1
    return fixed(value, places) if value else "0"


@dataclass(frozen=True)
class Grid:
    s: Values
    m: Match

    def reached(self, step: str) -> bool:
        return list(STEPS).index(self.s[STEP]) >= list(STEPS).index(step)

    @cached_property
    def rows(self) -> list[int]:
        """Every typed document; of a long corpus, those that score best and the chosen ones."""
        if not corpus_of(self.s) or len(self.m.documents) <= CORPUS_ROWS:
            return list(range(len(self.m.documents)))
        order, chosen = self.m.weighted.order, {self.m.doc, self.s[OTHER] - 1} - {-1}
        best = [row for row in order[:CORPUS_ROWS] if row not in chosen][: CORPUS_ROWS - len(chosen)]
        return sorted([*best, *chosen], key=lambda row: (-self.m.weighted.level[row], row))

    @cached_property
    def word(self) -> int:
        """The chosen word's column: unless one is named, the query's heaviest in the chosen document."""
        m = self.m
        usual = m.asked[m.shares.argmax()] if m.asked else 0
        return m.bag.columns.get(self.s[WORD], usual)

    @cached_property
    def other(self) -> int:
        """The document that the chosen one is compared with."""
        others = [row for row in self.rows if row != self.m.doc] or self.rows
        return self.s[OTHER] - 1 if self.s[OTHER] else others[0]

    def vector(self, row: int) -> Floats:
        """A document's weights, over the whole vocabulary."""
        return np.asarray(self.m.weighting.by_document[row : row + 1].toarray()[0])

    @cached_property
    def cosines(self) -> Floats:
        vectors = self.m.weighting.by_document[self.rows]
        return cosines((vectors @ vectors.T).toarray())
