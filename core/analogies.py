"""Analogies by arithmetic: a is to b as c is to the word nearest to b − a + c.

units       (V, D): the word vectors, scaled to length 1
questions   (Q, 3): the numbers of the words a, b and c
"""

import numpy as np

from core.arrays import Floats, Ints
from core.embedding import similarities

NO_ANSWER = -1

# Model-labelled: a language model wrote these, before any was tried. They are no benchmark.
RELATIONS = {
    ("man", "woman"): (("brother", "sister"), ("father", "mother"), ("husband", "wife")),
    ("he", "she"): (("himself", "herself"), ("mr", "mrs"), ("uncle", "aunt")),
    ("day", "days"): (("friend", "friends"), ("child", "children"), ("lady", "ladies")),
    ("go", "went"): (("come", "came"), ("take", "took"), ("see", "saw")),
    ("walk", "walking"): (("talk", "talking"), ("look", "looking"), ("sit", "sitting")),
    ("good", "better"): (("bad", "worse"), ("great", "greater"), ("happy", "happier")),
    ("happy", "happiness"): (("kind", "kindness"), ("proud", "pride"), ("beautiful", "beauty")),
    ("good", "bad"): (("rich", "poor"), ("young", "old"), ("long", "short")),
}
ANALOGIES = tuple((*given, *asked) for given, pairs in RELATIONS.items() for asked in pairs)


def analogy_cosines(units: Floats, questions: Ints) -> Floats:
    """(Q, V): the cosine of every word with b − a + c."""
    a, b, c = units[questions.T]
    return similarities(units, b - a + c)


def answers(cosines: Floats, questions: Ints, exclude: bool) -> Ints:
    """The nearest word to each target. The usual trick is to `exclude` a, b and c themselves."""
    allowed = cosines.copy()
    if exclude:
        np.put_along_axis(allowed, questions, -np.inf, axis=1)
    return np.where(np.isfinite(allowed.max(axis=1)), allowed.argmax(axis=1), NO_ANSWER)
