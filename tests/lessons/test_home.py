import numpy as np
import pytest
from pytest import approx

from pages import COURSE, LESSONS
from pages.home import HOME, experience
from pages.home.penguins import TABLE, held_out, pool
from tests.lessons.claims_home import SOLUTIONS
from tests.stage import assert_script_prints_the_readouts, frame_at, mark, numbers, scene_of, sentence, state_at
from ui.actions import perform
from ui.guide import opening
from ui.scene import Gesture


def test_home_is_a_lesson_but_not_on_the_map():
    assert HOME in LESSONS
    assert all(HOME not in lessons for lessons in COURSE.values())


def test_no_learner_meets_a_held_out_penguin():
    assert (len(TABLE.frame), len(held_out()), len(pool())) == (344, 100, 242)
    assert not set(held_out().rows) & set(pool().rows)


def test_the_mean_curve_rises_and_is_the_mean_of_the_orders_on_offer():
    curve = experience.mean_curve()
    assert np.diff(curve[:20]).min() > 0
    assert np.diff(curve).min() > -0.002
    assert curve[4] == approx(np.mean([numbers(f"home?n=4&seed={seed}")["performance"] for seed in range(200)]))


@pytest.mark.parametrize("n", [1, 2, 5, 30])
def test_the_picture_and_the_sentence_agree_with_the_performance(n):
    state, right = state_at(f"home?n={n}"), round(100 * numbers(f"home?n={n}")["performance"])
    assert len(mark(state, "wrong guess")["x"]) == 100 - right
    assert f"names {right} of 100" in scene_of(state).sentence
    assert sum(len(mark(state, name)["x"]) for name in ("Adélie", "Chinstrap", "Gentoo")) == n
    assert mark(state, "this order", column=1)["y"][-1] == approx(right)


def test_the_sentence_names_the_species_not_yet_met():
    assert "no Adélie and no Gentoo yet" in sentence("home?n=1")
    assert "met no" not in sentence("home?n=3")
    assert numbers("home?n=0")["performance"] == approx(1 / 3)


@pytest.mark.parametrize(
    ("n", "x", "y", "answer"), [(30, 185, 36, "Adélie"), (30, 220, 48, "Gentoo"), (0, 185, 36, "no idea")]
)
def test_the_new_penguin_gets_a_guess(n, x, y, answer):
    drawn = frame_at(f"home?n={n}", ("new", x, y))["columns"][0][0]["figure"]["data"]
    assert drawn[-1]["text"] == [f"New penguin: {answer}"]


@pytest.mark.parametrize("lam", [0, 0.2, 1000])
def test_the_learner_finishes_what_you_began(lam):
    start = state_at(f"home?view=by-hand&lam={lam}")
    assert "Drag the markers" in scene_of(start).sentence
    done = perform(HOME, start, Gesture("minimize"))
    assert "You have done what the learner does" in scene_of(done).sentence
    assert_script_prints_the_readouts(done)


def test_the_penalty_is_shown_only_once_it_is_charged():
    link = "home?view=by-hand"
    assert "penalty" not in numbers(link)
    assert "lam" not in [control["name"] for control in frame_at(link)["controls"]]
    assert numbers(f"{link}&lam=0.2")["penalty"] > 0
    assert numbers(f"{link}&lam=0.2&penalized=0") == numbers(link)
    assert "raise λ" in sentence(f"{link}&penalized=1")


def test_fewer_mistakes_cost_a_higher_loss():
    learner = scene_of(HOME.at(opening(HOME.text.challenges[1]))).numbers()
    yours = numbers(f"home?view=by-hand&{SOLUTIONS['fewer-mistakes']}")
    assert yours["mistakes"] < learner["mistakes"].value == 3
    assert yours["mean-loss"] > learner["mean-loss"].value


@pytest.mark.parametrize("n", [0, 1, 2, 20])
def test_the_three_learners_meet_the_same_penguins(n):
    state = state_at(f"home?view=feedback&n={n}&seed=3")
    (labeled, rewarded), (unlabeled, _), _ = scene_of(state).columns

    def penguins(chart):  # between the regions, and the ring, markers and captions
        return sorted(place for each in chart.marks[3:-3] for place in zip(each["x"], each["y"], strict=True))

    assert penguins(labeled) == penguins(unlabeled) == penguins(rewarded)
    assert len(penguins(labeled)) == n
    assert not n or f"and {len(rewarded.marks[3]['x'])} wrong" in scene_of(state).sentence
    assert numbers(f"home?view=feedback&n={n}&seed=3")["labels"] == approx(numbers(f"home?n={n}&seed=3")["performance"])
    assert_script_prints_the_readouts(state)


def test_the_reward_learner_hears_only_right_or_wrong():
    for n in range(1, 21):
        labeled, unlabeled, rewarded = (
            row[1] for row in scene_of(state_at(f"home?view=feedback&n={n}")).columns[1][1].rows
        )
        guess, verdict = rewarded.split("? ")
        assert verdict == ("“Right.”" if guess in labeled else "“Wrong.”")
        assert unlabeled == "nothing"


@pytest.mark.parametrize(
    "link", ["home", "home?n=0", "home?view=by-hand", "home?view=feedback&n=0", "home?view=feedback"]
)
def test_downloads_hold_the_guesses_that_were_scored(link):
    state = state_at(link)
    files = {name: make(state.values) for name, make in state.view.downloads.items()}
    assert len(files["data"]) == int(state.query.get("n", [30])[0])
    table = files["predictions"]
    assert len(table) == 100
    for column, readout in {"guess": "performance", "your guess": "performance", "reward": "reward"}.items():
        if column in table:
            assert np.mean(table[column] == table["species"]) == approx(numbers(link)[readout])


def test_the_learners_objective_waits_until_you_ask():
    least = f"{numbers('home?view=by-hand&reveal=1')['best-objective']:.1f}"
    assert least in str(frame_at("home?view=by-hand&reveal=1")["strip"])
    hidden = frame_at("home?view=by-hand")
    assert least not in str([hidden["strip"], hidden["readouts"], hidden["columns"][1]])
