import numpy as np
import pytest
from pytest import approx
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import StandardScaler

from core.tables import TABLES
from pages.clustering.progress import every_k
from pages.clustering.runs import restarts
from tests.stage import frame_at, numbers, scene_of, sentence, state_at

EXAM = "clustering?data=drawn&points=0,0&points=2,0&points=8,0&points=10,0&k=2&start=hand&centroids=0,0&centroids=2,0"


@pytest.mark.parametrize("seed", range(5))
def test_iris_as_published(seed):
    assert numbers(f"clustering?data=iris&k=3&seed={seed}")["best-objective"] == approx(78.85144, abs=1e-5)


def test_the_sizes_of_the_best_iris_clusters():
    sizes = scene_of(state_at("clustering?data=iris&k=3")).numbers()["sizes"]
    assert sorted(map(int, str(sizes).split(","))) == [38, 50, 62]


def test_standardized_penguins_agree_with_scikit_learn():
    table = TABLES["penguins"]
    z = StandardScaler().fit_transform(table.frame[list(table.measurements)].dropna())
    model, link = KMeans(3, n_init=20, random_state=0).fit(z), "clustering?data=penguins&k=3&standardize=1"
    assert numbers(link)["best-objective"] == approx(model.inertia_)
    assert every_k(state_at(link).values).silhouettes[2] == approx(silhouette_score(z, model.labels_))


def test_an_exam_question_can_be_typed_and_stepped():
    assert [numbers(f"{EXAM}&step={step}")["objective"] for step in (0, 1, 3, 99)] == approx([100, 104 / 3, 4, 4])
    assert "Rings mark 1 point" in sentence(f"{EXAM}&step=1")
    assert "moves 1 point" in sentence(f"{EXAM}&step=2")
    assert "2 lines of 2 numbers" in frame_at(EXAM, centroids=["1,2,3"])["notices"]["centroids"]


def test_dragging_a_centroid_takes_over_from_the_picture():
    def handles(frame):
        return [(handle["x"], handle["y"]) for handle in frame["columns"][0][0]["handles"]]

    for link in ("clustering?k=3", "clustering?data=penguins&standardize=1"):
        before, after = frame_at(link), frame_at(link, ("centroid-2", 0.5, 0.25))
        assert (after["query"]["start"], after["query"]["step"]) == (["hand"], ["0"])
        assert np.array(handles(after)) == approx(
            np.array([handles(before)[0], (0.5, 0.25), handles(before)[2]]), abs=1e-3
        )


def test_spread_out_starts_stick_less_often():
    ends = np.array([[r.objectives[-1] for r in restarts(state_at(f"clustering?seed={s}").values)] for s in range(10)])
    random, spread = np.split(ends > 1.5 * ends.min(axis=1, keepdims=True), 2, axis=1)
    assert spread.mean() < random.mean() / 2


def test_too_few_points_get_a_sentence():
    assert sentence("clustering?data=drawn&points=1,1&points=1,1&k=2").startswith("K = 2 needs as many different")


@pytest.mark.parametrize("case", ["moons", "stretched", "unequal", "unscaled"])
def test_each_failure_is_the_objectives_and_has_a_remedy(case):
    easy, hard = (numbers(f"clustering?view=failures&data={case}&strength={strength}") for strength in (0, 1))
    assert max(easy["misplaced"], hard["remedy-misplaced"]) <= 0.02
    assert hard["misplaced"] > 0.15
    assert hard["objective"] < hard["true-objective"]
