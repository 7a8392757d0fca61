"""Q-learning: the values of actions, learned from rewards alone. See core.planning for symbols.

ε   the share of moves that are made at random, to explore
α   the learning rate: how far one update takes a value toward its target
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from core.arrays import Floats
from core.gridworld import PAYS, Move, World, discounted_return

LONGEST = 200  # moves, after which an episode is cut off
EVERY_ACTION = (0, 1, 2, 3)
Table = list[list[float]]  # q; one number at a time, lists are quicker than arrays
Dice = Iterator[tuple[float, float]]


def dice(seed: int) -> Dice:
    """Two random numbers for each move, drawn in bulk."""
    rng = np.random.default_rng(seed)
    while True:
        yield from zip(*rng.random((500, 2)).T.tolist(), strict=True)


def blank_table(world: World) -> Table:
    return [[0.0] * 4 for _ in world.cells]


def best_actions(values: list[float]) -> Sequence[int]:
    if not any(values):  # nothing is known yet, as is so for most moves
        return EVERY_ACTION
    top = max(values)
    return [a for a in EVERY_ACTION if values[a] == top]


def episode(world: World, q: Table, epsilon: float, throws: Dice) -> Iterator[Move]:
    """Act from the start to an ending. The caller may change q between one move and the next."""
    s, moves, cells = world.start, world.moves, world.cells
    for luck, lot in islice(throws, LONGEST):
        options = EVERY_ACTION if luck < epsilon else best_actions(q[s])
        move = moves[s][options[int(lot * len(options))]]
        yield move
        if cells[s := move.after] in PAYS:
            return


def q_update(q: Table, move: Move, gamma: float, alpha: float) -> tuple[float, float, float]:
    """Q ← Q + α (r + γ max Q′ − Q). Returns the old Q, max Q′ and the new Q."""
    s, a, r, after = move
    old, ahead = q[s][a], max(q[after])
    q[s][a] = old + alpha * (r + gamma * ahead - old)
    return old, ahead, q[s][a]


@dataclass(frozen=True)
class Run:
    tables: Floats  # (episodes + 1, S, 4): q at first, and after each episode
    moves: list[Floats]  # for each episode, a row to a move: the Move, and what q_update returned
    returns: Floats  # (episodes,)


def q_learning(
    world: World, gamma: float, epsilon: float, alpha: float, episodes: int, seed: int
) -> Run:
    q, throws = blank_table(world), dice(seed)
    tables, logs, returns = [np.array(q)], [], []
    for _ in range(episodes):
        moves, log = [], []
        for move in episode(world, q, epsilon, throws):
            moves.append(move)
            log.append(move + q_update(q, move, gamma, alpha))
        tables.append(np.array(q))
        logs.append(np.array(log))
        returns.append(discounted_return(moves, gamma))
    return Run(np.array(tables), logs, np.array(returns))
