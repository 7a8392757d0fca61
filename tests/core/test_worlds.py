"""Worlds, twins and guessers, by hand and by brute force."""

from itertools import product
from math import comb, exp

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from core.worlds import (
    UNSEEN,
    every_world,
    expected_error,
    label_changes,
    majority,
    mistakes,
    nearest,
    number_of,
    optimal,
    perverse,
    twin,
    world_weights,
)

boards = (
    st.lists(st.sampled_from([0, 1, UNSEEN]), min_size=12, max_size=12)
    .filter(lambda b: 1 <= b.count(UNSEEN) <= 6)
    .map(np.array)
)


@given(boards)
def test_every_world_is_listed_once_and_paired(seen):
    worlds, unseen = every_world(seen), seen == UNSEEN
    assert list(map(tuple, worlds[:, unseen])) == list(product([0, 1], repeat=unseen.sum()))
    assert np.all(worlds[:, ~unseen] == seen[~unseen])
    assert [number_of(twin(world, seen), seen) for world in worlds] == list(range(len(worlds)))[::-1]


@given(boards)
def test_every_way_to_guess_averages_one_half(seen):
    worlds, m = every_world(seen), np.sum(seen == UNSEEN)
    for guesses in [*worlds, nearest(seen), majority(seen), perverse(seen)]:
        wrong = mistakes(guesses, worlds)
        assert np.bincount(wrong).tolist() == [comb(m, k) for k in range(m + 1)]
        assert np.all(wrong + wrong[::-1] == m)
        assert expected_error(guesses, seen, world_weights(worlds, 0)) == 0.5


@given(boards, st.floats(-2, 2))
def test_no_guesses_beat_the_optimal_ones(seen, beta):
    worlds = every_world(seen)
    weights = world_weights(worlds, beta)
    least = min(expected_error(guesses, seen, weights) for guesses in worlds)
    assert expected_error(optimal(worlds, weights), seen, weights) == approx(least)
    assert sum(expected_error(rule(seen), seen, weights) for rule in (nearest, perverse)) == approx(1)


def test_label_changes_by_hand():
    plain, checkered, halves = np.zeros(12, int), np.arange(12) % 2, np.arange(12) // 6
    assert label_changes(np.array([plain, checkered, halves])).tolist() == [0, 17, 3]


def test_one_unseen_corner_by_hand():
    seen = np.array([UNSEEN] + [0] * 11)
    weights = world_weights(every_world(seen), 1.5)
    assert expected_error(nearest(seen), seen, weights) == approx(1 / (1 + exp(2 * 1.5)))


def test_ties_go_to_the_first_label():
    seen = np.array([1, UNSEEN, 0, *[UNSEEN] * 9])
    assert nearest(seen).tolist() == [1, 0, 0] * 4
    assert majority(seen).tolist() == [1] + [0] * 11
