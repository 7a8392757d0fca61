"""Values and policies as tables to download."""

import pandas as pd

from core.arrays import Floats
from core.gridworld import World
from pages.reinforcement_learning.board import open_states
from pages.reinforcement_learning.worlds import name_of

DIRECTIONS = ("up", "right", "down", "left")


def states_file(world: World, columns: dict[str, Floats]) -> pd.DataFrame:
    """A row for each state in which the agent can act. A column of shape (S, 4) is a policy, and lists its actions."""
    states = open_states(world)
    frame = pd.DataFrame({"state": [name_of(world, s) for s in states]})
    for name, column in columns.items():
        rows = column[states]
        frame[name] = rows if rows.ndim == 1 else [" ".join(DIRECTIONS[a] for a in row.nonzero()[0]) for row in rows]
    return frame
