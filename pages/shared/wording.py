"""Words, counts and lists, as the sentences of the lessons on text write them."""

from collections.abc import Sequence

from ui.settings import shorten


def quoted(word: str) -> str:
    return f"“{shorten(word, 20)}”"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def listed(items: Sequence[str], joint: str = "and", most: int = 3, total: int = 0) -> str:
    """With a `total`, the items need only be the first few.

    >>> listed(["a", "b"]), listed("abcde"), listed("abc", total=2000)
    ('a and b', 'a, b and 3 more', 'a, b and 1,998 more')
    """
    total = total or len(items)
    *first, last = items if total <= most else [*items[: most - 1], f"{total - most + 1:,} more"]
    return f"{', '.join(first)} {joint} {last}" if first else last
