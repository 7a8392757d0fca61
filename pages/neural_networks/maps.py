"""What each unit of a classifier computes over the plane: small in the diagram, and large when chosen."""

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.network import Network, forward, probabilities
from core.network_inputs import with_features
from core.regions import grid_points
from pages.neural_networks.classes import FEATURE_NAMES, INPUTS, class_problem, usable_data
from pages.neural_networks.diagram import (
    COLORS,
    Column,
    diagram,
    lay_out,
    mosaic,
    outlines,
    shades,
    signed,
    tile_at,
    wires,
)
from pages.neural_networks.settings import DEPTH, WIDTH
from pages.shared.class_data import SAMPLE
from pages.shared.columns import COLUMNS, is_flat, table_of
from ui import marks
from ui.cache import prepare
from ui.chart import Chart
from ui.choices import Choice
from ui.palette import MODEL, MUTED, YOURS
from ui.readouts import brief
from ui.scene import Gesture
from ui.settings import Changes, Values, shorten
from ui.surfaces import contours, shading

SMALL, LARGE = 32, 72  # places along the side of a map
MOST_INPUTS = 8  # tiles
OUTPUT = "output"


def units(s: Values) -> dict[str, str]:
    places = [(layer + 1, unit + 1) for layer in range(s[DEPTH]) for unit in range(s[WIDTH])]
    return {OUTPUT: "the output", **{f"{layer}-{unit}": f"layer {layer}, unit {unit}" for layer, unit in places}}


UNIT = Choice("unit", "Enlarge", OUTPUT, units, follows=("depth", "width"), last=True)


def chosen_unit(s: Values) -> tuple[int, int]:
    """Its layer, and its place there from 0."""
    layer, unit = map(int, s[UNIT].split("-"))
    return layer, unit - 1


def input_names(s: Values) -> list[str]:
    """With two columns every feature has a tile, whether or not it is in use."""
    return list(FEATURE_NAMES.values()) if is_flat(s) else [shorten(name, 14) for name in s[COLUMNS][:MOST_INPUTS]]


def columns_of(s: Values) -> tuple[Column, ...]:
    counts = (len(input_names(s)), *[s[WIDTH]] * s[DEPTH], class_problem(s).y.shape[1])
    return lay_out(counts, 35 if is_flat(s) else 70)


def plane_grid(s: Values, count: int) -> Floats:
    data = usable_data(s)
    return data.plane.lift(grid_points(data.x_axis.grid(count), data.y_axis.grid(count)))


def as_maps(values: Floats) -> Floats:
    return values.T.reshape(-1, SMALL, SMALL)


def output_maps(f: Floats, present: list[int]) -> tuple[Ints, Floats]:
    """Each class's probability in its color; a single output is in the color of the class that it favors."""
    p, colors = as_maps(probabilities(f)), 2 + np.array(present)
    if len(present) == 2:
        return colors[p.argmax(axis=0)][None], np.abs(p[1:] - p[:1])
    return np.broadcast_to(colors[:, None, None], p.shape), p


def in_use(s: Values) -> NDArray[np.bool_]:
    """Which of the input tiles feed the network."""
    return np.array([name in s[INPUTS] for name in FEATURE_NAMES] if is_flat(s) else [True] * len(input_names(s)))


@prepare(*SAMPLE, INPUTS)
def input_maps(s: Values) -> tuple[Floats, Ints]:
    """The network's inputs over the plane, and the shades of the input tiles. A tile that is not in use is pale."""
    encode, grid = class_problem(s).encode, plane_grid(s, SMALL)
    inputs = encode(grid)
    offered = with_features(encode.scaling(grid), list(FEATURE_NAMES)) if is_flat(s) else inputs[:, :MOST_INPUTS]
    colors, strengths = signed(as_maps(offered).clip(-2, 2))  # or the far corners would leave the middle blank
    return inputs, shades(colors, strengths * np.where(in_use(s), 1, 0.35)[:, None, None])


def network_chart(s: Values, net: Network) -> Chart:
    columns, names, used = columns_of(s), np.array(input_names(s)), in_use(s)
    inputs, offered = input_maps(s)
    _, *layers, f = forward(net, inputs)
    maps = [offered, *(shades(*signed(as_maps(h))) for h in layers), shades(*output_maps(f, usable_data(s).present))]

    chosen = []
    if s[UNIT] != OUTPUT:
        layer, unit = chosen_unit(s)
        chosen = [Column(columns[layer].left, columns[layer].side, columns[layer].bottoms[[unit]])]
    first = columns[0]
    drawn = [
        *wires(columns, net, tuple(np.flatnonzero(used).tolist())),
        outlines(chosen, YOURS, 6),
        *(
            marks.labels(
                [first.left - 3] * sum(some), first.middles[some], names[some].tolist(), color, "middle left", 14
            )
            for some, color in ((used, MODEL), (~used, MUTED))
        ),
    ]
    note = "Blue is positive, orange negative. A thicker wire is a larger weight."
    if is_flat(s) and table_of(s):
        note += " x₁ runs across, and x₂ up."
    if inputs.shape[1] > MOST_INPUTS:
        note += f" {MOST_INPUTS} of {inputs.shape[1]:,} inputs drawn."
    return diagram(
        columns,
        drawn,
        shading=mosaic(columns, maps),
        note=note,
        hint="click a unit to enlarge it" + (", or an input to switch it" if is_flat(s) else ""),
        brush="choose",
    )


def choose(s: Values, at: Gesture) -> Changes:
    layer, unit = tile_at(columns_of(s), at.x, at.y) or (-1, 0)
    if layer == 0 and is_flat(s):
        switched = set(s[INPUTS]) ^ {list(FEATURE_NAMES)[unit]}
        return {INPUTS: tuple(name for name in FEATURE_NAMES if name in switched) or s[INPUTS]}
    return {UNIT: f"{layer}-{unit + 1}" if 1 <= layer <= s[DEPTH] else OUTPUT}


def unit_chart(s: Values, net: Network) -> Chart:
    data, (layer, unit) = usable_data(s), chosen_unit(s)
    h = forward(net, class_problem(s).encode(plane_grid(s, LARGE)))[layer][:, unit].reshape(LARGE, LARGE)
    levels = np.linspace(h.min(), h.max(), 7)[1:-1]
    lines = marks.line(*contours(data.x_axis.grid(LARGE), data.y_axis.grid(LARGE), h, levels), MUTED, width=1)
    (which,), (strength,) = signed(h[None])
    remark = f"Its values run from {brief(h.min())} to {brief(h.max())} here."
    picture = shading(which, strength, COLORS)
    return data.chart(units(s)[s[UNIT]].capitalize(), [lines, *data.dots()], remark, shading=picture, width=3)
