"""k-means: K centroids, and the partition that sends each sample to one of them.

x          (N, D)     samples
centroids  (R, K, D)  R runs go side by side, each from its own start
labels     (R, N)     the cluster of each sample, from 0 to K − 1
"""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from core.arrays import Floats, Ints
from core.density import blocks

MOST_ROUNDS = 300
MANY_COLUMNS = 20


def squared_distances(x: Floats, centroids: Floats) -> Floats:
    """From every centroid to every sample, (R, K, N)."""
    runs, k, columns = centroids.shape
    c = centroids.reshape(-1, columns)
    squares = cdist(c, x, "sqeuclidean") if columns < MANY_COLUMNS else by_products(c, x)
    return np.asarray(squares, float).reshape(runs, k, len(x))


def by_products(c: Floats, x: Floats) -> Floats:
    """‖c‖² + ‖x‖² − 2 c·x is quicker. Where it would cancel most of its digits, subtract first."""
    lengths = np.vecdot(c, c)[:, None] + np.vecdot(x, x)
    squares = lengths - 2 * c @ x.T
    shaky = np.any(squares < 1e-4 * lengths, axis=0)
    squares[:, shaky] = cdist(c, x[shaky], "sqeuclidean")
    return np.asarray(squares)


def objective(distances: Floats, labels: Ints) -> Floats:
    """The sum of the squared distances from each sample to its own centroid, (R,)."""
    return np.asarray(np.take_along_axis(distances, labels[:, None], axis=1).sum(axis=(1, 2)))


def assign(distances: Floats) -> Ints:
    """The best labels for these centroids: each sample goes to the first of the nearest."""
    # This is distances.argmin(axis=1), which takes three times as long.
    k, is_nearest = distances.shape[1], distances == distances.min(axis=1, keepdims=True)
    from_last = is_nearest * np.arange(k, 0, -1, dtype=np.uint8)[:, None]
    return np.asarray(k - from_last.max(axis=1), np.int64)


def update(x: Floats, labels: Ints, centroids: Floats) -> Floats:
    """The best centroids for these labels: the means. One without samples stays where it is."""
    member = labels[:, None] == np.arange(centroids.shape[1])[:, None]
    sizes = member.sum(axis=2, keepdims=True)
    return np.where(sizes > 0, member.astype(float) @ x / np.maximum(sizes, 1), centroids)


@dataclass(frozen=True)
class Run:
    """Step 0 is the start, with its labels. Odd steps update, and even steps assign."""

    centroids: Floats  # (rounds + 1, K, D)
    objectives: Floats  # (2·rounds + 1,), one to a step
    sizes: Ints  # (rounds + 1, K), after each assignment
    switches: Ints  # (rounds,), how many samples change their cluster in each round

    @property
    def last(self) -> int:
        return len(self.objectives) - 1

    @property
    def settled(self) -> bool:
        """Or else it was cut off."""
        return not self.switches[-1]

    def centroids_at(self, step: int) -> Floats:
        return np.asarray(self.centroids[(step + 1) // 2])

    def labels_at(self, x: Floats, step: int) -> Ints:
        return np.asarray(assign(squared_distances(x, self.centroids[None, step // 2]))[0])


def lloyd(x: Floats, starts: Floats, most_rounds: int = MOST_ROUNDS) -> list[Run]:
    """Update and assign in turn. A run ends when no sample changes its cluster."""
    centroids, distances = starts, squared_distances(x, starts)
    labels, k = assign(distances), starts.shape[1]
    going = np.arange(len(starts))
    paths = [[start] for start in starts]
    objectives = [[value] for value in objective(distances, labels)]
    sizes = [[np.bincount(each, minlength=k)] for each in labels]
    switches: list[list[int]] = [[] for _ in starts]
    for _ in range(most_rounds):
        centroids = update(x, labels, centroids)
        distances = squared_distances(x, centroids)
        before, labels = labels, assign(distances)
        updated, assigned = objective(distances, before), distances.min(axis=1).sum(axis=1)
        switched = np.count_nonzero(labels != before, axis=1)
        for i, run in enumerate(going):
            paths[run].append(centroids[i])
            objectives[run] += [updated[i], assigned[i]]
            sizes[run].append(np.bincount(labels[i], minlength=k))
            switches[run].append(switched[i])
        changed = switched > 0
        going, centroids, labels = going[changed], centroids[changed], labels[changed]
        if not len(going):
            break
    return [
        Run(*map(np.array, each)) for each in zip(paths, objectives, sizes, switches, strict=True)
    ]


def least_objectives(x: Floats, centroids: Floats) -> Floats:
    """With each sample at the nearest centroid, (R,)."""
    nearest = (squared_distances(x[n], centroids).min(axis=1) for n in blocks(len(x), 1000))
    return np.asarray(sum(each.sum(axis=1) for each in nearest))


def count_distinct(x: Floats, most: int) -> int:
    """How many different samples there are, counting no further than `most`.

    >>> count_distinct(np.array([[0.0, 1], [2, 1], [0, 1]]), most=10)
    2
    """
    unseen, count = np.ones(len(x), dtype=bool), 0
    while count < most and unseen.any():
        unseen &= (x != x[unseen.argmax()]).any(axis=1)
        count += 1
    return count


def draw_starts(x: Floats, k: int, runs: int, rng: np.random.Generator, spread: bool) -> Floats:
    """K different samples for each run, drawn one by one. There must be that many.

    With `spread` this is k-means++: a sample's chance goes with its squared distance to the
    nearest centroid so far. Without it, all have the same chance.
    """
    starts = np.empty((runs, k, x.shape[1]))
    nearest, weight = np.full((runs, len(x)), np.inf), np.ones((runs, len(x)))
    for j in range(k):
        total = weight.cumsum(axis=1)
        starts[:, j] = x[(total > rng.random((runs, 1)) * total[:, -1:]).argmax(axis=1)]
        nearest = np.minimum(nearest, squared_distances(x, starts[:, [j]])[:, 0])
        weight = nearest if spread else np.sign(nearest)
    return starts


def best_of(runs: list[Run]) -> Run:
    """Of runs that end alike the longest, which has the most to show."""
    return min(runs, key=lambda run: (float(f"{run.objectives[-1]:.12g}"), -run.last))


def scatter(x: Floats, labels: Ints) -> float:
    """The objective of any partition (N,), with each centroid at its cluster's mean."""
    return float(sum(x[labels == c].var(axis=0).sum() * (labels == c).sum() for c in set(labels)))


def silhouette(between: Floats, labels: Ints) -> float:
    """The mean of (b − a) / max(a, b), from all distances (N, N). Needs 2 to N − 1 clusters."""
    member = labels[:, None] == np.unique(labels)
    sizes, totals = member.sum(axis=0), between @ member
    if not 1 < len(sizes) < len(labels):
        return np.nan
    others = member @ sizes - 1
    a = totals[member] / np.maximum(others, 1)  # the mean distance to the rest of its cluster
    b = np.where(member, np.inf, totals / sizes).min(axis=1)  # and to the nearest other cluster
    return float(np.mean(np.where(others, (b - a) / np.maximum(a, b), 0)))
