"""Does unpenalized logistic regression have a minimizer on this data?"""

import numpy as np
from scipy.linalg import orth
from scipy.optimize import linprog

from core.arrays import Floats, Ints

BATCH = 1000  # margins that join the program at a time


def can_improve_forever(features: Floats, y: Ints) -> bool:
    """Is there a direction of the weights that raises some margin and lowers none?

    Along such a direction the NLL falls without end. That happens when the classes are
    separable, and also when only one of several classes, or part of one, can be split off.
    A margin is a sample's own class's score less another class's, so this is a linear program.
    Few margins bind, so it starts with some, and adds those that its answer lowers.
    """
    columns = orth(np.column_stack([np.ones(len(y)), features]))  # same span, well conditioned
    one_hot = np.eye(int(y.max()) + 1)
    sample, rival = np.nonzero(one_hot[y] == 0)
    contrast = (one_hot[y[sample]] - one_hot[rival])[:, 1:]  # class 0's score stays at 0
    total = (len(one_hot) * one_hot[y] - 1)[:, 1:].T @ columns  # the sum of all margins
    held = np.arange(len(sample)) < BATCH
    while True:
        margins = (contrast[held, :, None] * columns[sample[held], None, :]).reshape(held.sum(), -1)
        best = linprog(-total.ravel(), A_ub=-margins, b_ub=np.zeros(len(margins)), bounds=(-1, 1))
        if best.fun is None or best.fun >= -1e-6:
            return False
        scores = columns @ np.asarray(best.x).reshape(total.shape).T
        change = np.where(held, 0, np.sum(contrast * scores[sample], axis=1))
        if change.min() > -1e-7:
            return True
        held[np.argsort(change)[:BATCH]] = True
