"""Value iteration: with the rules known, the true values need no experience at all."""

from itertools import islice

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.gridworld import World
from core.planning import action_values, greedy, policy_values, sweeps, value_iteration
from pages.reinforcement_learning.board import AGENT, SIGNS, board, numbers, ring, small_arrows
from pages.reinforcement_learning.files import states_file
from pages.reinforcement_learning.program import POLICY_RETURN, world_script
from pages.reinforcement_learning.regret import objective
from pages.reinforcement_learning.remarks import bounded_world, remark
from pages.reinforcement_learning.worlds import (
    CELLS,
    DATA,
    GAMMA,
    PEN,
    USUAL_GAMMA,
    name_of,
    paint,
    preset_of,
    world_of,
)
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.palette import MODEL
from ui.readouts import Readout, counted, fixed, hundredths, significant, thousandths
from ui.scene import Scene
from ui.script import Script
from ui.settings import Values
from ui.sheet import Entry, Sheet
from ui.sliders import Count

SWEEPS = 100
SWEEP = Count("sweep", "Sweep", SWEEPS, range(SWEEPS + 1), pace=350)
STILL = 0.001  # the values have settled once a sweep changes none by this much
CHANGE = Axis("", 5e-5, 30, log=True, ticks={10: "10", 0.1: "0.1", STILL: "0.001"})
PUBLISHED = {  # the top rows
    "Figure 3.2": (3.3, 8.8, 4.4, 5.3, 1.5),
    "Figure 3.5": (22.0, 24.4, 22.0, 19.4, 17.5),
}


@prepare(DATA, CELLS, GAMMA)
def histories(s: Values) -> Floats:
    """(2, sweeps, S): the values of moving at random and of acting best, up to one sweep past the last shown."""
    world = bounded_world(s)
    return np.array([list(islice(sweeps(world, s[GAMMA], pick), SWEEPS + 2)) for pick in (np.mean, np.max)])


def notes(s: Values, change: float) -> list[str]:
    if change < STILL and (s[DATA], s[CELLS], s[GAMMA]) == ("textbook", preset_of(s).cells, USUAL_GAMMA):
        rows = {figure: ", ".join(fixed(value, 1) for value in row) for figure, row in PUBLISHED.items()}
        return [f"Top row in Sutton and Barto, {figure}: {row}" for figure, row in rows.items()]
    return ["Each sweep takes the mean of the four actions.", "Each sweep takes the best of the four actions."]


def backup_sheet(s: Values, world: World, random: Floats, best: Floats) -> Sheet:
    """The next sweep's arithmetic, for the start."""

    def term(reward: float, ahead: float) -> str:
        return f"{significant(reward)} + {significant(s[GAMMA])} × {hundredths(ahead)}"

    rows: list[list[Entry]] = [
        [sign, term(move.reward, random[move.after]), term(move.reward, best[move.after])]
        for sign, move in zip(SIGNS, world.moves[world.start], strict=True)
    ]
    mean, most = histories(s)[:, s[SWEEP] + 1, world.start]
    rows.append(
        [
            "new",
            Readout("next-random", "", mean, style=lambda value: f"mean: {hundredths(value)}"),
            Readout("next-best", "", most, style=lambda value: f"max: {hundredths(value)}"),
        ]
    )
    edge = preset_of(s).edge
    note = "Reward + γ × next value." + f" Off the edge pays {significant(edge)}." * bool(edge)
    return Sheet(f"The next sweep, at {name_of(world, world.start)}", ["", "at random", "best"], rows, note, width=0.68)


def settling(s: Values, changes: Floats) -> Chart:
    drawn = [
        marks.line(range(SWEEPS + 1), changes, MODEL, width=2),
        marks.dots(s[SWEEP], CHANGE.clamp(changes[s[SWEEP]]), MODEL, size=11),
    ]
    return Chart("The largest change of a value", Axis("sweep", -3, SWEEPS + 4), CHANGE, drawn, width=0.68)


def sentence(s: Values, change: float) -> str:
    if not s[SWEEP]:
        return "Every value starts at 0. Each sweep looks one move further ahead, using the rules of the world."
    if change < STILL:
        return "The values have settled. The best ones are the truth that Q-learning aims at, computed from the rules."
    return (
        f"After {counted(s[SWEEP], 'sweep')}, a value counts the rewards of the next {counted(s[SWEEP], 'move')}, "
        "and none beyond. Some values are still changing."
    )


def scene(s: Values) -> Scene:
    world, (random, best) = world_of(s), histories(s)[:, s[SWEEP]]
    changes = np.abs(np.diff(histories(s), axis=1)).max(axis=(0, 2))
    change, policy = changes[s[SWEEP]], greedy(action_values(world, best, s[GAMMA]))
    (left, right), start = notes(s, change), ring(world, world.start, AGENT)
    steered = [start, small_arrows(world, policy), numbers(world, best)]
    return Scene(
        [
            [board("Moving at random", world, [start, numbers(world, random, lift=0)], random, note=left)],
            [board("Taking the best action", world, steered, best, note=right, hint="paint on it")],
            [backup_sheet(s, world, random, best), settling(s, changes)],
        ],
        remark(s) or sentence(s, change),
        objective(s, policy_values(world, policy, s[GAMMA])[world.start]),
        [
            Readout("random-value", "start, at random", random[world.start], style=hundredths),
            Readout("change", "largest change in the next sweep", change, style=thousandths),
        ],
    )


def values_file(s: Values) -> pd.DataFrame:
    world, (random, best) = world_of(s), histories(s)[:, s[SWEEP]]
    policy = greedy(action_values(world, best, s[GAMMA]))
    return states_file(world, {"value": best, "policy": policy, "value at random": random})


def code(s: Values) -> Script:
    body = """
    v, at_random = np.zeros((2, len(after)))
    for _ in range(sweeps):
        v = (rewards + gamma * v[after]).max(axis=1)
        at_random = (rewards + gamma * at_random[after]).mean(axis=1)
    print("random-value", at_random[start])
    print("best", best[start])
    print("regret", best[start] - policy_return(rewards + gamma * v[after]))
    """
    return world_script(s, POLICY_RETURN + body, sweeps=s[SWEEP])


VIEW = View(
    "value-iteration",
    "Value iteration",
    [DATA.but(default="textbook"), CELLS, PEN, SWEEP, GAMMA],
    scene,
    code,
    [action_values, sweeps, value_iteration, greedy],
    {"paint": paint},
    downloads={"values-and-policy": values_file},
)
