"""Run the solver once for a table, and never take an unfinished answer for a final one."""

from collections.abc import Callable
from time import monotonic

from core.shortest_formula import Found, Frontier, frontier, shortest
from pages.separation.table import TABLE
from ui.cache import PREPARED
from ui.choices import Choice
from ui.settings import Values

GRACE = 30.0  # seconds for which an unfinished answer serves the sliders, before the solver tries again
SECONDS = Choice("seconds", "Solver gets", "5", {"0": "no time", "1": "1 second", "5": "5 seconds", "20": "20 seconds"})
MORE_TIME = "Give the solver more time, or try again in a minute."


def solved[Answer: (Found, Frontier)](s: Values, solve: Callable[[str, float], Answer]) -> Answer:
    key = (solve, s[TABLE], s[SECONDS])

    def run() -> tuple[Answer, float]:
        return solve(s[TABLE], float(s[SECONDS])), monotonic()

    answer, when = PREPARED.get(key, run)
    if not answer.proven and monotonic() - when > GRACE:
        PREPARED.discard(lambda other: other == key)
        answer, _ = PREPARED.get(key, run)
    return answer


def separator(s: Values) -> Found:
    return solved(s, shortest)


def trade_offs(s: Values) -> Frontier:
    return solved(s, frontier)
