"""Judging a test by four counts. Ill is the positive class, 1; healthy is 0.

y (N,) holds the true labels and `decided` (N,) the test's. A ratio with nothing to divide by
is None: it is undefined, which is not the same as 0.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints


class Counts(NamedTuple):
    tp: int  # ill, and called ill
    fp: int  # healthy, but called ill: a false alarm
    fn: int  # ill, but called healthy: a miss
    tn: int  # healthy, and called healthy


def confusion(y: Ints, decided: Ints) -> Counts:
    """
    >>> confusion(np.array([1, 1, 1, 0]), np.array([1, 0, 0, 0]))
    Counts(tp=1, fp=0, fn=2, tn=1)
    """
    tn, fp, fn, tp = np.bincount(2 * y + decided, minlength=4).tolist()
    return Counts(tp, fp, fn, tn)


def share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def accuracy(c: Counts) -> float | None:
    """Of everyone, the share judged rightly."""
    return share(c.tp + c.tn, sum(c))


def error_ratio(c: Counts) -> float | None:
    """Of everyone, the share judged wrongly: the mean 0-1 loss."""
    return share(c.fp + c.fn, sum(c))


def precision(c: Counts) -> float | None:
    """Of those called ill, the share who are."""
    return share(c.tp, c.tp + c.fp)


def recall(c: Counts) -> float | None:
    """Of the ill, the share called ill. Also named sensitivity."""
    return share(c.tp, c.tp + c.fn)


def false_alarm_rate(c: Counts) -> float | None:
    """Of the healthy, the share called ill: 1 − specificity."""
    return share(c.fp, c.fp + c.tn)


def screened(people: int, prevalence: float, sensitivity: float, specificity: float) -> Counts:
    """The counts to expect when everyone is tested, in whole people.

    >>> screened(100_000, 0.001, 0.99, 0.99)
    Counts(tp=99, fp=999, fn=1, tn=98901)
    """
    ill = round(people * prevalence)
    healthy = people - ill
    tp, tn = round(ill * sensitivity), round(healthy * specificity)
    return Counts(tp, healthy - tn, ill - tp, tn)


def bayes_precision(
    prevalence: Floats | float, sensitivity: Floats | float, specificity: Floats | float
) -> Floats:
    """P(ill | called ill), or NaN where no one is called ill."""
    found, false_alarms = prevalence * sensitivity, (1 - prevalence) * (1 - specificity)
    positive = found + false_alarms
    return np.asarray(found / np.where(positive > 0, positive, np.nan))
