"""One agent, two kinds of feedback: a critic's reward, or a teacher's correct action.

Experience is counted in moves, and each move brings one piece of feedback.
`right` (S, 4) says which actions are optimal. The other symbols are core.q_learning's.
"""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from core.gridworld import Move, World
from core.q_learning import Table, best_actions, blank_table, dice, episode, q_update

Feedback = Callable[[Table, Move], bool]  # learns from a move, and says whether q changed
Right = list[list[bool]]


def critic(gamma: float, alpha: float) -> Feedback:
    """The agent hears the reward, and never what it should have done."""

    def learn(q: Table, move: Move) -> bool:
        old, _, new = q_update(q, move, gamma, alpha)
        return new != old

    return learn


def teacher(right: Right) -> Feedback:
    """The agent hears a correct action for the state that it just left, and remembers it."""

    def learn(q: Table, move: Move) -> bool:
        is_news = not any(q[move.state])
        q[move.state][right[move.state].index(True)] = 1.0
        return is_news

    return learn


def training(world: World, q: Table, learn: Feedback, epsilon: float, seed: int) -> Iterator[bool]:
    """Episode after episode, one move at a time."""
    throws = dice(seed)
    while True:
        for move in episode(world, q, epsilon, throws):
            yield learn(q, move)


def knows_the_way(world: World, q: Table, right: Right) -> bool:
    """Is the regret 0? It is if the greedy policy, from the start, takes only optimal actions."""
    met = [world.start]
    for s in met:
        for a in best_actions(q[s]):
            if not right[s][a]:
                return False
            if (after := world.moves[s][a].after) not in met:
                met.append(after)
    return True


def moves_needed(
    world: World, learn: Feedback, right: Right, epsilon: float, seed: int, most: int
) -> float:
    """The moves after which the regret is first 0, or infinity if `most` are not enough."""
    q = blank_table(world)
    for count, changed in enumerate(islice(training(world, q, learn, epsilon, seed), most), 1):
        if (changed or count == 1) and knows_the_way(world, q, right):
            return count
    return np.inf
