"""One check for each tour step, on its states before and after, and a solution to each challenge."""

import numpy as np
from pytest import approx

from pages.clustering.progress import every_k
from pages.clustering.runs import run, space
from pages.shared.cloud_data import cloud_data
from tests.stage import mark, scene_of, values_of

SOLUTIONS = {
    "place": "centroids=-1.8,0&centroids=-1.4,0.85&centroids=0.3,-0.8&centroids=1,0.9&centroids=1.9,0.5",
    "median": "center_x=2.25&center_y=2.5",
}


def update(before, after):
    x, found = space(after.values).z, run(after.values)
    labels = found.labels_at(x, 0)
    assert found.centroids_at(1) == approx(np.array([x[labels == k].mean(axis=0) for k in range(4)]))
    assert values_of(before)["objective"] > values_of(after)["objective"] > found.objectives[2]


def stuck(before, after):
    found, blobs = run(after.values), cloud_data(after.values).train.y
    labels = found.labels_at(space(after.values).z, found.last)
    assert sorted(len(set(blobs[labels == k])) for k in range(4)) == [1, 1, 1, 2]
    assert values_of(before)["objective"] > values_of(after)["objective"] > 3 * values_of(after)["best-objective"]


def elbow(before, after):
    found = every_k(after.values)
    gains = -np.diff(found.objectives)
    assert gains.min() > 0
    assert gains[2] > 10 * gains[3:].max()
    assert np.nanargmax(found.silhouettes) + 1 == 4
    assert values_of(after)["best-objective"] < values_of(before)["best-objective"]


def outlier(before, after):
    def moved(name):
        return np.hypot(*(mark(after, name)[axis] - mark(before, name)[axis] for axis in "xy"))

    assert moved("mean") == approx(np.hypot(10, 2) / 8)
    assert moved("geometric median") < 0.01


def moons(before, after):
    before, after = values_of(before), values_of(after)
    assert before["misplaced"] == after["remedy-misplaced"] == 0
    assert after["misplaced"] > 0.2
    assert after["objective"] < after["true-objective"]


def colors(before, after):
    assert (values_of(before)["bits"], values_of(after)["bits"]) == (1, 4)
    assert values_of(after)["miss"] < values_of(before)["miss"] / 3
    assert "4 bits" in scene_of(after).sentence
