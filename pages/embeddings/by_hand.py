"""Drag five word vectors until they rebuild the PPMI matrix, and then see what the SVD finds."""

from functools import cache

import numpy as np
from scipy.linalg import orthogonal_procrustes

from core import embedding
from core.arrays import Floats, xy
from core.cooccurrence import RunningText, count_pairs, number_words, ppmi
from core.embedding import Embedding, best_contexts, decompose, squared_error
from core.tokens import tokenize
from pages.embeddings.cells import rebuilding, tile
from pages.embeddings.downloads import vector_table
from pages.embeddings.labels import SIZE, place_labels
from pages.embeddings.scripts import weights_script
from pages.embeddings.space import ERROR
from pages.shared.wording import quoted
from pages.shared.working import worked
from ui import marks
from ui.chart import Axis, Chart, Handle
from ui.choices import Switch
from ui.lesson import View
from ui.palette import MODEL, YOURS
from ui.points import Vectors
from ui.readouts import Readout, hundredths
from ui.scene import Gesture, Scene
from ui.script import Script
from ui.settings import Changes, Values
from ui.sheet import Entry, Sheet
from ui.sliders import Count

SENTENCES = ("Cats chase mice.", "Dogs chase mice.", "Cats eat.", "Dogs eat.", "Mice eat.")
WORDS, WINDOW = ("cats", "dogs", "mice", "chase", "eat"), 2
START = ((-0.7, 0.7), (0.8, -0.5), (0.2, 0.9), (-0.8, -0.4), (0.9, 0.4))
CORNER, PIXELS = np.array([1.6, 1.2]), 125  # of the axes, and to a unit
CLOSE = 0.05

YOUR_VECTORS = Vectors("vectors", "Vectors", START, (len(WORDS), 2))
REVEAL = Switch("reveal", "Show the SVD's vectors", False)
ROW = Count("row", "Row", 1, range(1, len(WORDS) + 1), shown=False)
CELL = Count("cell", "Cell", 4, range(1, len(WORDS) + 1), shown=False)


@cache
def problem() -> tuple[RunningText, Floats, Embedding]:
    """The text; and M and its decomposition, in the order of WORDS."""
    text = number_words(map(tokenize, SENTENCES), 1)
    order = [text.rows[word] for word in WORDS]
    counts = count_pairs(text, WINDOW)[np.ix_(order, order)]
    m = ppmi(counts, counts.sum(axis=0))
    return text, m, decompose(m)


def spokes(tips: Floats, color: str, name: str, dash: str = "solid") -> marks.Trace:
    return marks.line(*marks.strokes([0, tips[:, 0]], [0, tips[:, 1]]), color, name, width=2, dash=dash)


def plane(yours: Floats, best: Floats) -> Chart:
    """Turning all vectors together changes no dot product, so the SVD's are turned to face the learner's."""
    best = best @ orthogonal_procrustes(best, yours)[0] if len(best) else best
    tips = np.vstack([yours.clip(-CORNER, CORNER), best])
    names = [*WORDS, *WORDS][: len(tips)]
    at = place_labels(PIXELS * tips, names, PIXELS * CORNER, dot=13) / PIXELS
    count = len(WORDS)
    return Chart(
        "A vector w for each word",
        Axis("", -CORNER[0], CORNER[0]),
        Axis("", -CORNER[1], CORNER[1]),
        [
            spokes(yours, YOURS, "your vectors"),
            spokes(best, MODEL, "the SVD's, turned to face yours" if len(best) else "", "dot"),
            marks.dots(*xy(best), MODEL, size=11),
            marks.labels(*xy(at[:count]), WORDS, YOURS, size=SIZE),
            marks.labels(*xy(at[count:]), names[count:], MODEL, size=SIZE),
        ],
        f"The text: {' '.join(SENTENCES)}",
        hint="drag a word",
        width=1.75,
        handles=[Handle(word, f"The vector of {word}", *tip) for word, tip in zip(WORDS, yours.tolist(), strict=True)],
        ratio=1,
    )


