"""Color quantization of a visitor's own photo."""

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import pairwise_distances_argmin

from tests.lessons.test_every_lesson import charts
from tests.stage import assert_script_prints_the_readouts, frame_at, numbers, scene_of, sentence, state_at, uploaded
from ui.cache import PREPARED, SEEDED
from ui.frames import FRAMES
from ui.own import Own

LINK = "clustering?view=photo&data=upload"
RANDOM = np.random.default_rng(0)
PHOTOS = {
    "one pixel": np.full((1, 1, 3), 7.0),
    "blank": np.zeros((50, 50, 3)),
    "portrait": RANDOM.integers(0, 256, (300, 9, 3)).astype(float),
    "gray": RANDOM.uniform(0, 255, (4, 5, 1)).repeat(3, axis=2),
    "black and white": np.array([[0.0, 0, 0, 255]] * 4)[:, :, None].repeat(3, axis=2),
}


def palette(link, own):
    state = state_at(link, own)
    return state.view.downloads["palette"](state.values)


@pytest.mark.parametrize("name", PHOTOS)
def test_any_photo_gives_a_picture_and_its_palette(name):
    own = Own(photo=PHOTOS[name])
    for k in (1, 7, 32):
        state = state_at(f"{LINK}&k={k}", own)
        assert frame_at(f"{LINK}&k={k}", own=own)["columns"][0][0]["title"].startswith("In ")
        assert_script_prints_the_readouts(state)
        falling = charts(scene_of(state))[-1]
        assert falling.marks[0]["y"].max() < falling.y.high

        colors = palette(f"{LINK}&k={k}", own)
        nearest = pairwise_distances_argmin(PHOTOS[name].reshape(-1, 3), colors[["red", "green", "blue"]].to_numpy())
        assert colors["share"].tolist() == approx(np.bincount(nearest) / len(nearest))


def test_fewer_colors_than_k_are_kept_exactly():
    own = Own(photo=PHOTOS["black and white"])
    assert numbers(LINK, own) == approx({"objective": 0, "miss": 0, "bits": 1})
    assert "only 2 colors" in sentence(LINK, own)
    assert palette(LINK, own)[["color", "share"]].to_numpy().tolist() == [["#000000", 0.75], ["#ffffff", 0.25]]


def test_a_photo_stays_with_its_visitor():
    shared = {*PREPARED.entries, *SEEDED.entries}, set(FRAMES.entries)
    first, second = (frame_at(LINK, own=Own(photo=np.full((2, 2, 3), shade))) for shade in (0.0, 255.0))
    assert all(one[0] != other[0] for one, other in zip(first["columns"], second["columns"], strict=True))
    assert ({*PREPARED.entries, *SEEDED.entries}, set(FRAMES.entries)) == shared


def test_a_table_is_no_photo():
    own = uploaded({"a": [1, 2, 3, 5], "b": [3, 1, 4, 1]})
    assert "ask" in frame_at(LINK, own=own)
    opened = frame_at("clustering?data=upload", own=own, view="photo")
    assert (opened["query"]["data"], opened["notices"]) == (["coffee"], {})
