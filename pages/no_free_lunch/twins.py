"""The proof: every world has a twin in which each right guess is wrong, and each wrong one right."""

import numpy as np

from core.worlds import mistakes, number_of, twin
from pages.no_free_lunch.board import guesses_board, world_board
from pages.no_free_lunch.game import (
    GUESS,
    LEARNER,
    PEN,
    SEEN,
    WORLD,
    Game,
    flipped,
    game_of,
    game_script,
    paint,
    touched,
    worlds_file,
)
from ui import marks
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.palette import MISTAKE, MODEL
from ui.readouts import Readout, counted, percent, whole
from ui.scene import Gesture, Scene
from ui.script import Script
from ui.settings import Changes, Values


def pairs_chart(s: Values, game: Game) -> Chart:
    """World w's twin is world W − 1 − w, so the first half of the worlds names every pair."""
    m, count = game.unseen, len(game.worlds) // 2
    at, first, second = np.arange(count), game.mistakes[:count], game.mistakes[::-1][:count]
    chosen = min(s[WORLD], 2 * count - 1 - s[WORLD])
    drawn = [
        marks.boxes(at - 0.38, at + 0.38, 0, first, MISTAKE, "in world w", alpha=0.75),
        marks.boxes(at - 0.38, at + 0.38, first, first + second, MISTAKE, f"in world {2 * count - 1} − w", alpha=0.25),
        marks.boxes(chosen - 0.5, chosen + 0.5, 0, m, MODEL, alpha=0, edge=2.5),
        marks.line([-1, count], [m / 2, m / 2], MODEL, "mean", width=2, dash="dot"),
    ]
    numbered = {float(w): str(w) for w in range(0, count, max(1, count // 8))}
    across = Axis("w", -0.7, count - 0.3, ticks=numbered)
    up = Axis("mistakes", 0, 1.03 * m, ticks={float(k): str(k) for k in range(m + 1)})
    note = "Each bar stacks the mistakes in two twins."
    return Chart("Every pair of twins", across, up, drawn, note, "click a bar", width=1.9, brush="pair")


def choose_pair(s: Values, gesture: Gesture) -> Changes:
    return {WORLD: int(np.clip(round(gesture.x), 0, len(game_of(s).worlds) // 2 - 1))}


def edit_world(s: Values, gesture: Gesture) -> Changes:
    """A cell that flips in a world flips in its twin too, so either board can be clicked."""
    game = game_of(s)
    return {WORLD: number_of(flipped(game.worlds[s[WORLD]], touched(gesture)), game.seen)}


def scene(s: Values) -> Scene:
    game = game_of(s)
    m, world = game.unseen, game.worlds[s[WORLD]]
    other = twin(world, game.seen)
    here, there = (int(mistakes(game.shown, each)) for each in (world, other))
    mine = world_board(
        f"World {s[WORLD]}",
        game,
        world,
        note="One possible truth. Rings are mistakes.",
        hint="click a pale cell",
        brush="world",
    )
    twins = world_board(
        f"Its twin, world {number_of(other, game.seen)}",
        game,
        other,
        note="Every unseen label is the opposite.",
        brush="world",
    )
    return Scene(
        [[guesses_board(s, game)], [mine], [twins], [pairs_chart(s, game)]],
        f"{game.does('make')} {counted(here, 'mistake')} in world {s[WORLD]} and {there} in its twin."
        " Both show the same seen labels, so both get the same guesses,"
        " and each guess is wrong in exactly one of the two.",
        [
            Readout("in-world", "world", here, MISTAKE, r"\text{mistakes}(g, f)", whole),
            "+",
            Readout("in-twin", "twin", there, MISTAKE, r"\text{mistakes}(g, f′)", whole),
            "=",
            Readout("in-pair", "unseen cells", here + there, None, "M", whole),
        ],
        [Readout("error", "error over the pair", (here + there) / (2 * m), game.color, style=percent)],
    )


def code(s: Values) -> Script:
    body = """
    twin = np.where(unseen, 1 - worlds[world], seen)
    here, there = ((each != guesses[learner])[unseen].sum() for each in (worlds[world], twin))
    print("in-world", here)
    print("in-twin", there)
    print("error", (here + there) / (2 * m))
    """
    return game_script(s, body, world=s[WORLD], learner=s[LEARNER])


VIEW = View(
    "twins",
    "Twins",
    [SEEN, PEN, LEARNER, WORLD, GUESS],
    scene,
    code,
    [twin, mistakes],
    {"paint": paint, "world": edit_world, "pair": choose_pair},
    downloads={"worlds": worlds_file},
)
