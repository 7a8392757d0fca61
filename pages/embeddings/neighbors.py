"""Type a word for its neighbors, and see the company that makes them alike."""

import numpy as np

from core import embedding
from core.embedding import MOST_DIMENSIONS
from core.tfidf import best
from pages.embeddings.arithmetic import likeness
from pages.embeddings.cells import bar, tile
from pages.embeddings.downloads import VECTORS
from pages.embeddings.lookup import joined, no_direction, rarity
from pages.embeddings.scripts import pair_script
from pages.embeddings.space import DIMENSION, WINDOW, Space, searchable
from pages.embeddings.table import OTHER, Table
from pages.embeddings.texts import CORPUS, credit, words_setting
from pages.shared.text_data import COLUMN
from pages.shared.wording import quoted
from ui import marks
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.palette import MODEL, TRAIN, YOURS
from ui.readouts import counted, hundredths
from ui.scene import Gesture, Scene
from ui.script import Script
from ui.settings import Changes, Values, shorten
from ui.sheet import Cell, Entry, Sheet

COUNT = 9
WORD = words_setting("Word", "sister")


def nearest_sheet(t: Table) -> Sheet:
    units, word = t.space.units, t.word.row
    rows: list[list[Entry]] = [
        [
            str(rank),
            Cell(shorten(t.words[j], 16), 0.3 * (j == t.other.row), YOURS, chosen=j == t.other.row),
            bar(float(units[j] @ units[word])),
            hundredths(units[j] @ units[word]),
        ]
        for rank, j in enumerate(embedding.neighbors(units, word, COUNT), 1)
    ]
    title, header = f"Nearest to {quoted(t.words[word])}", ["", "", "", "cosine"]
    rows = rows or [["", "no neighbors", "", ""]]
    return Sheet(title, header, rows, credit(t.s), "click a word", 1.25, "grid", words=[1], gesture="neighbor")


def company_sheet(t: Table) -> Sheet:
    """The contexts that add most to the dot product of the two rows of M."""
    terms = t.pair_ppmi.prod(axis=0)
    shown = [j for j in best(terms, COUNT) if terms[j] > 0]
    largest = t.pair_ppmi[:, shown].max(initial=0)
    rows: list[list[Entry]] = [
        [shorten(t.words[j], 12), *(tile(weight, largest) for weight in t.pair_ppmi[:, j])] for j in shown
    ]
    header = ["context", *(shorten(t.words[row], 13) for row in t.pair)]
    note = f"PPMI. Both beat chance with {np.count_nonzero(terms):,} of {counted(len(terms), 'context')}."
    return Sheet("The company they share", header, rows or [["none", "", ""]], note, look="grid")


def loss_chart(space: Space) -> Chart:
    errors = space.embedding.errors
    lost = 100 * errors / errors[0]
    return Chart(
        "What the vectors lose of M",
        Axis("dimension", 0, MOST_DIMENSIONS + 2),
        Axis("share lost, %", 0, 104),
        [
            marks.line(np.arange(len(lost)), lost, MODEL),
            marks.dots([space.dimension], [lost[space.dimension]], TRAIN, size=14),
        ],
    )


def sentence(t: Table) -> str:
    word, other = (quoted(t.words[row]) for row in t.pair)
    if (value := t.cosines["vectors"]) is None:
        return no_direction(t.space, *t.pair)
    if t.space.dimension == 1:
        return "With one number each, words differ only in length or sign, so every cosine is 1 or −1. Add dimensions."
    size = f"{t.space.dimension} numbers in place of {len(t.words):,}"
    before = f"As one-hot vectors, {word} and {other} have cosine {t.cosines['one-hot']:.0f}."
    return f"{before} With {size}, they have {hundredths(value)}."


def scene(s: Values) -> Scene:
    t = Table(s, searchable(s))
    return Scene(
        [[nearest_sheet(t)], [company_sheet(t)], [likeness(t, "vectors"), loss_chart(t.space)]],
        joined(t.remark or rarity(t.space.text, t.word.row), sentence(t), t.space.caveat(s)),
        t.space.objective(),
    )


def choose(s: Values, at: Gesture) -> Changes:
    t = Table(s, searchable(s))
    near = embedding.neighbors(t.space.units, t.word.row, COUNT)
    return {OTHER: t.words[near[int(at.y)]]} if 0 <= at.y < len(near) else {}


def code(s: Values) -> Script:
    t = Table(s, searchable(s))
    return pair_script(t.space, t.pair)


VIEW = View(
    "neighbors",
    "Neighbors",
    [CORPUS, COLUMN, WORD, WINDOW, DIMENSION, OTHER],
    scene,
    code,
    [embedding.neighbors, embedding.similarities, embedding.directions, embedding.decompose],
    {"neighbor": choose},
    downloads=VECTORS,
    warmed=["window"],
)
