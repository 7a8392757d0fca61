"""The documents weighed and matched against the query, and what there is to warn of."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.bags import Bag, dense_columns
from core.corpora import Document
from core.tfidf import Weighting, ranks, scores, weigh
from core.tokens import tokenize
from pages.shared.columns import DATA
from pages.tfidf.formulas import FORMULA, IDF, IDF_RULES, NORMALIZE, TF, TF_RULES, is_sklearn, tokenizer
from pages.tfidf.texts import DOC, DOCS, QUERY, corpus_of, counted_words, documents, listed, noun, quoted
from ui.cache import prepare
from ui.readouts import Readout
from ui.settings import Values


@dataclass(frozen=True)
class Ranking:
    shares: Floats  # (documents, words of the query)
    score: Floats
    rank: Ints
    order: list[int]  # the documents, best first

    @classmethod
    def of(cls, shares: Floats) -> "Ranking":
        score = scores(shares)
        rank = ranks(score)
        return cls(shares, score, rank, np.argsort(rank, kind="stable").tolist())

    def place(self, rank: float) -> str:
        """Documents that tie share a range of places. Their rank is the last of it."""
        first = int(np.sum(self.rank < rank)) + 1
        return f"{first}–{rank:.0f}" if first < rank else str(first)

    @property
    def leaders(self) -> list[int]:
        return self.order[: self.rank.min()]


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

    @property
    def top_score(self) -> Readout:
        return Readout("top-score", "top score", float(self.weighted.score.max()))


def bag_of(s: Values) -> Bag:
    return counted_words(s, tokenizer(s))


@prepare(DATA, DOCS, *FORMULA)
def weighting_of(s: Values) -> Weighting:
    return weigh(bag_of(s).counts, TF_RULES[s[TF]].apply, IDF_RULES[s[IDF]].apply, s[NORMALIZE])


def match(s: Values) -> Match:
    bag, weighting, tokens = bag_of(s), weighting_of(s), tokenizer(s)(s[QUERY])
    asked = bag.find(tokens)
    unknown = [token for token in dict.fromkeys(tokens) if token not in bag.columns]
    weighted, raw = (Ranking.of(dense_columns(matrix, asked)) for matrix in (weighting.weights, bag.counts))
    return Match(
        documents(s), bag, weighting, asked, unknown, weighted, raw, s[DOC] - 1 if s[DOC] else weighted.order[0]
    )


def no_vocabulary(s: Values) -> str:
    rule = " scikit-learn keeps only words of two characters or more." if is_sklearn(s) else ""
    return f"The vocabulary is empty, so there is nothing to count.{rule} Type some words, one document to a line."


def empty_documents(m: Match) -> str:
    numbers = [str(row + 1) for row in np.flatnonzero(m.bag.sizes == 0)]
    if len(numbers) > 1:
        return f"Documents {listed(numbers)} have no words: they score 0, but still count in N."
    return f"Document {numbers[0]} has no words: it scores 0, but still counts in N." if numbers else ""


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
    return " ".join(filter(None, [empty_documents(m), unknown_words(s, m) or lost_words(s, m)]))
