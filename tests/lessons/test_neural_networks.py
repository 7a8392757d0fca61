"""What the neural networks lesson says and does, beyond its tour."""

import base64
import io

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from core.network import forward
from pages.neural_networks import training
from pages.neural_networks.classes import class_run
from pages.neural_networks.maps import columns_of
from pages.neural_networks.untangle import pictures
from tests.lessons.awkward import assert_copes, awkward, download, ordinary
from tests.stage import (
    assert_script_prints_the_readouts,
    frame_at,
    numbers,
    scene_of,
    sentence,
    state_at,
    uploaded,
    values_of,
)
from ui.palette import TEST, TRAIN, rgb, tint

HERE = "neural-networks?"
UPLOADS = [f"{HERE}data=upload&step=10", f"{HERE}data=upload&step=10&view=regress"]
TABLES = awkward()


def middle_of(link, layer, unit):
    column = columns_of(state_at(link).values)[layer]
    return column.left + column.side / 2, column.middles[unit]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("step=0", "The weights are random"),
        ("depth=0&step=10", "logistic regression"),
        ("activation=identity&step=10", "the layers add nothing"),
        ("rate=10&step=50", "The steps overshoot"),
        ("rate=10&activation=relu&step=50", "is dead"),
        ("rate=2&lam=1", "Lower the learning rate or λ."),
        ("view=regress&rate=1000&depth=6&width=8&activation=identity&step=3000", "Training diverged"),
        ("n=40&noise=0.5&width=8&step=1000", "overfitting"),
        ("view=regress&depth=0&step=50", "linear regression"),
        ("view=by-hand&step=300", "makes 0 mistakes"),
        ("view=formula&activation=identity&step=10", "All 25 weights and biases"),
    ],
)
def test_the_sentence_and_the_script_follow_the_run(query, words):
    assert words in sentence(HERE + query)
    assert all(np.isfinite(value) for value in numbers(HERE + query).values() if value is not None)
    assert_script_prints_the_readouts(state_at(HERE + query))


def test_a_step_trains_only_the_stretch_that_is_new(monkeypatch):
    stretches, descend = [], training.descend
    monkeypatch.setattr(training, "descend", lambda *a: stretches.append((a[0].step, a[-1])) or descend(*a))
    for step in (4, 7, 2, 8):
        numbers(f"{HERE}init=271828&step={step}")
    assert stretches == [(0, 2), (2, 4), (4, 6), (6, 7), (6, 8)]


def test_the_penalties_are_of_the_weights_alone_and_l1_removes_wires():
    gone = {}
    for power in (1, 2):
        state = state_at(f"{HERE}lam=0.005&penalty=l{power}&step=600&batch=200")
        weights = np.concatenate([w.ravel() for w, _ in class_run(state.values).net.layers])
        assert values_of(state)["penalty"] == approx(0.005 * np.sum(np.abs(weights) ** power))
        gone[power] = np.sum(np.abs(weights) < 0.02)
        assert_script_prints_the_readouts(state)
    assert gone[1] >= gone[2] + 5


def test_the_sigmoid_learns_slowly_and_new_weights_end_elsewhere():
    assert numbers(f"{HERE}activation=sigmoid")["train-loss"] > 3 * numbers(HERE)["train-loss"]
    assert numbers(f"{HERE}init=1")["train-loss"] != numbers(HERE)["train-loss"]


def test_wires_show_the_sign_and_size_of_their_weights():
    state = state_at(HERE)
    weights = np.concatenate([w.ravel() for w, _ in class_run(state.values).net.layers])
    lines = [mark for mark in scene_of(state).panels[0].marks if mark["mode"] == "lines"]
    for color, sign in ((TRAIN, 1), (TEST, -1)):
        wires = [
            (mark["line"]["width"], len(mark["x"]) // 3) for mark in lines if mark["line"]["color"] == tint(color, 0.8)
        ]
        assert sum(count for _, count in wires) == np.sum(sign * weights >= 0.02)
        assert sum(count for width, count in wires if width > 2) == np.sum(sign * weights >= 1)


def test_a_tile_is_its_unit_s_map_the_right_way_up():
    state = state_at(HERE)
    source = scene_of(state).panels[0].shading.partition(",")[2]
    pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(source))).convert("RGBA"))[::-1]
    corners = forward(class_run(state.values).net, np.array([[-3.2, 2.2], [3.2, -2.2]]))
    for column, h in zip(columns_of(state.values)[1:3], corners[1:3], strict=True):
        last = column.side - 1
        for bottom, values in zip(column.bottoms, h.T, strict=True):
            seen = pixels[[bottom + last, bottom], [column.left, column.left + last]]
            assert seen[:, :3].tolist() == [list(rgb(TRAIN if value > 0 else TEST)) for value in values]
            assert seen[:, 3] / 225 == approx(np.abs(values), abs=0.03)


def test_a_click_enlarges_a_unit_or_switches_a_feature():
    frame = frame_at(HERE, ("choose", *middle_of(HERE, 2, 3)))
    assert frame["columns"][1][0]["title"] == "Layer 2, unit 4"
    assert frame["strip"]["text"].count(",") == 5  # four weights
    assert frame_at(f"{HERE}unit=2-4", ("choose", *middle_of(HERE, 3, 0)))["query"]["unit"] == ["output"]
    assert frame_at(HERE, ("choose", *middle_of(HERE, 0, 4)))["query"]["features"] == ["x1", "x2", "product"]
    assert frame_at(f"{HERE}features=x2", ("choose", *middle_of(HERE, 0, 1)))["query"]["features"] == ["x2"]


