"""The guessing game's gestures and sentences, and what the tournament says of its problems."""

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog

from core.scaling import standardizer
from core.tables import TABLES
from core.tournament import standings
from core.worlds import label_changes
from pages.no_free_lunch.entrants import MODELS, PROBLEMS, about, contest_data, fold_errors
from pages.no_free_lunch.game import game_of
from tests.lessons.awkward import download
from tests.stage import frame_at, numbers, scene_of, sentence, state_at, values_of
from ui.settings import Values

WORLDS, TWINS, SMOOTH, TOURNAMENT = (
    f"no-free-lunch?view={view}" for view in ("worlds", "twins", "smooth", "tournament")
)
TOP_LEFT, TOP_MIDDLE = (0.5, 3.5), (1.5, 3.5)


def after(link, *gesture):
    return {name: texts[0] for name, texts in frame_at(link, gesture)["query"].items()}


def test_a_click_flips_a_guess_and_leaves_a_seen_label():
    assert after(f"{WORLDS}&guess=0", "paint", *TOP_LEFT)["guess"] == "32"
    assert after(f"{WORLDS}&learner=nearest", "paint", *TOP_MIDDLE)["learner"] == "nearest"


def test_flipping_a_learners_guess_makes_them_yours():
    query = after(f"{WORLDS}&learner=nearest", "paint", *TOP_LEFT)
    assert (query["learner"], query["guess"]) == ("you", str(0b011000))


def test_editing_what_is_seen_keeps_the_other_guesses():
    query = after(f"{TWINS}&pen=hide&guess=1&world=2&learner=perverse", "paint", *TOP_MIDDLE)
    assert (query["seen"], query["learner"]) == ("..AB.A..A.A.", "perverse")
    assert (query["guess"], query["world"]) == (str(0b0100001), str(0b0100010))
    query = after(f"{WORLDS}&pen=B&guess=63", "paint", *TOP_LEFT)
    assert (query["seen"], query["guess"]) == ("BBAB.A..A.A.", "31")


@pytest.mark.parametrize(("seen", "pen"), [("A.AAAAAAAAAA", "A"), ("AAAA........", "hide")])
def test_too_few_or_too_many_unseen_cells_are_refused(seen, pen):
    frame = frame_at(f"{WORLDS}&seen={seen}&pen={pen}", ("paint", *TOP_MIDDLE))
    assert frame["query"]["seen"] == [seen]
    assert "from 1 to 8 cells unseen" in frame["notices"]["seen"]


def test_a_world_a_pair_a_learner_and_a_cell_can_be_chosen():
    assert after(f"{TWINS}&world=0", "world", *TOP_LEFT)["world"] == "32"
    assert after(TWINS, "pair", 6.8, 1)["world"] == "7"
    assert after(WORLDS, "learner", 1, 3)["learner"] == "perverse"
    assert after(SMOOTH, "beta", -0.71, 0.5)["beta"] == "-0.7"
    query = after(TOURNAMENT, "cell", 3, 2)
    assert (query["problem"], query["model"]) == ("box", "tree")


@pytest.mark.parametrize("unseen", range(1, 9))
def test_every_size_of_game_is_drawn_and_ends_at_one_half(unseen):
    seen = "ABBABAABABBA"[unseen:] + "." * unseen
    for link in (WORLDS, TWINS, f"{SMOOTH}&beta=0"):
        assert numbers(f"{link}&seen={seen}")["error"] == 0.5
    assert download(state_at(f"{WORLDS}&seen={seen}"), "worlds")["labels"].nunique() == 2**unseen


def test_the_sentence_follows_the_weights():
    assert "Nearest beats Perverse" in sentence(SMOOTH)
    assert "Better guesses exist" in sentence(SMOOTH)
    assert "Perverse beats Nearest" in sentence(f"{SMOOTH}&beta=-1")
    assert "No guesses can do better" in sentence(f"{SMOOTH}&learner=optimal")
    assert "every learner is at one half" in sentence(f"{SMOOTH}&beta=0")
    assert "as likely A as B" in sentence(f"{SMOOTH}&seen=.ABBAAAAAAAA")


