"""A test with one design parameter: it calls a patient ill if a measurement reaches θ.

x (N,) holds the measurements, and y (N,) is 1 for the ill and 0 for the healthy.
`sign` is +1 if the ill measure high, and −1 if they measure low.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints


def decide(x: Floats, theta: float, sign: int) -> Ints:
    """1 where x ≥ θ; or with a sign of −1, where x ≤ θ."""
    return (sign * x >= sign * theta).astype(np.int64)


@dataclass(frozen=True)
class Sweep:
    """Every different test on one set of patients, from calling no one ill to calling all ill."""

    theta: Floats  # (K + 1,) for K different measurements; each test's strictest threshold
    tp: Ints
    fp: Ints

    @property
    def errors(self) -> Ints:
        return np.asarray(self.fp + self.tp[-1] - self.tp)


def sweep(x: Floats, y: Ints, sign: int) -> Sweep:
    """Relax θ past one measurement after another. Equal measurements change sides together."""
    values, place = np.unique(-sign * x, return_inverse=True)
    tp, fp = (np.bincount(place[y == c] + 1, minlength=len(values) + 1).cumsum() for c in (1, 0))
    return Sweep(-sign * np.append(-np.inf, values), tp, fp)


def threshold_of(tests: Sweep, k: int) -> float:
    """A θ that gives the k-th test: a short number near the middle of the gap that it has."""
    values = tests.theta[1:]
    beyond = np.sign(tests.theta[0]) * (max(np.ptp(values) / 25, abs(values[0]) / 1e12) or 1)
    reached, spared = np.concatenate([[values[0] + beyond], values, [values[-1] - beyond]])[k:][:2]
    middle, gap = (reached + spared) / 2, abs(reached - spared)
    rounded = (float(f"{middle:.{digits}g}") for digits in range(1, 18))
    return next((r for r in rounded if abs(r - middle) < gap / 4 and r != spared), float(reached))


def best_threshold(tests: Sweep) -> float:
    """The θ with the fewest errors. Of several, the one that calls the fewest ill."""
    return threshold_of(tests, int(tests.errors.argmin()))


def area_under_roc(tests: Sweep) -> float:
    """The chance that an ill patient looks more ill than a healthy one. A tie counts half."""
    return float(np.trapezoid(tests.tp / tests.tp[-1], tests.fp / tests.fp[-1]))
