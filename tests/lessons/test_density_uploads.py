import json

import numpy as np
import pytest
from pytest import approx
from scipy.stats import multivariate_normal
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import KernelDensity

from pages.density import models
from tests.lessons.awkward import assert_sound, awkward, download, two_groups
from tests.stage import assert_script_prints_the_readouts, frame_at, numbers, scene_of, sentence, state_at, uploaded

LINK = "density?data=upload"
MODELS = ["gaussian", "histogram", "kde", "mixture"]
TABLES = awkward()
COLUMNS = two_groups(2400)
X = np.column_stack(list(COLUMNS.values()))
LARGE = uploaded(COLUMNS)


@pytest.mark.parametrize("name", TABLES)
def test_awkward_tables_get_a_picture_or_a_sentence(name):
    own = uploaded(TABLES[name])
    one = "&columns=c0" if "c0" in TABLES[name] else ""
    queries = [f"model={model}{more}" for model in MODELS for more in ("", f"&view=sample{one}")]
    for query in [*queries, "k=5", "view=by-hand"]:
        if (state := assert_sound(f"{LINK}&{query}", own)) and "collapsed" not in scene_of(state).sentence:
            assert_script_prints_the_readouts(state)


@pytest.mark.parametrize(
    ("name", "query", "words"),
    [
        ("collinear", "", "“c1” follows from the columns before it"),
        ("outlier", "test=0", "Row 61 lies so far out in “c0”"),
        ("indicators", "columns=c0&columns=c2", "share one value of “c0”"),
        ("two rows", "test=0", "2 training points cannot"),
        ("wide", "&".join(f"columns=c{i}" for i in range(31)), "Choose at most 30"),
    ],
)
def test_the_sentence_names_the_cause(name, query, words):
    assert words in sentence(f"{LINK}&{query}", uploaded(TABLES[name]))


def test_a_wide_table_starts_on_the_most_columns_allowed_and_says_so():
    scene = scene_of(state_at(f"{LINK}&model=kde", uploaded(TABLES["wide"])))
    assert "30 columns, the most allowed" in scene.panels[0].note


def test_gaussian_mixture_and_histogram_use_every_row():
    def total(query):
        return numbers(f"{LINK}&test=0&{query}", LARGE)["log-likelihood"]

    assert total("model=gaussian") == approx(multivariate_normal(X.mean(0), np.cov(X.T, bias=True)).logpdf(X).sum())
    assert total("k=2") == approx(len(X) * GaussianMixture(2, tol=1e-10, reg_covar=0, random_state=0).fit(X).score(X))
    pad = 0.06 * np.ptp(X, axis=0)
    counts, edges = np.histogramdd(X, 5, list(zip(X.min(0) - pad, X.max(0) + pad, strict=True)))
    counts, size = counts[counts > 0], np.prod([along[1] - along[0] for along in edges])
    assert total("model=histogram") == approx(counts @ np.log(counts / len(X) / size))


def test_a_table_too_large_for_a_whole_run_starts_from_its_sample_and_says_when_it_stops(monkeypatch):
    own, link = uploaded(COLUMNS), f"{LINK}&test=0"
    whole = numbers(link, LARGE)["log-likelihood"]
    monkeypatch.setattr(models, "MOST_WORK", 20 * 2 * len(X) * (2 + 3))
    assert "best fit to a random 1,000" in scene_of(state_at(link, own)).panels[0].note
    assert numbers(link, own)["log-likelihood"] == approx(whole)
    assert "after 10 steps, all that a table this large is allowed" in sentence(f"{link}&k=4", own)


def test_kernels_use_the_sample_that_they_name_and_score_every_row_in_the_download():
    link = f"{LINK}&model=kde&columns=c0&bandwidth=0.3"
    file = download(state_at(link, LARGE), "densities")
    bumps = file.query("sampled == 1 and set == 'training'")[["c0"]].to_numpy()
    assert len(bumps) == 1000
    assert "Kernels use a random 1,000 training and 1,000 test" in scene_of(state_at(link, LARGE)).panels[0].note
    assert file["log density"].to_numpy() == approx(KernelDensity(bandwidth=0.3).fit(bumps).score_samples(X[:, :1]))


@pytest.mark.parametrize("model", MODELS)
def test_large_frames_are_small_and_their_downloads_and_scripts_agree_with_them(model):
    link = f"{LINK}&model={model}"
    frame, shown = frame_at(link, own=LARGE), numbers(link, LARGE)
    assert len(json.dumps(frame, separators=",:")) < 100_000
    assert len(frame["columns"][0][0]["points"]["rows"]) == 600
    file = download(state_at(link, LARGE), "densities")
    assert np.array_equal(file[["c0", "c1"]], X)
    means = -(file[file.sampled == 1] if model == "kde" else file).groupby("set")["log density"].mean()
    assert (means["training"], means["test"]) == approx((shown["train-nll"], shown["test-nll"]))
    assert_script_prints_the_readouts(state_at(link, LARGE))


def test_the_curve_over_k_says_that_it_is_from_a_sample():
    assert "a random 1,000 training points" in scene_of(state_at(LINK, LARGE)).panels[1].note


def test_the_other_views_download_what_they_show():
    link = f"{LINK}&view=sample"
    flagged = download(state_at(link, LARGE), "surprises").query("set == 'test'").surprising.mean()
    assert flagged == approx(numbers(link, LARGE)["test-flagged"])
    for link in (f"{LINK}&view=by-hand&n={len(X)}", "density?view=by-hand&data=drawn"):
        assert download(state_at(link, LARGE), "densities")["log density"].sum() == approx(
            numbers(link, LARGE)["log-likelihood"]
        )
    assert list(download(state_at("density?data=drawn", LARGE), "data")) == ["x1", "x2"]