@pytest.mark.parametrize("link", [f"{HERE}step=20", f"{HERE}step=20&view=regress"])
def test_a_point_follows_the_hand_and_is_trained_on_when_let_go(link):
    held, dropped = (frame_at(link, ("move", 0.5, 1.5, 3, down)) for down in (True, False))
    assert held["columns"][1][0]["figure"]["data"][-1]["y"] == [1.5]
    assert held["objective"] == frame_at(link)["objective"] != dropped["objective"]
    assert dropped["query"]["held"] == [""]


def test_a_stroke_draws_evenly_spaced_points_even_on_an_empty_canvas():
    link, stroke = f"{HERE}data=drawn&pen=C&points=", ((0, 0), (1, 0))
    assert frame_at(link)["columns"][0][0]["brush"] == "paint"
    assert frame_at(link, ("paint", 1, 0, 0, False, stroke))["query"]["points"] == [
        f"{x},0,C" for x in (0, 0.32, 0.64, 0.96)
    ]
    assert len(frame_at(link, ("paint", 1, 0, 0, False, stroke * 500))["query"]["points"]) == 200


@pytest.mark.parametrize("name", ["line-1", "arrow-2", "line-3", "arrow-3"])
def test_a_handle_goes_where_it_is_dragged_and_takes_over_from_descent(name):
    frame = frame_at(f"{HERE}view=by-hand&step=20", (name, 0.7, -0.4))
    (handle,) = (each for column in frame["columns"][:2] for each in column[0]["handles"] if each["name"] == name)
    assert (handle["x"], handle["y"]) == approx((0.7, -0.4), abs=0.02)
    assert frame["query"]["step"] == ["0"]


@pytest.mark.parametrize(("guide", "offered"), [("off", True), ("twins", True), ("xor", False), ("xor.hint", False)])
def test_descent_cannot_do_the_challenge_for_you(guide, offered):
    controls = frame_at(f"{HERE}view=by-hand&guide={guide}")["controls"]
    assert ("step" in [control["name"] for control in controls]) == offered


def test_doubling_the_output_unit_lowers_the_loss_once_every_point_is_right():
    link = f"{HERE}view=by-hand&weights=2,2,2&weights=2,2,-2&weights="
    assert numbers(f"{link}3,-3,-3")["mistakes"] == 0
    assert numbers(f"{link}6,-6,-6")["your-loss"] < numbers(f"{link}3,-3,-3")["your-loss"]


@pytest.mark.parametrize(("batch", "epochs"), [(70, "5.0"), (400, "10.0")])
def test_an_epoch_is_one_pass_over_the_140_training_points(batch, epochs):
    assert scene_of(state_at(f"{HERE}step=10&batch={batch}")).panels[2].note.startswith(f"{epochs} epochs")


def test_each_picture_s_line_leaves_its_mistakes_on_the_wrong_side():
    for picture in pictures(state_at(f"{HERE}view=untangle").values):
        ends = picture.cut[np.isfinite(picture.cut[:, 0])]
        (dx, dy), offsets = ends[-1] - ends[0], picture.samples - ends[0]
        differ = np.sum((offsets @ [dy, -dx] > 0) != np.arange(160) % 2)
        assert min(differ, 160 - differ) == len(picture.wrong)


def test_a_third_unit_lifts_the_center_out_of_the_ring():
    link = f"{HERE}view=untangle&data=circles&depth=1&width="
    assert numbers(f"{link}2")["last-mistakes"] > 10
    assert numbers(f"{link}3")["last-mistakes"] == 0


def test_untangling_asks_for_two_classes():
    assert "two classes" in sentence(f"{HERE}view=untangle&data=drawn&points=0,0,A&points=1,0,B&points=0,1,C")


def test_the_written_formula_gives_the_values_beside_it():
    known = {"x₁": 1.0, "x₂": 0.0}
    for name, formula, value in scene_of(state_at(f"{HERE}view=formula")).panels[1].rows:
        terms = formula.content.removeprefix("tanh(").rstrip(")").replace("− ", "+ -").replace("−", "-").split(" + ")
        total = sum(float(number) * known.get(unit, 1) for number, _, unit in (term.partition(" ") for term in terms))
        assert (total if name == "f =" else np.tanh(total)) == approx(value.value, abs=0.02)
        known[name[:-2]] = value.value


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("link", UPLOADS)
def test_awkward_tables(link, table):
    state = assert_copes(link, TABLES[table])
    if state and table in ("names", "ten classes", "outlier"):
        assert_script_prints_the_readouts(state)


@pytest.mark.parametrize(("link", "note"), [(UPLOADS[0], "scored on a random"), (UPLOADS[1], "points drawn")])
def test_a_large_table(link, note):
    state = assert_copes(link, ordinary(5000))
    assert note in scene_of(state).panels[1].note
    assert len(download(state, "predictions")) == 5000


def test_a_run_that_would_take_too_long_is_refused_with_a_remedy():
    own, columns = uploaded(ordinary(1000, 300)), "".join(f"&columns=c{i}" for i in range(300))
    link = f"{HERE}data=upload&width=8&test=0&batch=1000{columns}&step="
    assert "too long on this table. Lower the step" in sentence(link + "3000", own)
    assert numbers(link + "10", own)["train-loss"] < numbers(link + "0", own)["train-loss"]


def test_predictions_are_in_the_table_s_own_units():
    state = state_at(UPLOADS[1], uploaded(ordinary(80)))
    file = download(state, "predictions")
    assert np.sqrt(np.mean(file["residual"][file["set"] == "training"] ** 2)) == approx(values_of(state)["train-rms"])
