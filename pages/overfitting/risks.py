"""Every risk of every polynomial on one sample, from one factorization of its rows."""

import numpy as np

from core.arrays import Floats
from core.polynomial import basis
from core.risk import Population
from core.summary import Nested, nest
from core.validation import leave_one_out_residuals
from pages.shared.curve_data import SAMPLE, curve_data, curve_of
from pages.shared.objective import LAM, LAMBDAS
from pages.shared.polynomials import DEGREE, DEGREES, summaries
from pages.shared.sampling import NOISE
from ui.cache import prepare
from ui.settings import Values

MOST_REFITS = 1000
REFITS = """
misses = np.array([fit(np.delete(x, n), np.delete(y, n))(x[[n]])[0] - y[n] for n in range(len(y))])
"""
SHORTCUT = """
# Leaving a sample out divides its miss by 1 - its leverage. Only where that is about 0 must we refit.
u, s, _ = np.linalg.svd(features(x) - features(x).mean(axis=0), full_matrices=False)
real = s > len(y) * 2.2e-16 * np.linalg.norm(features(x))
u, shrink = u[:, real], s[real] ** 2 / (s[real] ** 2 + (len(y) - 1) * lam)
slack = 1 - 1 / len(y) - u**2 @ shrink
centered = y - y.mean()
misses = (u @ (shrink * (u.T @ centered)) - centered) / np.maximum(slack, 1e-6)
for n in np.flatnonzero(slack < 1e-6):
    misses[n] = fit(np.delete(x, n), np.delete(y, n))(x[[n]])[0] - y[n]
"""


@prepare(*SAMPLE)
def population(s: Values) -> Population | None:
    curve = curve_of(s)
    return Population(curve.truth, s[NOISE], DEGREES[-1], curve_data(s).domain) if curve else None


def risks(s: Values, thetas: Floats) -> Floats:
    """Training, test and population risk (3, M) of the M columns of θ; NaN for one that is not available."""
    (train, test), everyone, unknown = summaries(s), population(s), np.full(thetas.shape[1], np.nan)
    return np.array(
        [train.errors(thetas), test.errors(thetas) if test else unknown, everyone.risk(thetas) if everyone else unknown]
    )


@prepare(*SAMPLE, LAM)
def risks_over_degree(s: Values) -> Floats:
    return risks(s, summaries(s)[0].solve_every_degree(s.or_else(LAM, 0.0)))


@prepare(*SAMPLE, DEGREE)
def risks_over_lam(s: Values) -> Floats:
    train = summaries(s)[0]
    ridge = train.factor(s[DEGREE])
    return risks(s, np.column_stack([train.solve(ridge, lam) for lam in LAMBDAS]))


@prepare(*SAMPLE)
def nested(s: Values) -> Nested:
    data = curve_data(s)
    return nest(basis(data.train.x, DEGREES[-1], data.domain), data.train.y)


def left_out_residuals(s: Values, degree: int, lam: float) -> Floats:
    return leave_one_out_residuals(nested(s).factor(degree), curve_data(s).train.y, lam)


def left_out_source(s: Values) -> str:
    """Script lines that find each sample's miss when it is left out."""
    return REFITS if len(curve_data(s).train) <= MOST_REFITS else SHORTCUT


def known(value: float) -> float | None:
    return None if np.isnan(value) else value
