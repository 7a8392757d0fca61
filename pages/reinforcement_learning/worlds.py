"""The worlds on offer, how they are painted, and the settings that the views share."""

from dataclasses import dataclass

from core.arrays import Floats
from core.gridworld import COIN, FLOOR, GOAL, PAYS, PIT, START, WALL, Jump, World, gridworld
from core.planning import value_iteration
from ui.cache import prepare
from ui.choices import Choice
from ui.painting import Letters, cells_crossed, exactly, painted
from ui.scene import Gesture
from ui.settings import BadValueError, Changes, Values
from ui.sliders import Seed, Slider, steps


@dataclass(frozen=True)
class Preset:
    label: str
    plan: str  # the rows from the top, with a space between them
    edge: float = 0
    jumps: tuple[Jump, ...] = ()

    @property
    def cells(self) -> str:
        return self.plan.replace(" ", "")


PRESETS = {
    "maze": Preset("Maze", "....W..P .SW.W.W. ..W....G .WW.WW.. ....W..P"),
    "two-prizes": Preset("Two prizes", "...W.... .W.W.WW. C.S....G .W.W.WW. ...W...."),
    "empty": Preset("Empty room", "........ ........ .S....G. ........ ........"),
    "textbook": Preset("Textbook", "S.... ..... ..... ..... .....", -1, (Jump(1, 21, 10), Jump(3, 13, 5))),
}
PENS = {WALL: "Wall", PIT: "Pit", GOAL: "+10", COIN: "+2", START: "Start", FLOOR: "Erase"}
USUAL_GAMMA = 0.9


class Cells(Letters):
    def read(self, texts: list[str], s: Values) -> str:
        if (text := super().read(texts, s)).count(START) != 1:
            raise BadValueError(f"it must have exactly one start, “{START}”")
        return text


def preset_of(s: Values) -> Preset:
    return PRESETS[s[DATA]]


DATA = Choice("data", "World", "maze", {key: each.label for key, each in PRESETS.items()}, place="data", carried=True)
CELLS = Cells(
    "world",
    "Cells",
    lambda s: preset_of(s).cells,
    "".join(PENS),
    lambda s: exactly(len(preset_of(s).cells)),
    follows=("data",),
    carried=True,
)
PEN = Choice("pen", "Paint", WALL, PENS, kind="buttons", place="data")
GAMMA = Slider("gamma", "Discount γ", USUAL_GAMMA, steps(0.5, 1, 0.01), limits=(0, 1))
EPSILON = Slider("epsilon", "Explore ε", 0.2, steps(0, 1, 0.05))
ALPHA = Slider("alpha", "Rate α", 0.5, steps(0, 1, 0.05))
SEED = Seed("seed", "New run", 0, range(2**32))


@prepare(DATA, CELLS)
def world_of(s: Values) -> World:
    preset = preset_of(s)
    return gridworld(s[CELLS], preset.plan.index(" "), preset.edge, preset.jumps)


def gamma_of(s: Values) -> float:
    return s.or_else(GAMMA, USUAL_GAMMA)


@prepare(DATA, CELLS, GAMMA)
def best_values(s: Values) -> Floats:
    return value_iteration(world_of(s), gamma_of(s))


def paint(s: Values, gesture: Gesture) -> Changes:
    """The start can be moved, but not painted over."""
    world = world_of(s)
    places = (divmod(cell, world.columns) for cell in cells_crossed(gesture, world.columns, world.rows))
    crossed = [(world.rows - 1 - up) * world.columns + across for up, across in places]
    if s[PEN] == START and crossed:
        return {CELLS: painted(world.cells.replace(START, FLOOR), crossed[-1:], START)}
    return {CELLS: painted(world.cells, set(crossed) - {world.start}, s[PEN])}


def name_of(world: World, state: int) -> str:
    """A letter for the column and a number for the row, as in a spreadsheet."""
    row, column = divmod(state, world.columns)
    return f"{chr(ord('a') + column)}{row + 1}"


def prizes(world: World) -> list[int]:
    """The states that pay for being entered, or for being left by a jump."""
    return [s for s, cell in enumerate(world.cells) if PAYS.get(cell, 0) > 0] + [jump.source for jump in world.jumps]
