import numpy as np
from pytest import approx
from scipy.stats import entropy
from sklearn.metrics.pairwise import rbf_kernel

from core.ensemble import MEMBERS, count_votes, opinions, resample, split_uncertainty
from core.regions import grid_points


def test_two_kinds_of_toss_up():
    assert split_uncertainty(np.full((2, 2), 0.5)) == approx([np.log(2), np.log(2), 0])
    assert split_uncertainty(np.eye(2)) == approx([np.log(2), 0, np.log(2)])


def test_the_model_part_is_the_mean_divergence_from_the_mean():
    p = np.random.default_rng(0).dirichlet([1, 1, 1], MEMBERS)
    total, data, model = split_uncertainty(p)
    assert (total, data) == approx((entropy(p.mean(axis=0)), entropy(p, axis=1).mean()))
    assert model == approx(np.mean([entropy(member, p.mean(axis=0)) for member in p]))
    assert model > 0


def test_votes_are_kernel_sums_over_several_batches():
    x, copies = np.random.default_rng(0).normal(size=(1200, 2)), resample(np.arange(1200))
    across, up = np.linspace(-2, 2, 5), np.linspace(-1, 3, 4)
    expected = copies.T @ rbf_kernel(x, grid_points(across, up), gamma=0.5)
    assert count_votes(x, copies, across, up).reshape(MEMBERS, -1) == approx(expected)


def test_a_point_keeps_its_copies_and_has_one_on_average():
    every = resample(np.arange(1000))
    assert np.array_equal(resample(np.array([7, 3])), every[[7, 3]])
    assert every.mean() == approx(1, abs=0.02)


def test_members_share_out_their_votes_or_guess_in_turn():
    votes = np.array([[3, 1], [0.3, 0.1], [0, 0]])[..., None, None]
    assert opinions(votes)[..., 0, 0].tolist() == [[0.75, 0.25], [0, 1], [1, 0]]
