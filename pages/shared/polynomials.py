"""The polynomial model as the lessons present it: its sliders, objective and script."""

from textwrap import dedent

import numpy as np

from core.arrays import Floats
from core.polynomial import Polynomial, basis, domain_of, fit_polynomial
from core.ridge import mse
from core.summary import Summary, summarize
from pages.shared.columns import DATA
from pages.shared.curve_data import SAMPLE, CurveData, X, Y, curve_data, curve_file, predictions_file, table_rows
from pages.shared.objective import LAM, regularized
from pages.shared.sampling import SEED
from pages.shared.supervised import style_for
from ui import marks
from ui.cache import prepare
from ui.marks import Trace
from ui.palette import TEST, TRAIN
from ui.readouts import Readout
from ui.script import Script, script
from ui.settings import Values
from ui.sliders import Count

DEGREES = range(16)
DEGREE = Count("degree", "Degree", 3, DEGREES, pace=450)
MSE = r"\frac{1}{N} \sum_n (f(x_n) - y_n)^2"


@prepare(*SAMPLE)
def summaries(s: Values) -> tuple[Summary, Summary | None]:
    """The training set and the test set, if any, for every one of DEGREES."""
    data = curve_data(s)
    train, *test = (summarize(basis(p.x, DEGREES[-1], data.domain), p.y) for p in (data.train, data.test) if p)
    return train, next(iter(test), None)


@prepare(*SAMPLE)
def distinct_inputs(s: Values) -> int:
    return len(np.unique(curve_data(s).train.x))


@prepare(DATA, X, Y, SEED)
def table_errors(s: Values) -> list[float]:
    """Each degree's MSE on the whole table. No slider changes these, so they can set axes."""
    rows = table_rows(s)
    table = summarize(basis(rows.x, DEGREES[-1], domain_of(rows.x)), rows.y)
    return [float(error) for error in table.errors(table.solve_every_degree(0))]


@prepare(*SAMPLE, DEGREE, LAM)
def fitted(s: Values) -> Polynomial:
    data, lam = curve_data(s), s.or_else(LAM, 0.0)
    if s[DEGREE] not in DEGREES:
        return fit_polynomial(data.train.x, data.train.y, s[DEGREE], lam, data.domain)
    train = summaries(s)[0]
    return Polynomial(train.solve(train.factor(s[DEGREE]), lam), data.domain)


DOWNLOADS = {"data": curve_file, "predictions": lambda s: predictions_file(s, fitted(s))}


def curve_grid(data: CurveData, count: int = 300) -> Floats:
    """Where to evaluate a fit for drawing: across the chart, and at the points of a small sample."""
    return np.union1d(data.x_axis.grid(count), data.train.x if len(data.train) <= 60 else [])


def fit_mark(data: CurveData, f: Polynomial, name: str = "fit") -> Trace:
    x = curve_grid(data)
    return marks.fit_line(x, f(x), name)


def ridge_objective(s: Values, f: Polynomial) -> list[Readout | str]:
    data = curve_data(s)
    loss = Readout("train-mse", "training MSE", mse(f(data.train.x), data.train.y), TRAIN, MSE, style_for(data.y_axis))
    return regularized(s[LAM] * f.squared_norm, loss)


def test_mse(data: CurveData, f: Polynomial) -> Readout:
    error = mse(f(data.test.x), data.test.y) if data.test else None
    return Readout("test-mse", "test MSE", error, TEST, style=style_for(data.y_axis))


def is_lost_in_rounding(s: Values) -> bool:
    """Do the x values pin down fewer coefficients than they would in exact arithmetic?"""
    if s.or_else(LAM, 0.0) > 0 or s[DEGREE] not in DEGREES:
        return False
    return len(summaries(s)[0].factor(s[DEGREE]).s) < min(s[DEGREE], distinct_inputs(s) - 1)


def rank_warning(s: Values) -> str:
    """Say so when λ = 0 and the training points do not pin down every coefficient."""
    degree, distinct = s[DEGREE], distinct_inputs(s)
    if s.or_else(LAM, 0.0) > 0:
        return ""
    if is_lost_in_rounding(s):
        remedy = "raise λ" if LAM in s else "delete the outlying points"
        return (
            f"These x values are so unevenly spread that a fit of degree {degree} is lost in rounding,"
            f" and the numbers shown are not the true minimum. Lower the degree, or {remedy}."
        )
    if degree >= distinct:
        return (
            f"There are {degree + 1} coefficients but only {distinct} different values of x, so many curves"
            " fit equally well. This is the one of least ‖w‖."
        )
    return ""


def polynomial_script(body: str, imports: str = "", /, **values: object) -> Script:
    """A script that defines `features` and `fit` from `degree`, `lam` and `domain`, then runs `body`."""
    common = """
        from numpy.polynomial.legendre import legvander
        from sklearn.linear_model import LinearRegression, Ridge
    """
    definitions = '''
        def features(x, degree=degree):
            """Legendre polynomials of x, with the domain scaled to [-1, 1]."""
            return legvander(2 * (x - domain[0]) / (domain[1] - domain[0]) - 1, degree)

        def fit(x, y, degree=degree):
            """Minimize lam * |w|^2 + MSE. Returns the fitted function."""
            rounding = max(1e-14, len(y) * 2e-16)
            model = Ridge(alpha=len(y) * lam, solver="svd") if lam else LinearRegression(tol=rounding)
            model.fit(features(x, degree), y)
            return lambda x: model.predict(features(x, degree))
    '''
    return script(dedent(common) + dedent(imports), dedent(definitions) + dedent(body), **values)


def sample_script(s: Values, body: str, imports: str = "", **values: object) -> Script:
    """A polynomial script with the training set as x, y and the test set as x_test, y_test."""
    data = curve_data(s)
    model = {"degree": s[DEGREE], "lam": s.or_else(LAM, 0.0), "domain": data.domain}
    arrays = {"x": data.train.x, "y": data.train.y} | (
        {"x_test": data.test.x, "y_test": data.test.y} if data.test else {}
    )
    if is_lost_in_rounding(s):
        body = "\n# These x are so unevenly spread that the numbers below depend on rounding." + dedent(body)
    return polynomial_script(body, imports, **model, **values, **arrays)


def mse_lines(s: Values) -> str:
    """Script lines that fit f and print its training MSE, and its test MSE if there is one."""
    test = 'print("test-mse", np.mean((f(x_test) - y_test) ** 2))\n' if curve_data(s).test else ""
    return '\nf = fit(x, y)\nprint("train-mse", np.mean((f(x) - y) ** 2))\n' + test
