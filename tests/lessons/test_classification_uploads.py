"""Classification on a visitor's own table."""

import numpy as np
import pytest
from pytest import approx

from core.lines import direction, mistakes_by_angle
from core.separability import can_improve_forever
from tests.lessons.awkward import assert_copes, awkward, awkward_upload, download, ordinary
from tests.stage import assert_script_prints_the_readouts, frame_at, scene_of, state_at, uploaded, values_of

MODELS = [f"classification?data=upload&model={model}" for model in ("logistic", "knn", "tree", "svm")]
LINES = ["classification?data=upload&view=by-hand&reveal=1", "classification?data=upload&view=losses"]
TABLES = awkward()
LARGE = ordinary(5000)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("link", [*MODELS, *LINES, f"{MODELS[0]}&lam=0&test=0.9"])
def test_awkward_tables(link, table):
    state = assert_copes(link, awkward_upload(table))
    if state and "lam=0" not in link and table in ("names", "ten classes"):
        assert_script_prints_the_readouts(state)


@pytest.mark.parametrize("link", [*MODELS, *LINES])
def test_a_large_table(link):
    state = assert_copes(link, LARGE)
    assert_script_prints_the_readouts(state)
    assert ("Fitted and scored on a random" if link.endswith(("knn", "svm")) else "drawn") in scene_of(state).panels[
        0
    ].note
    assert download(state, "data")["label"].tolist() == LARGE["label"].tolist()


@pytest.mark.parametrize("link", MODELS[:2])
def test_predictions_give_the_test_error(link):
    state = state_at(link, uploaded(LARGE))
    file = download(state, "predictions")
    scored = file[(file["set"] == "test") & (file.get("in sample", 1) == 1)]
    assert np.mean(scored["prediction"] != scored["label"]) == approx(values_of(state)["test-error"])


def test_a_rare_class_is_drawn_and_every_ring_has_its_point():
    table = LARGE | {"label": np.append(LARGE["label"][2:], ["rare", "rare"])}
    marks = scene_of(state_at(f"{MODELS[0]}&test=0", uploaded(table))).panels[0].marks
    x = {mark["name"]: mark["x"].round(9) for mark in marks}
    assert len(x["rare"]) == 2
    assert set(x["mistake"]) <= {at for name in set(table["label"]) for at in x[name]}


def test_a_click_adds_a_point_of_a_class_with_brackets():
    own = uploaded(ordinary(40, 2) | {"label": ["cat (wild)", "dog (tame)"] * 20})
    assert frame_at(MODELS[0], ("add", 0.5, 1), own)["query"]["points"] == ["0.5,1,cat (wild)"]


@pytest.mark.parametrize("loss", ["zero-one", "logistic", "hinge", "squared"])
def test_the_optimizer_lowers_the_loss_on_a_large_table(loss):
    own, link = uploaded(LARGE), f"{LINES[1]}&loss={loss}"
    before, after = (float(frame_at(link, press, own)["objective"][0]["value"]) for press in (None, ("minimize",)))
    assert after < before


def test_mistakes_by_angle_are_those_counted_one_by_one():
    rng, angles = np.random.default_rng(0), np.linspace(-np.pi, np.pi, 50)
    x, y = np.vstack([rng.normal(size=(99, 2)), [0, 0]]), rng.choice([-1, 1], 100)
    assert (
        mistakes_by_angle(x, y, angles).tolist() == np.sum(y[:, None] * (x @ direction(angles)) <= 0, axis=0).tolist()
    )


def test_one_late_row_can_end_separability():
    x = np.random.default_rng(0).normal(size=(3000, 2))
    y = (x[:, 0] > 0).astype(int)
    assert can_improve_forever(x, y)
    assert not can_improve_forever(np.vstack([x, [1, 0]]), np.append(y, 0))


def test_a_degree_too_costly_for_the_file_gets_a_notice():
    link = f"{MODELS[0]}&degree=10"
    few, many = (state_at(link, uploaded(ordinary(rows, 2, 10))).complaints for rows in (100, 5000))
    assert (list(few), list(many)) == ([], ["degree"])
