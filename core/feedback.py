"""The learner of core.learning when it is told less than a label.

x (R, N, D) and y (R, N) hold the same kind of samples in R orders.
With labels, a sample counts toward the marker of its class: its owner is y.
"""

from itertools import permutations

import numpy as np

from core.arrays import Floats, Ints
from core.learning import NOBODY, K, guess, means


def group_without_labels(x: Floats) -> Ints:
    """The first K samples each start a group. Every later one joins the nearest marker."""
    groups = np.tile(np.arange(x.shape[1]), (len(x), 1))
    for n in range(K, x.shape[1]):
        groups[:, [n]] = guess(x[:, [n]], means(x[:, :n], groups[:, :n]))
    return groups


def name_groups(groups: Ints, y: Ints) -> Ints:
    """For scoring only: each sample's group, under the K names that agree best with y."""
    namings = np.array(list(permutations(range(K))))
    best = (namings[:, groups] == y).sum(axis=2).argmax(axis=0)
    return np.take_along_axis(namings[best], groups, axis=1)


def rewarded(guesses: Ints, y: Ints) -> Ints:
    """The owners: “right” tells the class, but “wrong” leaves K − 1 classes open."""
    return np.where(guesses == y, guesses, NOBODY)


def guess_for_reward(x: Floats, y: Ints, dice: Floats) -> Ints:
    """Guess each sample in turn. `dice` (R, N, 2) are uniform from 0 to 1.

    It guesses blindly with chance 1 / (1 + m), where m counts its rewards for the class that
    it knows least. Otherwise it would never try a class that has no marker.
    """
    guesses = (K * dice[..., 1]).astype(np.int64)
    for n in range(x.shape[1]):
        owners = rewarded(guesses[:, :n], y[:, :n])
        m = (owners[..., None] == np.arange(K)).sum(axis=1).min(axis=1)
        nearest = guess(x[:, [n]], means(x[:, :n], owners))[:, 0]
        guesses[:, n] = np.where(dice[:, n, 0] < 1 / (1 + m), guesses[:, n], nearest)
    return guesses