def matrix(s: Values, title: str, values: Floats, largest: float, hint: str = "") -> Sheet:
    rows: list[list[Entry]] = [
        [word, *(tile(value, largest, (y, x) == (s[ROW], s[CELL])) for x, value in enumerate(row, 1))]
        for y, (word, row) in enumerate(zip(WORDS, values.tolist(), strict=True), 1)
    ]
    return Sheet(title, ["", *WORDS], rows, hint=hint, width=1.45, look="grid", gesture="cell")


def sentence(misses: Floats, excess: float, revealed: bool) -> str:
    if revealed:
        return (
            "The SVD gives “cats” and “dogs” one vector, since their rows of M are the same, though they never meet."
            " Turning or stretching the whole plane does just as well."
        )
    if excess <= CLOSE:
        return f"You are within {CLOSE} of the least error that two numbers to a word allow."
    worst = quoted(WORDS[int(misses.sum(axis=1).argmax())])
    return f"The row of {worst} is rebuilt worst. Words with like rows in M want vectors that point the same way."


def scene(s: Values) -> Scene:
    _, m, svd = problem()
    yours = np.array(s[YOUR_VECTORS])
    contexts = best_contexts(m, yours)
    rebuilt, error, least = yours @ contexts.T, squared_error(m, yours, contexts), float(svd.errors[2])
    y, x, excess = s[ROW] - 1, s[CELL] - 1, max(0, error - least)
    note = f"w is your vector of {quoted(WORDS[y])}. c, for the context {quoted(WORDS[x])}, is fitted to your vectors."
    return Scene(
        [
            [plane(yours, svd.words[:, :2] if s[REVEAL] else np.empty((0, 2)))],
            [
                matrix(s, "The target: the text's PPMI matrix M", m, m.max(), "click a cell"),
                matrix(s, "Rebuilt from your vectors", rebuilt, m.max()),
            ],
            [worked("w × c", rebuilding(yours[y], contexts[x], m[y, x]), note)],
        ],
        sentence((m - rebuilt) ** 2, excess, s[REVEAL]),
        [Readout("error", "your squared error", error, YOURS, ERROR, hundredths)],
        [
            Readout("excess", "left to gain", excess, YOURS, style=hundredths),
            *([Readout("least-error", "the SVD's error", least, MODEL, style=hundredths)] if s[REVEAL] else []),
        ],
    )


def drag(s: Values, to: Gesture) -> Changes:
    tip = tuple(np.clip([to.x, to.y], -CORNER, CORNER).round(2).tolist())
    return {YOUR_VECTORS: tuple(tip if w == to.name else old for w, old in zip(WORDS, s[YOUR_VECTORS], strict=True))}


def choose(_s: Values, at: Gesture) -> Changes:
    return {ROW: int(at.y) + 1, CELL: int(at.x)} if 0 <= at.y < len(WORDS) and 1 <= at.x <= len(WORDS) else {}


def code(s: Values) -> Script:
    text = problem()[0]
    body = """
        C = np.linalg.lstsq(W, M, rcond=1e-9)[0].T
        error = np.sum((M - W @ C.T) ** 2)
        print("error", error)
        print("excess", error - np.sum(np.linalg.svd(M).S[2:] ** 2))
    """
    vectors = np.array([s[YOUR_VECTORS][WORDS.index(word)] for word in text.words])
    return weights_script(text, WINDOW, body, words=text.words, W=vectors)


VIEW = View(
    "by-hand",
    "By hand",
    [YOUR_VECTORS, REVEAL, ROW, CELL],
    scene,
    code,
    [embedding.squared_error, embedding.best_contexts, embedding.decompose],
    {"cell": choose, **dict.fromkeys(WORDS, drag)},
    downloads={"vectors": lambda s: vector_table(WORDS, np.array(s[YOUR_VECTORS]))},
)
