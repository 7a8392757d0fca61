"""The word model, trained on the start of each book, and a page of sentences from their ends."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Ints
from core.masked_words import CHOICES, Pairs, count_pairs, to_stream, vocabulary
from core.passages import hold_out_end, sentences_of
from core.tokens import tokenize
from pages.self_supervised.books import SOURCE, books
from pages.shared.sampling import SEED
from pages.shared.text_data import COLUMN, NEW_DOCUMENTS
from pages.shared.wording import quoted
from ui.cache import prepare
from ui.scene import UnusableError
from ui.settings import BadValueError, Values, shorten
from ui.sliders import Count

SENTENCES, FEWEST_WORDS, MOST_WORDS = 4, 12, 24  # at least on a page; in a sentence that suits it
LONGEST_WORD = 16
LINES, ACROSS = 13, 72  # of a page, with the headings; characters to a line
TOO_LITTLE = (
    "This text is too short: the task needs five different words to train on, and one of them again in the "
    "last quarter of its sentences. Use a longer text."
)
PAGE = SEED.but(label="Other sentences", shown=True, follows=NEW_DOCUMENTS, carried=False)


class Sentence(NamedTuple):
    book: str
    text: str
    start: int  # its place in the test stream


@dataclass(frozen=True)
class Reader:
    words: list[str]
    pairs: Pairs
    train: Ints  # a stream; see core.masked_words
    test: Ints
    sentences: list[Sentence]  # test sentences to show


@prepare(SOURCE, COLUMN)
def reader_if_any(s: Values) -> Reader | None:
    train: list[list[str]] = []
    held_out: list[tuple[str, str]] = []
    for name, text in books(s).items():
        start, end = hold_out_end(sentences_of(text))
        train += map(tokenize, start)
        held_out += [(name, sentence) for sentence in end]
    numbers, test = vocabulary(train), [tokenize(sentence) for _, sentence in held_out]

    starts = np.cumsum([1, *(len(words) + 1 for words in test)]).tolist()
    usable = [i for i, words in enumerate(test) if any(word in numbers for word in words[:MOST_WORDS])]
    if not usable:
        return None
    suited = [i for i in usable if FEWEST_WORDS <= len(test[i]) <= MOST_WORDS]
    shown = [Sentence(*held_out[i], starts[i]) for i in (suited if len(suited) >= SENTENCES else usable)]
    stream = to_stream(train, numbers)
    return Reader(list(numbers), count_pairs(stream, len(numbers)), stream, to_stream(test, numbers), shown)


def reader(s: Values) -> Reader:
    if not (found := reader_if_any(s)):
        raise UnusableError(TOO_LITTLE)
    return found


@dataclass(frozen=True)
class Word:
    text: str
    book: str
    line: int  # which sentence of the page
    at: int  # its place in the test stream
    known: bool


def as_written(sentence: str) -> list[str]:
    """One piece for each token, with its capitals and punctuation wherever spaces part the tokens."""
    tokens, pieces = tokenize(sentence), sentence.replace("_", "").replace("--", "— ").split()
    aligned = len(pieces) == len(tokens) and all(tokenize(p) == [t] for p, t in zip(pieces, tokens, strict=True))
    return [shorten(piece, LONGEST_WORD) for piece in (pieces if aligned else tokens)[:MOST_WORDS]]


def filling(sentences: list[Sentence]) -> Iterator[Sentence]:
    """The first few, and then any that still fit on the page."""
    room = LINES
    for number, sentence in enumerate(sentences):
        lines = 1 + math.ceil(len(" ".join(as_written(sentence.text))) / ACROSS)
        if number < SENTENCES or lines <= room:
            room -= lines
            yield sentence


@prepare(SOURCE, COLUMN, PAGE)
def page(s: Values) -> list[Word]:
    if not (r := reader_if_any(s)):
        return []
    drawn = np.random.default_rng(s[PAGE]).permutation(len(r.sentences))[:LINES]
    return [
        Word(text, book, line, at, bool(r.test[at] < len(r.words)))
        for line, (book, sentence, start) in enumerate(filling([r.sentences[i] for i in drawn]))
        for at, text in enumerate(as_written(sentence), start)
    ]


def first_hidden(s: Values) -> int:
    """A word of the first sentence, so that a new page opens on one that the learner has not read."""
    known = [place for place, word in enumerate(page(s)) if word.known and word.line == 0]
    return known[len(known) // 2] if known else 0


class Place(Count):
    """Which word of the page is hidden, counted from 0."""

    def read(self, texts: list[str], s: Values) -> int:
        place = super().read(texts, s)
        if page(s) and not page(s)[place].known:
            raise BadValueError(f"{quoted(page(s)[place].text)} is not in the model's vocabulary. Hide another word")
        return place


NEW_PAGE = (*NEW_DOCUMENTS, "seed")
WORD = Place("word", "Hidden word", first_hidden, lambda s: range(len(page(s)) or 1), shown=False, follows=NEW_PAGE)


def choices(s: Values) -> list[str]:
    """The hidden word and its decoys."""
    r = reader(s)
    start = r.test[page(s)[s[WORD]].at] // CHOICES * CHOICES
    return [shorten(word, LONGEST_WORD) for word in r.words[start : start + CHOICES]]
