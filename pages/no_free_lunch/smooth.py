"""Weight the worlds toward smooth or rough ones, and a winner appears."""

import numpy as np

from core.arrays import Floats
from core.worlds import COLUMNS, ROWS, every_world, expected_error, label_changes, mistakes, optimal, world_weights
from pages.no_free_lunch.board import guesses_board
from pages.no_free_lunch.game import (
    BETA,
    EVERYONE,
    GUESS,
    LEARNER,
    LEARNERS,
    PEN,
    SEEN,
    Game,
    game_of,
    game_script,
    labels_in,
    paint,
    worlds_file,
)
from pages.no_free_lunch.stacks import stacks
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.lesson import View
from ui.palette import MUTED
from ui.readouts import Readout, percent
from ui.scene import Gesture, Scene
from ui.script import Script
from ui.settings import Changes, Values

ACROSS = Axis("← rough     β     smooth →", -2.1, 3.4, ticks={-2: "−2", -1: "−1", 0: "0", 1: "1", 2: "2"})
UP = Axis("expected error", 0, 1.02, ticks={share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)})
BETAS = np.linspace(-2, 2, 81)
EXPECTED = r"\sum_{\text{worlds}} \text{weight} \; \times \; \text{share of guesses wrong}"
COMPARED = ("nearest", "perverse", "optimal")
SAME = 1e-9


@prepare(SEEN)
def along_beta(s: Values) -> tuple[Floats, Floats]:
    """The worlds' weights at every β, and the least expected error there."""
    seen = labels_in(s[SEEN])
    worlds = every_world(seen)
    weights = np.array([world_weights(worlds, beta) for beta in BETAS])
    chances = weights @ worlds
    return weights, np.minimum(chances, 1 - chances).sum(axis=1) / s[SEEN].count(".")


def curves(s: Values, game: Game) -> Chart:
    weights, least = along_beta(s)
    errors = {key: weights @ mistakes(g, game.worlds) / game.unseen for key, g in game.guesses.items()}
    errors["optimal"] = least  # it guesses anew at each β
    drawn = [marks.line([s[BETA]] * 2, [0, 1], MUTED, width=1)]
    for key, look in reversed(LEARNERS.items()):
        width = 1.5 if key == "optimal" else 3
        drawn.append(marks.line(BETAS, errors[key], look.color, width=width, dash=look.dash))
    handle = Handle("beta", "Smoothness β", s[BETA], game.error(game.learner), game.color)
    return Chart(
        "Who wins where", ACROSS, UP, [*drawn, *names(errors)], hint="drag the handle", width=1.45, handles=[handle]
    )


def names(errors: dict[str, Floats]) -> list[marks.Trace]:
    """Each curve's name beyond its right end, pushed apart where the ends are close."""
    keys = sorted(errors, key=lambda key: errors[key][-1])
    room = 0.06 * np.arange(len(keys))
    raised = np.maximum.accumulate(np.array([max(errors[key][-1], 0.03) for key in keys]) - room)
    heights = dict(zip(keys, np.minimum(raised, 0.98 - room[-1]) + room, strict=True))
    return [marks.label(2.1, heights[key], look.label, look.color) for key, look in LEARNERS.items()]


def drag_beta(_s: Values, gesture: Gesture) -> Changes:
    return {BETA: round(float(BETAS[np.abs(BETAS - gesture.x).argmin()]), 2)}


def sentence(s: Values, game: Game) -> str:
    error, least = game.error(game.learner), game.error("optimal")
    if s[BETA] == 0:
        return "At β = 0 all worlds weigh the same, and every learner is at one half, the optimal one too."
    if least > 0.5 - SAME:
        return "Even with these weights, each unseen cell is as likely A as B, so every learner is at one half."
    belief = "Smooth worlds, where neighbors agree," if s[BETA] > 0 else "Rough worlds, where neighbors differ,"
    lead = game.error("perverse") - game.error("nearest")
    duel = (
        "Nearest and Perverse tie"
        if abs(lead) < SAME
        else "Nearest beats Perverse"
        if lead > 0
        else "Perverse beats Nearest"
    )
    rest = (
        "No guesses can do better than these."
        if error < least + SAME
        else "Better guesses exist: flip one, and watch the mean."
    )
    return f"{belief} now weigh more, and {duel}. {rest}"


def scene(s: Values) -> Scene:
    game = game_of(s)
    shares = [f"{share:.0%}" if share > 0.005 else "" for share in np.bincount(game.mistakes, game.weights)]
    note = "A label change is a side between an A and a B. Fainter worlds weigh less; heavy piles show their share."
    return Scene(
        [
            [guesses_board(s, game)],
            [stacks("Each world weighted by exp(−β × its label changes)", game, shares, note)],
            [curves(s, game)],
        ],
        sentence(s, game),
        [Readout("error", "expected error", game.error(game.learner), game.color, EXPECTED, percent)],
        [game.score(key) for key in COMPARED],
    )


def code(s: Values) -> Script:
    body = f"""
    boards = worlds.reshape(-1, {ROWS}, {COLUMNS})
    changes = sum(np.abs(np.diff(boards, axis=axis)).sum(axis=(1, 2)) for axis in (1, 2))
    weights = np.exp(-beta * changes) / np.exp(-beta * changes).sum()
    guesses["optimal"] = weights @ worlds > 0.5
    errors = {{name: weights @ (worlds != g)[:, unseen].mean(axis=1) for name, g in guesses.items()}}
    print("error", errors[learner])
    for name in {COMPARED}:
        print(f"error-{{name}}", errors[name])
    """
    return game_script(s, body, beta=s[BETA], learner=s[LEARNER])


VIEW = View(
    "smooth",
    "Smooth worlds",
    [SEEN, PEN, LEARNER.but(options=EVERYONE), BETA, GUESS],
    scene,
    code,
    [label_changes, world_weights, expected_error, optimal],
    {"paint": paint, "beta": drag_beta},
    downloads={"worlds": worlds_file},
)
