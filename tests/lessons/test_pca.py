import numpy as np
import pytest
from pytest import approx
from scipy.spatial.distance import pdist

from pages.pca.analysis import analysis
from pages.pca.codes import apart
from pages.pca.objective import share
from pages.shared.cloud_data import cloud_data
from tests.stage import (
    BY_PATH,
    assert_script_prints_the_readouts,
    mark,
    numbers,
    scene_of,
    sentence,
    state_at,
    values_of,
)
from ui.actions import perform
from ui.scene import Gesture

LESSON = BY_PATH["pca"]
SQUARE = "data=drawn&points=1,0&points=-1,0&points=0,1&points=0,-1"


def test_breast_cancer_has_its_published_shares():
    so_far = [numbers(f"pca?data=breast-cancer&standardize=1&k={k}")["explained"] for k in range(4)]
    assert np.diff(so_far) == approx([0.4427, 0.1897, 0.0939], abs=5e-5)


def test_penguins_show_their_published_first_component():
    state = state_at("pca?data=penguins&standardize=1")
    shown = scene_of(state).numbers()
    assert state.query["n"] == ["342"]
    assert [str(shown[f"loading-1-{column}"]) for column in (1, 2, 3, 4)] == ["0.455", "−0.400", "0.576", "0.548"]


@pytest.mark.parametrize("standardize", [0, 1])
def test_the_constant_pixels_of_digits_need_no_component(standardize):
    link = f"pca?data=digits&standardize={standardize}"
    assert numbers(f"{link}&k=60")["error"] > 0 == numbers(f"{link}&k=61")["error"]
    assert "only 61 directions out of 64" in sentence(f"{link}&k=64")
    values = state_at(link).values
    x = cloud_data(values).train.x
    assert np.abs(analysis(values).rebuilt(x, 61) - x).max() < 1e-8


def test_a_constant_column_is_named_and_collinear_points_lose_nothing():
    constant = scene_of(state_at("pca?data=drawn&points=1,0.1&points=2,0.1&points=4,0.1&standardize=1")).numbers()
    assert [str(constant[name]) for name in ("rebuilt-1", "rebuilt-2", "explained")] == ["100.0%", "constant", "100%"]
    assert "only 1 direction out of 2" in sentence("pca?data=drawn&points=1,2&points=2,4&points=4,8")


@pytest.mark.parametrize(
    "query",
    [
        "data=drawn&points=",
        "data=drawn&points=1,1&points=1,1",
        "view=by-hand&data=drawn&points=0,1",
        "data=digits&columns=pixel_0_0&columns=pixel_4_0&columns=pixel_4_7",
    ],
)
def test_data_without_variance_gets_a_sentence(query):
    assert sentence(f"pca?{query}").startswith("There is no variance to keep")


@pytest.mark.parametrize(
    "query",
    [
        "k=0",
        "k=64&standardize=1",
        "n=5&k=8",
        "n=300&columns=pixel_4_4&columns=pixel_0_0&columns=pixel_2_3&k=1",
        "view=decoder&seed=3&z1=100",
    ],
)
def test_scripts_load_the_digits_and_match(query):
    state = state_at(f"pca?{query}")
    assert_script_prints_the_readouts(state)
    assert "load_digits()" in state.view.script(state.values)
    assert len(state.view.script(state.values)) < 3000


def test_a_column_that_dominates_is_named_until_it_is_standardized():
    assert "“body_mass_g” alone has 99.96" in sentence("pca?data=penguins")
    assert "alone" not in sentence("pca?data=penguins&standardize=1")


def test_a_share_reads_100_only_when_nothing_is_lost():
    assert [share(v) for v in (0.585, 0.99989, 1 - 1e-9, 1)] == ["58.5%", "99.989%", "over 99.999%", "100%"]


def test_a_late_component_takes_the_last_place_among_the_loadings():
    assert scene_of(state_at("pca?data=breast-cancer&k=12")).panels[-1].header[1:5] == ["w₁", "w₂", "w₃", "w₁₂"]


def test_names_of_groups_at_one_place_are_moved_apart():
    assert pdist(apart(np.zeros((10, 2)), 1)).min() >= 1


def test_the_handle_on_the_scree_plot_chooses_k():
    state = state_at("pca?data=iris")
    assert [perform(LESSON, state, Gesture("keep", x)).query["k"] for x in (-0.7, 2.6, 9)] == [["0"], ["3"], ["4"]]


@pytest.mark.parametrize("data", ["ellipse", "faithful", "penguins&standardize=1"])
@pytest.mark.parametrize("angle", [0, 37.5, 140])
def test_projections_drop_at_right_angles_on_screen_and_the_terms_add_up(data, angle):
    state = state_at(f"pca?view=by-hand&data={data}&angle={angle}&reveal=1")
    shown, chart, drops = values_of(state), scene_of(state).panels[0], mark(state, "error")
    assert shown["your-error"] + shown["your-kept"] == approx(shown["total"])
    assert shown["best-error"] < shown["your-error"]
    dx, dy = drops["x"][1::3] - drops["x"][::3], chart.ratio * (drops["y"][1::3] - drops["y"][::3])
    assert dx * np.cos(np.radians(angle)) + dy * np.sin(np.radians(angle)) == approx(0, abs=1e-9)
    for handle in chart.handles:
        turned = perform(LESSON, state, Gesture(handle.name, handle.x, handle.y))
        assert float(turned.query["angle"][0]) % 180 == angle


def test_by_hand_reveals_what_fit_finds():
    assert numbers("pca?view=by-hand&reveal=1")["best-error"] == approx(numbers("pca?data=ellipse&k=1")["error"])


def test_a_round_cloud_has_no_best_angle():
    assert numbers(f"pca?view=by-hand&{SQUARE}&reveal=1")["best-angle"] is None
    assert "equally wide" in sentence(f"pca?view=by-hand&{SQUARE}")


def test_a_code_costs_its_squared_distance_from_the_best_one():
    state = state_at("pca?view=decoder&reveal=1")
    star = mark(state, "the target's best code")
    shown = values_of(perform(LESSON, state, Gesture("code", 4, -9)))
    assert shown["your-error"] == approx(shown["best-error"] + (star["x"][0] - 4) ** 2 + (star["y"][0] + 9) ** 2)
    assert shown["error"] == approx(numbers("pca?data=digits&k=2")["error"])


@pytest.mark.parametrize("data", ["roll", "s-curve"])
def test_a_decoder_that_bends_does_not_rescue_the_codes_of_pca(data):
    shown = numbers(f"pca?view=manifold&data={data}")
    assert min(shown["pca-bent-error"], shown["pca-error"]) > 20 * shown["isomap-error"]


def test_links_that_fall_into_pieces_get_a_sentence():
    state = state_at("pca?view=manifold&seed=10&neighbors=3")
    assert scene_of(state).sentence.endswith("Use more neighbors.")
    assert values_of(state)["isomap-error"] is None
    assert_script_prints_the_readouts(state)


def test_a_narrow_direction_is_not_lost_beside_a_wide_one():
    assert numbers("pca?data=drawn&points=0,0&points=1e8,0&points=0,1&points=1e8,1&k=1")["error"] == approx(0.25)
