"""The worlds and discounts that leave little to learn, and what to say about them."""

from core.gridworld import World, reachable
from pages.reinforcement_learning.board import board
from pages.reinforcement_learning.worlds import gamma_of, preset_of, prizes, world_of
from ui.scene import UnusableError
from ui.settings import Values

MOST_GAMMA = 0.99  # where rewards never stop


def bounded_world(s: Values) -> World:
    """The world, provided that its returns have a limit."""
    world = world_of(s)
    if preset_of(s).edge and gamma_of(s) > MOST_GAMMA:
        raise UnusableError(
            "In this world rewards can come again and again. At γ = 1 they add up without limit, and just below 1 "
            f"they take too long to add up. Lower γ to {MOST_GAMMA} or less.",
            board("The environment", world, []),
        )
    return world


def obstacle(world: World) -> str:
    """Why no prize can be won here, or nothing."""
    near = reachable(world)
    if near == [world.start]:
        return "The start is walled in, so every action leaves the agent where it is. Erase a wall beside it."
    if not prizes(world):
        return "This world has no goal, so the best an agent can do is to avoid losses. Paint a +10 or a +2."
    if not set(near).intersection(prizes(world)):
        return "No goal can be reached from the start, so its reward is never felt there. Erase a wall or a pit."
    return ""


def remark(s: Values) -> str:
    """What must be said before anything else, if anything."""
    extremes = {
        1.0: "At γ = 1 a late reward counts as much as an early one. A detour costs nothing, so the values need not "
        "point the way. Lower γ to make the agent hurry.",
        0.0: "At γ = 0 only the very next reward counts, so no value spreads beyond a goal's neighbors. Raise γ.",
    }
    return obstacle(world_of(s)) or extremes.get(gamma_of(s), "")
