import numpy as np
import pytest
from pytest import approx

from tests.stage import (
    BY_PATH,
    assert_script_prints_the_readouts,
    frame_at,
    mark,
    numbers,
    scene_of,
    sentence,
    state_at,
    values_of,
)
from ui.actions import change, perform
from ui.scene import Gesture

LESSON = BY_PATH["classification"]


@pytest.mark.parametrize("model", ["logistic", "knn", "tree", "svm"])
@pytest.mark.parametrize("data", ["moons", "blobs", "penguins", "iris"])
def test_rings_confusion_matrix_and_error_agree(model, data):
    state = state_at(f"classification?data={data}&model={model}")
    shown, mistakes = values_of(state), 0
    for part in ("train", "test"):
        cells = {name: count for name, count in shown.items() if name.startswith(part) and "-as-" in name}
        wrong = sum(count for name, count in cells.items() if name.split("-")[1] != name.split("-")[3])
        assert shown[f"{part}-error"] == approx(wrong / sum(cells.values()))
        assert shown[f"{part}-error"] < 0.2
        mistakes += wrong
    assert np.isfinite(mark(state, "mistake")["x"]).sum() == mistakes


def test_a_table_starts_on_every_row_and_measurement():
    query = state_at("classification?data=penguins").query
    assert query["columns"] == ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
    assert (query["target"], query["n"]) == (["species"], ["342"])


@pytest.mark.parametrize(
    ("data", "has_minimizer"),
    [("iris", False), ("breast-cancer", False), ("moons&degree=1", True), ("penguins&target=sex", True)],
)
def test_the_page_says_when_there_is_no_minimizer(data, has_minimizer):
    """Setosa can be split from the other irises, and the breast cancer data is separable."""
    assert ("no minimizer" not in sentence(f"classification?data={data}&lam=0&test=0")) == has_minimizer


@pytest.mark.parametrize("link", ["data=spirals&degree=4", "data=penguins&target=sex", "data=blobs&degree=1"])
def test_the_script_agrees_without_a_penalty(link):
    assert_script_prints_the_readouts(state_at(f"classification?{link}&lam=0"))


def test_drawing_from_an_empty_canvas():
    state = state_at("classification?data=drawn&points=&model=knn&k=1")
    for pen, x in [("A", -1), ("C", 1)]:
        assert "at least two classes" in scene_of(state).sentence
        state = perform(LESSON, change(LESSON, state, {"pen": [pen]}), Gesture("add", x, 0))
    assert state.query["points"] == ["-1,0,A", "1,0,C"]
    assert values_of(state)["train-2-as-2"] == 1


def test_a_moved_point_keeps_its_class():
    assert frame_at("classification?pen=A", gesture=("move", 0.5, 0.5, 1))["query"]["points"] == ["0.5,0.5,B"]


@pytest.mark.parametrize(
    ("link", "name"),
    [
        ("model=knn&k=200", "k"),
        ("data=iris&degree=9", "degree"),
        ("model=svm&lam=0", "lam"),
        ("data=iris&points=1,2,setosa", "points"),
    ],
)
def test_what_the_data_or_model_rules_out_gets_a_notice(link, name):
    assert list(frame_at(f"classification?{link}")["notices"]) == [name]


@pytest.mark.parametrize("loss", ["zero-one", "logistic", "hinge", "squared"])
@pytest.mark.parametrize("data", ["strays", "penguins"])
def test_nothing_nearby_beats_the_optimizer(loss, data):
    best = perform(LESSON, state_at(f"classification?view=losses&loss={loss}&data={data}"), Gesture("minimize"))
    for name in ("angle", "norm", "anchor_x", "anchor_y"):
        for factor in (0.97, 1.03):
            nudged = change(LESSON, best, {name: [str(float(best.query[name][0]) * factor)]})
            assert values_of(nudged)["mean-loss"] >= values_of(best)["mean-loss"] - 1e-7


def test_the_challenge_quotes_the_logistic_line():
    assert numbers("classification?view=by-hand&data=two-blobs&noise=0.4&seed=2&reveal=1")["logistic-mistakes"] == 4


@pytest.mark.parametrize("degree", [6, 8, 10])
def test_dropping_the_penalty_never_raises_the_training_loss(degree):
    link = f"classification?data=auto&columns=weight&columns=mpg&degree={degree}"
    assert numbers(f"{link}&lam=0")["nll"] < numbers(f"{link}&lam=1e-6")["nll"] < numbers(f"{link}&lam=0.001")["nll"]


@pytest.mark.parametrize("labels", [("-1", "1"), ("−1", "+1"), ("0", "1"), ("a", "B")])
def test_two_classes_can_be_typed_as_in_the_notes(labels):
    typed = [f"{x}, 0, {label}" for x, label in enumerate(labels)]
    assert frame_at("classification?data=drawn", points=typed)["query"]["points"] == ["0,0,A", "1,0,B"]


def test_minus_one_and_zero_are_not_merged_into_one_class():
    assert "“2,2,0”" in frame_at("classification?data=drawn", points=["1,1,-1", "2,2,0", "3,3,1"])["notices"]["points"]


def test_by_hand_the_fewest_mistakes_wait_until_you_ask():
    link = "classification?view=by-hand&data=two-blobs&noise=0.4&seed=2"
    assert set(numbers(link)) == {"your-error", "your-mistakes"}
    assert sentence(f"{link}&angle=120").endswith("can you make fewer?")
    assert sentence("classification?view=by-hand&data=drawn&points=-1,0,A&points=1,0,B").endswith(
        "No line makes fewer."
    )


def test_terms_that_miss_their_sum_by_rounding_say_so():
    signs = set()
    for lam in (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1):
        penalty, _, loss, sign, total = map(str, scene_of(state_at(f"classification?lam={lam}")).objective)
        assert (sign == "=") == (float(penalty) + float(loss) == approx(float(total)))
        signs.add(sign)
    assert signs == {"=", "≈"}
