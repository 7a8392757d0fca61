"""Cut a text into tokens, the words that get counted."""

import re
import unicodedata
from collections.abc import Callable

from sklearn.feature_extraction.text import CountVectorizer

Tokenizer = Callable[[str], list[str]]

IDEOGRAPHS = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Sinhala
LETTER = rf"[^\W_{IDEOGRAPHS}]"  # digits too


def tokenize(text: str) -> list[str]:
    r"""Lowercase runs of letters, with their accents, vowel signs and inner apostrophes.

    Chinese characters have no spaces between them, so each is a token.

    >>> tokenize("Don't, CAFÉ!"), tokenize("हिन्दी 黑猫")
    (["don't", 'café'], ['हिन्दी', '黑', '猫'])
    """
    text = unicodedata.normalize("NFC", text.lower()).replace("’", "'")  # e + ´ is é
    # \w leaves out combining marks, and would cut a Hindi word at every vowel sign.
    unusual = () if text.isascii() else sorted(set(text))
    marks = JOINERS + "".join(c for c in unusual if unicodedata.category(c).startswith("M"))
    word = rf"{LETTER}+(?:[{marks}]{LETTER}*|'{LETTER}+)*"
    return re.findall(rf"{word}|[{IDEOGRAPHS}]", text)


def sklearn_tokenize(text: str) -> list[str]:
    r"""scikit-learn's rule: lowercase runs of two or more \w.

    >>> sklearn_tokenize("Don't, a CAFÉ!")
    ['don', 'café']
    """
    return list(CountVectorizer().build_analyzer()(text))
