"""The settings of k-means, and the runs that they lead to."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints, xy
from core.kmeans import MOST_ROUNDS, Run, best_of, count_distinct, draw_starts, least_objectives, lloyd
from core.projection import Plane, widest_plane
from core.scaling import Scaling
from pages.shared.cloud_data import CLOUD, STANDARDIZE, cloud_data, scaling_of
from pages.shared.cloud_display import to_draw
from pages.shared.columns import COLUMNS, DATA, is_flat
from pages.shared.sampling import SEED
from ui.cache import prepare
from ui.chart import Axis
from ui.choices import Choice
from ui.points import Vectors
from ui.settings import Values
from ui.sliders import Count

MOST = 10
RESTARTS = 10  # of each kind
SEARCHED = 1000  # rows, for the restarts and the silhouettes
MOST_WORK = 2_000_000_000  # values that one run may pass over
MOST_DOTS = 600
MOST_SPOKES = 400
OBJECTIVE = r"\sum_n \| x_n - c_{k(n)} \|^2"
SPACE = (*CLOUD, STANDARDIZE)
STARTS = {"best": f"Best of {2 * RESTARTS}", "random": "Random", "plus-plus": "k-means++", "hand": "By hand"}
KINDS = {"random": slice(RESTARTS), "plus-plus": slice(RESTARTS, None)}  # where each is among the restarts
USUAL_K = {"blobs": 4, "faithful": 2, "breast-cancer": 2, "moons": 2, "digits": 10}


@dataclass(frozen=True)
class Space:
    """The samples as k-means sees them, and the plane that shows them."""

    z: Floats
    scaling: Scaling
    plane: Plane
    axes: tuple[Axis, Axis]
    distinct: int  # counted up to MOST
    variances: Floats  # of each column of z
    candidates: Floats  # the samples that starts are drawn from
    drawn: Ints  # which samples the chart shows

    @property
    def is_big(self) -> bool:
        return len(self.z) > SEARCHED

    @property
    def searched(self) -> Floats:
        """The samples are shuffled, so these are a random few."""
        return self.z[:SEARCHED]

    @property
    def total(self) -> float:
        """The objective at K = 1, which sets the scale of the charts."""
        return len(self.z) * float(self.variances.sum()) or 1.0


def plane_axes(places: Floats) -> tuple[Axis, Axis]:
    """Samples along a line get no axis that magnifies their rounding."""
    across, up = xy(places)
    if np.ptp(up) < 1e-12 * np.ptp(across):
        up = across - across.mean()
    return Axis.around("widest direction", across), Axis.around("next widest", up)


def candidates(z: Floats) -> Floats:
    """The searched samples, and the farthest few of the rest, so that k-means++ can find an outlier among those."""
    some, rest = z[:SEARCHED], z[SEARCHED:]
    if count_distinct(some, MOST) < MOST:  # they may lack a rare value that K needs
        return z
    return np.vstack([some, rest[np.argsort(np.sum((rest - some.mean(axis=0)) ** 2, axis=1))[-MOST:]]])


@prepare(*SPACE)
def space(s: Values) -> Space:
    data, scaling = cloud_data(s), scaling_of(s)
    z = scaling(data.train.x)
    some = z if len(z) else np.zeros((1, z.shape[1]))
    if is_flat(s):  # drawn in the data's own units
        plane = Plane(scaling(np.zeros(2)), np.diag(scaling.spread), np.diag(1 / scaling.spread))
        axes = data.axes[0], data.axes[1]
    else:
        plane = widest_plane(some)
        axes = plane_axes(plane.project(some))
    drawn = to_draw(s, plane.project(z), MOST_DOTS)
    return Space(z, scaling, plane, axes, count_distinct(z, MOST), some.var(axis=0), candidates(z), drawn)


def is_possible(s: Values) -> bool:
    return s[K] <= space(s).distinct


def by_hand(s: Values) -> bool:
    return s[START] == "hand"


K = Count("k", "Clusters K", lambda s: USUAL_K.get(s[DATA], 3), range(1, MOST + 1), follows=("data",))
START = Choice("start", "Start", "best", STARTS, follows=("data",))
TRIAL = Count("trial", "Start no.", 1, range(1, RESTARTS + 1), shown=lambda s: s[START] in KINDS)


@prepare(*SPACE, K)
def restarts(s: Values) -> list[Run]:
    """The runs from random starts, and then those from k-means++."""
    here, rng = space(s), np.random.default_rng([s[SEED], s[K]])
    starts = [draw_starts(here.candidates, s[K], RESTARTS, rng, spread) for spread in (False, True)]
    return lloyd(here.searched, np.vstack(starts))


def on_every_row(s: Values, start: Floats) -> Run:
    """A round passes over every value, and a few more for each row, once for each centroid."""
    z = space(s).z
    affordable = MOST_WORK // (len(start) * len(z) * (z.shape[1] + 10))
    return lloyd(z, start[None], int(np.clip(affordable, 5, MOST_ROUNDS)))[0]


@prepare(*SPACE, K)
def winner(s: Values) -> tuple[Run, float]:
    """The restart whose centroids end best for all rows, and their objective there."""
    if not space(s).is_big:
        best = best_of(restarts(s))
        return best, best.objectives[-1]
    scores = least_objectives(space(s).z, np.array([each.centroids[-1] for each in restarts(s)]))
    return restarts(s)[scores.argmin()], scores.min()


@prepare(*SPACE, K)
def best_restart(s: Values) -> Run:
    """On a big table, the winner goes on from where it ended, now over every row."""
    best = winner(s)[0]
    return on_every_row(s, best.centroids[-1]) if space(s).is_big else best


def in_a_row(s: Values) -> tuple[tuple[float, ...], ...]:
    """Centroids to take in hand: side by side in the middle, where they fit no data well."""
    here = space(s)
    across, up = here.axes
    places = np.array([(across.at(0.5 + 0.06 * (k - (s[K] - 1) / 2)), up.middle) for k in range(s[K])])
    return as_setting(s, here.plane.lift(places))


def as_setting(s: Values, centroids: Floats) -> tuple[tuple[float, ...], ...]:
    """In the data's own units, to a hundredth of a pixel."""
    places = [math.ceil(5 - math.log10(axis.span)) for axis in cloud_data(s).axes]
    rows = space(s).scaling.undo(centroids).tolist()
    return tuple(tuple(round(value, n) + 0.0 for value, n in zip(row, places, strict=True)) for row in rows)


