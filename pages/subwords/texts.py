"""The training text: typed by the learner, uploaded, or Austen's. And the greedy run on it."""

from collections import Counter
from typing import NamedTuple

from core.byte_pairs import Training, greedy, train
from core.corpora import CORPORA
from core.symbols import BYTES, LETTERS, Spelling, utf8
from pages.shared.columns import DATA
from pages.shared.text_data import COLUMN, NEW_DOCUMENTS, TYPED, corpus_of, text_choice
from ui.cache import prepare
from ui.choices import Choice
from ui.settings import Values
from ui.sliders import Count
from ui.typed import Notepad, Phrase


class Example(NamedTuple):
    title: str
    sentence: str
    lines: tuple[str, ...] = ("",)  # to start the notepad on


class Words(NamedTuple):
    counts: Counter[str]
    opening: list[str]  # the first words of the text, as many as can be drawn
    share: float  # of the text, that is used


NOVEL = "prideprejudice"
BOOKS = {name: CORPORA[name].title for name in (NOVEL, "austen")}
EXAMPLES = {
    "published": Example(
        "Four words",
        "lowest newer",
        ("low low low low low lower lower", "newest newest newest newest newest newest", "widest widest widest"),
    ),
    "hens": Example("One sentence", "the other hen", ("we hear the hens help the moth take a bath",)),
    "emoji": Example("Emoji and accents", "café 🙂 🙃 🐍 5€ чай", ("🙂🙂🙂🙂🙂🙃", "café, thé, été", "1€ 2€ 3€")),
}
ANY_BOOK = Example("", "the thinking of a naïve sister")
SPELLINGS = {"letters": LETTERS, "bytes": BYTES}
ROWS, MOST_STEPS = 8, 200  # of the table of pairs; merges that can be stepped through
TYPED_CHIPS, CORPUS_CHIPS = 110, 190  # that fit before any merge, with and without the notepad
MOST_SPELLED = 500_000  # bytes of different words, which is what training costs. Austen's novels have under 400,000


def example(s: Values) -> Example:
    return EXAMPLES.get(s[DATA], ANY_BOOK)


SOURCE = text_choice("published", {name: each.title for name, each in EXAMPLES.items()} | BOOKS)
TEXT = TYPED.but(name="text", label="Training text", default=lambda s: example(s).lines)
START = Choice(
    "start",
    "Start from",
    lambda s: "bytes" if s[DATA] == "emoji" else "letters",
    {name: name for name in SPELLINGS},
    place="data",
    follows=("data",),
)
SENTENCE = Phrase("sentence", "Your text", lambda s: example(s).sentence, longest=60, follows=("data",))
TRAINING_TEXT = (DATA, COLUMN, TEXT, START)


def running_text(s: Values) -> str:
    """The documents or typed lines, with one space for each line break or run of spaces."""
    parts = (document.text for document in corpus.documents) if (corpus := corpus_of(s)) else s[TEXT]
    return " ".join(" ".join(parts).split())


def used_words(s: Values, spelled: Spelling) -> tuple[list[str], float]:
    """The text's words, until the different ones fill MOST_SPELLED, and the share of its characters in those."""
    words, room = spelled.words(running_text(s)), MOST_SPELLED
    for word in dict.fromkeys(words):
        room -= len(utf8(word))
        if room < 0:
            used = words[: words.index(word)]
            return used, sum(map(len, used)) / sum(map(len, words))
    return words, 1.0


def share_note(share: float) -> str:
    """Rounded down, so that a part is never called 100%."""
    return f"This text has so many different words that only its first {int(100 * share)}% is used. " * (share < 1)


def spelling(s: Values) -> Spelling:
    return SPELLINGS[s[START]]


@prepare(*TRAINING_TEXT)
def words_of(s: Values) -> Words:
    opening: list[str] = []
    words, share = used_words(s, spelling(s))
    room = CORPUS_CHIPS if corpus_of(s) else TYPED_CHIPS
    for word in words:
        room -= spelling(s).size(word)
        if room < 0 and opening:
            break
        opening.append(word)
    return Words(Counter(words), opening, share)


@prepare(*TRAINING_TEXT)
def greedy_run(s: Values) -> Training:
    return train(words_of(s).counts, spelling(s), greedy(MOST_STEPS), ROWS)


def last_step(s: Values) -> int:
    return len(greedy_run(s).merges)


def step_setting(usual: int) -> Count:
    """A step beyond the last merge shows the last, so that typing does not lose the learner's place."""
    return Count(
        "step",
        "Merges",
        lambda s: min(usual, last_step(s)),
        lambda s: range(last_step(s) + 1),
        limits=(0, MOST_STEPS),
        follows=NEW_DOCUMENTS,
        pace=700,
    )


STEP = step_setting(3)


def steps_taken(s: Values) -> int:
    return min(s[STEP], last_step(s))


def notepad(s: Values, width: float) -> list[Notepad]:
    return [] if corpus_of(s) else [Notepad("Training text", TEXT, hint="type here", width=width)]


def credit(s: Values) -> str:
    return f"Data: {corpus.credit}." if (corpus := corpus_of(s)) else ""
