"""The values of a world whose rules are known. The other symbols are core.gridworld's.

v   (S,)     the value of each state: the return to expect from there on
q   (S, 4)   the value of each action in each state
π   (S, 4)   a policy: the probability of each action in each state
"""

from collections.abc import Callable, Iterator
from itertools import islice, pairwise

import numpy as np

from core.arrays import Floats
from core.gridworld import World

TIE = 1e-9  # values that differ by less than this share are equal
SETTLED = 1e-13
MOST_SWEEPS = 4000  # enough to settle at γ = 0.99, where rewards never stop


def action_values(world: World, v: Floats, gamma: float) -> Floats:
    """q(s, a) = r + γ v(s′), where a leads from s to s′."""
    return world.rewards + gamma * v[world.after]


def sweeps(world: World, gamma: float, pick: Callable[..., Floats]) -> Iterator[Floats]:
    """v₀ = 0, v₁, v₂, …: pick np.max to take the best action, or np.mean to move at random."""
    v = np.zeros(len(world.cells))
    while True:
        yield v
        v = pick(action_values(world, v, gamma), axis=1)


def value_iteration(world: World, gamma: float) -> Floats:
    """The best values v*: sweep until nothing changes."""
    for before, v in islice(pairwise(sweeps(world, gamma, np.max)), MOST_SWEEPS):
        if (abs(v - before) <= SETTLED * abs(v)).all():
            break
    return v


def greedy(q: Floats) -> Floats:
    """The policy that takes the action of highest value, and draws lots in a tie."""
    top = q.max(axis=-1, keepdims=True)
    best = q >= top - TIE * abs(top)
    return np.asarray(best / best.sum(axis=-1, keepdims=True))


def policy_values(world: World, policy: Floats, gamma: float) -> Floats:
    """Solve v = r + γ P v exactly, for one policy or a stack of them.

    States that lead to no reward are left out of P: at γ = 1 any v would solve their rows.
    """
    identity = np.eye(len(world.cells))
    p = (policy[..., None, :] @ identity[world.after])[..., 0, :]
    r = (policy * world.rewards).sum(axis=-1, keepdims=True)
    earning = r != 0
    while (more := ~earning & (p @ earning > 0)).any():
        earning |= more
    return np.linalg.solve(identity - gamma * p * earning, r)[..., 0]
