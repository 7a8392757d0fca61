"""The word vectors of a text: one decomposition to a window, cut to any dimension."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats
from core.cooccurrence import WIDEST_WINDOW, RunningText, count_pairs, ppmi
from core.embedding import DUST, MOST_DIMENSIONS, Embedding, decompose, directions, lengths
from pages.embeddings.texts import no_vocabulary, text_key, text_of
from pages.shared.text_data import NEW_DOCUMENTS, corpus_of
from ui.cache import store_for
from ui.palette import MODEL
from ui.readouts import Readout, hundredths, percent
from ui.scene import UnusableError
from ui.settings import Values
from ui.sliders import Count

DIMENSIONS = (1, 2, 3, 5, 10, 15, *range(20, MOST_DIMENSIONS + 1, 10))
USUAL_WINDOW = 2


def windows(s: Values) -> range:
    """Once a window spans the longest document, a wider one counts nothing more."""
    return range(1, min(max(text_of(s).longest - 1, USUAL_WINDOW), WIDEST_WINDOW) + 1)


WINDOW = Count("window", "Window", USUAL_WINDOW, windows, limits=(1, WIDEST_WINDOW))
DIMENSION = Count(
    "dimension",
    "Dimension",
    lambda s: 50 if corpus_of(s) else 3,
    lambda s: DIMENSIONS if corpus_of(s) else range(1, 11),
    limits=(1, MOST_DIMENSIONS),
    follows=NEW_DOCUMENTS,
)
ERROR = r"\sum_{i,j} {(M_{ij} - w_i \cdot c_j)}^2"


def amount(value: float) -> str:
    return hundredths(value) if value < 1000 else f"{value:,.0f}"


@dataclass(frozen=True)
class Space:
    text: RunningText
    window: int
    dimension: int  # the one asked for, or as many as there are contexts
    column_totals: Floats
    embedding: Embedding

    @property
    def vectors(self) -> Floats:
        return self.embedding.words[:, : self.dimension]

    @property
    def contexts(self) -> Floats:
        return self.embedding.contexts[:, : self.dimension]

    @cached_property
    def units(self) -> Floats:
        return directions(self.vectors)

    def counts(self, rows: list[int]) -> Floats:
        return count_pairs(self.text, self.window, rows)

    def objective(self) -> list[Readout | str]:
        total, error = self.embedding.errors[[0, self.dimension]]
        return [
            Readout("error", "squared error", error, MODEL, ERROR, amount),
            "/",
            Readout("total", "", total, formula=r"\sum_{i,j} M_{ij}^2", style=amount),
            "=",
            Readout("lost", "", error / total if total else 0, formula=r"\text{share lost}", style=percent),
        ]

    def caveat(self, s: Values) -> str:
        gains = -np.diff(self.embedding.errors)[self.dimension - 1 :]
        if self.dimension < s[DIMENSION]:
            return f"A vocabulary of {self.dimension} has no more dimensions than that."
        if len(gains) > 1 and gains[0] > DUST and gains[0] - gains[1] < DUST:
            return f"Dimensions {self.dimension} and {self.dimension + 1} tie, so other vectors would do as well."
        return ""


def space_of(s: Values) -> Space:
    """The counts are not kept, since ten windows of them would fill the cache."""
    text = text_of(s)
    if not text.words:
        raise UnusableError(no_vocabulary(s))

    def fit() -> tuple[Floats, Embedding]:
        counts = count_pairs(text, s[WINDOW])
        totals = counts.sum(axis=0)
        return totals, decompose(ppmi(counts, totals))

    fitted = store_for(s).get((space_of, *text_key(s), s[WINDOW]), fit)
    return Space(text, s[WINDOW], min(s[DIMENSION], text.contexts), *fitted)


def searchable(s: Values) -> Space:
    """A space in which some words have a direction."""
    space = space_of(s)
    if np.count_nonzero(lengths(space.vectors)) < 2:
        raise UnusableError(
            "Fewer than two words have a vector that is not 0, so there is nothing to compare."
            " Use a longer text, a wider window or more dimensions."
        )
    return space
