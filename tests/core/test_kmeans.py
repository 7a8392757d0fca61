import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import silhouette_score

from core.cells import cells
from core.centers import costs, geometric_median
from core.kmeans import assign, draw_starts, lloyd, scatter, silhouette, squared_distances
from core.projection import widest_plane
from core.remedies import matched

seeds = st.integers(0, 10**6)


def column(*values):
    return np.array(values, dtype=float)[:, None]


def test_a_run_worked_by_hand():
    x = column(0, 2, 8, 10)
    [run] = lloyd(x, column(0, 2)[None])
    assert run.objectives == approx([100, 104 / 3, 152 / 9, 4, 4])
    assert run.centroids[:, :, 0] == approx(np.array([[0, 2], [0, 20 / 3], [1, 9]]))
    assert [run.labels_at(x, step).tolist() for step in (1, 2)] == [[0, 1, 1, 1], [0, 0, 1, 1]]


@given(seeds, st.integers(1, 6), st.booleans())
def test_runs_fall_and_end_where_scikit_learn_does(seed, k, spread):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(60, 3))
    starts = draw_starts(x, k, 3, rng, spread)
    for start, run in zip(starts, lloyd(x, starts), strict=True):
        assert np.diff(run.objectives).max() <= 1e-9
        assert run.objectives[-1] == approx(scatter(x, run.labels_at(x, run.last)))
        if all(len(set(run.labels_at(x, step))) == k for step in range(run.last)):  # it refills an empty cluster
            assert run.objectives[-1] == approx(KMeans(k, init=start, tol=0).fit(x).inertia_)


def test_distances_in_many_columns_keep_their_digits_beside_an_outlier():
    x = np.random.default_rng(0).normal(size=(30, 40))
    x[:2, 0] += 1e12
    assert squared_distances(x, x[None, 1:4])[0] == approx(cdist(x[1:4], x, "sqeuclidean"), rel=1e-11)


def test_a_tie_goes_to_the_first_centroid():
    distances = np.random.default_rng(0).integers(3, size=(2, 10, 50)).astype(float)
    assert np.array_equal(assign(distances), distances.argmin(axis=1))


def test_the_silhouette_is_that_of_scikit_learn_even_with_a_lone_sample_and_an_empty_cluster():
    x, labels = np.random.default_rng(0).normal(size=(21, 2)), np.array([0, 3] * 10 + [4])
    assert silhouette(cdist(x, x), labels) == approx(silhouette_score(x, labels))
    assert np.isnan([silhouette(cdist(x, x), each) for each in (0 * labels, np.arange(21))]).all()


def test_a_centroid_without_samples_stays():
    [run] = lloyd(column(0, 1), column(0, 50)[None])
    assert run.centroids[-1, :, 0].tolist() == [0.5, 50]


def test_starts_are_different_places_with_the_stated_chances():
    x, rng = column(0, 0, 1, 3), np.random.default_rng(0)
    for spread, chance in [(False, 1 / 2), (True, 9 / 10)]:
        first, second = draw_starts(x, 2, 8000, rng, spread)[:, :, 0].T
        assert np.all(first != second)
        assert np.mean(second[first == 0] == 3) == approx(chance, abs=0.02)


@given(seeds, st.integers(1, 10))
def test_cells_tile_the_rectangle_and_hold_the_nearest_places(seed, k):
    rng = np.random.default_rng(seed)
    plane, centroids = widest_plane(rng.normal(size=(20, 4))), rng.normal(size=(k, 4))
    found = [np.array(cell) for cell in cells(centroids, plane, -3 - 2j, 3 + 2j)]
    assert sum((cell.conj() * np.roll(cell, -1)).imag.sum() / 2 for cell in found) == approx(24)
    for own, cell in enumerate(found):
        distances = cdist(plane.lift(np.column_stack([cell.real, cell.imag])), centroids)
        assert distances[:, own] == approx(distances.min(axis=1))


def test_the_widest_plane_is_that_of_pca():
    x = np.random.default_rng(0).normal(size=(50, 4)) * [1, 5, 2, 3]
    assert np.abs(widest_plane(x).project(x)) == approx(np.abs(PCA(2).fit_transform(x)))


def test_the_geometric_median_of_known_shapes():
    crossing = geometric_median(np.array([[0.0, 0], [4, 0], [9, 9], [0, 2]]))  # of the diagonals
    assert crossing == approx([4 / 3, 4 / 3], abs=1e-5)
    assert geometric_median(np.array([[0, 0.1], [-5, 0], [5, 0]])).tolist() == [0, 0.1]  # an angle over 120°
    assert geometric_median(np.ones((3, 2))).tolist() == [1, 1]


@given(seeds, st.integers(1, 12), st.sampled_from([1e-6, 1, 1e6]))
def test_no_place_beats_the_geometric_median(seed, n, unit):
    rng = np.random.default_rng(seed)
    x = rng.standard_cauchy((n, 2)) * unit
    found = geometric_median(x)
    totals = costs(x, np.vstack([found, found + 0.01 * unit * rng.normal(size=(50, 2))]), 1).sum(axis=1)
    assert totals[0] <= totals.min() * (1 + 1e-6)


def test_matching_renames_clusters():
    assert matched(np.array([2, 2, 0, 1, 1, 0]), np.array([0, 0, 1, 2, 2, 2])).tolist() == [0, 0, 1, 2, 2, 1]
