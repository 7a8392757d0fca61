"""Truth tables to start from, for any number of variables. See core.formulas for their form."""

import numpy as np

from core.formulas import Formula, evaluate, inputs

BLANK_SHARE = 0.25


def hidden_rule(variables: int, rng: np.random.Generator) -> Formula:
    """Random terms of two literals, and from four variables on one of three."""

    def term(size: int) -> str:
        signs = [*rng.choice(["0", "1"], size), *"-" * (variables - size)]
        return "".join(rng.permutation(signs))

    return tuple(term(size) for size in ((2, 2, 3) if variables > 3 else (2, 2)))


def rule_table(variables: int, seed: int, flipped: int = 0) -> str:
    """A hidden rule's values, with a quarter left blank and so many of the others made wrong."""
    rng = np.random.default_rng(seed)
    values = evaluate(hidden_rule(variables, rng), variables)
    blank, kept = np.split(rng.permutation(len(values)), [int(BLANK_SHARE * len(values))])
    values[kept[:flipped]] ^= True
    return "".join("-" if row in blank else str(int(value)) for row, value in enumerate(values))


def parity_table(variables: int) -> str:
    """
    >>> parity_table(2)
    '0110'
    """
    return "".join(str(bits.count("1") % 2) for bits in inputs(variables))


def majority_table(variables: int) -> str:
    """A tie is left blank.

    >>> majority_table(2)
    '0--1'
    """
    return "".join("0-1"[1 + np.sign(2 * x.count("1") - variables)] for x in inputs(variables))


def coin_table(variables: int, seed: int) -> str:
    return "".join(np.random.default_rng(seed).choice(["0", "1"], 2**variables))
