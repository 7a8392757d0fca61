import numpy as np
import pytest
from pytest import approx
from sklearn.cluster import KMeans
from sklearn.preprocessing import StandardScaler

from pages.clustering import runs
from tests.lessons.awkward import assert_sound, awkward_table, blobs
from tests.stage import assert_script_prints_the_readouts, frame_at, numbers, scene_of, sentence, state_at, uploaded

LINK = "clustering?data=upload"


def download(link, name, *own):
    state = state_at(link, *own)
    return state.view.downloads[name](state.values)


@pytest.mark.parametrize("standardize", [0, 1])
def test_a_big_table_is_clustered_on_every_row(standardize):
    table, link = blobs(5000), f"{LINK}&standardize={standardize}"
    own, z = uploaded(table), StandardScaler(with_std=bool(standardize)).fit_transform(table)
    inertia = KMeans(3, n_init=5, tol=0, random_state=0).fit(z).inertia_
    assert numbers(link, own)["objective"] == numbers(link, own)["best-objective"] == approx(inertia)
    clusters = download(link, "clusters", own)
    assert clusters[table.columns].to_numpy() == approx(table.to_numpy())
    assert clusters.iloc[:, -1].sum() == approx(inertia)
    means = table.groupby(clusters["cluster"].to_numpy()).mean().reset_index()
    assert download(link, "centroids", own).to_numpy() == approx(means.to_numpy())
    for over in ("steps", "k"):
        clusters, *beside = scene_of(state_at(f"{link}&over={over}", own)).panels
        assert "random 600" in clusters.note
        assert all("random 1,000" in panel.note for panel in beside)


def test_sizes_and_switches_count_every_row():
    own, link = uploaded(blobs(3000)), f"{LINK}&k=5&start=random"
    before, after = (download(f"{link}&step={step}", "clusters", own)["cluster"] for step in (1, 2))
    assert f"leaves {(before != after).sum():,} points" in sentence(f"{link}&step=1", own)
    assert f"moves {(before != after).sum():,} points" in sentence(f"{link}&step=2", own)
    sizes = scene_of(state_at(f"{link}&step=2", own)).numbers()["sizes"]
    assert str(sizes) == ", ".join(map(str, np.bincount(after)[1:]))


def test_an_outlier_is_found_and_drawn_and_only_drawn_points_are_editable():
    table = blobs(8000, 2)
    table.loc[17] = 1e6
    scene = scene_of(state_at(f"{LINK}&k=4&points=1,2", uploaded(table)))
    chart = scene.panels[0]
    assert str(scene.numbers()["sizes"]).endswith(", 1")
    assert {17, -1} <= set(chart.editable.rows)
    dots = np.concatenate([mark["x"] for mark in chart.marks if mark["mode"] == "markers"][:10])
    assert np.sort(dots) == approx(np.sort(chart.editable.x))
    assert len(dots) <= 1005


@pytest.mark.parametrize(("unit", "shift"), [(1e20, 0), (1e-20, 0), (1e-2, 1e9)])
def test_units_and_origins_change_neither_the_clusters_nor_their_cells(unit, shift):
    table = blobs(200, 2)
    usual, odd = (scene_of(state_at(LINK, uploaded(each))) for each in (table, table * unit + shift))
    assert odd.numbers()["objective"].value / unit**2 == approx(usual.numbers()["objective"].value, rel=1e-4)
    assert str(odd.numbers()["objective"]) != "0"
    assert (odd.panels[0].marks[0]["x"] - shift) / unit == approx(usual.panels[0].marks[0]["x"], abs=1e-3)


def test_a_run_that_is_cut_off_says_so(monkeypatch):
    monkeypatch.setattr(runs, "MOST_WORK", 0)
    assert sentence(f"{LINK}&k=8&start=random", uploaded(blobs(1500))).startswith("The run is cut off after 10 steps")


@pytest.mark.parametrize("seed", range(25))
def test_awkward_tables(seed):
    own = uploaded(awkward_table(seed))
    assert_sound(f"{LINK}&k=10", own)
    for more in ("over=k", "start=hand&step=1", "start=plus-plus&standardize=1&step=1"):
        link = f"{LINK}&k=2&{more}"
        assert_sound(link, own)
        state = state_at(link, own)
        assert frame_at(link, own=own, centroids=state.query["centroids"])["notices"] == {}
        assert_script_prints_the_readouts(state)
    assert all(len(file(state.values)) for file in state.view.downloads.values())


def test_a_thousand_columns():
    assert_sound(LINK, uploaded(blobs(30, 1000)))


def test_the_other_views_download_what_they_show():
    link = "clustering?view=distance"
    centers = download(link, "centers").set_index("center")
    assert centers["total"][["yours", "mean"]].tolist() == approx(
        [numbers(link)[n] for n in ("your-total", "least-total")]
    )
    assert download(link, "data").mean().tolist() == approx(centers.loc["mean", ["x1", "x2"]].tolist())
    link = "clustering?view=failures"
    clusters = download(link, "clusters")
    assert np.mean(clusters["k-means"] != clusters["true group"]) == approx(numbers(link)["misplaced"])
    assert download("clustering?data=drawn&points=1,2&columns=x2&columns=x1", "data").to_dict("list") == {
        "x1": [1],
        "x2": [2],
    }
