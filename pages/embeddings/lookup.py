"""From what was typed to a word of the vocabulary, or to the reason why it is none."""

from typing import NamedTuple

from core.cooccurrence import MOST_WORDS, RunningText
from core.spelling import near_spellings
from pages.embeddings.space import Space
from pages.shared.wording import listed, quoted, times

FEW_USES = 20


class Found(NamedTuple):
    row: int
    remark: str = ""


def absence(text: RunningText, word: str) -> str:
    if word not in text.uses:
        return f"{quoted(word)} is not in the text, so it has no vector."
    rule = f"only the {MOST_WORDS:,} commonest words get" if text.uses[word] > 1 else "that is too rare to get"
    return f"{quoted(word)} is used {times(text.uses[word])}, and {rule} a vector."


def either(words: list[str]) -> str:
    return listed([quoted(word) for word in words], "or")


def missing(text: RunningText, word: str) -> str:
    near = near_spellings(word, text.words)
    return absence(text, word) + (f" Did you mean {either(near)}?" if near else "")


def find(text: RunningText, word: str, fallback: int) -> Found:
    """While a word is unfinished or misspelled, the nearest spelling stands in for it."""
    if word in text.rows:
        return Found(text.rows[word])
    near = near_spellings(word, text.words) if word else []
    row = text.rows[near[0]] if near else fallback
    cause = absence(text, word) if word else "Type a word."
    others = f"; or try {either(near[1:])}" if near[1:] else ""
    return Found(row, f"{cause} Showing {quoted(text.words[row])} instead{others}.")


def no_direction(space: Space, *rows: int) -> str:
    flat = [space.text.words[row] for row in rows if not space.vectors[row].any()]
    if not flat:
        return ""
    return f"The vector of {quoted(flat[0])} is 0, so it has no direction. Try more dimensions, or more text."


def rarity(text: RunningText, row: int) -> str:
    word = text.words[row]
    uses = text.uses[word]
    return f"{quoted(word)} is used only {times(uses)}, so its vector owes much to chance." * (uses < FEW_USES)


def surplus(typed: list[str], most: int) -> str:
    return f"Only the first {most} words are used." * (len(typed) > most)


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
