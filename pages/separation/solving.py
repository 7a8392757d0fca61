"""Run the solver once for a table, and never take an unfinished answer for a final one."""

from core.shortest_formula import Found, shortest
from pages.separation.table import TABLE
from ui.cache import PREPARED
from ui.choices import Choice
from ui.settings import Values

SECONDS = Choice("seconds", "Solver gets", "5", {"0": "no time", "1": "1 second", "5": "5 seconds", "20": "20 seconds"})


def separator(s: Values) -> Found:
    key, seconds = (shortest, s[TABLE], s[SECONDS]), float(s[SECONDS])
    found = PREPARED.get(key, lambda: shortest(s[TABLE], seconds))
    if seconds and not found.proven:  # the next try may get further
        PREPARED.discard(lambda other: other == key)
    return found
