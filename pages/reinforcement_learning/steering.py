"""Be the agent: take actions, collect rewards, and see what the discount leaves of them."""

import numpy as np
import pandas as pd

from core.gridworld import ACTIONS, FLOOR, OFFSETS, WALL, Move, World, discounted_return, gridworld, walk
from core.planning import action_values, greedy
from core.q_learning import LONGEST
from pages.reinforcement_learning.board import REWARD, SIGNS, arrows, board, key, ring, signed, tiles, trail
from pages.reinforcement_learning.files import DIRECTIONS
from pages.reinforcement_learning.program import world_script
from pages.reinforcement_learning.regret import objective, regret
from pages.reinforcement_learning.remarks import bounded_world, remark
from pages.reinforcement_learning.worlds import CELLS, DATA, GAMMA, PEN, best_values, name_of, paint, world_of
from ui import marks
from ui.chart import SUPERSCRIPTS, Axis, Chart
from ui.choices import Switch
from ui.lesson import View
from ui.painting import Letters
from ui.palette import MODEL, MUTED, TRUTH, YOURS
from ui.readouts import counted, hundredths, significant
from ui.scene import Button, Gesture, Scene
from ui.script import Script
from ui.settings import Changes, Values

ROUTE = Letters("route", "Your actions", "", ACTIONS, range(LONGEST + 1), follows=("data", "world"))
FOG = Switch("fog", "See only where you have been", False)
REVEAL = Switch("reveal", "Show the best policy", False)
BARS = 20  # the axis grows by this many moves at a time


def moves_of(s: Values) -> list[Move]:
    return walk(world_of(s), map(ACTIONS.index, s[ROUTE]))


def tells_the_best(s: Values) -> bool:
    """Once your episode is over, or you have asked, or a guide sets you the goal."""
    moves = moves_of(s)
    over = bool(moves) and (len(moves) == LONGEST or not world_of(s).is_open(moves[-1].after))
    return over or s[REVEAL] or s.by_name["guide"] != "off"


def steer(s: Values, gesture: Gesture) -> Changes:
    action = int(np.argmax(np.array(OFFSETS) @ [-gesture.y, gesture.x]))
    route = (s[ROUTE] + ACTIONS[action])[:LONGEST]
    return {ROUTE: route[: len(moves_of(s.but({ROUTE: route})))]}


def felt(world: World, moves: list[Move]) -> set[int]:
    """The cells that the agent has stood in or walked against."""
    without_walls = gridworld(world.cells.replace(WALL, FLOOR), world.columns, jumps=world.jumps)
    tried = (without_walls.moves[move.state][move.action].after for move in moves)
    return {world.start, *tried}


def your_board(s: Values, world: World, moves: list[Move], here: int) -> Chart:
    states = range(len(world.cells))
    shown = felt(world, moves) if s[FOG] else set(states)
    drawn = [
        key("agent: you", YOURS, "circle-open"),
        key("reward", REWARD, "square"),
        tiles(world, [state for state in states if state not in shown], MUTED, 0.2),
        trail(world, moves, YOURS, "your path"),
        ring(world, here, YOURS),
    ]
    if s[REVEAL]:
        policy = greedy(action_values(world, best_values(s), s[GAMMA]))
        drawn += [key("best policy", TRUTH, "triangle-right"), arrows(world, policy, TRUTH)]
    note = "Press an arrow below; after that, the arrow keys work too."
    return board("The environment: each cell is a state", world, drawn, shown=shown, note=note, hint="paint on it")


def loop(world: World, moves: list[Move], here: int) -> Chart:
    """The agent sends an action, and the environment answers with a state and a reward."""
    action = f"action: {SIGNS[moves[-1].action]} {DIRECTIONS[moves[-1].action]}" if moves else "action: your turn"
    reward = f"reward: {signed(moves[-1].reward)}" if moves else "reward: none yet"
    drawn = [
        marks.boxes(0.1, 3, 0.3, 3.7, YOURS, edge=0, alpha=0.14),
        marks.boxes(7, 9.9, 0.3, 3.7, MUTED, edge=0, alpha=0.18),
        marks.labels([1.55, 8.45], [2.45, 2.45], ["Agent", "Environment"], MODEL, size=20),
        marks.labels([1.55, 8.45], [1.4, 1.4], ["its policy: your choices", "its rules: the map"], MODEL, size=14),
        marks.line([3.1, 6.8], [2.7, 2.7], YOURS),
        marks.dots([6.8], [2.7], YOURS, symbol="triangle-right", size=12),
        marks.line([3.2, 6.9], [1.4, 1.4], MODEL),
        marks.dots([3.2], [1.4], MODEL, symbol="triangle-left", size=12),
        marks.labels([5], [3.25], [action], YOURS, size=17),
        marks.labels([5], [0.8], [f"state: {name_of(world, here)} · {reward}"], MODEL, size=17),
    ]
    return Chart("One move", Axis.bare(0, 10), Axis.bare(0, 4), drawn, height=0.62)


