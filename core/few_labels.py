"""How well a classifier does with only n labels for each class, over many draws of those labels.

train  (N, D)     the training examples, as raw inputs or as features; dense or sparse
y      (N,)       their classes, from 0 to C − 1, of which a draw sees only n·C
drawn  (R, C, n)  the rows that each of R draws labels
"""

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Floats, Ints
from core.pretraining import Rows

DRAWS = 30
TIE = 1e-10  # squared distances that differ by less are equal


def label_orders(y: Ints) -> Ints:
    """(R, C, the smallest class's size). A draw of n labels is the first n, so more only add."""
    rng = np.random.default_rng(0)
    members = [np.flatnonzero(y == c) for c in range(y.max() + 1)]
    most = min(map(len, members))
    return np.array([[rng.permutation(rows)[:most] for rows in members] for _ in range(DRAWS)])


def class_means(train: Rows, drawn: Ints) -> Floats:
    """(R·C, D). The classifier's whole training: the mean of each class's labeled examples."""
    draws, classes, n = drawn.shape
    cells = np.ones(drawn.size), drawn.ravel(), np.arange(0, drawn.size + 1, n)
    sums = csr_array(cells, (draws * classes, train.shape[0])) @ train
    return np.asarray((sums.toarray() if isinstance(sums, csr_array) else sums) / n)


def accuracies(train: Rows, drawn: Ints, test: Rows, y_test: Ints) -> Floats:
    """(R,): the share of test examples whose nearest class mean is their own class's.

    A tie is drawn by lot, so an example that is as near to two means is half right.

    >>> x = np.array([[0.0], [4], [8]])
    >>> accuracies(x, np.array([[[0], [2]], [[1], [2]]]), np.array([[6.0]]), np.array([1]))
    array([1. , 0.5])
    """
    means = class_means(train, drawn)
    distances = np.ascontiguousarray(-2 * means @ test.T)
    distances += np.sum(means**2, axis=1, keepdims=True)  # ‖x − m‖², less ‖x‖²
    by_class = distances.reshape(len(drawn), -1, len(y_test))
    nearest = by_class <= by_class.min(axis=1, keepdims=True) + TIE
    right = nearest[:, y_test, np.arange(len(y_test))]
    return np.asarray(np.mean(right / nearest.sum(axis=1, dtype=np.uint8), axis=1))
