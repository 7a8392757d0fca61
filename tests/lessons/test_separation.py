"""Separation: its gestures, its sentences, and what it does when the solver runs out of time."""

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import OptimizeResult

from core import shortest_formula
from core.formulas import coverage
from pages.separation import SEPARATION, solving, trade_off
from pages.separation.karnaugh import layout
from pages.separation.lines import separation
from pages.separation.points import every_sample
from tests.lessons.awkward import assert_copes, awkward, download, ordinary
from tests.stage import (
    assert_script_prints_the_readouts,
    frame_at,
    mark,
    numbers,
    sentence,
    state_at,
    uploaded,
    values_of,
)

EMPTY = "separation?formula="
LINES, HINGE = "separation?view=lines", "separation?view=hinge"
EXAM = "&data=drawn&points=0,0,A&points=2,0,B&points=5,1,B"
TABLES = awkward()


def after_stroke(link, name, start, end=None):
    end = end or start
    return frame_at(link, (name, *end, 0, False, (start, end)))["query"]


def test_blocks_are_drawn_joined_and_removed():
    assert after_stroke(EMPTY, "block", (0, 0), (1, -1))["formula"] == ["¬a ∧ ¬c"]
    assert after_stroke(EMPTY, "block", (3, -2), (0, -2))["formula"] == ["c ∧ d"]
    assert after_stroke(f"{EMPTY}a'b'c'", "block", (3, 0), (3, -1))["formula"] == ["¬b ∧ ¬c"]
    assert after_stroke(f"{EMPTY}a'c' or cd", "block", (1, 0))["formula"] == ["c ∧ d"]
    assert after_stroke(f"{EMPTY}a", "block", (-1, 0.8))["formula"] == ["a"]
    assert [frame_at(f"{EMPTY}a or b", ("drop", x))["query"]["formula"][0] for x in (1, 2, 3)] == ["b", "a or b", "a"]


def test_labels_are_clicked_or_typed():
    link = "separation?variables=2&table=10-1"
    assert [after_stroke(link, "label", at)["table"][0] for at in [(0, 0), (0, -1), (1, 0)]] == ["00-1", "1--1", "1011"]
    assert frame_at(link, table=["0 1", "1 -"])["query"]["table"] == ["011-"]


@pytest.mark.parametrize("variables", [2, 3, 4, 5])
def test_neighbors_on_the_map_differ_in_one_variable(variables):
    places = layout(variables)[2]
    first, second = np.nonzero(np.isclose(np.linalg.norm(places[:, None] - places, axis=2), 1))
    assert len(np.unique(places, axis=0)) == 2**variables
    assert set(np.bitwise_count(first ^ second)) == {1}
    assert coverage(["1" + "-" * (variables - 1)], variables).sum() == 2 ** (variables - 1)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (f"{EMPTY}1&m=5", "covers 6 of the 0s"),
        (f"{EMPTY}&m=5", "No separator has length 5 or less"),
        (f"{EMPTY}a'b'c' or bd or cd", "It can be done with fewer"),
        (f"{EMPTY}a'b'c' or bd or cd&reveal=1", "It can be done with 6"),
        (f"{EMPTY}a'c' or bd or cd", "No separator is shorter"),
        (f"{EMPTY}e", "the variables are a, b, c, d"),
        (f"{EMPTY}a'c' or bd or cd&seconds=0&m=6", "6 literals. A separator of length at most 6 exists"),
        ("separation?view=trade-off&lam=0", "every separator is a minimizer"),
        ("separation?view=trade-off&lam=1", "has 0 literals"),
        (f"{LINES}{EXAM}&m=1&reveal=1", "The witness is f = −1 + 1 x₁."),
        (f"{LINES}{EXAM}&m=0.99&reveal=1", "the hulls are 2 apart, so ‖w‖² is at least 1"),
        (f"{LINES}{EXAM}&line=0.5,0&line=0.5,1", "needs ‖w‖² = 4 "),
        (f"{LINES}{EXAM}&line=3,0&line=3,1", "makes 1 mistake"),
        (f"{LINES}&data=xor&m=1e30", "No line separates"),
        (f"{HINGE}&data=xor", "still has a minimizer"),
    ],
)
def test_sentences(link, words):
    assert words in sentence(link)


def test_no_formula_is_shorter_than_the_challenge_asks():
    challenge = SEPARATION.text.challenges[0]
    assert numbers(f"separation?{challenge.start}&reveal=1")["shortest"] == challenge.at_most


@pytest.mark.parametrize("view", ["formulas", "budget"])
def test_a_timed_out_answer_is_undecided_and_is_not_kept_as_final(monkeypatch, view):
    link = f"separation?view={view}&variables=3&table=01-10100&m=1&seconds=20"
    solving.PREPARED.discard(lambda key: "01-10100" in key)
    real = shortest_formula.milp

    def stopped(*given, **more):
        return OptimizeResult(status=1, x=real(*given, **more).x)

    with monkeypatch.context() as patch:
        patch.setattr(shortest_formula, "milp", stopped)
        frame = frame_at(link)
        assert frame["provisional"]
        assert "undecided" in frame["strip"]["text"].lower()
        assert "undecided" in [readout["text"] for readout in frame["readouts"]]
    assert not frame_at(link)["provisional"]
    assert "undecided" not in str(frame_at(link)).lower()


