"""Score the guesses in every world that fits what was seen: everyone averages one half."""

from core import worlds
from core.worlds import UNSEEN, mistakes
from pages.no_free_lunch.board import guesses_board
from pages.no_free_lunch.game import (
    EVERY_GUESS,
    GUESS,
    LEARNER,
    LEARNERS,
    PEN,
    SEEN,
    Game,
    game_of,
    game_script,
    paint,
    spelled,
    worlds_file,
)
from pages.no_free_lunch.stacks import stacks
from ui.lesson import View
from ui.readouts import Readout, counted, percent, whole
from ui.scene import Gesture, Scene
from ui.script import Script
from ui.settings import Changes, Values
from ui.sheet import Cell, Entry, Sheet


def scoreboard(s: Values, game: Game) -> Sheet:
    def row(key: str) -> list[Entry]:
        total = Readout(f"mistakes-{key}", "", int(mistakes(game.guesses[key], game.worlds).sum()), style=whole)
        entries: list[str | Readout] = [spelled(game.guesses[key][game.seen == UNSEEN]), total, game.score(key)]
        look, on_board = LEARNERS[key], key == game.learner
        return [Cell(look.label, chosen=on_board), *(Cell(each, 0.25 * on_board, look.color) for each in entries)]

    return Sheet(
        "Over all the worlds",
        ["", "guesses", "mistakes", "error"],
        [row(key) for key in game.guesses],
        f"In reading order. Yours are no. {s[GUESS]} on the slider.",
        "choose a row",
        width=1.2,
        look="grid",
        gesture="learner",
    )


def choose_learner(s: Values, gesture: Gesture) -> Changes:
    keys = list(game_of(s).guesses)
    return {LEARNER: keys[int(gesture.y)]} if 0 <= gesture.y < len(keys) else {}


def scene(s: Values) -> Scene:
    game = game_of(s)
    m, count, wrong = game.unseen, len(game.worlds), game.mistakes
    sizes = [counted(int((wrong == k).sum()), "world") if m < 8 else str((wrong == k).sum()) for k in range(m + 1)]
    note = "Each small board is one possible truth, with A violet and B gold. A dot marks a wrong guess."
    return Scene(
        [
            [guesses_board(s, game)],
            [stacks(f"All {count} worlds that fit the seen labels", game, sizes, note)],
            [scoreboard(s, game)],
        ],
        f"{game.does('get')} everything right in one world, everything wrong in another, and exactly half wrong on"
        " average. Try to do better: other guesses move worlds between the piles, but no pile grows or shrinks.",
        [
            Readout("mistakes", "in all worlds", int(wrong.sum()), game.color, r"\sum_f \text{mistakes}(g, f)", whole),
            "÷",
            Readout("guesses", f"{count} × {m} =", count * m, None, r"\text{worlds} \; \times \; \text{cells}", whole),
            "=",
            Readout("error", "", game.error(game.learner), game.color, r"\text{error on unseen cells}", percent),
        ],
    )


def code(s: Values) -> Script:
    body = """
    for name, g in guesses.items():
        wrong = (worlds != g)[:, unseen]
        print(f"mistakes-{name}", wrong.sum())
        print(f"error-{name}", wrong.mean())
    """
    return game_script(s, body)


VIEW = View(
    "worlds",
    "Every world",
    [SEEN, PEN, LEARNER, EVERY_GUESS],
    scene,
    code,
    [worlds.every_world, mistakes, worlds.nearest, worlds.majority, worlds.perverse],
    {"paint": paint, "learner": choose_learner},
    downloads={"worlds": worlds_file},
)
