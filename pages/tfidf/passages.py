"""A word of the query, as it stands in the chosen document."""

import re

import numpy as np

from pages.shared.columns import DATA
from pages.shared.text_data import COLUMN
from pages.tfidf.matches import Match
from ui.cache import store_for
from ui.settings import Values

CONTEXT = 75  # characters on each side of a word


def folded(text: str) -> str:
    """In lowercase, with every character still in its place: İ alone would become two."""
    return text.replace("İ", "i").lower().replace("’", "'")


def first_use(word: str, text: str) -> int:
    """Where it first stands alone, or else in a script without spaces. A pattern is quickest with its letters first."""
    letters = re.escape(word)
    found = re.search(rf"{letters}(?<![^\W_]{letters})(?![^\W_])", text)
    return found.start() if found else max(0, text.find(word))


def excerpt(text: str, start: int, end: int) -> str:
    """A stretch with its context, cut at spaces where there are any."""
    before, after = text[max(0, start - CONTEXT) : start], text[start : end + CONTEXT]
    if start > CONTEXT:
        before = "… " + re.sub(r"^\s*\S+\s", "", before)
    if end + CONTEXT < len(text):
        after = re.sub(r"\s\S+\s*$", "", after) + " …"
    return f"“{' '.join((before + after).split())}”"


def passage(s: Values, m: Match) -> str:
    """Where the chosen document first has its heaviest word of the query."""
    present = np.flatnonzero(m.counts)
    if not len(present):
        return "It has no word of your query."
    word, text = m.bag.words[m.asked[present[m.shares[present].argmax()]]], m.documents[m.doc].text
    start = first_use(word, store_for(s).get((folded, s[DATA], s[COLUMN], m.doc), lambda: folded(text)))
    return excerpt(text, start, start + len(word))
