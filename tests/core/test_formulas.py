from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from scipy.optimize import LinearConstraint, OptimizeResult, milp

from core import shortest_formula
from core.formula_frontier import cheapest, frontier, regularized_cost
from core.formula_text import UnreadableError, read_formula, write_formula
from core.formulas import count_formulas, coverage, evaluate, length, mistakes, with_term
from core.shortest_formula import shortest, within_budget
from core.truth_tables import parity_table, rule_table

AMPLE = 600  # seconds


def terms_of(variables):
    return ["".join(signs) for signs in product("01-", repeat=variables)]


def as_bits(term):
    rows = product("01", repeat=len(term))
    return sum(1 << i for i, x in enumerate(rows) if all(t in ("-", v) for t, v in zip(term, x, strict=True)))


@cache
def least_lengths(variables):
    """Of every Boolean function, by trying each term with every set of the terms before it."""
    least = np.full(2**2**variables, 99)
    least[0] = 0
    for term in terms_of(variables):
        np.minimum.at(least, np.arange(len(least)) | as_bits(term), least + variables - term.count("-"))
    return least


def brute_force(table):
    """The length and the mistakes of every function."""
    least = least_lengths(len(table).bit_length() - 1)
    ones, zeros = (sum(1 << i for i, label in enumerate(table) if label == c) for c in "10")
    functions = np.arange(len(least))
    return least, np.bitwise_count(functions & zeros | ~functions & ones)


def random_tables(variables, count):
    rng = np.random.default_rng(variables)
    return ["".join(rng.choice(list("01-"), 2**variables, p=[0.4, 0.4, 0.2])) for _ in range(count)]


def test_by_hand():
    assert set(shortest("0110", AMPLE).formula) == {"01", "10"}
    assert shortest("0-11", AMPLE).formula == ("1-",)
    assert [shortest(table, AMPLE).formula for table in ("----", "00-0", "1-11")] == [(), (), ("--",)]
    assert length(read_formula("(a ∧ ¬c) ∨ (a ∧ b)", 3)) == 4


def test_the_shortest_is_that_of_brute_force():
    for table in [*map("".join, product("01-", repeat=4)), *random_tables(3, 30), *random_tables(4, 30)]:
        (lengths, wrong), found = brute_force(table), shortest(table, AMPLE)
        assert (found.length, mistakes(found.formula, table), found.proven) == (lengths[wrong == 0].min(), [], True)
        assert [within_budget(found, found.length + more) for more in (-1, 0, 1)] == ["no", "yes", "yes"]


def test_five_variables_against_an_exhaustive_cover():
    for table in random_tables(5, 8):
        ones, zeros = (sum(1 << i for i, label in enumerate(table) if label == c) for c in "10")
        safe = [(as_bits(term), 5 - term.count("-")) for term in terms_of(5) if not as_bits(term) & zeros]

        @cache
        def least(left, safe=tuple(safe)):
            return min(size + least(left & ~bits) for bits, size in safe if bits & left & -left) if left else 0

        assert shortest(table, AMPLE).length == least(ones)


def test_the_frontier_and_every_lambda_against_brute_force():
    for table in [*map("".join, product("01-", repeat=4)), *random_tables(3, 30), *random_tables(4, 30)]:
        (lengths, wrong), front = brute_force(table), frontier(table)
        stairs = [wrong[lengths <= m].min() for m in range(33)]
        corners = [(m, fewest) for m, fewest in enumerate(stairs) if m == 0 or fewest < stairs[m - 1]]
        assert [(length(c.formula), len(mistakes(c.formula, table))) for c in front] == corners
        for lam in (0, 0.01, 0.03, 0.1, 1):
            cost = regularized_cost(cheapest(front, lam, 16), lam, 16)
            assert cost == pytest.approx((lam * lengths + wrong / 16).min())


@pytest.mark.parametrize("table", [rule_table(5, seed, flipped=3) for seed in range(3)])
def test_a_frontier_of_five_variables_against_an_integer_program(table):
    """Its unknowns: is this term used? Is this sample wrong?"""
    y, front, terms = np.array(list(table)), frontier(table), terms_of(5)
    covers, wrong = coverage(terms, 5), np.eye(32)
    ones = LinearConstraint(np.hstack([covers, wrong])[y == "1"], lb=1)
    zeros = LinearConstraint(np.hstack([covers, -32 * wrong])[y == "0"], ub=0)
    for price in (1.5, 3, 6):  # of a mistake, in literals
        cost = [length((term,)) for term in terms] + [price] * 32
        least = milp(cost, constraints=[ones, zeros], integrality=1, bounds=(0, 1)).fun
        assert min(corner.length + price * corner.mistakes for corner in front) == pytest.approx(least)
    assert (front[-1].length, front[-1].mistakes) == (shortest(table, AMPLE).length, 0)


@pytest.mark.parametrize("variables", [2, 3, 4, 5])
def test_parity_needs_a_full_term_for_each_one(variables):
    table = parity_table(variables)
    assert shortest(table, AMPLE).length == frontier(table)[-1].length == variables * 2 ** (variables - 1)


@pytest.mark.parametrize("incumbent", [False, True])
def test_a_solver_out_of_time_never_says_no(monkeypatch, incumbent):
    table, real = rule_table(4, 0), shortest_formula.milp

    def stopped(*given, **more):
        return OptimizeResult(status=1, x=real(*given, **more).x if incumbent else None)

    monkeypatch.setattr(shortest_formula, "milp", stopped)
    found = shortest(table, AMPLE)
    assert not mistakes(found.formula, table)
    assert {within_budget(found, m) for m in range(found.length)} == {"undecided"}
    assert within_budget(found, found.length) == "yes"


def test_the_real_solver_reports_its_time_limit():
    assert within_budget(shortest(f"0{30 * '1'}0", 1e-9), 0) == "undecided"  # too many ties to settle at a glance


def test_formulas_are_counted_as_by_listing_them():
    terms = terms_of(2)[:-1]
    lengths = [length(some) for size in range(9) for some in combinations(terms, size)]
    assert count_formulas(2, 13) == [1 + sum(each <= m for each in lengths) for m in range(14)]
    assert count_formulas(5, 1000)[-1] == 2 ** (3**5 - 1) + 1


def test_joining_terms_keeps_the_function_and_writing_keeps_the_formula():
    rng = np.random.default_rng(0)
    for _ in range(200):
        *formula, new = map(str, rng.choice(terms_of(3), 4))
        joined = with_term(tuple(formula), new)
        assert np.array_equal(evaluate(joined, 3), evaluate((*formula, new), 3))
        assert length(joined) <= length((*formula, new))
        assert read_formula(write_formula(joined), 3) == joined


@pytest.mark.parametrize("text", ["a and not b or c", "ab' + c", "(A & !B) | C", "a¬b ∨ c ∨ 0"])
def test_ways_to_type(text):
    assert read_formula(text, 3) == ("10-", "--1")


@pytest.mark.parametrize("text", ["(a or b) and c", "not (a and b)", "a and not a", "d", "a or not", "<b>"])
def test_what_is_not_a_formula_is_refused(text):
    with pytest.raises(UnreadableError):
        read_formula(text, 3)
