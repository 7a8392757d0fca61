import numpy as np
import pytest
from pytest import approx
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from pages.shared.cloud_data import cloud_data
from tests.lessons.awkward import NAMES, assert_sound, awkward_table, blobs
from tests.stage import (
    assert_script_prints_the_readouts,
    mark,
    numbers,
    scene_of,
    sentence,
    state_at,
    uploaded,
)

LINK = "pca?data=upload"


def files(link, *own):
    state = state_at(link, *own)
    return {name: file(state.values) for name, file in state.view.downloads.items()}


@pytest.mark.parametrize("standardize", [0, 1])
def test_a_big_table_agrees_with_scikit_learn_on_every_row(standardize):
    table, link = blobs(5000), f"{LINK}&standardize={standardize}"
    own, scaler = uploaded(table), StandardScaler(with_std=bool(standardize)).fit(table)
    model, got = PCA(2), files(link, own)
    z = model.fit_transform(scaler.transform(table))
    assert numbers(link, own)["explained"] == approx(model.explained_variance_ratio_.sum())
    np.testing.assert_allclose(got["data"], table)
    np.testing.assert_allclose(got["components"][["z1", "z2"]], z, atol=1e-9)
    np.testing.assert_allclose(got["rebuilt"], scaler.inverse_transform(model.inverse_transform(z)), atol=1e-9)
    assert approx(model.components_) == got["loadings"][["w1", "w2"]].to_numpy().T
    assert got["loadings"]["mean"].tolist() == approx(table.mean().tolist())
    assert got["variances"]["share"][:2].tolist() == approx(model.explained_variance_ratio_)
    assert "A random 1,000" in scene_of(state_at(link, own)).panels[0].note
    assert_script_prints_the_readouts(state_at(link, own))


def test_by_hand_uses_every_row_and_draws_the_points_added():
    own, link = uploaded(blobs(5000, 2)), f"{LINK}&view=by-hand&points=1,2&reveal=1"
    codes, state = files(link, own)["components"], state_at(link, own)
    assert len(codes) == 5001
    assert codes["squared error"].mean() == approx(numbers(link, own)["your-error"])
    editable = scene_of(state).panels[0].editable
    assert editable.rows[-1] == -1
    assert mark(state, "error")["x"][::3] == approx(editable.x)
    assert_script_prints_the_readouts(state)


def test_labels_that_are_missing_or_among_the_columns_are_told_truly():
    table = blobs(60).assign(label=[0, 1, np.nan] * 20)
    state = state_at(f"{LINK}&columns=c0&columns=c1&columns=c2", uploaded(table))
    assert len(mark(state, "no label")["x"]) == 20
    assert "never sees" in scene_of(state).panels[0].note
    assert "never sees" not in scene_of(state_at(LINK, uploaded(table))).panels[0].note


def test_extreme_units_are_not_called_zero_or_redundant():
    assert str(scene_of(state_at(LINK, uploaded(blobs(50) * 1e-20))).numbers()["error"]) != "0"
    assert "lost in rounding" in sentence(LINK, uploaded(blobs(50, 3) * [1e20, 1, 1]))


def test_timestamps_keep_their_digits():
    table = blobs(5000, 3) * 1e-4 + 1e9
    expected = PCA(2).fit(StandardScaler().fit_transform(table - 1e9)).explained_variance_ratio_.sum()
    assert numbers(f"{LINK}&standardize=1", uploaded(table))["explained"] == approx(expected, rel=1e-9)


def test_a_table_is_not_copied_for_another_sample_size():
    own = uploaded(blobs(100))
    assert np.shares_memory(*(cloud_data(state_at(f"{LINK}&n={n}", own).values).train.x for n in (50, 60)))


@pytest.mark.parametrize("seed", range(30))
def test_awkward_tables(seed):
    own = uploaded(awkward_table(seed))
    for more in ("k=0", "k=2", "view=by-hand&reveal=1", "k=1"):
        for standardize in (0, 1):
            assert_sound(f"{LINK}&{more}&standardize={standardize}", own)
    for view in ("fit", "by-hand"):
        state = state_at(f"{LINK}&view={view}&standardize=1", own)
        assert_script_prints_the_readouts(state)
        assert not any(name in state.view.script(state.values) for name in NAMES[:4])
        assert all(len(file(state.values)) for file in state.view.downloads.values())


def test_a_thousand_columns():
    own = uploaded(blobs(30, 1000))
    assert_sound(LINK, own)
    assert files(f"{LINK}&k=200", own)["components"].shape == (30, 1200)


def test_the_other_views_download_their_codes():
    for view, codes, columns in [("decoder", ["z1", "z2"], 64), ("manifold", ["PCA z1", "PCA z2"], 3)]:
        got = files(f"pca?view={view}")
        expected = PCA(2, svd_solver="full").fit_transform(got["data"].iloc[:, :columns])
        np.testing.assert_allclose(got["components"][codes], expected, atol=1e-8)
