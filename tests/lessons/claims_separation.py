"""One check for each tour step, on its states before and after, and a solution to each challenge."""

import numpy as np
from pytest import approx

from core.formula_text import read_formula
from core.formulas import evaluate, mistakes
from core.truth_tables import rule_table
from pages.separation.trade_off import chosen
from tests.stage import mark, scene_of, values_of

SOLUTIONS = {
    "shortest": "formula=(a ∧ ¬b ∧ c) ∨ (a ∧ c ∧ d) ∨ (¬a ∧ ¬c ∧ ¬d) ∨ (b ∧ ¬c ∧ ¬d) ∨ (¬b ∧ d)",
    "widest": "line=-1.08,1&line=1.62,-1",
}


def blocks(before, after):
    small, large = (evaluate(read_formula(state.query["formula"][0], 4)[:1], 4) for state in (before, after))
    assert large.sum() == 2 * small.sum()
    assert {after.query["table"][0][row] for row in np.flatnonzero(large & ~small)} == {"-"}
    assert (values_of(before)["objective"], values_of(after)["objective"]) == (7, 6)


def no(before, after):
    assert (values_of(before)["within-budget"], values_of(after)["within-budget"]) == (1, 0)
    assert values_of(after)["formulas"] > 1e12


def undecided(before, after):
    assert values_of(before)["within-budget"] == 1
    assert str(scene_of(after).numbers()["within-budget"]) == "undecided"
    assert values_of(after)["found"] == 5 * after.query["table"][0].count("1")


def price(before, after):
    table, truth = after.query["table"][0], rule_table(4, 7)
    assert table.count("-") == 16 - 12
    assert [values_of(state)["mistakes"] for state in (before, after)] == [0, 1]
    assert values_of(after)["length"] < values_of(before)["length"]
    assert mistakes(chosen(after.values).formula, table) == [i for i in range(16) if table[i] != truth[i]]


def street(before, after):
    numbers = values_of(after)
    assert numbers["least-norm"] < values_of(before)["your-norm"] < np.inf
    assert numbers["margin"] == approx(numbers["least-norm"] ** -0.5)
    assert len(mark(after, "support point")["x"]) == numbers["support"] == 3


def arrival(before, after):
    before, after = values_of(before), values_of(after)
    assert before["norm"] < after["norm"] == approx(after["least-norm"])
    assert after["hinge"] == 0 < before["hinge"]
