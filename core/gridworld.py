"""A gridworld: an environment whose states are cells, and whose actions are four moves.

s, a   a state, one of S cells in reading order; an action, an index into ACTIONS
r      the reward for one move
γ      the discount, from 0 to 1: a reward that comes one move later counts γ times as much
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints

ACTIONS = "URDL"
OFFSETS = ((-1, 0), (0, 1), (1, 0), (0, -1))  # in rows and columns
FLOOR, START, WALL, PIT, GOAL, COIN = ".SWPGC"
PAYS = {PIT: -10.0, GOAL: 10.0, COIN: 2.0}  # entering one of these ends the episode


class Jump(NamedTuple):
    """Every action in the source leads to the target."""

    source: int
    target: int
    reward: float


class Move(NamedTuple):
    state: int
    action: int
    reward: float
    after: int


@dataclass(frozen=True)
class World:
    """A wall or an ending leads only to itself and pays nothing, so its value is 0."""

    cells: str
    columns: int
    jumps: tuple[Jump, ...]
    after: Ints  # (S, 4): where each action leads
    rewards: Floats  # (S, 4)

    @property
    def start(self) -> int:
        return self.cells.index(START)

    @property
    def rows(self) -> int:
        return len(self.cells) // self.columns

    @cached_property
    def moves(self) -> list[list[Move]]:
        """moves[s][a] is what happens on action a in state s."""
        after, rewards = self.after.tolist(), self.rewards.tolist()
        states = range(len(self.cells))
        return [[Move(s, a, rewards[s][a], after[s][a]) for a in range(4)] for s in states]

    def is_open(self, state: int) -> bool:
        return self.cells[state] in (FLOOR, START)


def gridworld(cells: str, columns: int, edge: float = 0, jumps: Iterable[Jump] = ()) -> World:
    """A move into a wall or off the edge goes nowhere; the second has the reward `edge`."""
    standing = [s for s, cell in enumerate(cells) if cell in (FLOOR, START)]
    after = np.arange(len(cells)).repeat(4).reshape(-1, 4)
    rewards = np.zeros(after.shape)
    for s in standing:
        for a, (down, right) in enumerate(OFFSETS):
            row, column = s // columns + down, s % columns + right
            target = row * columns + column
            if not (0 <= column < columns and 0 <= target < len(cells)):
                rewards[s, a] = edge
            elif cells[target] != WALL:
                after[s, a], rewards[s, a] = target, PAYS.get(cells[target], 0)
    jumps = tuple(jump for jump in jumps if jump.source in standing and jump.target in standing)
    for jump in jumps:
        after[jump.source], rewards[jump.source] = jump.target, jump.reward
    return World(cells, columns, jumps, after, rewards)


def walk(world: World, actions: Iterable[int]) -> list[Move]:
    """Take these actions from the start, until they or the episode end."""
    moves, s = [], world.start
    for a in actions:
        if not world.is_open(s):
            break
        moves.append(world.moves[s][a])
        s = moves[-1].after
    return moves


def discounted_return(moves: Sequence[Move], gamma: float) -> float:
    """r₀ + γ r₁ + γ² r₂ + …

    >>> discounted_return(walk(gridworld("S..G", 4), [1, 1, 1]), gamma=0.5)
    2.5
    """
    return sum((gamma**t * move.reward for t, move in enumerate(moves) if move.reward), 0.0)


def reachable(world: World) -> list[int]:
    """The states to which some actions lead from the start."""
    found = [world.start]
    for s in found:
        found.extend({move.after for move in world.moves[s]}.difference(found))
    return found
