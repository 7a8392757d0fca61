import itertools

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import linprog, minimize
from sklearn.metrics import hinge_loss

from core import lines
from core.losses import decisions, hinge, logistic, squared, zero_one
from core.shapes import SHAPES, draw


def mistakes(x, y):
    return zero_one(y * lines.scores(lines.best_zero_one_line(x, y), x)).sum()


def fewest_by_brute_force(x, y):
    """The fewest samples to drop so that a linear program can separate the rest."""
    rows = y[:, None] * np.column_stack([np.ones(len(y)), x])
    for dropped in range(len(y)):
        for kept in itertools.combinations(rows, len(y) - dropped):
            if linprog(np.zeros(3), A_ub=-np.array(kept), b_ub=-np.ones(len(kept)), bounds=(None, None)).success:
                return dropped
    raise AssertionError


def test_xor_needs_one_mistake():
    assert mistakes(np.array([[0.0, 0], [1, 1], [0, 1], [1, 0]]), np.array([1, 1, -1, -1])) == 1


on_a_grid = st.tuples(st.integers(0, 3), st.integers(0, 3), st.sampled_from([-1, 1]))


@given(st.lists(on_a_grid, min_size=2, max_size=9), st.sampled_from([1, 0.1, 0.37]))
@example([(0, 0, -1), (0, 1, -1), (1, 3, 1), (2, 2, 1)], 1)  # two points tie, but for rounding
def test_the_sweep_is_exact_even_with_repeated_and_collinear_points(points, spacing):
    grid, y = np.array(points)[:, :2], np.array(points)[:, 2]
    assert mistakes(grid * spacing + 0.3, y) == fewest_by_brute_force(grid, y)


@pytest.mark.parametrize("name", ["moons", "xor", "strays"])
def test_no_line_at_any_of_many_angles_beats_the_sweep(name):
    sample = draw(SHAPES[name], 60, 0.3, 1)
    x, y = sample.x, 2 * sample.y - 1
    cuts = [lines.best_cut(x, y, w) for w in lines.direction(np.linspace(0, np.pi, 3000)).T]
    assert mistakes(x, y) == min(zero_one(y * lines.scores(theta, x)).sum() for theta in cuts)


@pytest.mark.parametrize(
    ("loss", "best"),
    [(logistic, lines.best_logistic_line), (hinge, lines.best_hinge_line), (squared, lines.best_squared_line)],
)
def test_each_optimizer_matches_a_general_search(loss, best):
    sample = draw(SHAPES["strays"], 50, 0.3, 0)
    x, y = sample.x, 2 * sample.y - 1

    def mean_loss(theta):
        return loss(y * lines.scores(theta, x)).mean()

    searched = minimize(mean_loss, np.ones(3), method="Nelder-Mead", options={"xatol": 1e-9, "fatol": 1e-12}).fun
    assert searched - 1e-3 <= mean_loss(best(x, y)) <= searched + 1e-9


def test_losses_by_hand():
    margins = np.array([-1.0, 0, 2])
    assert zero_one(margins).tolist() == [1, 1, 0]
    assert squared(margins).tolist() == [4, 1, 1]
    assert hinge(margins).mean() == hinge_loss([1, -1, 1], [-1, 0, 2]) == 1
    assert logistic(np.array([0.0, -1000, 1000])) == approx([np.log(2), 1000, 0])


@given(st.floats(-50, 50).filter(lambda f: abs(f) > 1e-6))
def test_the_stand_ins_bound_the_mistakes_and_decide_by_sign(score):
    m = np.array([score])
    assert min(hinge(m), squared(m), logistic(m) / np.log(2)) >= zero_one(m)
    assert all(decisions(loss, score) == [np.sign(score)] for loss in (zero_one, logistic, hinge, squared))


@pytest.mark.parametrize("shift", [0, 1, 9])
def test_holding_samples_to_their_side_leaves_the_hinge_line_exact(shift, monkeypatch):
    rng = np.random.default_rng(shift)
    y = rng.choice([-1, 1], 600)
    x = rng.normal(size=(600, 2)) + shift * y[:, None]
    whole = lines.best_hinge_line(x, y)
    monkeypatch.setattr(lines, "IN_DOUBT", 20)
    held, free = (hinge(y * lines.scores(theta, x)).mean() for theta in (lines.best_hinge_line(x, y), whole))
    assert held == approx(free, abs=1e-9)
