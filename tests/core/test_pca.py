import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.decomposition import PCA

from core.pca import (
    covariance,
    decode,
    encode,
    principal_components,
    reconstruction_error,
    variance_along,
    variance_by_column,
)


def rebuilt(x, w):
    return decode(encode(x, x.mean(axis=0), w), x.mean(axis=0), w)


def test_four_points_worked_by_hand():
    x = np.array([[3.0, 3], [-1, -1], [2, 0], [0, 2]])
    pca = principal_components(x)
    assert covariance(x) == approx(np.array([[2.5, 1.5], [1.5, 2.5]]))
    assert pca.variances == approx([4, 1])
    assert pca.directions == approx(np.array([[1, 1], [1, -1]]) / np.sqrt(2))
    assert encode(x, pca.mean, pca.directions[:1]).ravel() == approx([np.sqrt(8), -np.sqrt(8), 0, 0])
    assert rebuilt(x, pca.directions[:1]) == approx(np.array([[3, 3], [-1, -1], [1, 1], [1, 1]]))
    assert reconstruction_error(x, rebuilt(x, pca.directions[:1])) == approx(1)


@pytest.mark.parametrize("load", [load_digits, load_breast_cancer])
def test_agrees_with_scikit_learn(load):
    x = load().data
    ours, theirs = principal_components(x), PCA(svd_solver="full").fit(x)
    assert ours.shares == approx(theirs.explained_variance_ratio_, abs=1e-12)
    assert ours.directions[:10] == approx(theirs.components_[:10], abs=1e-7)
    assert encode(x, ours.mean, ours.directions[:3]) == approx(theirs.transform(x)[:, :3], abs=1e-6)


@pytest.mark.parametrize("k", range(6))
def test_error_and_kept_add_up_and_no_other_directions_do_better(k):
    rng = np.random.default_rng(k)
    x = rng.standard_normal((50, 5)) @ rng.standard_normal((5, 5)) + 7
    pca = principal_components(x)
    best = rebuilt(x, pca.directions[:k])
    assert reconstruction_error(x, best) == approx(pca.variances[k:].sum(), abs=1e-12)
    assert variance_by_column(pca, k) == approx(best.var(axis=0), abs=1e-12)
    for _ in range(20):
        w = np.linalg.qr(rng.standard_normal((5, 5)))[0][:k]
        error = reconstruction_error(x, rebuilt(x, w))
        assert error + variance_along(w, covariance(x)).sum() == approx(x.var(axis=0).sum())
        assert error >= reconstruction_error(x, best) - 1e-12


def test_constant_and_collinear_columns_add_no_direction():
    a, b = np.random.default_rng(0).standard_normal((2, 30))
    x = np.column_stack([a, np.full(30, 0.1), b, 2 * a - b])
    pca = principal_components(x)
    assert pca.rank == 2
    assert rebuilt(x, pca.directions[:2]) == approx(x)
    assert pca.directions @ pca.directions.T == approx(np.eye(4), abs=1e-12)


@pytest.mark.parametrize("count", [1, 3])
def test_samples_that_are_all_alike_have_no_variance(count):
    pca = principal_components(np.full((count, 2), 0.1))
    assert (pca.rank, pca.shares.tolist()) == (0, [0, 0])
