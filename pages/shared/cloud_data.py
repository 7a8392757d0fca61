"""Samples without labels: a table's columns, a synthetic cloud, or points drawn by hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.arrays import Ints
from core.clouds import CLOUDS
from core.samples import Samples
from core.scaling import Scaling, standardizer, unscaled
from pages.shared.columns import COLUMNS, DATA, column_axis, data_choice, is_drawn, is_flat, table_of
from pages.shared.sampling import CANVAS, REMOVED, SEED, SIZE, TEST, describe_sample, hold_out, make_room, size_slider
from ui.cache import prepare
from ui.chart import Axis, Editable
from ui.choices import Several, Switch
from ui.points import Point, Points, editing
from ui.settings import Setting, Values, shorten
from ui.sliders import Count, Seed

FIRST_POINTS = tuple(
    Point(x, y)
    for x, y in [
        (-2.5, -1),
        (-2, -1.5),
        (-2, -0.5),
        (-1.5, -1),
        (-0.5, 1),
        (0, 0.5),
        (0, 1.5),
        (2, 0),
        (2, 1),
        (2.5, 0.5),
    ]
)


def takes_points(s: Values) -> bool:
    """Your own points always have two coordinates, even while only one of them is in use."""
    return is_flat(s) or is_drawn(s)


POINTS = Points(
    "points",
    "Points",
    lambda s: FIRST_POINTS if is_drawn(s) else (),
    possible=takes_points,
    shown=takes_points,
    follows=lambda s: ("data",) if is_drawn(s) else s.get(REMOVED.follows),
    place="data",
    carried=True,
)
STANDARDIZE = Switch("standardize", "Standardize", False, follows=("data",))
CLOUD = (DATA, COLUMNS, SIZE, TEST, SEED, POINTS, REMOVED)
EDITING = editing(POINTS, REMOVED)
LONGEST_TITLE = 50


def cloud_source(
    default: str, clouds: Sequence[str], tables: Sequence[str], columns: Several = COLUMNS, seed: Seed = SEED
) -> tuple[Setting[Any], ...]:
    """The settings in the bar above the charts."""
    data = data_choice(
        default, {name: CLOUDS[name].title for name in clouds}, tables, drawn=True, columns=columns.fewest
    )
    return data, columns.but(label="Columns"), seed, POINTS, REMOVED


def cloud_size(default: int) -> Count:
    return size_slider(default, lambda s: s[COLUMNS])


@dataclass(frozen=True)
class CloudData:
    """A sample's y is the group that it truly came from, or −1 where that is not known."""

    train: Samples[np.int64]
    test: Samples[np.int64]
    groups: tuple[str, ...]  # the names of those groups
    axes: tuple[Axis, ...]  # one to a column; they hold the whole data set, whatever n is
    note: str

    @property
    def editable(self) -> Editable | None:
        return self.editable_among(slice(None))

    def editable_among(self, drawn: slice | Ints) -> Editable | None:
        some = self.train[drawn]
        return Editable(some.x[:, 0], some.x[:, 1], some.rows) if some.x.shape[1] == 2 else None


def places_of(s: Values) -> list[int]:
    """Which coordinates of a cloud, or of your own points, are in use."""
    return sorted(("x1", "x2").index(column) for column in s[COLUMNS])


@dataclass(frozen=True)
class Pool:
    """What the samples are taken from, in a random order."""

    samples: Samples[np.int64]
    groups: tuple[str, ...]
    axes: list[Axis]


@prepare(DATA, COLUMNS, SEED)
def table_pool(s: Values) -> Pool:
    """Shuffled once, whatever is then held out or edited."""
    table = table_of(s)
    assert table is not None
    rows, known = table.complete_rows(s[COLUMNS]), table.labels[:1]
    group = table.class_numbers(known[0], rows) if known else np.full(len(rows), -1)
    samples = Samples(table.numbers(s[COLUMNS], rows), group, rows).shuffled(s[SEED])
    axes = [column_axis(table, name, x) for name, x in zip(s[COLUMNS], samples.x.T, strict=True)]
    axes = [replace(axis, title=shorten(axis.title, LONGEST_TITLE)) for axis in axes]
    return Pool(samples, table.classes[known[0]] if known else (), axes)


def pool_of(s: Values) -> Pool:
    if table_of(s):
        return table_pool(s)
    axes = [CANVAS[place] for place in places_of(s)]
    if is_drawn(s):
        return Pool(Samples(np.empty((0, len(s[COLUMNS]))), np.arange(0), np.arange(0)), (), axes)
    cloud = CLOUDS[s[DATA]].draw(s[SIZE], s[SEED])
    return Pool(Samples(cloud.x[:, places_of(s)], cloud.y, cloud.rows), tuple("ABCD"[: cloud.y.max() + 1]), axes)


@prepare(*CLOUD)
def cloud_data(s: Values) -> CloudData:
    """There may be no samples at all, if the learner has deleted them."""
    pool = pool_of(s)
    axes = pool.axes
    train, test = hold_out(s, pool.samples)
    if points := s.or_else(POINTS, ()):
        added = np.array([point[:2] for point in points], dtype=float)
        added = added[:, places_of(s)] if is_drawn(s) else added
        train = train.extended(added, np.full(len(added), -1))
        axes = [make_room(s, axis, x) for axis, x in zip(axes, added.T, strict=True)]
    return CloudData(
        train, test, pool.groups, tuple(axes), describe_sample(s, len(train), len(test), len(pool.samples))
    )


@prepare(*CLOUD, STANDARDIZE)
def scaling_of(s: Values) -> Scaling:
    """What the Standardize switch does to the training samples.

    The visitor's own are also measured from their median, which changes no distance. Sums of values
    such as timestamps would otherwise lose the digits in which they differ.
    """
    x = cloud_data(s).train.x
    if not len(x):
        return unscaled(x)
    origin = np.median(x, axis=0) if s.uploaded else np.zeros(x.shape[1])
    scaling = standardizer(x - origin) if s[STANDARDIZE] else unscaled(x)
    return Scaling(origin + scaling.mean, scaling.spread)
