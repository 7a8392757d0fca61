"""The guessing game of the first three views: what is seen, who guesses what, and how that is edited."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.arrays import Floats, Ints
from core.worlds import (
    COLUMNS,
    ROWS,
    UNSEEN,
    every_world,
    expected_error,
    label_changes,
    majority,
    mistakes,
    nearest,
    number_of,
    optimal,
    perverse,
    world_weights,
)
from ui.choices import Choice
from ui.painting import Letters, cells_crossed, exactly, painted
from ui.palette import CLASSES, MODEL, MUTED, YOURS
from ui.readouts import Readout, percent
from ui.scene import Gesture
from ui.script import Script, script
from ui.settings import BadValueError, Changes, Control, Values
from ui.sliders import Count, Slider, steps

LETTERS = "AB."  # labels 0, 1 and UNSEEN
MOST_UNSEEN = 8
CELLS = ROWS * COLUMNS


class Seen(Letters):
    def read(self, texts: list[str], s: Values) -> str:
        text = super().read(texts, s)
        if not 1 <= text.count(".") <= MOST_UNSEEN:
            raise BadValueError(f"leave from 1 to {MOST_UNSEEN} cells unseen, so that all the worlds can be drawn")
        return text


def labels_in(letters: str) -> Ints:
    return np.array([UNSEEN if letter == "." else LETTERS.index(letter) for letter in letters])


def spelled(labels: Ints) -> str:
    return "".join(LETTERS[label] for label in labels)


def world_numbers(s: Values) -> range:
    return range(2 ** s[SEEN].count("."))


class Guesses(Count):
    """A number in the link, and its letters in the menu."""

    def widget(self, s: Values) -> Control | None:
        seen = labels_in(s[SEEN])
        ways = every_world(seen)[:, seen == UNSEEN]
        return {"kind": "menu", "options": [(str(number), spelled(way)) for number, way in enumerate(ways)]}


@dataclass(frozen=True)
class Learner:
    label: str
    color: str
    dash: str


LEARNERS = {
    "you": Learner("You", YOURS, "solid"),
    "nearest": Learner("Nearest", CLASSES[2], "dash"),
    "majority": Learner("Majority", MUTED, "dot"),
    "perverse": Learner("Perverse", CLASSES[3], "dashdot"),
    "optimal": Learner("Optimal", MODEL, "solid"),
}
EVERYONE = {key: learner.label for key, learner in LEARNERS.items()}
PENS = {"flip": "Flip a guess", "A": "See an A", "B": "See a B", "hide": "Hide a label"}

SEEN = Seen("seen", "Labels seen", ".BAB.A..A.A.", LETTERS, exactly(CELLS), carried=True)
PEN = Choice("pen", "A click", "flip", PENS, kind="buttons", place="data")
GUESS = Guesses("guess", "Your guesses", lambda s: 19 % len(world_numbers(s)), world_numbers, carried=True)
EVERY_GUESS = Count("guess", "Try every way to guess", GUESS.default, world_numbers, carried=True, pace=250)
LEARNER = Choice(
    "learner",
    "Learner",
    "you",
    {key: label for key, label in EVERYONE.items() if key != "optimal"},
    kind="buttons",
    follows=("guess",),
)
WORLD = Count("world", "World", lambda s: 17 % len(world_numbers(s)), world_numbers, pace=500)
BETA = Slider("beta", "Smoothness β", 1.5, steps(-2, 2, 0.05))


@dataclass(frozen=True)
class Game:
    seen: Ints
    worlds: Ints
    weights: Floats
    guesses: dict[str, Ints]  # by learner
    learner: str  # the one on the board

    @property
    def unseen(self) -> int:
        return int(np.sum(self.seen == UNSEEN))

    @property
    def shown(self) -> Ints:
        return self.guesses[self.learner]

    @property
    def color(self) -> str:
        return LEARNERS[self.learner].color

    @property
    def mistakes(self) -> Ints:
        return mistakes(self.shown, self.worlds)

    def error(self, learner: str) -> float:
        return expected_error(self.guesses[learner], self.seen, self.weights)

    def score(self, learner: str) -> Readout:
        look = LEARNERS[learner]
        return Readout(f"error-{learner}", look.label, self.error(learner), look.color, style=percent)

    def does(self, verb: str) -> str:
        """The learner on the board, and a verb that agrees: "You make", "Nearest makes"."""
        return f"{LEARNERS[self.learner].label} {verb}{'' if self.learner == 'you' else 's'}"


def game_of(s: Values) -> Game:
    seen = labels_in(s[SEEN])
    worlds = every_world(seen)
    weights = world_weights(worlds, s.or_else(BETA, 0.0))
    guesses = {"you": worlds[s[GUESS]]} | {rule.__name__: rule(seen) for rule in (nearest, majority, perverse)}
    if BETA in s:
        guesses["optimal"] = optimal(worlds, weights)
    return Game(seen, worlds, weights, guesses, s[LEARNER])


def touched(gesture: Gesture) -> list[int]:
    """The cells under a stroke, in reading order; a chart counts its rows from the bottom."""
    from_the_bottom = np.arange(CELLS).reshape(ROWS, COLUMNS)[::-1].ravel()
    return [int(from_the_bottom[cell]) for cell in cells_crossed(gesture, COLUMNS, ROWS)]


def flipped(labels: Ints, cells: list[int]) -> Ints:
    return np.where(np.isin(np.arange(CELLS), cells), 1 - labels, labels)


def paint(s: Values, gesture: Gesture) -> Changes:
    """Flipping a learner's guess makes its guesses yours. A label that is hidden stays on as your guess."""
    game, cells = game_of(s), touched(gesture)
    if s[PEN] == "flip":
        return {GUESS: number_of(flipped(game.shown, cells), game.seen)} if UNSEEN in game.seen[cells] else {}
    letters = painted(s[SEEN], cells, "." if s[PEN] == "hide" else s[PEN])
    if "." not in letters:
        return {SEEN: letters}  # which says why not
    kept: Changes = {each: number_of(game.worlds[s[each]], labels_in(letters)) for each in (GUESS, WORLD) if each in s}
    return {SEEN: letters, LEARNER: s[LEARNER], **kept}


def worlds_file(s: Values) -> pd.DataFrame:
    game = game_of(s)
    about = {"world": world_numbers(s), "labels": [spelled(world) for world in game.worlds]}
    weighed = {"label changes": label_changes(game.worlds), "weight": game.weights}
    scored = {f"mistakes: {key}": mistakes(guesses, game.worlds) for key, guesses in game.guesses.items()}
    return pd.DataFrame({**about, **weighed, **scored})


SETUP = f"""
    unseen = seen < 0  # the board, in reading order: 0 is A, 1 is B, −1 is unseen
    m = unseen.sum()
    worlds = np.tile(seen, (2**m, 1))
    worlds[:, unseen] = list(np.ndindex(*[2] * m))

    places = np.array(list(np.ndindex({ROWS}, {COLUMNS})))
    distances = ((places[:, None] - places[~unseen]) ** 2).sum(axis=2)
    nearest = np.array([seen[~unseen][d == d.min()].mean() > 0.5 for d in distances])
    guesses = {{
        "you": worlds[guess],
        "nearest": nearest,
        "majority": np.full(len(seen), seen[~unseen].mean() > 0.5),
        "perverse": ~nearest,
    }}
"""


def game_script(s: Values, body: str, **values: object) -> Script:
    return script("", SETUP + body, seen=labels_in(s[SEEN]), guess=s[GUESS], **values)
