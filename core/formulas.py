"""Formulas in disjunctive normal form (DNF) over D variables, and the tables that they label.

A table has a label for each of the 2^D inputs, in counting order: "1", "0", or "-" for none.
A term has a sign for each variable: "1" for a, "0" for ¬a, "-" to leave it out. So "1-0" is a ∧ ¬c.
A formula is the OR of its terms. No terms is the constant 0, and the term "---" is the constant 1.
"""

from collections.abc import Sequence
from itertools import product
from math import comb

import numpy as np
from numpy.typing import NDArray

Formula = tuple[str, ...]
Bools = NDArray[np.bool_]


def variables_of(table: str) -> int:
    return len(table).bit_length() - 1


def inputs(variables: int) -> list[str]:
    """
    >>> inputs(2)
    ['00', '01', '10', '11']
    """
    return ["".join(bits) for bits in product("01", repeat=variables)]


def length(formula: Formula) -> int:
    """R: the literals, counted each time they occur. ∧, ∨, ¬ and the constants are free.

    >>> length(("1-0", "11-"))
    4
    """
    return sum(len(term) - term.count("-") for term in formula)


def coverage(terms: Sequence[str], variables: int) -> Bools:
    """(2^D, terms): is this term true at this input?"""
    x = np.array([list(bits) for bits in inputs(variables)])[:, None, :]
    signs = np.array([list(term) for term in terms], dtype=str).reshape(-1, variables)
    return np.asarray(((signs == "-") | (signs == x)).all(axis=2))


def evaluate(formula: Formula, variables: int) -> Bools:
    """(2^D,): f at every input."""
    return np.asarray(coverage(formula, variables).any(axis=1))


def mistakes(formula: Formula, table: str) -> list[int]:
    """The labeled inputs at which f is not the label."""
    values = evaluate(formula, variables_of(table))
    return [row for row, label in enumerate(table) if label == ("0" if values[row] else "1")]


def enclosing_term(cells: Sequence[str]) -> str:
    """The longest term that is true at all these inputs: it says what they agree on.

    >>> enclosing_term(["100", "110"])
    '1-0'
    """
    return "".join(signs[0] if len(set(signs)) == 1 else "-" for signs in zip(*cells, strict=True))


def with_term(formula: Formula, new: str) -> Formula:
    """f ∨ new. Terms that differ in one negation join, and terms inside the new one go.

    >>> with_term(("100", "01-"), "110")
    ('01-', '1-0')
    """
    for old in formula:
        if [{p, q} for p, q in zip(old, new, strict=True) if p != q] == [{"0", "1"}]:
            return with_term(formula, enclosing_term([old, new]))
    return (*(old for old in formula if enclosing_term([old, new]) != new), new)


def count_formulas(variables: int, longest: int) -> list[int]:
    """How many formulas have length at most m, for m from 0 to `longest`.

    A formula is the constant 1, or a set of terms that each have a literal.

    >>> count_formulas(2, 2)
    [2, 6, 16]
    """
    exactly = np.ones(1, dtype=object)  # by length; Python's integers do not overflow
    for size in range(1, variables + 1):
        terms = comb(variables, size) * 2**size
        most = min(terms, longest // size)
        ways = np.zeros(most * size + 1, dtype=object)  # to spend each length on terms of this size
        ways[::size] = [comb(terms, taken) for taken in range(most + 1)]
        exactly = np.convolve(exactly, ways)[: longest + 1]
    return [1 + sum(exactly[: m + 1]) for m in range(longest + 1)]
