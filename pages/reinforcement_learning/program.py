"""The parts that the views' scripts share."""

from core.q_learning import LONGEST
from pages.reinforcement_learning.remarks import bounded_world
from pages.reinforcement_learning.worlds import gamma_of
from ui.script import Script, script
from ui.settings import Values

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