def discounts(gamma: float, moves: list[Move]) -> Chart:
    t = np.arange(BARS * (1 + len(moves) // BARS))
    paid = [i for i, move in enumerate(moves) if move.reward]

    def bars(which: slice | list[int], color: str, name: str, alpha: float) -> marks.Trace:
        return marks.boxes(t[which] - 0.4, t[which] + 0.4, 0, gamma ** t[which], color, name, alpha=alpha)

    sums = [f"{signed(moves[i].reward)} × {gamma**i:.3f}" for i in paid[-1:]]
    across = Axis("t, the moves made before it", -0.6, len(t) - 0.4)
    places = np.clip(paid[-1:], across.at(0.09), across.at(0.91)), [1.12] * len(sums)
    drawn = [
        bars(slice(len(moves), None), MUTED, "to come", 0.2),
        bars([i for i, move in enumerate(moves) if not move.reward], YOURS, "no reward", 0.45),
        bars(paid, REWARD, "a reward", 0.95),
        marks.labels(*places, sums, MODEL),
    ]
    return Chart(
        "How much a move's reward counts", across, Axis("γᵗ", 0, 1.2, ticks={0: "0", 0.5: "0.5", 1: "1"}), drawn
    )


def sentence(s: Values, world: World, moves: list[Move], lost: float) -> str:
    if not moves:
        return "You are the agent. Steer with the arrows, and collect as much reward as you can, as early as you can."
    last, made = moves[-1], counted(len(moves), "move")
    if not world.is_open(last.after):
        earned = hundredths(last.reward * s[GAMMA] ** (len(moves) - 1))
        power = str(len(moves) - 1).translate(SUPERSCRIPTS)
        verdict = "Another route earns more: start again." if lost else "No route earns more."
        arithmetic = f"{signed(last.reward)} × {significant(s[GAMMA])}{power} = {earned}"
        return f"The episode ended after {made}. Its last reward counts as {arithmetic}. {verdict}"
    if len(moves) == LONGEST:
        return f"An episode is cut off after {made}. Start again."
    if any(move.reward for move in moves):
        return (
            f"After {made}, your rewards add up to {hundredths(discounted_return(moves, s[GAMMA]))}, once discounted."
        )
    return f"{made}, and no reward yet. Nothing tells the agent whether it is getting closer: the reward is delayed."


def scene(s: Values) -> Scene:
    world, moves = bounded_world(s), moves_of(s)
    here = moves[-1].after if moves else world.start
    earned = discounted_return(moves, s[GAMMA])
    return Scene(
        [[your_board(s, world, moves, here)], [loop(world, moves, here), discounts(s[GAMMA], moves)]],
        remark(s) or sentence(s, world, moves, regret(s, earned)),
        objective(s, earned, "your return", r"\sum_t \gamma^t \, r_t", YOURS, told=tells_the_best(s)),
    )


def moves_file(s: Values) -> pd.DataFrame:
    world = world_of(s)
    rows = [
        (t, name_of(world, move.state), DIRECTIONS[move.action], move.reward, name_of(world, move.after), s[GAMMA] ** t)
        for t, move in enumerate(moves_of(s))
    ]
    return pd.DataFrame(rows, columns=["t", "state", "action", "reward", "next state", "discount"])


def code(s: Values) -> Script:
    body = """
    s, earned = start, 0.0
    for t, a in enumerate(map("URDL".index, route)):
        earned += gamma**t * rewards[s, a]
        s = after[s, a]
    print("return", earned)
    """
    body += 'print("regret", best[start] - earned)' * tells_the_best(s)
    return world_script(s, body, route=s[ROUTE])


VIEW = View(
    "steer",
    "Steer it yourself",
    [DATA, CELLS, PEN, ROUTE, GAMMA.but(last=True), FOG.but(last=True), REVEAL.but(last=True)],
    scene,
    code,
    [discounted_return, walk, gridworld],
    {"paint": paint, "steer": steer, "again": lambda _s, _press: {ROUTE: ""}},
    [Button("steer", "Action", "pad", fair=True), Button("again", "Start again", fair=True)],
    {"moves": moves_file},
)
