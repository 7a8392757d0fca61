"""The world as a chart: its walls and rewards, and the values, arrows and paths drawn over them."""

from collections.abc import Container, Sequence
from typing import Any

import numpy as np

from core.arrays import Floats
from core.gridworld import COIN, GOAL, OFFSETS, PAYS, PIT, WALL, Move, World
from pages.reinforcement_learning.worlds import name_of
from ui import marks
from ui.chart import Axis, Chart
from ui.marks import Trace
from ui.palette import CLASSES, MISTAKE, MODEL, MUTED, TEST, TRAIN, tint
from ui.readouts import fixed, significant
from ui.surfaces import shading

AGENT, REWARD = CLASSES[0], CLASSES[1]
TILES = {WALL: (MUTED, 0.75), PIT: (MISTAKE, 0.6), GOAL: (REWARD, 0.8), COIN: (REWARD, 0.4)}
PIXELS = 3  # of shading to a cell; the margin that holds the names is one of them
AROUND = np.linspace(0, 2 * np.pi, 33)
SIGNS = "↑→↓←"
# An arrow's outline, as (ahead, aside) from its tail.
ARROW = ((0, 0.08), (0.52, 0.08), (0.52, 0.3), (1, 0), (0.52, -0.3), (0.52, -0.08), (0, -0.08))
UPPER, LOWER = 0.22, -0.17  # in a cell that has both, the heights of its number and its arrows


def signed(reward: float) -> str:
    return "+" * (reward > 0) + significant(reward)


def short(value: float) -> str:
    """
    >>> [short(v) for v in (0, 0.002, 0.314, -1.26, 24.42)]
    ['0', '≈0', '0.3', '−1.3', '24.4']
    """
    return "0" if value == 0 else "≈0" if abs(value) < 0.05 else fixed(value, 1)


def centers(world: World, states: Sequence[int]) -> tuple[Floats, Floats]:
    rows, columns = np.divmod(np.array(states, dtype=float), world.columns)
    return columns + 0.5, world.rows - 0.5 - rows


def open_states(world: World) -> list[int]:
    return [s for s in range(len(world.cells)) if world.is_open(s)]


def tiles(world: World, states: Sequence[int], color: str, alpha: float) -> Trace:
    x, y = centers(world, states)
    return marks.boxes(x - 0.5, x + 0.5, y - 0.5, y + 0.5, color, alpha=alpha)


def key(name: str, color: str, symbol: str) -> Trace:
    """An entry in the legend, for a shape that is drawn to the scale of the cells."""
    return marks.dots([], [], color, name, symbol=symbol, size=12)


def ring(world: World, state: int, color: str) -> Trace:
    x, y = centers(world, [state])
    return marks.line(x + 0.46 * np.cos(AROUND), y + 0.46 * np.sin(AROUND), color, width=2.5)


def trail(world: World, moves: Sequence[Move], color: str, name: str) -> Trace:
    """Each stretch once, however often it was walked. A jump is not walked."""
    leaps = {jump.source for jump in world.jumps}
    stretches = sorted({(m.state, m.after) for m in moves if m.state != m.after and m.state not in leaps})
    (x0, y0), (x1, y1) = (centers(world, [stretch[end] for stretch in stretches]) for end in (0, 1))
    return marks.line(*marks.strokes([x0, x1], [y0, y1]), tint(color, 0.3), name, width=10)


def arrows(world: World, policy: Floats, color: str = MODEL, size: float = 0.6, lift: float = 0) -> Trace:
    """An arrow for each action that is taken in a cell, unless all four are. They fit in a square of this size."""
    taken, ways = policy > 0.25, np.array(OFFSETS)[:, ::-1] * [1, -1]
    states, actions = np.nonzero(taken)
    opposed = (taken[:, :2] & taken[:, 2:]).any(axis=1)
    length = size * np.select([opposed, taken.sum(axis=1) > 1], [0.5, 0.75], 1)[states]  # arrows share the room
    x, y = centers(world, states.tolist()) - length * (taken @ ways)[states].T / 2
    right, up = length * ways[actions].T
    xs = [x + ahead * right - aside * up for ahead, aside in ARROW]
    ys = [y + lift + ahead * up + aside * right for ahead, aside in ARROW]
    return marks.area(*marks.strokes(xs, ys), color, alpha=0.9)


