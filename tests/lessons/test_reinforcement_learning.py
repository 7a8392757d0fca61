"""The published gridworld, the gestures, and what the sentences and the arithmetic on screen say."""

import numpy as np
import pytest
from pytest import approx

from core.gridworld import OFFSETS, gridworld
from pages.reinforcement_learning import REINFORCEMENT_LEARNING as LESSON
from pages.reinforcement_learning import learning, steering, teacher, truth
from pages.reinforcement_learning.board import small_arrows
from pages.reinforcement_learning.worlds import PRESETS, world_of
from tests.lessons.test_every_lesson import presentable
from tests.stage import assert_script_prints_the_readouts, frame_at, numbers, scene_of, sentence, state_at, values_of
from ui.actions import change, perform
from ui.scene import Gesture

HOME = "reinforcement-learning?"
VIEWS = [view.name for view in LESSON.views]
MAZE = PRESETS["maze"].cells


def download(link, name="values-and-policy"):
    state = state_at(HOME + link)
    return state.view.downloads[name](state.values)


def evaluated(arithmetic):
    return eval(arithmetic.replace("×", "*").replace("−", "-"))


def test_the_view_opens_on_the_published_gridworld():
    published = [["3.3", "8.8", "4.4", "5.3", "1.5"], ["22.0", "24.4", "22.0", "19.4", "17.5"]]
    for board, row in zip(scene_of(state_at(HOME + "view=value-iteration")).panels, published, strict=False):
        assert next(mark["text"] for mark in board.marks if len(mark.get("text", [])) == 25)[:5] == row
        assert board.note.endswith(", ".join(row))
    assert download("data=textbook")["true value"][:5].round(1).tolist() == list(map(float, published[1]))
    assert "Sutton" not in scene_of(state_at(HOME + "view=value-iteration&gamma=0.8")).panels[0].note


def test_the_values_of_moving_at_random_are_written_as_published():
    board = scene_of(state_at(HOME + "view=value-iteration")).panels[0]
    written = next(mark["text"] for mark in board.marks if len(mark.get("text", [])) == 25)
    assert " ".join(written[5:]) == (
        "1.5 3.0 2.3 1.9 0.5 0.1 0.7 0.7 0.4 −0.4 −1.0 −0.4 −0.4 −0.6 −1.2 −1.9 −1.3 −1.2 −1.4 −2.0"
    )


@pytest.mark.parametrize("choice", range(1, 15))
def test_arrows_point_their_way_and_stay_inside_their_cell_under_its_number(choice):
    taken = choice >> np.arange(4) & 1
    drawn = small_arrows(gridworld("S", 1), taken[None] / taken.sum())
    x, y = (drawn[axis].reshape(taken.sum(), -1)[:, :-1] for axis in "xy")
    assert np.all((x > 0.2) & (x < 0.8) & (y > 0.05) & (y < 0.6))
    ways = np.column_stack([y[:, [0, -1]].mean(axis=1) - y[:, 3], x[:, 3] - x[:, [0, -1]].mean(axis=1)])
    assert np.sign(ways.round(6)).tolist() == np.array(OFFSETS)[taken == 1].tolist()


@pytest.mark.parametrize("link", ["step=1", "step=12", "data=textbook&step=2&gamma=0.77&alpha=0.3", "step=2&alpha=1"])
def test_the_updates_can_be_checked_by_hand(link):
    for _, arithmetic, new in scene_of(state_at(HOME + link)).panels[2].rows:
        assert evaluated(arithmetic) == approx(evaluated(str(new)), abs=0.011)


def test_the_next_sweep_can_be_checked_by_hand():
    link = HOME + "view=value-iteration&sweep="
    random, best = np.array(
        [list(map(evaluated, row[1:])) for row in scene_of(state_at(link + "7")).panels[2].rows[:4]]
    ).T
    assert [random.mean(), best.max()] == approx(
        [numbers(link + "7")[f"next-{n}"] for n in ("random", "best")], abs=0.005
    )
    assert numbers(link + "7")["next-random"] == numbers(link + "8")["random-value"]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (MAZE.replace("G", "."), "has no goal"),
        ("SW......W" + "." * 30 + "G", "walled in"),
        ("S" + "." * 30 + "W......PG", "No goal can be reached"),
    ],
)
def test_a_world_with_nothing_to_win_says_why(view, cells, words):
    state = state_at(f"{HOME}view={view}&data=maze&world={cells}")
    assert words in scene_of(state).sentence
    assert scene_of(state).panels[0].brush == "paint"
    presentable(LESSON, state)


@pytest.mark.parametrize("view", VIEWS[:3])
def test_the_ends_of_gamma_are_explained(view):
    assert "A detour costs nothing" in sentence(f"{HOME}view={view}&data=maze&gamma=1")
    assert numbers(f"{HOME}view={view}&data=maze&gamma=1&reveal=1")["best"] == 10
    assert "without limit" in sentence(f"{HOME}view={view}&data=textbook&gamma=1")
    assert "very next reward" in sentence(f"{HOME}view={view}&data=maze&gamma=0")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("step=0", "knows nothing"),
        ("step=1", "fell into a pit after 189 moves. No state"),
        ("step=5", "cut off after 200 moves. Value has crept back from the reward into 2 states"),
        ("data=two-prizes&step=60&epsilon=0", "reached a +2 after 2 moves"),
        ("step=60", "the regret is 0"),
        ("step=60&seed=2", "do not take the best way"),
        ("alpha=0", "Raise the rate"),
        ("view=steer&route=UR", "2 moves, and no reward"),
        ("view=steer&route=UURRDDRRRR", "+10 × 0.9⁹ = 3.87. Another route earns more"),
        ("view=steer&data=textbook&route=URU", "add up to 7.10"),
        ("view=steer&route=" + "L" * 200, "cut off"),
        ("view=value-iteration&sweep=3", "next 3 moves"),
        ("view=teacher&moves=100", "15 of 15 runs with a teacher have learned a best way, and 0 with a critic"),
    ],
)
def test_sentences(link, words):
    assert words in sentence(HOME + link)


