"""Cut a text into tokens, the words that get counted."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import chain, groupby

from sklearn.feature_extraction.text import CountVectorizer

Tokenizer = Callable[[str], list[str]]

IDEOGRAPHS = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Sinhala
LETTER = rf"[^\W_{IDEOGRAPHS}]"  # digits too
SKLEARN_ANALYZER = CountVectorizer().build_analyzer()


@cache
def combining_marks() -> str:
    """Every accent and vowel sign that is a character of its own, as ranges for a pattern."""
    characters = map(chr, chain(range(0x20000), range(0xE0000, 0xE1000)))  # the rest has none
    runs = groupby(characters, key=lambda c: unicodedata.category(c).startswith("M"))
    marks = (list(run) for are_marks, run in runs if are_marks)
    return "".join(f"{run[0]}-{run[-1]}" for run in marks)


@cache
def token_pattern(is_ascii: bool) -> re.Pattern[str]:
    if is_ascii:  # the same rule, and three times as quick
        return re.compile(r"[a-z0-9]++(?:'[a-z0-9]++)*+")
    # \w leaves out combining marks, and would cut a Hindi word at every vowel sign.
    word = rf"{LETTER}+(?:[{JOINERS}{combining_marks()}]{LETTER}*|'{LETTER}+)*"
    return re.compile(rf"{word}|[{IDEOGRAPHS}]")


def tokenize(text: str) -> list[str]:
    r"""Lowercase runs of letters, with their accents, vowel signs and inner apostrophes.

    Chinese characters have no spaces between them, so each is a token.

    >>> tokenize("Don't, CAFÉ!"), tokenize("हिन्दी 黑猫")
    (["don't", 'café'], ['हिन्दी', '黑', '猫'])
    """
    text = unicodedata.normalize("NFC", text.lower()).replace("’", "'")  # e + ´ is é
    return token_pattern(text.isascii()).findall(text)


def sklearn_tokenize(text: str) -> list[str]:
    r"""scikit-learn's rule: lowercase runs of two or more \w.

    >>> sklearn_tokenize("Don't, a CAFÉ!")
    ['don', 'café']
    """
    return list(SKLEARN_ANALYZER(text))
