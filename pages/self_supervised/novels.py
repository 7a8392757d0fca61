"""Which novel is a passage from? Features from hidden words need fewer labels than the words themselves."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from core import few_labels
from core.arrays import Floats, Ints
from core.passages import PASSAGE, hold_out_end, passages_of
from core.pretraining import (
    Features,
    agreeing_directions,
    commonest,
    first,
    hide_half,
    idf_of,
    tfidf_rows,
    word_numbers,
)
from pages.self_supervised import payoff
from pages.self_supervised.books import SOURCE, books, credit
from pages.self_supervised.payoff import Payoff, Task
from pages.shared.text_data import COLUMN, NEW_DOCUMENTS
from pages.shared.wording import quoted
from ui.cache import prepare
from ui.lesson import View
from ui.palette import TEST, TRAIN
from ui.scene import Scene, UnusableError
from ui.script import Script, script
from ui.settings import Values, shorten
from ui.sheet import Cell, Entry, Sheet

MOST_WORDS, FEWEST_WORDS, MOST_BOOKS, FEWEST_PASSAGES = 5000, 100, 10, 20
FEATURES = (2, 3, 5, 10, 20, 30)
LISTED, ENDS = 6, 3  # features, and words at each end of one
INPUTS = "raw words"


@dataclass(frozen=True)
class Library:
    """The vocabulary, the IDF and the directions come from the training passages alone."""

    words: tuple[str, ...]
    train: Ints  # (N, 100): the words' numbers
    test: Ints
    task: Task[csr_array]
    directions: Floats
    features: Features


@prepare(SOURCE, COLUMN)
def library_or_reason(s: Values) -> Library | str:
    texts = books(s)
    if not 2 <= len(texts) <= MOST_BOOKS:
        return f"Each file is a class here, and you gave {len(texts):,}. Choose 2 to {MOST_BOOKS} text files at once."
    cut = {name: passages_of(text) for name, text in texts.items()}
    if short := [name for name in cut if len(cut[name]) < FEWEST_PASSAGES]:
        return f"{quoted(short[0])} has fewer than {FEWEST_PASSAGES * PASSAGE:,} words. Use longer files."
    starts, ends = zip(*map(hold_out_end, cut.values()), strict=True)
    words = commonest([passage for start in starts for passage in start], MOST_WORDS)
    if len(words) < FEWEST_WORDS:
        return f"These files have fewer than {FEWEST_WORDS} different words to train on. Use more varied text."

    train, test = (np.vstack([word_numbers(part, words) for part in parts]) for parts in (starts, ends))
    y, y_test = (np.repeat(np.arange(len(parts)), [len(part) for part in parts]) for parts in (starts, ends))
    idf = idf_of(train, len(words))
    task = Task(tfidf_rows(train, idf), y, tfidf_rows(test, idf), y_test, few_labels.label_orders(y))
    visible, hidden = (tfidf_rows(half, idf) for half in hide_half(train, blank=-1))
    u, terms = agreeing_directions(visible, hidden, min(FEATURES[-1], len(train) // 2))
    return Library(words, train, test, task, u, Features(task.train @ u.T, task.test @ u.T, terms))


def library(s: Values) -> Library:
    if isinstance(found := library_or_reason(s), str):
        raise UnusableError(found)
    return found


def sizes(s: Values) -> list[int]:
    return [5] if isinstance(found := library_or_reason(s), str) else found.task.sizes


def feature_counts(s: Values) -> list[int]:
    return (
        [20] if isinstance(found := library_or_reason(s), str) else [k for k in FEATURES if k <= len(found.directions)]
    )


LABELS = payoff.LABELS.but(default=5, stops=sizes, follows=NEW_DOCUMENTS)
K = payoff.K.but(default=lambda s: min(20, feature_counts(s)[-1]), stops=feature_counts, follows=NEW_DOCUMENTS)


@prepare(SOURCE, COLUMN, LABELS)
def on_words(s: Values) -> Floats:
    task = library(s).task
    return task.accuracies(task.train, task.test, s[LABELS])


@prepare(SOURCE, COLUMN, K)
def learned(s: Values) -> Features:
    return first(library(s).features, s[K], unit=True)


@prepare(SOURCE, COLUMN, LABELS, K)
def on_features(s: Values) -> Floats:
    z = learned(s)
    return library(s).task.accuracies(z.train, z.test, s[LABELS])


def curves(s: Values) -> Payoff:
    return payoff.over_sizes(s, library(s).task.sizes, on_words, on_features)


@prepare(SOURCE, COLUMN, K)
def features_sheet(s: Values) -> Sheet:
    found = library(s)

    def end(loadings: Floats, color: str) -> Cell:
        heaviest = [j for j in np.argsort(-loadings)[:ENDS] if loadings[j] > 0.01]
        return Cell(", ".join(shorten(found.words[j], 12) for j in heaviest), 0.25 * bool(heaviest), color)

    shown = found.directions[: min(s[K], LISTED)]
    rows: list[list[Entry]] = [[str(number), end(u, TRAIN), end(-u, TEST)] for number, u in enumerate(shown, 1)]
    note = f"The first {len(rows)} of {s[K]}, learned by matching a passage's visible words to its hidden ones."
    return Sheet("The learned features", ["", "raised by", "lowered by"], rows, note, width=1.2, look="grid")


def scene(s: Values) -> Scene:
    found = library(s)
    note = (
        f"The class of a {PASSAGE}-word passage is its {'file' if s.uploaded else 'novel'}. "
        f"N = {len(found.train):,} training, {len(found.test):,} test. {credit(s)}"
    )
    chart, objective = payoff.curves_chart(s, curves(s), INPUTS, note), payoff.agreement(found.features.terms[: s[K]])
    return payoff.payoff_scene(s, chart, on_words(s), on_features(s), INPUTS, [features_sheet(s)], objective)


def code(s: Values) -> Script:
    imports = """
        from scipy.sparse import csr_array
        from scipy.sparse.linalg import aslinearoperator, svds
        from sklearn.preprocessing import normalize
    """
    body = """
# A row is a passage: each word's place among the v commonest in training, or -1.
def bags(numbers):
    row, place = np.nonzero(numbers >= 0)
    return csr_array((np.ones(len(row)), (row, numbers[row, place])), (len(numbers), v))

def tfidf(numbers):
    return csr_array(normalize(bags(numbers).log1p() * idf))

idf = np.log(len(train) / (1 + (bags(train) > 0).sum(axis=0)))
coin = np.random.default_rng(0).random(train.shape) < 0.5
visible, hidden = tfidf(np.where(coin, -1, train)), tfidf(np.where(coin, train, -1))
u, agreement, _ = svds(aslinearoperator(visible.T) @ aslinearoperator(hidden), k, rng=0)
print("agreement", agreement.sum() / len(train))
raw, raw_test = tfidf(train), tfidf(test)
z, z_test = normalize(raw @ u), normalize(raw_test @ u)
"""
    found = library(s)
    given = {"train": found.train, "y": found.task.y, "test": found.test, "y_test": found.task.y_test}
    return script(imports, body + payoff.COMPARISON, **given, v=len(found.words), k=s[K], labels=s[LABELS])


VIEW = View(
    "novels",
    "Fewer labels: text",
    [SOURCE, COLUMN, LABELS, K],
    scene,
    code,
    [agreeing_directions, hide_half, hold_out_end, few_labels.label_orders, few_labels.accuracies],
    {"labels": lambda s, to: payoff.nearest_size(sizes(s), to)},
    downloads={"accuracy": lambda s: payoff.accuracy_file(curves(s))},
)
