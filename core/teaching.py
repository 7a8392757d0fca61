"""One agent, two kinds of feedback: a critic's reward, or a teacher's correct action.

Experience is counted in moves, and each move brings one piece of feedback.
`right` (S, 4) says which actions are optimal. The other symbols are core.q_learning's.
"""

from collections.abc import Callable, Iterator
from itertools import chain, count, islice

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


def experience(world: World, q: Table, epsilon: float, seed: int, moves: int) -> Iterator[Move]:
    """So many moves, in episode after episode. The caller may change q between them."""
    throws = dice(seed)
    return islice(chain.from_iterable(episode(world, q, epsilon, throws) for _ in count()), moves)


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
    for made, move in enumerate(experience(world, q, epsilon, seed, most), 1):
        if (learn(q, move) or made == 1) and knows_the_way(world, q, right):
            return made
    return np.inf
