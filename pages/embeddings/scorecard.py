"""How the vectors do on the fixed list of analogies."""

from dataclasses import replace

import numpy as np

from core.analogies import ANALOGIES, NO_ANSWER, RELATIONS, analogy_cosines, answers
from core.cooccurrence import RunningText
from core.embedding import MOST_DIMENSIONS
from pages.embeddings.space import DIMENSION, DIMENSIONS, WINDOW, Space, space_of
from pages.shared.columns import DATA
from pages.shared.text_data import COLUMN
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.choices import Switch
from ui.palette import MISTAKE, MODEL, MUTED, TRAIN
from ui.settings import Values, shorten
from ui.sheet import Cell, Entry, Sheet

EXCLUDE = Switch("exclude", "Leave out a, b and c", True)
Analogy = tuple[str, ...]


def testable(text: RunningText) -> dict[Analogy, list[int]]:
    """The analogies whose four words have vectors, with the numbers of those words."""
    return {each: [text.rows[word] for word in each] for each in ANALOGIES if all(word in text.rows for word in each)}


def listed_answers(space: Space) -> dict[bool, dict[Analogy, str]]:
    """With a, b and c left in (False), and left out (True)."""
    listed = testable(space.text)
    questions = np.array(list(listed.values()), int).reshape(-1, 4)[:, :3]
    cosines = analogy_cosines(space.units, questions)

    def found(exclude: bool) -> list[str]:
        return ["" if j == NO_ANSWER else space.text.words[j] for j in answers(cosines, questions, exclude)]

    return {exclude: dict(zip(listed, found(exclude), strict=True)) for exclude in (False, True)}


def count_right(got: dict[Analogy, str]) -> int:
    return sum(answer == analogy[3] for analogy, answer in got.items())


@prepare(DATA, COLUMN, WINDOW)
def scores(s: Values) -> list[list[int]]:
    """At each stop of the dimension: how many are right without the trick, and with it."""
    space = space_of(s.but({DIMENSION: MOST_DIMENSIONS}))
    cuts = (replace(space, dimension=d) for d in DIMENSIONS)
    return [[count_right(got) for got in listed_answers(cut).values()] for cut in cuts]


def score_sheet(got: dict[Analogy, str], chosen: tuple[str, ...]) -> Sheet:
    def cell(analogy: Analogy) -> Cell:
        *_, asked, expected = analogy
        if analogy not in got:
            return Cell(f"{asked}: not tried", chosen=analogy[:3] == chosen)
        sign, color = ("✓", TRAIN) if got[analogy] == expected else ("✗", MISTAKE)
        text = f"{sign} {asked} → {shorten(got[analogy], 18 - len(asked)) or '?'}"
        return Cell(text, 0.55 if color == TRAIN else 0.15, color, chosen=analogy[:3] == chosen)

    rows: list[list[Entry]] = [
        [" → ".join(given), *(cell((*given, *pair)) for pair in pairs)] for given, pairs in RELATIONS.items()
    ]
    note = "The list and its expected answers are model-labelled: a language model wrote them."
    note += " Not tried: a word has no vector." * (len(got) < len(ANALOGIES))
    header = ["a → b", "c → answer", "", ""]
    return Sheet("A fixed list", header, rows, note, "click one", 2.5, "grid", gesture="analogy")


def score_chart(s: Values, right: int) -> Chart:
    plain, tricked = np.transpose(scores(s))
    return Chart(
        "Right answers",
        Axis("dimension", 0, MOST_DIMENSIONS + 3),
        Axis(f"of {len(ANALOGIES)}", -0.5, len(ANALOGIES) + 0.5),
        [
            marks.line(DIMENSIONS, tricked, MODEL, "left out"),
            marks.line(DIMENSIONS, plain, MUTED, "left in", dash="dot"),
            marks.dots([s[DIMENSION]], [right], TRAIN, size=14),
        ],
        "" if s.uploaded else "The default settings were picked after seeing these scores.",
    )
