"""One input and one real target: the data of the regression and overfitting lessons."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.curves import CURVES, Curve, draw
from core.polynomial import UNIT, Domain, domain_of
from core.samples import Samples
from pages.shared.columns import DATA, column_choice, data_choice, is_drawn, table_of
from pages.shared.downloads import Columns, results_file
from pages.shared.sampling import NOISE, REMOVED, SEED, SIZE, TEST, describe_sample, hold_out, make_room, size_slider
from pages.shared.supervised import extremes, joined, set_column, short_axis, split_file, thinned, thinning_note
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Editable
from ui.marks import Trace
from ui.points import Point, Points, editing
from ui.scene import UnusableError
from ui.settings import Setting, Values
from ui.sliders import Count

SYNTHETIC = {name: curve.title for name, curve in CURVES.items()}
REAL = ("auto", "co2", "faithful", "penguins", "iris", "diabetes")
CURVE_X, CURVE_Y = Axis("x", -1.05, 1.05), Axis("y", -2.2, 2.2)
CANVAS_X, CANVAS_Y = Axis("x", 0, 10), Axis("y", 0, 10)
FIRST_POINTS = (Point(1, 2), Point(2, 4), Point(4, 3), Point(5, 6), Point(7, 5), Point(9, 8))

X = column_choice("x", "x", lambda table: table.x, more=1)
Y = column_choice("y", "y", lambda table: table.y, taken=[X])
POINTS = Points(
    "points",
    "Points",
    lambda s: FIRST_POINTS if is_drawn(s) else (),
    follows=REMOVED.follows,
    place="data",
    carried=True,
)
EDITING = editing(POINTS, REMOVED)
SAMPLE = (DATA, X, Y, SIZE, NOISE, TEST, SEED, POINTS, REMOVED)


def curve_source(default: str, seed: int = 0) -> tuple[Setting[Any], ...]:
    """The settings in the bar above the charts. `seed` is the synthetic sample that the view opens on."""
    return (
        data_choice(default, SYNTHETIC, REAL, drawn=True, columns=2),
        X,
        Y,
        SEED.but(default=lambda s: 0 if table_of(s) else seed),
        POINTS,
        REMOVED,
    )


def curve_size(default: int) -> Count:
    return size_slider(default, lambda s: (s[X], s[Y]))


def curve_of(s: Values) -> Curve | None:
    return CURVES.get(s[DATA])


@dataclass(frozen=True)
class CurveData:
    train: Samples[np.float64]
    test: Samples[np.float64]
    drawn_train: Samples[np.float64]  # of a large upload, only some
    drawn_test: Samples[np.float64]
    x_axis: Axis
    y_axis: Axis
    domain: Domain  # the range of x over the whole data set, so the same for every split
    note: str

    def dots(self) -> list[Trace]:
        train, test = self.drawn_train, self.drawn_test
        size = marks.dot_size(len(train) + len(test))
        return [marks.train_dots(train.x, train.y, size), marks.test_dots(test.x, test.y, size)]

    def chart(self, title: str, drawn: list[Trace], **more: Any) -> Chart:
        editable = Editable(self.drawn_train.x, self.drawn_train.y, self.drawn_train.rows)
        return Chart(title, self.x_axis, self.y_axis, drawn, note=self.note, editable=editable, **more)


@prepare(DATA, X, Y, SEED)
def table_rows(s: Values) -> Samples[np.float64]:
    """Every complete row of the table, shuffled."""
    table = table_of(s)
    assert table
    rows = table.complete_rows([s[X], s[Y]])
    x, y = table.numbers([s[X], s[Y]], rows).T
    return Samples(x, y, rows).shuffled(s[SEED])


@prepare(*SAMPLE)
def any_curve_data(s: Values) -> CurveData:
    """The data, even with too few points to fit. Settings take their ranges from this."""
    if table := table_of(s):
        pool, ends = table_rows(s), domain_of(table_rows(s).x)
        x_axis, y_axis = short_axis(table, s[X], pool.x, 0.03), short_axis(table, s[Y], pool.y, 0.12)
    elif curve := curve_of(s):
        pool, ends, x_axis, y_axis = draw(curve.truth, s[SIZE], s[NOISE], s[SEED]), UNIT, CURVE_X, CURVE_Y
    else:
        pool, ends, x_axis, y_axis = Samples(np.empty(0), np.empty(0), np.arange(0)), None, CANVAS_X, CANVAS_Y

    x, y = np.array([point[:2] for point in s.or_else(POINTS, ())], dtype=float).reshape(-1, 2).T
    train, test = hold_out(s, pool)
    drawn_train, drawn_test = thinned(s, pool, extremes)
    train, drawn_train = train.extended(x, y), drawn_train.extended(x, y)
    domain = domain_of(np.append(x, ends or [])) if ends or len(x) else UNIT
    note = thinning_note(len(drawn_train) + len(drawn_test), len(train) + len(test))
    note += describe_sample(s, len(train), len(test), len(pool))
    axes = make_room(s, x_axis, x), make_room(s, y_axis, y)
    return CurveData(train, test, drawn_train, drawn_test, *axes, domain, note)


def curve_data(s: Values) -> CurveData:
    data = any_curve_data(s)
    if len(data.train) < 2:
        sentence = "A fit needs at least two training points. Click the chart to add some"
        remedy = ", or lower the test share." if s.uploaded and data.test else "." if is_drawn(s) else ", or raise n."
        raise UnusableError(sentence + remedy, data.chart("Data", data.dots()))
    return data


def is_negligible(s: Values, square: float, share: float) -> bool:
    """Is this squared error under a share of the y axis, squared?

    One outlier can stretch an upload's axis at will, so there only rounding is negligible.
    """
    return square < (1e-26 if s.uploaded else share) * curve_data(s).y_axis.span ** 2


def truth_marks(s: Values) -> list[Trace]:
    """The true function, where there is one."""
    x = np.linspace(-1, 1, 200)
    return [marks.truth_line(x, curve.truth(x))] if (curve := curve_of(s)) else []


def named(s: Values, samples: Samples[np.float64]) -> Columns:
    return {s.or_else(X, "x"): samples.x, s.or_else(Y, "y"): samples.y}


def curve_file(s: Values) -> pd.DataFrame:
    data = any_curve_data(s)
    return split_file(s, data.train, data.test, named(s, joined(data.train, data.test)))


def predictions_file(s: Values, f: Callable[[Floats], Floats]) -> pd.DataFrame:
    data = curve_data(s)
    every = joined(data.train, data.test)
    results = {**set_column(data.train, data.test), "prediction": f(every.x), "residual": every.y - f(every.x)}
    return results_file(s, every.rows, named(s, every), results)
