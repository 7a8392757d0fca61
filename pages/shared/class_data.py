"""Samples with a class each, and the plane that they are drawn on."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from core.arrays import Floats, Ints, xy
from core.projection import Plane, plane_through
from core.samples import Samples
from core.shapes import SHAPES, draw
from pages.shared.class_column import TARGET, lacks_classes
from pages.shared.columns import (
    COLUMNS,
    DATA,
    data_choice,
    is_drawn,
    is_flat,
    same_labels,
    table_of,
)
from pages.shared.downloads import Columns
from pages.shared.sampling import (
    CANVAS,
    NOISE,
    REMOVED,
    SEED,
    SIZE,
    TEST,
    describe_sample,
    hold_out,
    make_room,
    size_slider,
)
from pages.shared.supervised import joined, outermost, short_axis, split_file, thinned, thinning_note
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Editable
from ui.choices import Choice, Several
from ui.marks import Trace
from ui.palette import CLASS_SYMBOLS, CLASSES
from ui.points import Point, Points, editing
from ui.scene import UnusableError
from ui.settings import Setting, Values, shorten
from ui.sliders import Count

SYNTHETIC = {name: shape.title for name, shape in SHAPES.items()}
REAL = ("penguins", "iris", "breast-cancer", "auto")
LETTERS = ("A", "B", "C", "D")
FEWEST_DRAWN = 5  # of each class, however rare
LONGEST_NAME = 18
FIRST_POINTS = tuple(
    Point(x, y, label)
    for label, places in {
        "A": [(-2, 1), (-1.5, -0.5), (-1, 1.5), (-0.5, 0.5), (1, 1.5)],
        "B": [(-1, -1.5), (0.5, -1), (1, 0), (2, -1), (2, 0.5)],
    }.items()
    for x, y in places
)


def class_names(s: Values) -> tuple[str, ...]:
    if table := table_of(s):
        return table.classes[s[TARGET]]
    return LETTERS if is_drawn(s) else LETTERS[: SHAPES[s[DATA]].classes]


def class_choice(name: str, label: str, default: Callable[[Values], str]) -> Choice:
    return Choice(name, label, default, lambda s: same_labels(class_names(s)), follows=("data", "target"))


PEN = class_choice("pen", "Click adds", lambda s: class_names(s)[0]).but(shown=is_flat)
CLASS_NOISE = NOISE.but(default=lambda s: SHAPES[s[DATA]].noise if s[DATA] in SHAPES else 0.0, follows=("data",))
POINTS = Points(
    "points",
    "Points",
    lambda s: FIRST_POINTS if is_drawn(s) else (),
    class_names,
    possible=is_flat,
    shown=is_flat,
    follows=REMOVED.follows,
    place="data",
    carried=True,
)
SAMPLE = (DATA, COLUMNS, TARGET, SIZE, NOISE, TEST, SEED, POINTS, REMOVED)


def class_source(default: str, columns: Several = COLUMNS) -> tuple[Setting[Any], ...]:
    """The settings in the bar above the charts."""
    data = data_choice(default, SYNTHETIC, REAL, drawn=True, columns=2).but(lack=lacks_classes)
    return data, TARGET, columns, SEED, POINTS, REMOVED


def class_size(default: int) -> Count:
    return size_slider(default, lambda s: (*s[COLUMNS], s[TARGET]))


@dataclass(frozen=True)
class ClassData:
    train: Samples[np.int64]
    test: Samples[np.int64]
    drawn_train: Samples[np.int64]  # of a large upload, only some
    drawn_test: Samples[np.int64]
    names: tuple[str, ...]
    present: list[int]  # the classes that have a sample
    plane: Plane
    x_axis: Axis
    y_axis: Axis
    note: str

    @property
    def size(self) -> float:
        return marks.dot_size(len(self.drawn_train) + len(self.drawn_test)) + 1

    def short_name(self, c: int) -> str:
        """Numbered, if shortening would make two names the same."""
        short = [shorten(name, LONGEST_NAME) for name in self.names]
        return short[c] if len(set(short)) == len(short) else f"{c + 1}: {short[c]}"

    def dots(self) -> list[Trace]:
        """Training samples filled, test samples open."""

        def of_class(samples: Samples[np.int64], c: int, name: str, symbol: str, size: float) -> Trace:
            positions = self.plane.project(samples.x[samples.y == c])
            return marks.dots(*xy(positions), CLASSES[c], name, symbol=symbol, size=size)

        return [
            *(of_class(self.drawn_train, c, self.short_name(c), CLASS_SYMBOLS[c], self.size) for c in self.present),
            *(of_class(self.drawn_test, c, "", f"{CLASS_SYMBOLS[c]}-open", self.size - 1.5) for c in self.present),
        ]

    def chart(self, title: str, drawn: list[Trace], remark: str = "", **more: Any) -> Chart:
        train = self.drawn_train
        editable = Editable(*xy(train.x), train.rows) if train.x.shape[1] == 2 else None
        return Chart(title, self.x_axis, self.y_axis, drawn, f"{remark} {self.note}".strip(), editable=editable, **more)


@prepare(DATA, COLUMNS, TARGET, SEED)
def table_pool(s: Values) -> Samples[np.int64]:
    """Every complete row of the table, shuffled."""
    table = table_of(s)
    assert table
    rows = table.complete_rows([*s[COLUMNS], s[TARGET]])
    return Samples(table.numbers(s[COLUMNS], rows), table.class_numbers(s[TARGET], rows), rows).shuffled(s[SEED])


@prepare(DATA, COLUMNS, TARGET, SEED)
def table_plane(s: Values) -> Plane:
    return plane_through(table_pool(s).x, table_pool(s).y)


def pool_of(s: Values) -> Samples[np.int64]:
    if table_of(s):
        return table_pool(s)
    if is_drawn(s):
        return Samples(np.empty((0, 2)), np.arange(0), np.arange(0))
    return draw(SHAPES[s[DATA]], s[SIZE], s[NOISE], s[SEED])


def axes_of(s: Values, positions: Floats) -> tuple[Axis, Axis]:
    if not (table := table_of(s)):
        return CANVAS
    if is_flat(s):
        first, second = (short_axis(table, c, values) for c, values in zip(s[COLUMNS], positions.T, strict=True))
    else:
        first, second = (Axis.around(f"blend {i + 1} of the {len(s[COLUMNS])} inputs", positions[:, i]) for i in (0, 1))
    return first, second


def some_of_each(samples: Samples[np.int64]) -> Ints:
    """The first few positions of every class, so that a rare one is not lost."""
    return np.concatenate([np.flatnonzero(samples.y == c)[:FEWEST_DRAWN] for c in np.unique(samples.y)])


def with_points(s: Values, train: Samples[np.int64]) -> Samples[np.int64]:
    """These samples, and those added by hand."""
    if not s[POINTS]:
        return train
    added = np.array([point[:2] for point in s[POINTS]], dtype=float)
    return train.extended(added, np.array([class_names(s).index(point.label) for point in s[POINTS]]))


@prepare(*SAMPLE)
def any_class_data(s: Values) -> ClassData:
    pool = pool_of(s)
    plane = table_plane(s) if table_of(s) else plane_through(pool.x, pool.y)
    x_axis, y_axis = axes_of(s, plane.project(pool.x))
    train, test = hold_out(s, pool)
    drawn, drawn_test = thinned(s, pool, lambda part: np.append(some_of_each(part), outermost(plane.project(part.x))))
    train, drawn = with_points(s, train), with_points(s, drawn)
    if s[POINTS]:
        added = train.x[train.rows < 0]
        x_axis, y_axis = make_room(s, x_axis, added[:, 0]), make_room(s, y_axis, added[:, 1])
    note = thinning_note(len(drawn) + len(drawn_test), len(train) + len(test))
    note += describe_sample(s, len(train), len(test), len(pool))
    present = np.union1d(train.y, test.y).tolist()
    return ClassData(train, test, drawn, drawn_test, class_names(s), present, plane, x_axis, y_axis, note)


@prepare(*SAMPLE)
def sampled_class_data(s: Values) -> ClassData:
    """For methods whose cost grows faster than N: about as many samples as can be drawn."""
    data = any_class_data(s)
    if len(data.drawn_train) + len(data.drawn_test) == len(data.train) + len(data.test):
        return data
    train = with_points(s, thinned(s, pool_of(s), some_of_each)[0])
    test = thinned(s, pool_of(s), lambda _part: np.arange(0))[1]  # left as it falls, so its error is unbiased
    note = f"Fitted and scored on a random {len(train) + len(test):,} of {len(data.train) + len(data.test):,} rows. "
    note += describe_sample(s, len(train), len(test), len(pool_of(s)))
    return replace(data, train=train, test=test, drawn_train=train, drawn_test=test, note=note)


def too_few_classes(s: Values, need: str) -> UnusableError:
    data = any_class_data(s)
    remedy = "Choose a class under “Click adds”, and click the chart" if is_flat(s) else "Reshuffle"
    sentence = f"The training set needs {need}. {remedy}{'' if is_drawn(s) else ', or raise n'}."
    return UnusableError(sentence, data.chart("Data", data.dots()))


def class_data(s: Values) -> ClassData:
    data = any_class_data(s)
    if not data.train or np.ptp(data.train.y) == 0:
        raise too_few_classes(s, "points of at least two classes")
    return data


def label_of(s: Values, row: int | None) -> str:
    """A moved point keeps its class, and a new one gets the pen's."""
    data = any_class_data(s)
    return next((data.names[c] for c in data.train.y[data.train.rows == row]), s[PEN])


EDITING = editing(POINTS, REMOVED, label_of)


def named(s: Values, samples: Samples[np.int64]) -> Columns:
    return {**dict(zip(s[COLUMNS], samples.x.T, strict=True)), s[TARGET]: np.array(class_names(s), object)[samples.y]}


def class_file(s: Values) -> pd.DataFrame:
    data = any_class_data(s)
    return split_file(s, data.train, data.test, named(s, joined(data.train, data.test)))
