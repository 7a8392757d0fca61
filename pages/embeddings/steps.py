"""From one-hot vectors to counts to PPMI to short vectors, one step at a time."""

import numpy as np

from core import cooccurrence, embedding
from pages.embeddings.arithmetic import arithmetic, likeness
from pages.embeddings.cells import dimensions, tile
from pages.embeddings.downloads import VECTORS, ppmi_file
from pages.embeddings.lookup import joined, no_direction
from pages.embeddings.scripts import pair_script
from pages.embeddings.space import DIMENSION, WINDOW, space_of
from pages.embeddings.table import CELL, PAIR, ROW, STEP, Table
from pages.embeddings.texts import ANY_TEXT, DOCS, credit, no_vocabulary, text_of
from pages.shared.text_data import COLUMN, corpus_of
from pages.shared.wording import quoted
from pages.shared.working import worked
from ui.lesson import View
from ui.palette import TRAIN, YOURS
from ui.readouts import Readout, counted, hundredths
from ui.scene import Gesture, Panel, Scene
from ui.script import Script
from ui.settings import Changes, Values, shorten
from ui.sheet import Cell, Entry, Sheet
from ui.typed import Notepad

GRID_WIDTH = 2.6
COUNTED = {"one-hot", "counts"}  # the steps that have only whole numbers
TITLES = {
    "one-hot": "A place of its own for each word",
    "counts": "How often two words are near each other",
    "ppmi": "How far above chance: the PPMI matrix M",
    "vectors": "A short vector w for each word",
    "rebuilt": "M rebuilt from the short vectors",
}


def source(s: Values) -> Panel:
    if not corpus_of(s):
        return Notepad("Sentences", DOCS, hint="type here")
    text = text_of(s)
    sizes = {"words, as rows": len(text.words), "contexts, as columns": text.contexts}
    return Sheet("The text", [], [[name, f"{size:,}"] for name, size in sizes.items()], credit(s))


def grid_note(t: Table) -> str:
    space, step = t.space, t.s[STEP]
    across = {"one-hot": len(t.words), "vectors": space.dimension}.get(step, space.text.contexts)
    part = f"A corner of {len(t.words):,} rows × {across:,} columns. " * (t.values.shape != (len(t.words), across))
    return part + {
        "one-hot": "A row is a word's vector.",
        "counts": f"Near: at most {counted(space.window, 'token')} apart.",
        "ppmi": "A row is a word, and a column is a context: a word seen near it.",
    }.get(step, "Blue is positive, and orange negative.")


def grid(t: Table) -> Sheet:
    step, values = t.s[STEP], t.values
    shades = np.log1p(values) if step == "counts" else values  # or one count would take all the color
    largest = np.abs(t.ppmi[:, t.columns] if step == "rebuilt" else shades).max()

    def cell(y: int, x: int) -> Cell:
        return tile(float(shades[y, x]), largest, (y, x) == t.chosen, f"{values[y, x]:,.0f}" * (step in COUNTED))

    rows: list[list[Entry]] = [
        [Cell(shorten(t.words[row], 10), 0.3 * (row in t.pair), YOURS), *(cell(y, x) for x in range(len(t.columns)))]
        for y, row in enumerate(t.rows)
    ]
    letters = 72 // max(8, len(t.columns))
    header = dimensions(len(t.columns)) if step == "vectors" else [shorten(t.words[j], letters) for j in t.columns]
    return Sheet(TITLES[step], ["", *header], rows, grid_note(t), "click a cell", GRID_WIDTH, "grid", gesture="cell")


def comparison(t: Table) -> str:
    pair, step = " and ".join(quoted(t.words[row]) for row in t.pair), t.s[STEP]
    if t.word.row == t.other.row:
        return "Both are the same word. Type another to compare it with."
    if step == "one-hot":
        return f"{pair} have their 1s in different places, so they are at a right angle, like any two words: cosine 0."
    if step == "rebuilt":
        return "Each cell is a word's vector times a context's. No vectors this short rebuild M with less error."
    if (value := t.cosines[step]) is None:
        return no_direction(t.space, *t.pair) if step == "vectors" else f"One of {pair} has only zeros, so no cosine."
    if step == "vectors":
        size = counted(t.space.dimension, "number")
        return f"With {size} each, {pair} have cosine {hundredths(value)}. As one-hot vectors they had 0."
    rows = t.pair_counts if step == "counts" else t.pair_ppmi
    shared = counted(int(rows.all(axis=0).sum()), "context")
    how = "are both seen near" if step == "counts" else "both beat chance with"
    return f"{pair} {how} {shared}, and their rows have cosine {hundredths(value)}. As one-hot vectors they had 0."


def cosine_objective(t: Table) -> list[Readout | str]:
    step = t.s[STEP]
    x, y = t.pair_counts if step == "counts" else np.equal.outer(t.pair, t.rows).astype(float)
    return [
        Readout("dot", "", float(x @ y), formula=r"x \cdot y", style="{:,.0f}".format),
        "/",
        Readout("lengths", "", float(np.sqrt(x @ x * (y @ y))), formula=r"‖x‖ \, ‖y‖", style="{:,.2f}".format),
        "=",
        Readout("cosine", "", t.cosines[step], TRAIN, r"\text{cosine}", hundredths),
    ]


def scene(s: Values) -> Scene:
    if not text_of(s).words:
        empty = Sheet(TITLES[s[STEP]], ["", ""], [["", "no words"]], width=GRID_WIDTH, look="grid")
        return Scene([[source(s)], [empty], [worked("", [["", "no cell", ""]])]], no_vocabulary(s))
    t = Table(s, space_of(s))
    short = s[STEP] in {"vectors", "rebuilt"}
    return Scene(
        [[source(s), likeness(t, "vectors" if short else s[STEP])], [grid(t)], [arithmetic(t)]],
        joined(t.remark, comparison(t), t.space.caveat(s) * short),
        cosine_objective(t) if s[STEP] in COUNTED else t.space.objective(),
    )


def choose(s: Values, at: Gesture) -> Changes:
    t, x, y = Table(s, space_of(s)), int(at.x), int(at.y)
    return {ROW: y + 1, CELL: x} if 0 <= y < len(t.rows) and 1 <= x <= len(t.columns) else {}


def code(s: Values) -> Script:
    t = Table(s, space_of(s))
    return pair_script(t.space, t.pair, errors=s[STEP] not in COUNTED)


VIEW = View(
    "fit",
    "Step by step",
    [ANY_TEXT, COLUMN, DOCS, STEP, PAIR, WINDOW, DIMENSION, ROW, CELL],
    scene,
    code,
    [cooccurrence.count_pairs, cooccurrence.by_chance, cooccurrence.ppmi, embedding.decompose, embedding.cosine],
    {"cell": choose},
    downloads=VECTORS | {"ppmi": lambda s: ppmi_file(Table(s, space_of(s)))},
)
