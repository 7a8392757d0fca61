"""The two classes that the views on lines share, in the units z in which ‖w‖ is measured.

For synthetic and drawn points z is x itself. A table's inputs are standardized.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from core.arrays import Floats, Ints
from core.lines import scores
from core.margin import ON_MARGIN, Separation, is_proven, least_norm
from core.samples import Samples
from core.scaling import Scaling, standardizer, unscaled
from pages.shared import signs
from pages.shared.class_data import (
    CLASS_NOISE,
    SAMPLE,
    class_data,
    class_size,
    class_source,
    named,
    table_pool,
)
from pages.shared.columns import COLUMNS, DATA, is_flat, table_of, usual_columns
from pages.shared.downloads import Columns, results_file
from ui.cache import prepare
from ui.readouts import linear_formula
from ui.scene import UnusableError
from ui.settings import Setting, Values

PREFERRED = {"iris": "setosa"}  # the class that a line can split off


def first_columns(s: Values) -> tuple[str, ...]:
    """Breast cancer is separable only with many of its inputs."""
    if s[DATA] == "penguins":
        return "bill_depth_mm", "body_mass_g"
    return usual_columns(s) if s[DATA] == "breast-cancer" else usual_columns(s, most=2)


POSITIVE = signs.POSITIVE.but(default=lambda s: PREFERRED.get(s[DATA], signs.usual_positive(s)), place="controls")
SOURCE: tuple[Setting[Any], ...] = (
    *class_source("two-blobs", COLUMNS.but(default=first_columns)),
    class_size(24).but(shown=False),
    CLASS_NOISE.but(default=0.0, shown=False),
    POSITIVE,
)


@dataclass(frozen=True)
class Problem:
    samples: Samples[np.int64]  # in the data's own units, with their classes
    z: Floats
    y: Ints  # ±1
    drawn: Ints  # the positions of those on the chart
    scaling: Scaling
    names: tuple[str, str]

    def margins(self, theta: Floats) -> Floats:
        return self.y * scores(theta, self.z)

    def on_margin(self, theta: Floats) -> Ints:
        """The support points: those with y·f ≤ 1."""
        return np.flatnonzero(self.margins(theta) < 1 + ON_MARGIN)

    def formula(self, theta: Floats) -> str:
        """The score of two inputs, in the data's own units."""
        w = np.where(np.abs(theta[1:]) > 1e-9 * np.abs(theta[1:]).max(), theta[1:], 0) / self.scaling.spread
        return linear_formula([round(theta[0] - w @ self.scaling.mean, 9), *w], ["", "x₁", "x₂"])


@prepare(*SAMPLE, POSITIVE)
def every_sample(s: Values) -> Problem:
    data, (y, names) = class_data(s), signs.signs(s)
    scaling = standardizer(table_pool(s).x) if table_of(s) else unscaled(data.train.x)
    drawn = np.flatnonzero(np.isin(data.train.rows, data.drawn_train.rows))
    return Problem(data.train, scaling(data.train.x), y, drawn, scaling, names)


@prepare(*SAMPLE, POSITIVE)
def drawn_samples(s: Values) -> Problem:
    """For a whole path over λ: of a large upload, only those that are drawn."""
    every = every_sample(s)
    some = every.drawn
    return replace(every, samples=every.samples[some], z=every.z[some], y=every.y[some], drawn=np.arange(len(some)))


def checked_separation(s: Values, problem: Problem) -> Separation:
    """An answer is shown only with its proof. The nearest points are in the data's own units."""
    found = least_norm(problem.z, problem.y)
    if not is_proven(found, problem.z, problem.y):
        data = class_data(s)
        remedy = "Move or delete a far-off point" if is_flat(s) else "Choose other inputs"
        sentence = f"Undecided: for the size of the data, the classes come so close that rounding decides. {remedy}."
        raise UnusableError(sentence, data.chart("Data", data.dots()))
    return replace(found, nearest=problem.scaling.undo(found.nearest))


def scores_file(s: Values, problem: Problem, theta: Floats | None, more: Columns) -> pd.DataFrame:
    results = {"label ±1": problem.y, **more}
    if theta is not None:
        results |= {"score": scores(theta, problem.z), "y·f": problem.margins(theta)}
    return results_file(s, problem.samples.rows, named(s, problem.samples), results)
