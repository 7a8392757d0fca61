"""The shortest DNF formula for a table, as an integer program. See core.formulas for the forms.

Its unknowns are 0 or 1: z_t says that term t is used.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Literal

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from core.formulas import Bools, Formula, coverage, inputs, length, variables_of

Verdict = Literal["yes", "no", "undecided"]


@dataclass(frozen=True)
class Found:
    formula: Formula  # it gets every label right
    proven: bool  # that none is shorter; if not, the solver ran out of time

    @property
    def length(self) -> int:
        return length(self.formula)


@cache  # one entry for each number of variables
def every_term(variables: int) -> tuple[list[str], Bools, Bools]:
    """The 3^D terms, their coverage, and (terms, terms): does the first lie inside the second?"""
    terms = ["".join(signs) for signs in product("10-", repeat=variables)]
    covers = coverage(terms, variables)
    inside = (covers[:, :, None] <= covers[:, None, :]).all(axis=0)
    return terms, covers, inside & ~np.eye(len(terms), dtype=bool)


def useful_terms(table: str, allowed: int) -> list[str]:
    """Those with a 1 and at most so many 0s, that cannot lose a literal without gaining a 0."""
    terms, covers, inside = every_term(variables_of(table))
    ones, zeros = (covers[np.array(list(table)) == label].sum(axis=0) for label in "10")
    can_grow = (inside & (zeros[:, None] == zeros)).any(axis=1)
    return [terms[t] for t in np.flatnonzero((ones > 0) & (zeros <= allowed) & ~can_grow)]


def shortest(table: str, seconds: float) -> Found:
    """Cover every 1 with terms that cover no 0, at the least length.

    >>> shortest("0-11", seconds=5)
    Found(formula=('1-',), proven=True)
    """
    variables, terms = variables_of(table), useful_terms(table, allowed=0)
    ones = np.array(list(table)) == "1"
    formula = tuple(x for x, one in zip(inputs(variables), ones, strict=True) if one)
    if not formula or not seconds:  # a term for each 1 always separates
        return Found(formula, proven=not formula)
    result = milp(
        [length((term,)) for term in terms],
        constraints=LinearConstraint(coverage(terms, variables)[ones], lb=1),
        integrality=np.ones(len(terms), dtype=int),
        bounds=Bounds(0.0, 1.0),
        options={"time_limit": seconds, "mip_rel_gap": 0},
    )
    if result.x is not None:
        formula = tuple(term for term, z in zip(terms, result.x, strict=True) if z > 0.5)
    return Found(formula, proven=result.status == 0)


def within_budget(found: Found, m: int) -> Verdict:
    """Bounded separability. A yes needs only a witness; a no needs a finished search."""
    if found.length <= m:
        return "yes"
    return "no" if found.proven else "undecided"
