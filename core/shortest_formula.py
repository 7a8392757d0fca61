"""The shortest DNF formula for a table, as an integer program. See core.formulas for the forms.

Its unknowns are 0 or 1: z_t says that term t is used, and e_s that sample s may be wrong.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product
from time import monotonic
from typing import Literal

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from core.arrays import Floats
from core.formulas import Bools, Formula, coverage, inputs, length, mistakes, variables_of

Verdict = Literal["yes", "no", "undecided"]


@dataclass(frozen=True)
class Found:
    formula: Formula
    length: int
    mistakes: int
    proven: bool  # that none is shorter; if not, the solver ran out of time


@dataclass(frozen=True)
class Frontier:
    corners: tuple[Found, ...]  # by rising length and falling mistakes
    proven: bool


@cache  # one entry for each number of variables
def every_term(variables: int) -> tuple[list[str], Bools, Bools]:
    """The 3^D terms, their coverage, and (terms, terms): does the first lie inside the second?"""
    terms = ["".join(signs) for signs in product("10-", repeat=variables)]
    covers = coverage(terms, variables)
    inside = (covers[:, :, None] <= covers[:, None, :]).all(axis=0)
    return terms, covers, inside & ~np.eye(len(terms), dtype=bool)


def useful_terms(table: str, allowed: int) -> list[str]:
    """Those that cover a 1, not too many 0s, and cannot lose a literal without gaining a 0."""
    terms, covers, inside = every_term(variables_of(table))
    ones, zeros = (covers[np.array(list(table)) == label].sum(axis=0) for label in "10")
    can_grow = (inside & (zeros[:, None] == zeros)).any(axis=1)
    return [terms[t] for t in np.flatnonzero((ones > 0) & (zeros <= allowed) & ~can_grow)]


def demands(table: str, terms: list[str]) -> list[LinearConstraint]:
    """What ties z to e. The last kind follows from the others, and only speeds up the proof."""
    labels, rows = np.array(list(table)), np.arange(len(table))
    covers, e = coverage(terms, variables_of(table)), np.eye(len(table))
    ones, zeros = labels == "1", labels == "0"
    most = covers.sum(axis=1, keepdims=True)
    neighbors = np.bitwise_count(rows[:, None] ^ rows) == 1
    p, q = np.nonzero(neighbors & ones[:, None] & zeros)

    def at_least(bound: int, on_z: Floats | Bools, on_e: Floats) -> LinearConstraint:
        return LinearConstraint(np.hstack([on_z, on_e]), bound)

    return [
        at_least(1, covers[ones], e[ones]),  # a 1 is covered, or wrong
        at_least(0, -1.0 * covers[zeros], (most * e)[zeros]),  # a covered 0 is wrong
        at_least(1, covers[p] & ~covers[q], e[p] + e[q]),  # a term parts a 1 from the 0 next door
    ]


def shortest(table: str, seconds: float, allowed: int = 0) -> Found:
    """Minimize the length, with at most `allowed` mistakes."""
    variables = variables_of(table)
    formula = tuple(x for x, label in zip(inputs(variables), table, strict=True) if label == "1")
    proven = False  # a term for each 1 always separates; it stands until the solver does better
    if seconds > 0:
        terms = useful_terms(table, allowed)
        cost = np.array([length((term,)) for term in terms] + [0] * len(table))
        few = LinearConstraint(np.arange(len(cost)) >= len(terms), ub=allowed)
        result = milp(
            cost,
            constraints=[*demands(table, terms), few],
            integrality=np.ones(len(cost), dtype=int),
            bounds=Bounds(0.0, 1.0),
            options={"time_limit": seconds, "mip_rel_gap": 0},
        )
        proven = result.status == 0
        if result.x is not None:
            formula = tuple(term for term, z in zip(terms, result.x, strict=False) if z > 0.5)
    return Found(formula, length(formula), len(mistakes(formula, table)), proven)


def within_budget(found: Found, m: int) -> Verdict:
    """Bounded separability. A yes needs only a witness; a no needs a finished search."""
    if found.length <= m:
        return "yes"
    return "no" if found.proven else "undecided"


def frontier(table: str, seconds: float) -> Frontier:
    """The formulas that no other beats in both length and mistakes.

    Each solve may take half of the time that is left, so that a hard one does not starve the rest.
    """
    deadline = monotonic() + seconds
    constant = ("-" * variables_of(table),) if table.count("1") > table.count("0") else ()
    corners = [Found(constant, 0, len(mistakes(constant, table)), proven=True)]
    proven = True
    while corners[-1].mistakes:
        found = shortest(table, (deadline - monotonic()) / 2, corners[-1].mistakes - 1)
        corners = [*(corner for corner in corners if corner.length < found.length), found]
        proven &= found.proven
    return Frontier(tuple(corners), proven)


def regularized_cost(found: Found, lam: float, samples: int) -> float:
    """λ·R + the mean 0-1 loss."""
    return lam * found.length + found.mistakes / samples


def cheapest(corners: tuple[Found, ...], lam: float, samples: int) -> Found:
    """The minimizer is always a corner of the frontier. A tie goes to the shorter formula."""
    return min(corners, key=lambda found: round(regularized_cost(found, lam, samples), 14))
