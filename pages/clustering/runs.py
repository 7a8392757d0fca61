"""The settings of k-means, and the runs that they lead to."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, xy
from core.kmeans import Run, best_of, draw_starts, lloyd
from core.projection import Plane, widest_plane
from core.scaling import Scaling
from pages.shared.cloud_data import CLOUD, STANDARDIZE, cloud_data, scaling_of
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
    distinct: int


@prepare(*SPACE)
def space(s: Values) -> Space:
    data, scaling = cloud_data(s), scaling_of(s)
    z = scaling(data.train.x)
    if is_flat(s):  # drawn in the data's own units
        plane = Plane(scaling(np.zeros(2)), np.diag(scaling.spread), np.diag(1 / scaling.spread))
        first, second = data.axes
    else:
        plane = widest_plane(z)
        titles = ("widest direction", "next widest")
        first, second = (Axis.around(title, at) for title, at in zip(titles, xy(plane.project(z)), strict=True))
    return Space(z, scaling, plane, (first, second), len(np.unique(z, axis=0)))


def is_possible(s: Values) -> bool:
    return s[K] <= space(s).distinct


def by_hand(s: Values) -> bool:
    return s[START] == "hand"


def restarts_for(s: Values, k: int) -> list[Run]:
    """The runs from random starts, and then those from k-means++."""
    z, rng = space(s).z, np.random.default_rng([s[SEED], k])
    return lloyd(z, np.vstack([draw_starts(z, k, RESTARTS, rng, spread) for spread in (False, True)]))


K = Count("k", "Clusters K", lambda s: USUAL_K.get(s[DATA], 3), range(1, MOST + 1), follows=("data",))
START = Choice("start", "Start", "best", STARTS, follows=("data",))
TRIAL = Count("trial", "Start no.", 1, range(1, RESTARTS + 1), shown=lambda s: s[START] in KINDS)


@prepare(*SPACE, K)
def restarts(s: Values) -> list[Run]:
    return restarts_for(s, s[K])


def in_a_row(s: Values) -> tuple[tuple[float, ...], ...]:
    """Centroids to take in hand: side by side in the middle, where they fit no data well."""
    here = space(s)
    across, up = here.axes
    places = np.array([(across.at(0.5 + 0.06 * (k - (s[K] - 1) / 2)), up.middle) for k in range(s[K])])
    return as_setting(s, here.plane.lift(places))


def as_setting(s: Values, centroids: Floats) -> tuple[tuple[float, ...], ...]:
    """In the data's own units, to a hundredth of a pixel."""
    places = [axis.decimals + 2 for axis in cloud_data(s).axes]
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


@prepare(*SPACE, K, START, TRIAL, CENTROIDS)
def run(s: Values) -> Run:
    if by_hand(s):
        return lloyd(space(s).z, space(s).scaling(np.array([s[CENTROIDS]])))[0]
    return siblings(s)[s[TRIAL] - 1] if s[START] in KINDS else best_of(restarts(s))


def siblings(s: Values) -> list[Run]:
    """The restarts of the chosen kind, or else all of them."""
    return restarts(s)[KINDS.get(s[START], slice(None))]


def best_run(s: Values) -> Run:
    return best_of([*restarts(s), run(s)])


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
