"""The glossary's entries, read from assets/text/glossary.toml."""

import msgspec

from ui.text import ASSETS


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    term: str
    definition: str  # one sentence, with LaTeX between dollar signs
    picture: str  # a lesson's link
    remark: str = ""  # a second sentence, which is held back while a question is open
    also: list[str] = []  # other spellings, and words that the entry explains
    only_in: list[str] | None = None  # the lessons in which `term` has this sense, if not all
    also_a_verb: bool = False  # so `term` counts only where it is plainly a noun

    @property
    def names(self) -> list[str]:
        return [self.term, *self.also]


ENTRIES = msgspec.toml.decode((ASSETS / "text" / "glossary.toml").read_bytes(), type=dict[str, Entry])


def plain(text: str) -> str:
    return " ".join(text.casefold().replace("-", " ").split())


def search(words: str) -> list[str]:
    """The ids of the entries that have all these words, in alphabetical order, but with the best matches first.

    >>> search("MNAR"), search("k means")[0]
    (['nmar'], 'k-means')
    """
    wanted = plain(words)

    def has_all(*texts: str) -> bool:
        return all(word in plain(" ".join(texts)) for word in wanted.split())

    def rank(key: str) -> tuple[bool, bool, str]:
        entry = ENTRIES[key]
        return wanted not in map(plain, entry.names), not has_all(*entry.names), plain(entry.term)

    return sorted((key for key, e in ENTRIES.items() if has_all(*e.names, e.definition, e.remark)), key=rank)
