"""The text to learn from, and the words that the learner asks about."""

from core.cooccurrence import RunningText, number_words
from core.tokens import tokenize
from pages.shared.columns import DATA
from pages.shared.text_data import COLUMN, NEW_DOCUMENTS, TYPED, corpus_of, documents, text_choice
from ui.cache import store_for
from ui.readouts import counted
from ui.settings import Values
from ui.typed import Phrase

SENTENCES = (
    "The cat drinks milk.",
    "The dog drinks water.",
    "The cat sleeps.",
    "The dog sleeps.",
    "The king rules.",
    "The queen rules.",
    "The queen drinks water.",
)
AUSTEN = {"austen": "Austen's six novels"}
LONGEST_SUGGESTED, SHORTEST_TELLING = 20, 5  # characters

CORPUS = text_choice("austen", AUSTEN)
ANY_TEXT = text_choice("sentences", {"sentences": "Your sentences", **AUSTEN})
DOCS = TYPED.but(label="Sentences", default=lambda s: ("",) if corpus_of(s) else SENTENCES)


def text_key(s: Values) -> tuple[object, ...]:
    """The same in every view, whether or not it has a notepad."""
    return s[DATA], s[COLUMN] if corpus_of(s) else s[DOCS]


def text_of(s: Values) -> RunningText:
    """Every typed word gets a vector. In a corpus, a word must be used twice."""

    def read() -> RunningText:
        return number_words((tokenize(document.text) for document in documents(s)), 2 if corpus_of(s) else 1)

    return store_for(s).get((text_of, *text_key(s)), read)


def suggested(s: Values, count: int) -> str:
    """A text's commonest words, those of some length first."""
    short = [word for word in text_of(s).words if len(word) <= LONGEST_SUGGESTED]
    return " ".join(sorted(short, key=lambda word: len(word) < SHORTEST_TELLING)[:count])


def words_setting(label: str, for_austen: str, carried: bool = True) -> Phrase:
    """Each view reads so many words from the one link parameter."""

    def usual(s: Values) -> str:
        return suggested(s, len(for_austen.split())) if s.uploaded else for_austen if corpus_of(s) else "cat dog"

    return Phrase("word", label, usual, follows=NEW_DOCUMENTS, carried=carried)


def no_vocabulary(s: Values) -> str:
    if not corpus_of(s):
        return "The vocabulary is empty, so there is nothing to count. Type some words, one sentence to a line."
    cause = "No word is used twice" if text_of(s).length else "This text has no words"
    return f"{cause}, so the vocabulary is empty. Use a longer text."


def credit(s: Values) -> str:
    text, corpus = text_of(s), corpus_of(s)
    assert corpus
    some = f"The commonest {len(text.words):,} of" if len(text.words) < len(text.uses) else "All"
    return f"{some} {counted(len(text.uses), 'word')}, from {counted(text.length, 'token')}. Data: {corpus.credit}."
