"""No free lunch on a board of twelve inputs, where every possible truth can be listed.

Cells are numbered in reading order. `seen` (12,) holds each cell's label, 0 or 1, or UNSEEN.
A world, and likewise a learner's guesses, is a labeling (12,) that agrees with what was seen.
With M cells unseen there are W = 2^M worlds, and `worlds` is (W, 12).
"""

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import softmax

from core.arrays import Floats, Ints

ROWS, COLUMNS = 4, 3
UNSEEN = -1
TIE = 1e-12  # a probability this close to one half is one half


def every_world(seen: Ints) -> Ints:
    """World number w has the binary digits of w in its unseen cells.

    >>> every_world(np.array([1, UNSEEN, UNSEEN])).tolist()
    [[1, 0, 0], [1, 0, 1], [1, 1, 0], [1, 1, 1]]
    """
    m = int(np.sum(seen == UNSEEN))
    worlds = np.tile(seen, (2**m, 1))
    worlds[:, seen == UNSEEN] = np.arange(2**m)[:, None] >> np.arange(m)[::-1] & 1
    return worlds


def number_of(labels: Ints, seen: Ints) -> int:
    """The number of the world that has these labels in the unseen cells."""
    return int("".join(map(str, labels[seen == UNSEEN])), 2)


def twin(labels: Ints, seen: Ints) -> Ints:
    """The same where a label was seen, and the opposite everywhere else."""
    return np.where(seen == UNSEEN, 1 - labels, seen)


def mistakes(guesses: Ints, worlds: Ints) -> Ints:
    """(W,): the wrong guesses in each world. They can only be in unseen cells."""
    return np.asarray(np.sum(guesses != worlds, axis=-1))


def label_changes(worlds: Ints) -> Ints:
    """(W,): how many pairs of cells share a side but not a label."""
    boards = worlds.reshape(-1, ROWS, COLUMNS)
    down, across = (np.abs(np.diff(boards, axis=axis)).sum(axis=(1, 2)) for axis in (1, 2))
    return np.asarray(down + across)


def world_weights(worlds: Ints, beta: float) -> Floats:
    """(W,): in proportion to exp(−β × label changes), with a sum of 1. At β = 0 all are equal."""
    return np.asarray(softmax(-beta * label_changes(worlds)))


def expected_error(guesses: Ints, seen: Ints, weights: Floats) -> float:
    """The share of the unseen cells that are guessed wrong, averaged over the worlds."""
    return float(weights @ mistakes(guesses, every_world(seen)) / np.sum(seen == UNSEEN))


def nearest(seen: Ints) -> Ints:
    """Copy the nearest seen label. Equally near ones vote, and a tie goes to label 0."""
    places = np.column_stack(np.divmod(np.arange(len(seen)), COLUMNS))
    distances = cdist(places, places[seen != UNSEEN], "sqeuclidean")
    voters = distances == distances.min(axis=1, keepdims=True)
    return np.asarray(np.where(2 * (voters @ seen[seen != UNSEEN]) > voters.sum(axis=1), 1, 0))


def perverse(seen: Ints) -> Ints:
    """Work out what the nearest label suggests, and say the opposite."""
    return twin(nearest(seen), seen)


def majority(seen: Ints) -> Ints:
    """Guess the commoner seen label everywhere. A tie goes to label 0."""
    return np.where(seen == UNSEEN, int(np.sum(seen == 1) > np.sum(seen == 0)), seen)


def optimal(worlds: Ints, weights: Floats) -> Ints:
    """Give each cell the label that it has in most of the worlds, by weight. A tie goes to 0."""
    return np.asarray(np.where(weights @ worlds > 0.5 + TIE, 1, 0))
