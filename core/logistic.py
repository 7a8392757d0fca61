"""Logistic regression by Newton's method: minimize λ‖w‖² + NLL.

φ     (1 + D, N)  the features, a sample to a column; the first row is all ones
y     (N,)        labels 0 … C − 1
θ     (C − 1, 1 + D): b, then w. Only differences of scores matter, so C − 1 rows are enough.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np
from scipy.linalg import helmert

from core.arrays import Floats, Ints

MOST_STEPS = 200
MOST_WORK = 4e10  # multiplications in all the steps, which is a few seconds
BATCH = 2000  # samples at a time: few enough to stay in the processor's cache
SETTLED = 1e-12  # a step that promises to gain less than this is the last
DAMPING = 1e-14  # keeps the Hessian invertible where the data leaves a direction flat


def contrasts(classes: int) -> Floats:
    """(C, C − 1): what turns the rows of θ into one row for each class.

    Two classes get the scores 0 and f. More get scores that add up to 0, as the penalty would
    make them anyway, by a rotation that keeps ‖w‖.
    """
    return np.array([[0.0], [1.0]]) if classes == 2 else np.asarray(helmert(classes).T)


def log_probabilities(scores: Floats) -> Floats:
    """The logarithm of the softmax of each column. The shift keeps exp from overflowing."""
    shifted = scores - scores.max(axis=0)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=0)))


@dataclass(frozen=True)
class Objective:
    phi: Floats
    y: Ints
    lam: float

    @cached_property
    def contrast(self) -> Floats:
        return contrasts(int(self.y.max()) + 1)

    @cached_property
    def one_hot(self) -> Floats:
        return np.equal.outer(np.arange(len(self.contrast)), self.y).astype(float)

    @cached_property
    def price(self) -> Floats:
        """λ for each weight, and 0 for the intercept."""
        return np.append(0, np.full(len(self.phi) - 1, self.lam))

    def at(self, theta: Floats) -> tuple[float, Floats]:
        """The objective, and the probabilities p (C, N)."""
        log_p = log_probabilities(self.contrast @ theta @ self.phi)
        nll = -np.vdot(self.one_hot, log_p) / len(self.y)
        p = np.exp(log_p.clip(min=-200))  # as good as −∞, and underflow is slow
        return float(np.sum(self.price * theta**2) + nll), p

    def gradient(self, theta: Floats, p: Floats) -> Floats:
        errors = (p - self.one_hot) / len(self.y)
        return np.asarray(2 * self.price * theta + self.contrast.T @ (errors @ self.phi.T))

    def hessian(self, p: Floats) -> Floats:
        """Block (j, k) is the mean of φφᵀ, weighted by how contrasts j and k covary under p."""
        rows, (width, n) = self.contrast.T, self.phi.shape
        means, blocks = rows @ p, np.zeros((len(rows), width, len(rows), width))
        for j, k in combinations_with_replacement(range(len(rows)), 2):
            covariance = ((rows[j] * rows[k]) @ p - means[j] * means[k]) / n
            for some in (slice(start, start + BATCH) for start in range(0, n, BATCH)):
                blocks[j, :, k] += (self.phi[:, some] * covariance[some]) @ self.phi[:, some].T
            blocks[k, :, j] = blocks[j, :, k]
        return np.diag(np.tile(2 * self.price, len(rows))) + blocks.reshape(len(rows) * width, -1)

    def holds_a_minimum(self, theta: Floats) -> bool:
        """Does the bowl curve up too much here for any direction to lead down forever?

        Along a direction that lowers no margin, curvature ≤ the largest margin × the slope.
        """
        p = self.at(theta)[1]
        largest_margin = np.sqrt(2 * np.sum(self.phi**2, axis=0).max())
        slope = np.linalg.norm(self.gradient(theta, p)) + SETTLED
        return bool(np.linalg.eigvalsh(self.hessian(p))[0] > largest_margin * slope)


def affordable_steps(samples: int, parameters: int) -> int:
    return min(MOST_STEPS, round(MOST_WORK / (samples * parameters * (parameters + 150))))


def newton(objective: Objective) -> Floats:
    """Jump to the bottom of the objective's parabola; if that gains too little, go half as far.

    Where there is no minimizer, it stops once next to nothing is left to gain. On a
    very large problem it may run out of steps, and the gradient then shows it.
    """
    theta = np.zeros((objective.contrast.shape[1], len(objective.phi)))
    value, p = objective.at(theta)
    for _ in range(affordable_steps(len(objective.y), theta.size)):
        gradient, hessian = objective.gradient(theta, p), objective.hessian(p)
        damped = hessian + DAMPING * np.diag(1 + hessian.diagonal())
        step = np.linalg.solve(damped, gradient.ravel()).reshape(theta.shape)
        promise, before = np.vdot(gradient, step), value
        value, p = objective.at(theta - step)
        while value > before - promise / 100 and promise > SETTLED:
            step, promise = step / 2, promise / 2
            value, p = objective.at(theta - step)
        if value <= before + SETTLED:
            theta = theta - step
        if promise <= SETTLED:
            break
    return theta
