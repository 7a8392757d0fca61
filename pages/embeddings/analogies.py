"""a is to b as c is to what? The learner's own analogy, and the score on a fixed list."""

import numpy as np
import pandas as pd

from core import analogies, embedding
from core.analogies import ANALOGIES, NO_ANSWER, RELATIONS, analogy_cosines, answers
from core.arrays import Ints
from core.embedding import nearest
from core.tokens import tokenize
from pages.embeddings.cells import bar
from pages.embeddings.downloads import VECTORS
from pages.embeddings.lookup import joined, missing, no_direction
from pages.embeddings.scorecard import EXCLUDE, count_right, listed_answers, score_chart, score_sheet, testable
from pages.embeddings.scripts import vectors_script
from pages.embeddings.space import DIMENSION, WINDOW, Space, searchable
from pages.embeddings.texts import CORPUS, words_setting
from pages.shared.text_data import COLUMN
from pages.shared.wording import quoted
from ui.lesson import View
from ui.palette import MISTAKE, MODEL, MUTED, TRAIN
from ui.readouts import Readout, hundredths, whole
from ui.scene import Gesture, Scene
from ui.script import Script
from ui.settings import Changes, Values, shorten
from ui.sheet import Cell, Entry, Sheet

COUNT = 8
EXPECTED: dict[tuple[str, ...], str] = {analogy[:3]: analogy[3] for analogy in ANALOGIES}
WORDS = words_setting("a, b and c", " ".join(ANALOGIES[0][:3]), carried=False)


def typed(s: Values) -> tuple[str, ...]:
    return tuple(tokenize(s[WORDS]))


def obstacle(space: Space, words: tuple[str, ...]) -> str:
    """Why this analogy cannot be tried, if it cannot."""
    text = space.text
    if len(words) != 3:
        return "Type three words, for “a is to b as c is to what?”, or click one in the list."
    unknown = [word for word in words if word not in text.rows]
    return missing(text, unknown[0]) if unknown else no_direction(space, *(text.rows[word] for word in words))


def question(s: Values, space: Space) -> Ints:
    """(1, 3), or (0, 3) if it cannot be tried."""
    words = typed(s)
    return np.array([] if obstacle(space, words) else [space.text.rows[w] for w in words], int).reshape(-1, 3)


def attempt(s: Values, space: Space) -> tuple[list[list[Entry]], float | None, str]:
    """The ranking, the answer's cosine, and a sentence."""
    asked, words = question(s, space), space.text.words
    if not len(asked):
        return [], None, obstacle(space, typed(s))
    cosines = analogy_cosines(space.units, asked)
    (answer,), ranked = answers(cosines, asked, s[EXCLUDE]), nearest(cosines[0], COUNT)
    rows: list[list[Entry]] = [
        [
            "abc"[asked[0].tolist().index(j)] if j in asked else "",
            Cell(shorten(words[j], 12), 0.4 * bool(j == answer), TRAIN),
            "left out" if s[EXCLUDE] and j in asked else bar(float(cosines[0, j]), TRAIN if j == answer else MUTED),
            hundredths(cosines[0, j]),
        ]
        for j in ranked
    ]
    if answer == NO_ANSWER:
        return rows, None, "No word is left to answer with."
    a, b, c = map(quoted, typed(s))
    said = f"{a} is to {b} as {c} is to {quoted(words[answer])}"
    if answer in asked:
        said += ", one of your own three words"
    elif ranked[0] != answer:
        said += f", but only because {quoted(words[ranked[0]])} is left out"
    expected = EXPECTED.get(typed(s), words[answer])
    correction = f" The list expects {quoted(expected)}." * (expected != words[answer])
    return rows, float(cosines[0, answer]), f"{said}.{correction}"


def verdict(right: int, tried: int) -> str:
    if not tried:
        return "None of the listed analogies has all four of its words in this vocabulary."
    failing = " On so little text, analogies often fail." * (3 * right <= 2 * tried)
    return f"Of the {tried} listed{' that can be tried' * (tried < len(ANALOGIES))}, it gets {right}.{failing}"


def scene(s: Values) -> Scene:
    space = searchable(s)
    rows, cosine, said = attempt(s, space)
    got, tried = listed_answers(space)[s[EXCLUDE]], len(testable(space.text))
    right = count_right(got)
    ranking = Sheet(
        "Nearest to b − a + c",
        ["", "", "", "cosine"],
        rows or [["", "no answer", "", ""]],
        "Each vector is first scaled to length 1.",
        look="grid",
        words=[1],
    )
    return Scene(
        [[ranking], [score_sheet(got, typed(s))], [score_chart(s, right)]],
        joined(said, verdict(right, tried), space.caveat(s)),
        [Readout("cosine", "cosine of the answer", cosine, MODEL, r"\max_x \, \cos(x, \, b - a + c)", hundredths)],
        [
            Readout("right", "right", right, TRAIN, style=whole),
            Readout("wrong", "wrong", tried - right, MISTAKE, style=whole),
        ],
    )


def choose(_s: Values, at: Gesture) -> Changes:
    across = len(ANALOGIES) // len(RELATIONS)
    if not (0 <= at.y < len(RELATIONS) and 1 <= at.x <= across):
        return {}
    return {WORDS: " ".join(ANALOGIES[across * int(at.y) + int(at.x) - 1][:3])}


def code(s: Values) -> Script:
    space = searchable(s)
    ending = """
        def answer(a, b, c):
            target = units[b] - units[a] + units[c]
            cosines = (units @ normalize([target])[0]).round(10)
            cosines[~units.any(axis=1) | ~target.any()] = -np.inf
            if exclude:
                cosines[[a, b, c]] = -np.inf
            return (cosines.argmax(), cosines.max()) if cosines.max() > -np.inf else (None, None)

        print("right", sum(answer(a, b, c)[0] == d for a, b, c, d in listed))
        for word, cosine in (answer(*question) for question in yours):
            if word is not None:
                print("cosine", cosine)
    """
    listed = list(testable(space.text).values())
    return vectors_script(space, ending, exclude=s[EXCLUDE], yours=question(s, space).tolist(), listed=listed)


def analogies_file(s: Values) -> pd.DataFrame:
    got = listed_answers(searchable(s))[s[EXCLUDE]]
    rows = [(*analogy, got.get(analogy, "")) for analogy in ANALOGIES]
    return pd.DataFrame(rows, columns=["a", "b", "c", "expected (model-labelled)", "answer"])


VIEW = View(
    "analogies",
    "Analogies",
    [CORPUS, COLUMN, WORDS, WINDOW, DIMENSION, EXCLUDE],
    scene,
    code,
    [analogies.analogy_cosines, analogies.answers, embedding.similarities],
    {"analogy": choose},
    downloads=VECTORS | {"analogies": analogies_file},
)
