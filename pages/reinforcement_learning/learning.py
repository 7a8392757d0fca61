"""Q-learning, episode by episode: a delayed reward creeps backward from the goal."""

import math

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.gridworld import Move, World
from core.planning import greedy, policy_values
from core.q_learning import Run, episode, q_learning, q_update
from pages.reinforcement_learning.board import (
    AGENT,
    REWARD,
    SIGNS,
    arrows,
    board,
    key,
    numbers,
    ring,
    signed,
    small_arrows,
    trail,
)
from pages.reinforcement_learning.files import DIRECTIONS, states_file
from pages.reinforcement_learning.program import EPISODE, POLICY_RETURN, world_script
from pages.reinforcement_learning.regret import objective, regret
from pages.reinforcement_learning.remarks import bounded_world, remark
from pages.reinforcement_learning.worlds import (
    ALPHA,
    CELLS,
    DATA,
    EPSILON,
    GAMMA,
    PEN,
    SEED,
    best_values,
    name_of,
    paint,
    preset_of,
    world_of,
)
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.choices import Switch
from ui.lesson import View
from ui.palette import MODEL, TRUTH
from ui.readouts import Readout, counted, hundredths, significant
from ui.scene import Scene
from ui.script import Script
from ui.settings import Values
from ui.sheet import Entry, Sheet
from ui.sliders import Count

EPISODES, STRETCH = 60, 20  # in all, and trained at a time
UPDATES_SHOWN = 3
STEP = Count("step", "Episode", 20, range(EPISODES + 1), pace=350)
REVEAL = Switch("reveal", "Show the true values", False)


@prepare(DATA, CELLS, GAMMA, EPSILON, ALPHA, SEED, STEP)
def trained_until(s: Values) -> tuple[Run, Floats]:
    """The run, and what its greedy policy is worth at the start after each episode."""
    world = bounded_world(s)
    run = q_learning(world, s[GAMMA], s[EPSILON], s[ALPHA], s[STEP], s[SEED])
    return run, policy_values(world, greedy(run.tables), s[GAMMA])[:, world.start]


def trained(s: Values) -> tuple[Run, Floats]:
    """Far enough for the episode shown. A longer run begins with the very same episodes."""
    return trained_until(s.but({STEP: STRETCH * math.ceil(s[STEP] / STRETCH)}))


def latest(s: Values) -> tuple[list[Move], Floats]:
    """The moves of the episode shown, and the old Q, max Q′ and new Q of each."""
    log = trained(s)[0].moves[s[STEP] - 1] if s[STEP] else np.empty((0, 7))
    moves = world_of(s).moves
    return [moves[state][action] for state, action in log[:, :2].astype(int).tolist()], log[:, 4:]


def learned_board(s: Values, world: World, q: Floats, moves: list[Move]) -> Chart:
    values = q.max(axis=1)
    if s[REVEAL]:
        truth = numbers(world, best_values(s), TRUTH, 14, 0.04)
        written = [arrows(world, greedy(q), size=0.3, lift=-0.28), numbers(world, values, size=15, lift=0.29), truth]
    else:
        written = [small_arrows(world, greedy(q)), numbers(world, values)]
    drawn = [
        key("agent, at the start", AGENT, "circle-open"),
        key("policy: the best action", MODEL, "triangle-right"),
        key("reward", REWARD, "square"),
        trail(world, moves, AGENT, "latest path"),
        ring(world, world.start, AGENT),
        *written,
    ]
    note = "A number is the value of a state's best action, as learned so far" + (
        "; the true one is green." if s[REVEAL] else ". New to this? Open “Steer it yourself”."
    )
    return board("The environment: each cell is a state", world, drawn, values, note=note, hint="paint on it")


def returns_chart(s: Values, world: World) -> Chart:
    (run, worth), done, best = trained(s), np.arange(s[STEP] + 1), best_values(s)[world.start]
    usual = Axis("return", -10.5, 31) if preset_of(s).jumps else Axis("return", -10.8, 10.8)
    drawn = [
        marks.truth_line([0, EPISODES], [best, best], "best possible"),
        marks.line(done, worth[done], MODEL, "following the arrows", width=2.5),
        marks.dots(done[1:], run.returns[: s[STEP]], AGENT, "each episode", size=7),
    ]
    edge = preset_of(s).edge
    worst = edge / (1 - s[GAMMA]) if edge else 0  # of stepping off the edge forever
    up = usual.holding(np.array([worst, best]))
    return Chart("The return: rewards added up, late ones discounted", Axis("episode", -1, EPISODES + 1), up, drawn)


