"""A table with one target and many inputs, and its fits for every λ."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.samples import Samples
from core.shrinkage import Folds, Shrunk, cross_validate, shrink
from core.suitability import compatible
from core.table import Table
from pages.regularization.models import MODEL, is_lasso, model_of
from pages.shared.columns import COLUMNS, DATA, column_choice, data_choice, objection, same_labels, table_of
from pages.shared.downloads import Columns, data_file, results_file
from pages.shared.objective import LAM as ANY_LAM
from pages.shared.sampling import SEED, size_slider
from ui.cache import prepare
from ui.scene import UnusableError
from ui.settings import Values

FOLDS = 5
MOST_IN_USE = 200  # the lasso's path takes a step for each, and a step solves for them all
MANTISSAS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8.5)  # fine enough for the diabetes inputs to enter one by one

Y = column_choice("y", "y", lambda table: table.y, more=1)


def the_table(s: Values) -> Table:
    table = table_of(s)
    assert table
    return table


def candidates(s: Values) -> list[str]:
    return [column for column in the_table(s).features if column != s[Y]]


@prepare(DATA, Y)
def usual_inputs(s: Values) -> tuple[str, ...]:
    """Every number column of a bundled table. Of the visitor's own, the measurements that go together."""
    table = the_table(s)
    if not s.uploaded:
        return tuple(column for column in table.frame.columns if column in candidates(s))
    most = MOST_IN_USE if len(table.frame) > MOST_IN_USE else len(table.features)
    return (
        compatible(table, [s[Y]], table.measurements, most + 1)[1:] or compatible(table, [s[Y]], candidates(s), 2)[1:]
    )


INPUTS = COLUMNS.but(
    default=usual_inputs,
    options=lambda s: same_labels(candidates(s)),
    fewest=1,
    objection=lambda s, chosen: objection(s, [s[Y], *chosen]),
    follows=("data", "y"),
)
SIZE = size_slider(0, lambda s: (s[Y], *s[INPUTS]))
SOURCE = (
    data_choice("diabetes", {}, ("diabetes", "auto", "breast-cancer", "penguins", "iris"), columns=2),
    Y,
    INPUTS,
    SEED,
)


@prepare(*SOURCE)
def every_row(s: Values) -> Samples[np.float64]:
    table = the_table(s)
    rows = table.complete_rows([s[Y], *s[INPUTS]])
    return Samples(table.numbers(s[INPUTS], rows), table.values(s[Y])[rows], rows).shuffled(s[SEED])


def sample(s: Values) -> Samples[np.float64]:
    return every_row(s)[: s[SIZE]]


@prepare(*SOURCE, MODEL)
def lambdas(s: Values) -> tuple[float, ...]:
    """The lasso's λ is in the units of y, and no weight survives twice its spread. Ridge's λ has no unit."""
    high = 2.4 * float(every_row(s).y.std()) if is_lasso(s) else 100
    low = high / (4000 if is_lasso(s) else 100_000)
    powers = range(int(np.log10(low)) - 1, int(np.log10(high)) + 1)
    return tuple(lam for power in powers for m in MANTISSAS if low <= (lam := float(f"{m}e{power}")) <= high)


LAM = ANY_LAM.but(
    default=lambda s: lambdas(s)[len(lambdas(s)) * 13 // 20],
    stops=lambda s: (0.0, *lambdas(s)),
    limits=(0, 1e40),
    pace=220,
    follows=("data", "y", "model"),
)


@dataclass(frozen=True)
class Fits:
    whole: Shrunk  # on all n rows
    folds: Folds
    determined: bool  # does least squares have only one answer?


@prepare(*SOURCE, MODEL, SIZE)
def fits(s: Values) -> Fits:
    data, solver = sample(s), model_of(s).solver
    if min(every_row(s).x.shape) > MOST_IN_USE:  # whatever n is, the axes come from the fit to every row
        raise UnusableError(
            f"With over {MOST_IN_USE} rows and over {MOST_IN_USE} inputs, the paths take too long. Choose fewer inputs."
        )
    whole = shrink(data.x, data.y, solver)
    determined = np.linalg.matrix_rank(whole.loss.a, rtol=1e-5) == len(s[INPUTS])
    return Fits(whole, cross_validate(data.x, data.y, solver, min(FOLDS, len(data))), bool(determined))


def named(s: Values) -> Columns:
    data = sample(s)
    return {**dict(zip(s[INPUTS], data.x.T, strict=True)), s[Y]: data.y}


def predictions_file(s: Values) -> pd.DataFrame:
    data = sample(s)
    predicted = fits(s).whole.predict(data.x, s[LAM])
    return results_file(s, data.rows, named(s), {"prediction": predicted, "residual": data.y - predicted})


def weights_file(s: Values) -> pd.DataFrame:
    whole = fits(s).whole
    intercept, coefficients = whole.in_own_units(s[LAM])
    return pd.DataFrame(
        {
            "input": [*s[INPUTS], "(intercept)"],
            "weight, standardized": [*whole.path.at(s[LAM]), whole.b],
            "coefficient, own units": [*coefficients, intercept],
        }
    )


def path_file(s: Values) -> pd.DataFrame:
    fit, lams = fits(s), np.array([0, *lambdas(s)])
    w = fit.whole.path.at(lams)
    errors = {"lambda": lams, "training MSE": fit.whole.loss(w), "validation MSE": fit.folds.mse(lams)}
    return pd.DataFrame(errors | {f"w of {name}": path for name, path in zip(s[INPUTS], w.T, strict=True)})


DOWNLOADS = {
    "data": lambda s: data_file(s, sample(s).rows, named(s)),
    "predictions": predictions_file,
    "weights": weights_file,
    "path": path_file,
}