def small_arrows(world: World, policy: Floats) -> Trace:
    """They leave room for a number above them."""
    return arrows(world, policy, size=0.42, lift=LOWER)


def numbers(world: World, values: Floats, color: str = MODEL, size: float = 17, lift: float = UPPER) -> Trace:
    states = open_states(world)
    x, y = centers(world, states)
    return marks.labels(x, y + lift, [short(value) for value in values[states].tolist()], color, size=size)


def jump_marks(world: World, shown: Container[int]) -> list[Trace]:
    """A dotted line down the side of the cells, from a jump's source to a dot in its target."""
    jumps = [jump for jump in world.jumps if jump.source in shown]
    (x0, y0), (x1, y1) = centers(world, [j.source for j in jumps]), centers(world, [j.target for j in jumps])
    return [
        marks.line(*marks.strokes([x0 + 0.38, x1 + 0.38], [y0 + 0.5, y1]), REWARD, width=2.5, dash="dot"),
        marks.dots(x1 + 0.38, y1, REWARD, symbol="triangle-down", size=11),
        marks.labels(x0 + 0.38, y0 + 0.66, [signed(jump.reward) for jump in jumps], REWARD, size=15),
    ]


def ground(world: World, shown: Container[int]) -> tuple[list[Trace], list[Trace]]:
    """What lies under a path, and what is written over it."""
    across, up = np.arange(world.columns + 1), np.arange(world.rows + 1)
    states = [s for s in range(len(world.cells)) if s in shown]
    under = [
        *(tiles(world, [s for s in states if world.cells[s] == kind], *look) for kind, look in TILES.items()),
        marks.line(*marks.strokes([across, across], [0, world.rows]), tint(MUTED, 0.45), width=1),
        marks.line(*marks.strokes([0, world.columns], [up, up]), tint(MUTED, 0.45), width=1),
        *jump_marks(world, shown),
    ]
    letters = [name_of(world, s)[0] for s in range(world.columns)]
    endings = [s for s in states if world.cells[s] in PAYS]
    over = [
        marks.labels(*centers(world, endings), [signed(PAYS[world.cells[s]]) for s in endings], MODEL, size=19),
        marks.labels(across[1:] - 0.5, [world.rows + 0.16] * world.columns, letters, MUTED, size=13),
        marks.labels([-0.17] * world.rows, up[:0:-1] - 0.5, [str(row) for row in up[1:]], MUTED, size=13),
    ]
    return under, over


def heat(world: World, values: Floats) -> str:
    """Blue above 0 and orange below. Any value but 0 is strong enough to see."""
    strength = (values != 0) * (0.2 + 0.8 * np.sqrt(np.abs(values) / max(10, np.abs(values).max())))

    def spread(cells: Any) -> Any:
        grid = cells.reshape(world.rows, world.columns)[::-1].repeat(PIXELS, axis=0).repeat(PIXELS, axis=1)
        return np.pad(grid, [(0, 1), (1, 0)])

    return shading(spread((values < 0).astype(np.int64)), spread(strength), [TRAIN, TEST])


def board(
    title: str,
    world: World,
    drawn: Sequence[Trace],
    values: Floats | None = None,
    shown: Container[int] | None = None,
    **more: Any,
) -> Chart:
    """A chart to paint on, with the cells shaded by their `values`, and blank unless `shown`."""
    under, over = ground(world, range(len(world.cells)) if shown is None else shown)
    across, up = Axis.bare(-1 / PIXELS, world.columns), Axis.bare(0, world.rows + 1 / PIXELS)
    shades = None if values is None else heat(world, values)
    return Chart(title, across, up, [*under, *drawn, *over], shading=shades, ratio=1, brush="paint", **more)
