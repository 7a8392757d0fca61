"""Cut any text into words, and spell each in the symbols that byte-pair encoding starts from.

Nothing is dropped or normalized, so the text can be put together again. A symbol, like every
token made of symbols, is a `bytes`.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from core.tokens import JOINERS, combining_marks

END = b"\xff"  # </w>, the end of a word. UTF-8 never uses this byte, so no text can imitate it
EVERY_BYTE = [bytes([value]) for value in range(256)]
LONGEST_WORD = 40  # characters; a longer run, as in a text without spaces, makes several words


def utf8(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


@cache
def word_pattern() -> re.Pattern[str]:
    word = rf"[\w{JOINERS}{combining_marks()}]{{1,{LONGEST_WORD}}}"
    shortcut = rf"[a-zA-Z]{{1,{LONGEST_WORD}}}+(?=[ ,.])"  # spares most words the list of marks
    return re.compile(rf" ?(?:{shortcut}|{word}|\S)|\s")


def words_and_signs(text: str) -> list[str]:
    """Runs of letters and single other signs, each with the space before it.

    >>> words_and_signs("So low,  Jane")
    ['So', ' low', ',', ' ', ' Jane']
    """
    return word_pattern().findall(text)


def spaced_words(text: str) -> list[str]:
    """What stands between spaces, each with a space after it.

    >>> spaced_words("So low,  Jane")
    ['So ', 'low, ', ' ', 'Jane ']
    """
    return re.findall(rf"[^ ]{{1,{LONGEST_WORD}}} ?| ", text + " ") if text else []


def in_bytes(word: str) -> list[bytes]:
    r"""
    >>> in_bytes("né")
    [b'n', b'\xc3', b'\xa9']
    """
    return [EVERY_BYTE[value] for value in utf8(word)]


def in_letters(word: str) -> list[bytes]:
    r"""
    >>> in_letters("né ")
    [b'n', b'\xc3\xa9', b'\xff']
    """
    symbols = {letter: utf8(letter) for letter in set(word)} | {" ": END}
    return [symbols[letter] for letter in word]


def letters_in(words: Iterable[str]) -> list[bytes]:
    return sorted(in_letters("".join(set("".join(words)))))


@dataclass(frozen=True)
class Spelling:
    words: Callable[[str], list[str]]
    symbols: Callable[[str], list[bytes]]
    size: Callable[[str], int]  # how many symbols a word has
    alphabet: Callable[[Iterable[str]], list[bytes]]  # the vocabulary that these words start with


LETTERS = Spelling(spaced_words, in_letters, len, letters_in)  # Sennrich, Haddow and Birch 2016
BYTES = Spelling(words_and_signs, in_bytes, lambda word: len(utf8(word)), lambda _words: EVERY_BYTE)


def decode(tokens: Iterable[bytes]) -> str:
    """Join the tokens. Each </w> but the last was a space.

    >>> decode([b"lo", b"w" + END, b"est" + END])
    'low est'
    """
    return b"".join(tokens).removesuffix(END).replace(END, b" ").decode(errors="surrogatepass")
