"""What can be taken away: tables of values and policies, and the parts that the scripts share."""

import pandas as pd

from core.arrays import Floats
from core.gridworld import World
from core.q_learning import LONGEST
from pages.reinforcement_learning.board import open_states
from pages.reinforcement_learning.regret import bounded_world
from pages.reinforcement_learning.worlds import gamma_of, name_of
from ui.script import Script, script
from ui.settings import Values

DIRECTIONS = ("up", "right", "down", "left")


def states_file(world: World, columns: dict[str, Floats]) -> pd.DataFrame:
    """A row for each state in which the agent can act. A column of shape (S, 4) is a policy, and lists its actions."""
    states = open_states(world)
    frame = pd.DataFrame({"state": [name_of(world, s) for s in states]})
    for name, column in columns.items():
        rows = column[states]
        frame[name] = rows if rows.ndim == 1 else [" ".join(DIRECTIONS[a] for a in row.nonzero()[0]) for row in rows]
    return frame


TRUTH = """
    # Action a (up, right, down, left) in state s leads to after[s, a], and pays rewards[s, a].
    best = np.zeros(len(after))
    for _ in range(4000):  # value iteration
        best = (rewards + gamma * best[after]).max(axis=1)
"""
POLICY_RETURN = """
    def policy_return(q):  # take the best action, and draw lots in a tie
        top = q.max(axis=1, keepdims=True)
        policy = q >= top - 1e-9 * abs(top)
        v = np.zeros(len(q))
        for _ in range(4000 if gamma <= 0.99 else 100_000):
            v = (policy * (rewards + gamma * v[after])).sum(axis=1) / policy.sum(axis=1)
        return v[start]
"""
EPISODE = f"""
    def best_actions(values):
        return [a for a in range(4) if values[a] == max(values)]

    def episode(q, rng):
        s = start
        for _ in range({LONGEST}):
            luck, lot = rng.random(), rng.random()
            options = range(4) if luck < epsilon else best_actions(q[s])
            a = options[int(lot * len(options))]
            yield s, a
            if cells[s := after[s, a]] in "GCP":  # a goal or a pit
                return
"""


def world_script(s: Values, body: str, **values: object) -> Script:
    world = bounded_world(s)
    rules = {"cells": world.cells, "start": world.start, "after": world.after, "rewards": world.rewards}
    return script("", TRUTH + body, **rules, gamma=gamma_of(s), **values)
