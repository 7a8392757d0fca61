"""The lasso's exact path, by least angle regression (LARS) on the Gram matrix.

w minimizes λ‖w‖₁ + MSE(w) when the loss pulls on each nonzero weight with exactly λ·sign(w_j),
and on each zero weight with at most λ. So w is linear in λ until a weight enters or leaves.

gram   (D, D) the second derivatives of the MSE
signs  (D,) ±1 for the weights in use, and 0 for the others
speed  (D,) how fast each weight grows as λ falls
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.penalties import Loss

ROUNDING = 1e-11
MOST_EVENTS = 100_000


@dataclass(frozen=True)
class LassoPath:
    knots: Floats  # (K,) the λ at which a weight enters or leaves, rising from 0
    weights: Floats  # (K, D)

    def at(self, lam: float | Floats) -> Floats:
        """The minimizer, on the straight line between the knots on either side of λ."""
        above = np.minimum(np.searchsorted(self.knots, lam, side="right"), len(self.knots) - 1)
        low, high = self.knots[above - 1], self.knots[above]
        share = (np.minimum(lam, high) - low) / np.where(high > low, high - low, 1)
        share = np.where(share > 1 - ROUNDING, 1, share)[..., None]  # exactly 0 on a knot too
        return np.asarray((1 - share) * self.weights[above - 1] + share * self.weights[above])

    @cached_property
    def entries(self) -> Floats:
        """(D,): each weight first leaves 0 as λ falls below this. It is 0 if it never does."""
        in_use_below = (self.weights[:-1] != 0) * self.knots[1:, None]
        return np.asarray(in_use_below.max(axis=0, initial=0))

    @cached_property
    def order(self) -> Ints:
        """The inputs, from the first to enter to the last."""
        return np.argsort(-self.entries, kind="stable")


def solve_in_use(gram: Floats, signs: Floats, right: Floats) -> Floats:
    """Solve gram·x = right among the weights in use. The rest of x is 0."""
    used, x = signs.nonzero()[0], np.zeros(len(signs))
    x[used] = np.linalg.solve(gram[used[:, None], used], right[used])
    return x


def is_redundant(gram: Floats, signs: Floats, j: int) -> bool:
    """Is input j a combination of those in use? Then it has nothing to add."""
    explained = gram[j] @ solve_in_use(gram, signs, gram[j])
    return bool(gram[j, j] - explained <= ROUNDING * gram[j, j])


def next_event(
    gram: Floats, pull: Floats, signs: Floats, w: Floats, speed: Floats, lam: float
) -> tuple[float, int, float]:
    """How far λ falls until a weight enters or leaves; which weight; and its new sign."""
    used = signs != 0
    easing = speed[used] @ gram[used]  # how fast each pull falls
    # Three gaps may close: from the pull up to λ, from it down to −λ, and from w back to 0.
    gaps = np.array([lam - pull, lam + pull, signs * w])
    rates = np.array([1 - easing, 1 + easing, -signs * speed])
    up, down, back = np.where(rates > ROUNDING, gaps / np.maximum(rates, ROUNDING), np.inf)
    falls = np.where(used, back, np.minimum(up, down))
    falls[falls < ROUNDING * lam] = 0  # a tie, which goes to the first input
    for j in falls.argsort(kind="stable").tolist():
        if falls[j] >= lam:
            break
        if signs[j]:
            return falls[j], j, 0
        if not is_redundant(gram, signs, j):
            return falls[j], j, 1 if up[j] <= down[j] else -1
    return lam, -1, 0


def lasso_path(loss: Loss) -> LassoPath:
    """Start at the λ where every weight is 0, and lower it from one event to the next.

    >>> lasso_path(Loss(np.eye(2), np.array([3.0, -1]))).at(4).tolist()
    [1.0, 0.0]
    """
    gram = 2 * loss.a.T @ loss.a
    w, signs = np.zeros((2, len(gram)))
    lam = float(np.abs(loss.pull(w)).max())
    path, noise = {lam: w}, ROUNDING * float(np.linalg.norm(loss.y))
    for _ in range(MOST_EVENTS):
        speed = solve_in_use(gram, signs, signs)
        fall, j, sign = next_event(gram, loss.pull(w), signs, w, speed, lam)
        if lam - fall <= noise:
            path[0.0] = w + lam * speed if lam > noise else w
            return LassoPath(np.array(list(path))[::-1], np.array(list(path.values()))[::-1])
        lam, w = lam - fall, w + fall * speed
        signs[j], w[j] = sign, 0
        path[lam] = w
    raise ArithmeticError("the lasso's path does not end")
