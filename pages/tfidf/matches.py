"""The documents weighed and matched against the query, and what there is to warn of."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csc_array

from core.arrays import Floats, Ints
from core.bags import Bag, block
from core.corpora import Document
from core.tfidf import Weighting, best, comparable, rank, scores, weigh
from core.tokens import tokenize
from pages.shared.columns import DATA
from pages.shared.text_data import COLUMN, corpus_of, documents
from pages.shared.wording import listed, quoted
from pages.tfidf.formulas import FORMULA, IDF, IDF_RULES, NORMALIZE, TF, TF_RULES, is_sklearn, tokenizer
from pages.tfidf.texts import DOC, DOCS, QUERY, counted_words, noun
from ui.cache import prepare
from ui.readouts import Readout
from ui.settings import Values

PLACES = 9  # of a ranking that are ever on show


@dataclass(frozen=True)
class Ranking:
    """Only the rows on show are ranked, so that no keystroke sorts a whole corpus."""

    matrix: csc_array  # the weights or the counts
    asked: list[int]

    @cached_property
    def score(self) -> Floats:
        return scores(self.matrix, self.asked)

    @cached_property
    def level(self) -> Floats:
        return comparable(self.score)

    @cached_property
    def order(self) -> list[int]:
        """The first few documents, best first."""
        return best(self.level, PLACES)

    @cached_property
    def leaders(self) -> Ints:
        return np.flatnonzero(self.level == self.level[self.order[0]])

    def shares(self, rows: Sequence[int]) -> Floats:
        """(rows, words of the query)"""
        return block(self.matrix, rows, self.asked)

    def rank(self, row: int) -> int:
        return rank(self.level, row)

    def place(self, row: int) -> str:
        """Documents that tie share a range of places. Their rank is the last of it."""
        first, last = np.count_nonzero(self.level > self.level[row]) + 1, self.rank(row)
        return f"{first}–{last}" if first < last else str(first)


@dataclass(frozen=True)
class Match:
    documents: Sequence[Document]
    bag: Bag
    weighting: Weighting
    asked: list[int]  # the columns of the query's words
    unknown: list[str]
    weighted: Ranking
    raw: Ranking
    doc: int  # the chosen document's row

    @cached_property
    def shares(self) -> Floats:
        """The chosen document's weight of each word of the query."""
        return np.asarray(self.weighted.shares([self.doc])[0])

    @cached_property
    def counts(self) -> Floats:
        return np.asarray(self.raw.shares([self.doc])[0])

    @property
    def top_score(self) -> Readout:
        return Readout("top-score", "top score", float(self.weighted.score.max()))


def bag_of(s: Values) -> Bag:
    return counted_words(s, tokenizer(s))


@prepare(DATA, COLUMN, DOCS, *FORMULA)
def weighting_of(s: Values) -> Weighting:
    return weigh(bag_of(s).counts, TF_RULES[s[TF]].apply, IDF_RULES[s[IDF]].apply, s[NORMALIZE])


def match(s: Values) -> Match:
    bag, weighting, tokens = bag_of(s), weighting_of(s), tokenizer(s)(s[QUERY])
    asked = bag.find(tokens)
    unknown = [token for token in dict.fromkeys(tokens) if token not in bag.columns]
    weighted, raw = Ranking(weighting.weights, asked), Ranking(bag.counts, asked)
    return Match(
        documents(s), bag, weighting, asked, unknown, weighted, raw, s[DOC] - 1 if s[DOC] else weighted.order[0]
    )


def no_vocabulary(s: Values) -> str:
    rule = " scikit-learn keeps only words of two characters or more." if is_sklearn(s) else ""
    remedy = "Choose other documents." if s.uploaded else "Type some words, one document to a line."
    return f"The vocabulary is empty, so there is nothing to count.{rule} {remedy}"


def empty_documents(s: Values, m: Match) -> str:
    empty = np.flatnonzero(m.bag.sizes == 0)
    if not len(empty):
        return ""
    names = [m.documents[row].tag if s.uploaded else str(row + 1) for row in empty[:3].tolist()]
    which = listed(names, total=len(empty))
    if len(empty) > 1:
        subject = f"There are no words in {which}" if s.uploaded else f"Documents {which} have no words"
        return f"{subject}: they score 0, but still count in N."
    subject = f"There are no words in {which}" if s.uploaded else f"Document {which} has no words"
    return f"{subject}: it scores 0, but still counts in N."


def unknown_words(s: Values, m: Match) -> str:
    if not m.unknown:
        return ""
    words = listed([quoted(word) for word in m.unknown], "or")
    return f"No {noun(s)} has {words}, so {'they add' if m.unknown[1:] else 'it adds'} nothing to any score."


def lost_words(s: Values, m: Match) -> str:
    """The longest typed word that scikit-learn's tokens do not keep whole."""
    typed = " ".join([s[QUERY], *([] if corpus_of(s) else s[DOCS])])
    words = tokenize(typed) if is_sklearn(s) else []
    parts = {part for kept in (tokenizer(s)(typed) if words else []) for part in kept.split("_")}
    lost = [word for word in words if word not in parts and word not in m.bag.columns]
    if not lost:
        return ""
    word = max(lost, key=len)
    return f"scikit-learn {'splits' if word[1:] else 'drops one-letter words such as'} {quoted(word)}."


def signs(s: Values, idf: Floats) -> str:
    """Why some of these IDFs are not positive."""
    every = f"in every {noun(s)}"
    negative = f"IDF < 0: {every}. " if np.any(idf < 0) else ""
    return negative + (f"IDF = 0: {every}{' but one' * (s[IDF] == 'course')}. " if np.any(idf == 0) else "")


def warnings(s: Values, m: Match) -> str:
    return " ".join(filter(None, [empty_documents(s, m), unknown_words(s, m) or lost_words(s, m)]))
