"""The shortest DNF formula for every number of mistakes, by dynamic programming.

Split the table into its halves, a = 0 and a = 1. A term with ¬a or a acts on one half, and a term
with neither acts alike on both. So once those are chosen, each half is a problem of its own.

g     a set of cells of a half, as the bits of a number: where the terms chosen so far are true
need  (G, MISTAKES): the fewest literals to add to g, so as to end with at most so many mistakes
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.formulas import Formula, coverage, length, mistakes, variables_of
from core.shortest_formula import useful_terms

MISTAKES = 16  # with five variables, a constant makes no more, and needs no literals
NEVER = 100  # more literals than any table needs; twice this still fits in a byte

type Need = NDArray[np.uint8]
type Cells = dict[str, int]  # for each term, where in a half it is true


@dataclass(frozen=True)
class Corner:
    formula: Formula
    length: int
    mistakes: int


def without_terms(half: str) -> Need:
    """Add nothing: g has few enough mistakes as it is, or it never will."""
    ones, zeros = (sum(1 << i for i, label in enumerate(half) if label == c) for c in "10")
    g = np.arange(2 ** len(half))
    wrong = np.bitwise_count(g & zeros | ~g & ones)
    return np.uint8(NEVER) * (wrong[:, None] > np.arange(MISTAKES, dtype=np.uint8))


def with_terms(need: Need, terms: Cells) -> Need:
    """Offer the terms one by one. Leave each, or pay its length and go on from g ∨ term."""
    g, need = np.arange(len(need)), need.copy()
    for term, cells in terms.items():
        np.minimum(need, need.take(g | cells, axis=0) + length((term,)), out=need)
    return need


def side_by_side(left: Need, right: Need) -> Need:
    """For both halves: the best way to share the mistakes between them."""
    left, right = left.T.copy(), right.T.copy()
    both = left[0] + right
    for k in range(1, MISTAKES):
        np.minimum(both[k:], left[k] + right[:-k], out=both[k:])
    return np.asarray(both.T)


def retrace(need: Need, terms: Cells, g: int, k: int) -> tuple[Formula, int]:
    """The terms that need[g, k] pays for, and the g at which they end."""
    for term, cells in terms.items():
        if cells & ~g and need[g, k] == need[g | cells, k] + length((term,)):
            rest, end = retrace(need, terms, g | cells, k)
            return (term, *rest), end
    return (), g


def frontier(table: str) -> tuple[Corner, ...]:
    """The formulas that no other beats in both length and mistakes, by rising length.

    >>> [(corner.length, corner.mistakes) for corner in frontier("0110")]
    [(0, 2), (2, 1), (4, 0)]
    """
    variables, size, terms = variables_of(table), len(table) // 2, useful_terms(table, MISTAKES)
    cells = (1 << np.arange(size)) @ coverage([term[1:] for term in terms], variables - 1)
    with_not_a, with_a, with_neither = (
        {term: int(g) for term, g in zip(terms, cells, strict=True) if term[0] == sign}
        for sign in "01-"
    )
    left = with_terms(without_terms(table[:size]), with_not_a)
    right = with_terms(without_terms(table[size:]), with_a)
    whole = with_terms(side_by_side(left, right), with_neither)

    def shortest_with(k: int) -> Formula:
        common, g = retrace(whole, with_neither, 0, k)
        j = int(np.argmin(left[g, : k + 1] + right[g, k::-1]))
        return common + retrace(left, with_not_a, g, j)[0] + retrace(right, with_a, g, k - j)[0]

    lengths, first = np.unique(whole[0], return_index=True)
    constant = ("-" * variables,) if table.count("1") > table.count("0") else ()
    formulas = [constant, *map(shortest_with, first[lengths > 0].tolist())]
    return tuple(Corner(f, length(f), len(mistakes(f, table))) for f in formulas)


def regularized_cost(corner: Corner, lam: float, samples: int) -> float:
    """λ·R + the mean 0-1 loss."""
    return lam * corner.length + corner.mistakes / samples


def cheapest(corners: tuple[Corner, ...], lam: float, samples: int) -> Corner:
    """The minimizer is always a corner of the frontier. A tie goes to the shorter formula."""
    return min(corners, key=lambda corner: round(regularized_cost(corner, lam, samples), 14))
