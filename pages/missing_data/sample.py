"""The rows of this lesson, and the settings that delete some of their values and fill them in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.deletion import RHO, ROWS, Gappy, delete, deletion_order, in_order, population
from core.estimates import Estimate, pool
from pages.shared.columns import DATA, column_axis, data_choice, table_of
from pages.shared.curve_data import REAL, X, Y
from pages.shared.sampling import SEED
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.choices import Choice
from ui.readouts import counted
from ui.scene import UnusableError
from ui.settings import Values, shorten
from ui.sliders import Slider, steps

MOST_DRAWN = 500
MOST_REAL_GAPS = 200  # drawn as well as those
FEWEST_SEEN = 3  # a line and the spread about it
DRAW, DELETE, FILL, SHOW = range(4)  # a seed gives each job its own stream of random numbers

SYNTHETIC = {"gaussian": "Gaussian cloud"}
MECHANISMS = {"mcar": "MCAR", "mar": "MAR", "nmar": "NMAR"}
METHODS = {
    "drop": "Drop rows",
    "mean": "Mean",
    "regression": "Regression",
    "noise": "Regression + noise",
    "knn": "k-NN",
    "multiple": "Multiple imputation",
}

SOURCE = (data_choice("gaussian", SYNTHETIC, REAL, columns=2), X, Y, SEED)
SYNTHETIC_SOURCE = (data_choice("gaussian", SYNTHETIC), SEED)
MECHANISM = Choice("mechanism", "Delete by", "mar", MECHANISMS, kind="buttons")
METHOD = Choice("method", "Method", "mean", METHODS)
RATE = Slider("rate", "Rate", 0.4, steps(0, 0.9, 0.02))
STRENGTH = Slider("strength", "Strength", 2.0, steps(0, 5, 0.25), limits=(0, 100))


def stream(s: Values, job: int) -> np.random.Generator:
    return np.random.default_rng([s[SEED], job])


def mechanism_of(s: Values) -> str:
    """At strength 0, only chance is left."""
    return s[MECHANISM] if s[STRENGTH] else "mcar"


@dataclass(frozen=True)
class Rows:
    x: Floats
    y: Floats  # NaN where it was never recorded
    places: Ints  # in the table
    drawn: NDArray[np.bool_]
    never: int  # how many those are
    x_axis: Axis
    y_axis: Axis
    note: str


def unusable(sentence: str) -> UnusableError:
    return UnusableError(sentence, Chart("Data", Axis("x", 0, 1), Axis("y", 0, 1), [marks.train_dots([], [], 8)]))


@prepare(DATA, X, Y, SEED)
def all_rows(s: Values) -> Rows:
    """Every row that has an x, even if too few have a y. Settings take their ranges from this."""
    if table := table_of(s):
        places = table.complete_rows([s[X]])
        x, y = table.numbers([s[X], s[Y]], places).T
        x_axis = column_axis(table, s[X], x if len(x) else np.zeros(1), 0.03)
        y_axis = column_axis(table, s[Y], np.zeros(1) if np.isnan(y).all() else y[~np.isnan(y)], 0.18)
        x_axis, y_axis = (replace(axis, title=shorten(axis.title, 60)) for axis in (x_axis, y_axis))
        dropped = len(table.frame) - len(x)
        note = (f"{counted(dropped, 'row')} without x dropped. " if dropped else "") + f"Data: {table.credit}."
    else:
        places = np.arange(ROWS)
        x, y = population((ROWS,), stream(s, DRAW))
        x_axis, y_axis = Axis("x", -3.3, 3.3).holding(x), Axis("y", -3.8, 3.8).holding(y)
        note = f"The population has correlation {RHO}."
    never = np.isnan(y)
    turn = stream(s, SHOW).permutation(len(x))
    drawn = (turn < MOST_DRAWN) | np.isin(turn, np.sort(turn[never])[:MOST_REAL_GAPS])
    size = f"N = {len(x):,}" + ("" if drawn.all() else f", of which {drawn.sum()} are drawn as dots")
    return Rows(x, y, places, drawn, int(never.sum()), x_axis, y_axis, f"{size}. {note}")


@prepare(DATA, X, Y, SEED, MECHANISM, STRENGTH)
def rows_of(s: Values) -> Rows:
    """The rows in the order in which they lose y, so that a higher rate only adds gaps."""
    rows = all_rows(s)
    if len(rows.y) - rows.never < FEWEST_SEEN:
        both = f"“{shorten(s[X])}” and “{shorten(s[Y])}”"
        raise unusable(f"Fewer than three rows have both {both}, too few to fill gaps from. Choose other columns.")
    order = deletion_order(rows.x, rows.y, s[MECHANISM], s[STRENGTH], stream(s, DELETE).random(len(rows.x)))
    x, y = in_order(rows.x, rows.y, order)
    return replace(rows, x=x, y=y, places=rows.places[order], drawn=rows.drawn[order])


def gappy(s: Values) -> Gappy:
    rows = rows_of(s)
    data = delete(rows.x, rows.y, s[RATE])
    if len(data.y_seen) < FEWEST_SEEN:
        raise unusable("Fewer than three rows keep their y, too few to fill gaps from. Lower the rate.")
    return data


def pooled(estimator: Callable[[Floats, Floats], Estimate], data: Gappy, fills: Sequence[Floats]) -> Estimate:
    return pool([estimator(*data.completed(fill)) for fill in fills])