def updates_sheet(s: Values, world: World, moves: list[Move], updates: Floats) -> Sheet:
    alpha, gamma = significant(s[ALPHA]), significant(s[GAMMA])
    rows: list[list[Entry]] = []
    for move, (old, ahead, new) in zip(moves[-UPDATES_SHOWN:], updates[-UPDATES_SHOWN:].tolist(), strict=True):
        was = hundredths(old)
        target = f"{significant(move.reward)} + {gamma} × {hundredths(ahead)}"
        sum_ = f"{was} + {alpha} × ({target} − {was})".replace("− −", "+ ")
        rows.append([f"{name_of(world, move.state)} {SIGNS[move.action]}", sum_, hundredths(new)])
    if rows:
        rows[-1][-1] = Readout("new-q", "", updates[-1, -1], style=hundredths)
    blank: list[list[Entry]] = [["–", "", ""]] * (UPDATES_SHOWN - len(rows))
    header = ["state, action", "Q + α × (reward + γ × best next Q − Q)", "new Q"]
    return Sheet("The episode's last three updates", header, rows + blank)


def sentence(s: Values, world: World, q: Floats, moves: list[Move], lost: float) -> str:
    if not moves:
        return "The agent knows nothing yet: every action has the value 0, so it will move at random. Press play."
    last, valued = moves[-1], int(np.sum(q.max(axis=1) > 0))
    end = f"reached a {signed(last.reward)}" if last.reward > 0 else "fell into a pit"
    ending = f"{'was cut off' if world.is_open(last.after) else end} after {counted(len(moves), 'move')}"
    if s[ALPHA] == 0:
        progress = "At α = 0 no update changes anything. Raise the rate."
    elif not valued:
        progress = "No state has a value above 0 yet, so the agent is still searching blindly."
    elif q[world.start].max() <= 0:
        progress = f"Value has crept back from the reward into {counted(valued, 'state')}, but not yet to the start."
    elif lost:
        progress = "Value has reached the start, but the arrows do not take the best way. Exploring can find it."
    else:
        progress = "Value has reached the start, and from there the arrows take a best way: the regret is 0."
    return f"Episode {s[STEP]} {ending}. {progress}"


def scene(s: Values) -> Scene:
    world, (run, worth), (moves, updates) = world_of(s), trained(s), latest(s)
    q = run.tables[s[STEP]]
    return Scene(
        [[learned_board(s, world, q, moves)], [returns_chart(s, world), updates_sheet(s, world, moves, updates)]],
        remark(s) or sentence(s, world, q, moves, regret(s, worth[s[STEP]])),
        objective(s, worth[s[STEP]]),
        [
            Readout(
                "episode-return", "this episode", run.returns[s[STEP] - 1] if moves else None, AGENT, style=hundredths
            ),
            Readout("moves", "moves so far", sum(map(len, run.moves[: s[STEP]])), style="{:,.0f}".format),
        ],
    )


def values_file(s: Values) -> pd.DataFrame:
    q = trained(s)[0].tables[s[STEP]]
    actions = {f"Q {direction}": q[:, a] for a, direction in enumerate(DIRECTIONS)}
    columns = {"value": q.max(axis=1), "policy": greedy(q), **actions, "true value": best_values(s)}
    return states_file(world_of(s), columns)


def code(s: Values) -> Script:
    body = """
    q, rng, moves = np.zeros(after.shape), np.random.default_rng(seed), 0
    for _ in range(episodes):
        for s, a in episode(q, rng):
            q[s, a] += alpha * (rewards[s, a] + gamma * q[after[s, a]].max() - q[s, a])
            moves += 1
    print("moves", moves)
    print("best", best[start])
    print("regret", best[start] - policy_return(q))
    """
    settings = {"epsilon": s[EPSILON], "alpha": s[ALPHA], "episodes": s[STEP], "seed": s[SEED]}
    return world_script(s, EPISODE + POLICY_RETURN + body, **settings)


VIEW = View(
    "q-learning",
    "Q-learning",
    [DATA, CELLS, PEN, STEP, SEED, GAMMA, EPSILON, ALPHA, REVEAL],
    scene,
    code,
    [q_update, episode, greedy, policy_values],
    {"paint": paint},
    downloads={"values-and-policy": values_file},
)
