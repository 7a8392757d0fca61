"""The documents and the query: typed by the learner, uploaded, or taken from a bundled corpus."""

from typing import NamedTuple

import numpy as np

from core.bags import Bag, count_words
from core.corpora import Corpus
from core.tfidf import classic_idf, log_tf, weigh
from core.tokens import Tokenizer, tokenize
from pages.shared.columns import DATA
from pages.shared.text_data import COLUMN, NEW_DOCUMENTS, TYPED, corpus_of, documents, text_choice
from ui.cache import prepare, store_for
from ui.readouts import counted
from ui.settings import Values
from ui.sliders import Count
from ui.typed import Notepad, Phrase


class Example(NamedTuple):
    title: str
    query: str
    lines: tuple[str, ...] = ("",)  # to start the notepad on


LONGEST_SUGGESTED = 30  # characters of a word in the query that an upload opens on
PUBLISHED = "three-novels"
EXAMPLES = {
    "animals": Example(
        "Your documents",
        "the cat",
        (
            "The cat sat on a mat.",
            "The dog sat on the mat.",
            "The dog saw the fox on the box.",
            "A fox saw a fox on the mat.",
            "The hen saw the dog.",
        ),
    ),
    "languages": Example(
        "Other languages",
        "café кошка बिल्ली 猫",
        (
            "Un café, un thé, un CAFÉ !",
            "Un cafe\u0301 pequeño",
            "Кошка пьёт чай.",
            "Η γάτα πίνει τσάι.",
            "बिल्ली चाय पीती है।",
            "猫喝茶。",
        ),
    ),
    "austen": Example("Austen's chapters", "the walk by the sea at Lyme"),
    PUBLISHED: Example("Three novels", "jealous gossip"),
}


def noun(s: Values) -> str:
    return corpus.noun if (corpus := corpus_of(s)) else "document"


@prepare(DATA, COLUMN)
def suggested_query(s: Values) -> str:
    """The commonest word, and the word that weighs most in any one document."""
    bag = counted_words(s)
    short = np.flatnonzero([len(word) <= LONGEST_SUGGESTED for word in bag.words])
    if not len(short):
        return ""
    peaks = weigh(bag.counts, log_tf, classic_idf, normalize=False).weights.max(axis=0).toarray()
    return " ".join(bag.words[j] for j in dict.fromkeys([short[0], short[peaks[short].argmax()]]))


SOURCE = text_choice("animals", {name: example.title for name, example in EXAMPLES.items()})
DOCS = TYPED.but(default=lambda s: ("",) if s.uploaded else EXAMPLES[s[DATA]].lines)
QUERY = Phrase(
    "query",
    "Query",
    lambda s: suggested_query(s) if s.uploaded else EXAMPLES[s[DATA]].query,
    follows=NEW_DOCUMENTS,
    carried=True,
)
# The chosen document, counted from 1. At 0 it is whichever scores best.
DOC = Count("doc", "Document", 0, lambda s: range(len(documents(s)) + 1), shown=False, follows=NEW_DOCUMENTS)


def counted_words(s: Values, cut: Tokenizer = tokenize) -> Bag:
    """Cached by the texts and the tokens alone, so that all views and formulas share a corpus's bag."""
    key = counted_words, cut, s[DATA], s[COLUMN] if corpus_of(s) else s[DOCS]
    return store_for(s).get(key, lambda: count_words(cut(document.text) for document in documents(s)))


def notepad(width: float = 1.0) -> Notepad:
    return Notepad("Documents", DOCS, hint="type here, one to a line", width=width)


def credit(corpus: Corpus) -> str:
    return f"N = {counted(len(corpus.documents), corpus.noun)}. Data: {corpus.credit}."