CENTROIDS = Vectors(
    "centroids",
    "Type the centroids",
    lambda s: in_a_row(s) if by_hand(s) else (),
    shape=lambda s: (s[K], len(s[COLUMNS])),
    shown=by_hand,
    follows=("data", "columns", "k", "start"),
)


RUN = (*SPACE, K, START, TRIAL, CENTROIDS)


@prepare(*RUN)
def run(s: Values) -> Run:
    if by_hand(s):
        return on_every_row(s, space(s).scaling(np.array(s[CENTROIDS])))
    if s[START] not in KINDS:
        return best_restart(s)
    chosen = siblings(s)[s[TRIAL] - 1]
    return on_every_row(s, chosen.centroids[0]) if space(s).is_big else chosen


def siblings(s: Values) -> list[Run]:
    """The restarts of the chosen kind, or else all of them."""
    return restarts(s)[KINDS.get(s[START], slice(None))]


def best_run(s: Values) -> Run:
    return best_of([best_restart(s), run(s)])


def last_step(s: Values) -> int:
    return run(s).last if is_possible(s) else 0


STEP = Count(
    "step",
    "Step",
    lambda s: 0 if by_hand(s) else last_step(s),
    lambda s: range(last_step(s) + 1),
    limits=(0, 1000),
    pace=700,
    follows=(*(setting.name for setting in SPACE), "k", "start", "trial", "centroids"),
)


def step_shown(s: Values) -> int:
    return min(s[STEP], run(s).last)


def numbering(s: Values) -> Ints:
    """The run's clusters in the order shown. Numbered by where they end, left to right, they keep their colors."""
    return np.arange(s[K]) if by_hand(s) else space(s).plane.project(run(s).centroids[-1])[:, 0].argsort()


def centroids_now(s: Values) -> Floats:
    return np.asarray(run(s).centroids_at(step_shown(s))[numbering(s)])


def labels_now(s: Values, z: Floats) -> Ints:
    return numbering(s).argsort()[run(s).labels_at(z, step_shown(s))]


def sizes_now(s: Values) -> Ints:
    return np.asarray(run(s).sizes[step_shown(s) // 2, numbering(s)])
