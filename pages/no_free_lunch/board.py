"""The board of twelve cells, drawn large."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Ints
from core.worlds import COLUMNS, ROWS, UNSEEN
from pages.no_free_lunch.game import CELLS, LEARNERS, PEN, Game, spelled
from ui import marks
from ui.chart import Axis, Chart
from ui.marks import Trace
from ui.palette import CLASSES, MISTAKE, MODEL
from ui.settings import Values

X = np.arange(CELLS) % COLUMNS + 0.5
Y = ROWS - 0.5 - np.arange(CELLS) // COLUMNS
HALF = 0.46  # of a tile's side
HINTS = {"flip": "click one to flip it", "A": "click a cell", "B": "click a cell", "hide": "click a seen cell"}
HABITS = {
    "you": "Solid cells were seen; guess the rest.",
    "nearest": "It copies the nearest seen label.",
    "majority": "It repeats the commoner seen label.",
    "perverse": "It says the opposite of Nearest.",
    "optimal": "It takes each cell's likelier label.",
}


def tiles(which: NDArray[np.bool_], color: str, alpha: float, edge: float = 0) -> Trace:
    left, right, low, high = X[which] - HALF, X[which] + HALF, Y[which] - HALF, Y[which] + HALF
    return marks.area(
        *marks.strokes([left, left, right, right, left], [low, high, high, low, low]), color, alpha=alpha, edge=edge
    )


def board(title: str, labels: Ints, seen: Ints, captions: list[str], over: list[Trace], **more: Any) -> Chart:
    """Seen cells are solid, and the others pale."""
    unseen = seen == UNSEEN
    drawn = [
        *(tiles(~unseen & (labels == c), CLASSES[c], alpha=0.85) for c in (0, 1)),
        *(tiles(unseen & (labels == c), CLASSES[c], alpha=0.22, edge=1.5) for c in (0, 1)),
        marks.labels(X, Y, list(spelled(labels)), MODEL, size=26),
        marks.labels(X, Y - 0.32, captions, MODEL, size=13),
        *over,
    ]
    return Chart(title, Axis.bare(0, COLUMNS), Axis.bare(0, ROWS), drawn, ratio=1, **more)


def guesses_board(s: Values, game: Game) -> Chart:
    sure = game.weights @ (game.worlds == game.shown)
    captions = [
        "" if label != UNSEEN else f"{chance:.0%} sure" if game.learner == "optimal" else "guess"
        for label, chance in zip(game.seen, sure, strict=True)
    ]
    title = "Your guesses" if game.learner == "you" else LEARNERS[game.learner].label
    return board(
        title, game.shown, game.seen, captions, [], note=HABITS[game.learner], hint=HINTS[s[PEN]], brush="paint"
    )


def world_board(title: str, game: Game, world: Ints, **more: Any) -> Chart:
    """A world's true labels, with a ring wherever the guess is wrong."""
    wrong = world != game.shown
    around = np.linspace(0, 2 * np.pi, 33)
    rings = marks.strokes([X[wrong] + 0.3 * np.cos(a) for a in around], [Y[wrong] + 0.3 * np.sin(a) for a in around])
    return board(title, world, game.seen, [""] * CELLS, [marks.line(*rings, MISTAKE)], **more)
