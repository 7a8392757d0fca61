"""Words of a vocabulary that someone may have meant to type."""

from collections.abc import Sequence
from difflib import get_close_matches

LONGEST = 30  # characters that are compared


def near_spellings(typed: str, words: Sequence[str], count: int = 3) -> list[str]:
    """Words that begin with what was typed, in their order; then those a slip or two away.

    >>> near_spellings("sist", ["list", "sister", "cat"]), near_spellings("sitser", ["sister"])
    (['sister', 'list'], ['sister'])
    """
    found = [word for word in words if word.startswith(typed)]
    if len(found) < count and len(typed) <= LONGEST:
        letters, lengths = set(typed), range(len(typed) - 2, len(typed) + 3)
        ends = [w for w in words if w[0] == typed[0] or w[-2:] == typed[-2:]]
        alike = [w for w in ends if len(w) in lengths and len(letters ^ set(w)) <= 2]
        found += get_close_matches(typed, alike, count, cutoff=0.7)
    return list(dict.fromkeys(found))[:count]
