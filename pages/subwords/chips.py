"""Tokens as a learner sees them: their names, and the chips that show them."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby, pairwise

from core.byte_pairs import Merge
from core.symbols import END
from ui.palette import CLASSES, MUTED
from ui.settings import shorten
from ui.sheet import Cell

SUBWORD, WORD, CHARACTER = CLASSES[0], CLASSES[2], CLASSES[3]
FRAGMENT = CLASSES[1]  # a token that holds only some of a character's bytes


def characters(token: bytes) -> str:
    return token.removesuffix(END).decode(errors="surrogateescape")


def is_stray(character: str) -> bool:
    """Does it stand for a byte that, without its neighbors, is no character?"""
    return "\udc80" <= character <= "\udcff"


def is_fragment(token: bytes) -> bool:
    return any(map(is_stray, characters(token)))


def visible(text: str) -> str:
    """Spaces and other invisible characters get a sign, and a lone accent something to sit on."""
    base = "◌" * (bool(text) and unicodedata.category(text[0]).startswith("M"))
    return base + "".join(c if c.isprintable() else f"‹U+{ord(c):04X}›" for c in text.replace(" ", "␣"))


def in_hex(token: bytes) -> str:
    return token.hex(" ").upper()


def name(token: bytes) -> str:
    """Such as est</w>, ␣the or f‹F0 9F›."""
    runs = ((stray, "".join(run)) for stray, run in groupby(characters(token), is_stray))
    parts = (f"‹{in_hex(run.encode(errors='surrogateescape'))}›" if stray else visible(run) for stray, run in runs)
    return "".join(parts) + "</w>" * token.endswith(END)


def pair_name(pair: Merge, longest: int = 14) -> str:
    return " + ".join(shorten(name(token), longest) for token in pair)


def color(token: bytes) -> str:
    """Gray until it is merged."""
    if is_fragment(token):
        return FRAGMENT
    return SUBWORD if len(characters(token)) + token.endswith(END) > 1 else MUTED


def chip(token: bytes) -> Cell:
    """A lone </w> is faint, so that words stand apart."""
    return Cell(name(token), 0.06 if token == END else 0.4 if color(token) == MUTED else 0.5, color(token))


def word_chips(tokens: Sequence[bytes], pair: Merge | None, tint: str) -> list[Cell]:
    """The tokens that this pair would join stand out."""
    joined: set[int] = set()
    for i, neighbors in enumerate(pairwise(tokens)):
        if neighbors == pair and i not in joined:
            joined |= {i, i + 1}
    return [Cell(name(token), 0.3, tint, chosen=True) if i in joined else chip(token) for i, token in enumerate(tokens)]
