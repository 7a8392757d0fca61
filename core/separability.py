"""Does unpenalized logistic regression have a minimizer on this data?"""

import numpy as np
from scipy.linalg import orth
from scipy.optimize import linprog

from core.arrays import Floats, Ints


def can_improve_forever(features: Floats, y: Ints) -> bool:
    """Is there a direction of the weights that raises some margin and lowers none?

    Along such a direction the NLL falls without end. That happens when the classes are
    separable, and also when only one of several classes, or part of one, can be split off.
    A margin is a sample's own class's score less another class's, so this is a linear program.
    """
    columns = orth(np.column_stack([np.ones(len(y)), features]))  # same span, well conditioned
    one_hot = np.eye(int(y.max()) + 1)
    sample, rival = np.nonzero(one_hot[y] == 0)
    contrast = (one_hot[y[sample]] - one_hot[rival])[:, 1:]  # class 0's score stays at 0
    margins = (contrast[:, :, None] * columns[sample, None, :]).reshape(len(sample), -1)
    best = linprog(-margins.sum(axis=0), A_ub=-margins, b_ub=np.zeros(len(sample)), bounds=(-1, 1))
    return best.fun is not None and best.fun < -1e-6
