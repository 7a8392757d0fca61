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


def draw_labels(y: Ints, n: int) -> Ints:
    """The same draws whatever the features. A larger n only adds labels to each."""
    rng = np.random.default_rng(0)
    members = [np.flatnonzero(y == c) for c in range(y.max() + 1)]
    return np.array([[rng.permutation(rows)[:n] for rows in members] for _ in range(DRAWS)])


def class_means(train: Rows, drawn: Ints) -> Floats:
    """(R·C, D). The classifier's whole training: the mean of each class's labeled examples."""
    draws, classes, n = drawn.shape
    cells = np.arange(drawn.size) // n, drawn.ravel()
    sums = csr_array((np.ones(drawn.size), cells), (draws * classes, train.shape[0])) @ train
    return np.asarray((sums.toarray() if isinstance(sums, csr_array) else sums) / n)


def accuracies(train: Rows, drawn: Ints, test: Rows, y_test: Ints) -> Floats:
    """(R,): the share of test examples whose nearest class mean is their own class's.

    >>> x = np.array([[0.0], [4], [10]])
    >>> accuracies(x, np.array([[[0], [2]], [[1], [2]]]), np.array([[6.0]]), np.array([1]))
    array([1., 0.])
    """
    means = class_means(train, drawn)
    distances = np.sum(means**2, axis=1) - 2 * (test @ means.T)  # ‖x − m‖², less ‖x‖²
    decided = distances.round(10).reshape(len(y_test), len(drawn), -1).argmin(axis=2)
    return np.asarray(np.mean(decided == y_test[:, None], axis=0))