def test_one_frontier_serves_both_sliders(monkeypatch):
    link = "separation?view=trade-off"
    numbers(link)
    monkeypatch.setattr(trade_off, "frontier", None)
    assert [numbers(f"{link}&m={m}")["fewest"] for m in (0, 1, 4, 7, 8)] == [4, 2, 1, 1, 0]
    assert [numbers(f"{link}&lam={lam}")["length"] for lam in (0.01, 0.025, 0.1, 0.2)] == [8, 4, 1, 0]


def test_the_trade_off_of_five_variable_parity_is_decided():
    state = state_at("separation?view=trade-off&data=parity&variables=5&lam=0.01&m=16")
    assert values_of(state)["fewest"] == 8
    assert_script_prints_the_readouts(state)


@pytest.mark.parametrize(("link", "names"), [(EMPTY, ["shortest"]), (LINES, ["least-norm", "margin", "support"])])
def test_the_optimum_waits_until_it_is_asked_for(link, names):
    hidden, shown = numbers(link), state_at(f"{link}&reveal=1")
    assert all(hidden[name] is None and values_of(shown)[name] > 0 for name in names)


def test_inseparable_data_shows_a_point_of_both_hulls():
    state = state_at(f"{LINES}&data=drawn&points=0,0,A&points=2,2,A&points=0,2,B&points=2,0,B")
    star = mark(state, "in both hulls")
    assert [*star["x"], *star["y"]] == approx([1, 1])
    assert download(state, "predictions")["weight in the hull"].tolist() == approx([0.5] * 4)
    assert values_of(state)["within-budget"] == 0


def test_on_a_table_that_point_is_in_the_data_s_own_units():
    state = state_at(f"{LINES}&data=iris&positive=virginica")
    star, file = mark(state, "in both hulls"), download(state, "predictions")
    for _, rows in file.groupby("label ±1"):
        average = rows["weight in the hull"] @ rows[state.query["columns"]]
        assert average.tolist() == approx([*star["x"], *star["y"]])


def test_breast_cancer_is_separable_with_all_30_inputs():
    state = state_at(f"{LINES}&data=breast-cancer&m=1e6")
    problem, theta = every_sample(state.values), separation(state.values).theta
    assert problem.z.shape == (569, 30)
    assert problem.margins(theta).min() == approx(1)
    assert values_of(state)["within-budget"] == 1
    early, late = (numbers(f"{HINGE}&data=breast-cancer&lam={lam}") for lam in (1e-7, 1e-8))
    assert early["hinge"] > late["hinge"] == 0
    assert late["norm"] == approx(values_of(state)["least-norm"])


@pytest.mark.parametrize("data", ["two-blobs", "drawn", "iris", "penguins"])
def test_the_hinge_loss_ends_at_the_separator(data):
    found = numbers(f"{HINGE}&data={data}&lam=1e-5")
    assert found["norm"] == approx(numbers(f"{LINES}&data={data}&reveal=1")["least-norm"])
    assert "This is the separator of least norm" in sentence(f"{HINGE}&data={data}&lam=1e-5")


def test_at_the_very_lambda_of_arrival_the_street_is_empty():
    link = f"{HINGE}&data=drawn&points=0,0,A&points=2,0,B&lam=0.5"
    assert "They agree from λ = 0.5 down" in str(frame_at(link))
    assert "This is the separator of least norm" in sentence(link)
    assert numbers(link)["hinge"] == 0


def test_a_long_formula_is_written_short():
    short, long = (str(frame_at(f"separation?data=parity&reveal=1&variables={count}")) for count in (3, 5))
    assert ": a ∧ b ∧ c'" in short
    assert ": abcde'" in long
    assert "each ∧ left out" in long


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("link", [LINES, HINGE])
def test_awkward_tables(link, table):
    assert_copes(f"{link}&data=upload", TABLES[table])


@pytest.mark.parametrize("columns", ["", "&columns=c0&columns=c1&columns=c2"])
@pytest.mark.parametrize("apart", [0, 20])
def test_a_large_table(columns, apart):
    table = ordinary(5000, classes=2)
    table["c0"] = table["c0"] + apart * (table["label"] == "kind 1")
    lines, hinge = (assert_copes(f"{link}&data=upload{columns}", table) for link in (f"{LINES}&reveal=1", HINGE))
    assert np.isfinite(values_of(lines)["least-norm"]) == bool(apart)
    assert not apart or download(lines, "predictions")["y·f"].min() == approx(1)
    assert "Fitted to those drawn" in hinge.view.scene(hinge.values).panels[0].note
    assert_script_prints_the_readouts(lines)
    assert_script_prints_the_readouts(hinge)


def test_too_many_inputs_for_so_many_rows_get_a_sentence():
    link = f"{LINES}&data=upload" + "".join(f"&columns=c{i}" for i in range(201))
    assert "With 5,000 rows, this view takes at most 200 inputs" in sentence(link, uploaded(ordinary(5000, 201)))