def test_the_menu_spells_out_the_guesses():
    assert "['19', 'ABAABB']" in str(frame_at(SMOOTH))


def test_the_curves_pass_through_the_readouts():
    state = state_at(f"{SMOOTH}&beta=0.5")
    curves = scene_of(state).panels[2].marks[1:6]
    for key, curve in zip(["optimal", "perverse", "majority", "nearest", "you"], curves, strict=True):
        assert np.interp(0.5, curve["x"], curve["y"]) == approx(numbers(f"{SMOOTH}&beta=0.5&learner={key}")["error"])


@pytest.mark.parametrize(("beta", "goal"), [(1.5, 0.18), (-1.5, 0.05)])
def test_only_the_optimal_guesses_solve_a_challenge(beta, goal):
    link = f"{SMOOTH}&seen=.....BABA.AA&beta={beta}"
    errors, rivals = [numbers(f"{link}&guess={guess}")["error"] for guess in range(64)], numbers(link)
    assert [error for error in errors if error <= goal] == [rivals["error-optimal"]]
    assert min(rivals["error-nearest"], rivals["error-perverse"]) > goal


def test_the_heaviest_rough_world_solves_its_challenge():
    game = game_of(state_at(f"{SMOOTH}&seen=.....BABA.AA&beta=-1.5").values)
    assert np.array_equal(game.worlds[game.weights.argmax()], game.guesses["optimal"])
    assert label_changes(game.guesses["optimal"]) >= 14


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_reason_and_the_picture_agree_with_the_scores(problem):
    table = standings(fold_errors(about(Values(), problem)))
    for i, model in enumerate(MODELS):
        state = state_at(f"{TOURNAMENT}&problem={problem}&model={model}&fold=3")
        scene, shown = scene_of(state), values_of(state)
        assert ("The bet pays" in scene.sentence) == (i == table.winner)
        assert ("within the noise" in scene.sentence) == (i != table.winner and shown["gap"] <= shown.get("noise", 0))
        assert ("underfits" in scene.sentence) == (i in table.beaten and shown["train-error"] > shown["lowest"])
        drawn = scene.panels[1].marks
        held = sum(len(mark["x"]) for mark in drawn[1:-1] if mark["marker"]["symbol"].endswith("open"))
        assert len(drawn[-1]["x"]) == approx(held * shown["fold-error"])


def test_nobody_learns_random_labels():
    errors = fold_errors(about(Values(), "random"))
    assert standings(errors).winner is None
    assert errors.mean(axis=1) == approx(0.5, abs=0.06)


def can_be_parted(problem, first, second):
    rows = contest_data(about(Values(), problem)).train
    rows = rows[np.isin(rows.y, [first, second])]
    signed = np.where(rows.y == first, 1, -1)[:, None] * np.column_stack(
        [np.ones(len(rows)), standardizer(rows.x)(rows.x)]
    )
    return linprog(np.zeros(signed.shape[1]), -signed, -np.ones(len(rows)), bounds=(None, None)).success


def test_what_is_said_of_the_problems():
    assert can_be_parted("plane", 0, 1)
    assert can_be_parted("breast-cancer", 0, 1)
    assert [can_be_parted("iris", *pair) for pair in [(0, 1), (0, 2), (1, 2)]] == [True, True, False]
    assert numbers(TOURNAMENT)["iris-logistic"] < 0.05
    assert numbers(TOURNAMENT)["penguins-knn"] < 0.02
    cars = TABLES["auto"].frame
    assert set(cars.loc[cars["displacement"] > 200, "origin"]) == {"American"}
    assert cars.loc[cars["displacement"] < 120, "origin"].value_counts(normalize=True).max() < 0.5