def test_the_discount_decides_between_two_prizes():
    def first_action(gamma):
        return download(f"view=value-iteration&data=two-prizes&gamma={gamma}").set_index("state").policy["c3"]

    assert (first_action(0.58), first_action(0.59)) == ("left", "right")


def test_painting_keeps_one_start_and_goes_along_to_other_views():
    stroke = Gesture("paint", stroke=((0.5, 3.5), (3.5, 3.5)))
    state = perform(LESSON, state_at(HOME + "pen=P"), stroke)
    assert state.query["world"][0][8:16] == "PSPPW.W."
    assert all(change(LESSON, state, {"view": [view]}).query["world"] == state.query["world"] for view in VIEWS)
    assert perform(LESSON, state_at(HOME + "pen=S"), stroke).query["world"][0][8:16] == "..WSW.W."
    assert "exactly one start" in state_at(HOME + "world=" + "." * 40).complaints["world"]


def test_steering_stops_at_an_ending_and_stays_in_a_challenge():
    link = HOME + "view=steer&route=URRDDRRR"
    assert frame_at(link, ("steer", 0, 1))["query"]["route"] == ["URRDDRRRU"]
    assert frame_at(link + "R", ("steer", -1, 0))["query"]["route"] == ["URRDDRRRR"]
    assert frame_at(link, ("again",))["query"]["route"] == [""]
    assert {"steer", "again"} <= {control["name"] for control in frame_at(link + "&guide=in-the-dark")["controls"]}


@pytest.mark.parametrize(
    ("link", "told"),
    [
        ("route=", False),
        ("route=URRDDRRR", False),
        ("route=URRDDRRRR", True),
        ("data=textbook&route=" + "U" * 200, True),
        ("reveal=1", True),
        ("guide=in-the-dark", True),
    ],
)
def test_the_best_return_waits_until_you_finish_or_ask(link, told):
    state = state_at(f"{HOME}view=steer&{link}")
    assert [values_of(state)[name] is not None for name in ("best", "regret")] == [told, told]
    assert_script_prints_the_readouts(state)


def test_a_longer_run_begins_with_the_same_episodes_and_stays_on_the_same_axis():
    states = [state_at(f"{HOME}data=textbook&gamma=0.99&epsilon=1&step={step}") for step in (20, 21)]
    short, long = (learning.trained(state.values)[0] for state in states)
    assert np.array_equal(short.tables, long.tables[:21])
    assert len(long.tables) > 21
    first, second = (scene_of(state).panels[1].y for state in states)
    assert first == second == first.holding(long.returns)


def test_fog_shows_only_what_was_touched():
    s = state_at(HOME + "view=steer&route=RU").values
    assert steering.felt(world_of(s), steering.moves_of(s)) == {9, 10, 1}


def test_the_dark_has_a_lesser_prize_and_the_best_is_top_right():
    link = HOME + LESSON.text.challenges[0].start
    assert 0 < numbers(link + "&route=DDRRRRR")["return"] < numbers(link + "&reveal=1")["best"]
    assert divmod(world_of(state_at(link).values).cells.index("G"), 8) == (0, 6)


def test_the_boards_show_the_first_of_the_counted_runs():
    for name, counts in teacher.needed(state_at(HOME + "view=teacher").values).items():
        before, at = (numbers(f"{HOME}view=teacher&moves={counts[0] - early:.0f}") for early in (1, 0))
        assert before[f"regret-{name}"] > at[f"regret-{name}"] == 0


def test_downloads():
    learned = download("step=60").set_index("state")
    assert learned.loc["g3", ["value", "true value"]].tolist() == approx([10, 10])
    assert learned.policy["g3"] == "right"
    assert download("view=value-iteration").value[:5].round(1).tolist() == list(truth.PUBLISHED["Figure 3.5"])
    moves = download("view=steer&route=URRDDRRRR", "moves")
    assert moves.reward @ moves.discount == approx(10 * 0.9**8)
    assert (
        download("view=teacher", "runs")["moves needed, teacher"].median()
        == numbers(HOME + "view=teacher")["needed-teacher"]
    )
    assert download("view=teacher", "policies").set_index("state")["policy, teacher"]["b2"] == "up"


@pytest.mark.parametrize("seed", range(6))
def test_any_painted_world_gives_a_picture(seed):
    rng, (data, size) = np.random.default_rng(seed), [("maze", 40), ("textbook", 25)][seed % 2]
    cells = "".join(rng.permutation(["S", *rng.choice(list("........WWWPGC"), size - 1)]))
    for view in VIEWS:
        for gamma in (0, 1, 0.95):
            state = state_at(f"{HOME}view={view}&data={data}&world={cells}&gamma={gamma}&route=RDLU&reveal=1")
            presentable(LESSON, state)
        if view != "teacher":
            assert_script_prints_the_readouts(state)
