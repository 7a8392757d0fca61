"""Follow the data through the layers, until a line separates it."""

from dataclasses import dataclass

import numpy as np

from core import untangling
from core.arrays import Floats, xy
from core.network import forward
from core.regions import grid_points
from core.untangling import Cut, least_squares_cut, shadow
from pages.neural_networks.classes import class_problem, class_run, predictions, two_class_data, two_class_source
from pages.neural_networks.program import training_script
from pages.neural_networks.report import breakdown, objective
from pages.neural_networks.settings import (
    ACTIVATION,
    BATCH,
    DEPTH,
    INIT,
    LAM,
    PENALTY,
    RATE,
    STEP,
    TRAINING,
    WIDTH,
    hidden,
)
from pages.shared.class_data import SAMPLE, class_file
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.marks import Trace
from ui.palette import CLASS_SYMBOLS, CLASSES, MODEL, MUTED, YOURS, tint
from ui.readouts import Readout, counted, whole
from ui.scene import Scene
from ui.script import Script
from ui.settings import Values
from ui.sliders import Slider, steps
from ui.surfaces import contours

EDGE = 1.1  # of a picture, whose samples reach ±1
TALL = 0.625  # half the height of a picture in the strip, which is 4 wide
THREADS, KNOTS = 9, 45  # of the net that is laid over the input
LAYER = Slider("layer", "Layer", lambda s: s[DEPTH], lambda s: steps(0, s[DEPTH], 0.05), pace=45, follows=("depth",))


@dataclass(frozen=True)
class Picture:
    samples: Floats
    threads: Floats
    cut: Floats  # the ends of the line, where it leaves the picture
    wrong: list[int]


def threads_over(x: Floats) -> Floats:
    low, high = x.min(axis=0), x.max(axis=0)
    across = grid_points(np.linspace(0, 1, KNOTS), np.linspace(0, 1, THREADS))
    return np.asarray(low + (high - low) * np.vstack([across, across[:, ::-1]]))


def line_of(cut: Cut) -> Floats:
    ends = np.array([-EDGE, EDGE])
    return np.column_stack(contours(ends, ends, (grid_points(ends, ends) @ cut[0] + cut[1]).reshape(2, 2), [0]))


@prepare(*SAMPLE, *TRAINING)
def pictures(s: Values) -> list[Picture]:
    """The last hidden layer is cut by the network's own output unit, and the others by least squares."""
    x, y, net = class_problem(s).x, class_problem(s).y[:, 0].astype(np.int64), class_run(s).net
    layers, nets = forward(net, x)[:-1], forward(net, threads_over(x))[:-1]
    w, b = net.layers[-1]
    cuts = [*(least_squares_cut(h, y) for h in layers[:-1]), (w[:, 0], float(b[0]))]
    found: list[Picture] = []
    for h, threads, cut in zip(layers, nets, cuts, strict=True):
        flat = shadow(h, cut, found[-1].samples if found else x)
        wrong = np.flatnonzero((h @ cut[0] + cut[1] > 0) != y).tolist()
        found.append(Picture(flat(h), flat(threads), line_of(flat.cut), wrong))
    return found


def class_dots(s: Values, places: Floats, size: float, named: bool = False) -> list[Trace]:
    """The samples, at places (…, N, 2)."""
    data = two_class_data(s)
    return [
        marks.dots(
            *xy(places[..., data.train.y == c, :].reshape(-1, 2)),
            CLASSES[c],
            data.names[c] * named,
            symbol=CLASS_SYMBOLS[c],
            size=size,
        )
        for c in data.present
    ]


def moving_chart(s: Values) -> Chart:
    layer, share = int(s[LAYER]), s[LAYER] % 1
    here, ahead = pictures(s)[layer], pictures(s)[min(layer + 1, s[DEPTH])]
    samples = (1 - share) * here.samples + share * ahead.samples
    x, y = ((1 - share) * here.threads + share * ahead.threads).reshape(-1, KNOTS, 2).T
    drawn = [
        marks.line(*marks.strokes(list(x), list(y)), tint(MUTED, 0.4), "the input's grid", width=1),
        *class_dots(s, samples, 9, named=True),
        marks.line(*xy(here.cut[: 0 if share else None]), MODEL, "cut"),
    ]
    title = f"From layer {layer} to {layer + 1}" if share else f"Layer {layer}" if layer else "The input"
    return Chart(title, Axis.bare(-EDGE, EDGE), Axis.bare(-EDGE, EDGE), drawn, two_class_data(s).note, ratio=1)


def strip_chart(s: Values) -> Chart:
    """The pictures side by side, each with its cut."""
    every = pictures(s)
    pitch = 4 / len(every)
    scale, x = min(0.48 * pitch, TALL) / EDGE, pitch * (np.arange(len(every)) + 0.5)
    half, centers = scale * EDGE, np.column_stack([x, 0 * x])
    scales = np.array([[scale, scale]] + [[scale, TALL / EDGE]] * s[DEPTH])  # the input keeps its shape
    places = centers[:, None] + scales[:, None] * np.array([each.samples for each in every])
    cuts = np.vstack([center + by * each.cut for center, by, each in zip(centers, scales, every, strict=True)])
    now = pitch * (s[LAYER] + 0.5)
    names = ["input", *(f"layer {k}" for k in range(1, len(every)))]
    drawn = [
        marks.boxes(x - half, x + half, -TALL, TALL, MUTED, alpha=0.1),
        *class_dots(s, places, 7),
        marks.line(*xy(cuts), MODEL, width=2.5),
        marks.line([now - half, now + half], [-TALL - 0.03] * 2, YOURS, width=5),
        marks.labels(x, 0 * x + TALL + 0.06, names, MODEL, size=17),
        marks.labels(x, 0 * x - TALL - 0.11, [f"{len(each.wrong)} wrong" for each in every], MODEL, size=17),
    ]
    note = "The last cut is the network's output unit; the others are fitted by least squares."
    if s[WIDTH] > 2:
        note += f" A layer has {s[WIDTH]} dimensions, and is seen along its cut."
    up = Axis.bare(-TALL - 0.17, TALL + 0.12)
    return Chart("One straight cut in each layer", Axis.bare(0, 4), up, drawn, note, ratio=1, width=2.7)


def scene(s: Values) -> Scene:
    count = len(two_class_data(s).train)
    problem, run = class_problem(s), class_run(s)
    first, last = len(pictures(s)[0].wrong), len(pictures(s)[-1].wrong)
    sentence = (
        f"A straight cut through the input gets {first} of {counted(count, 'point')} wrong. The output unit is only a "
        f"straight cut too, but through layer {s[DEPTH]}, and gets {last or 'none'} wrong. "
        + (
            "With the identity, layers can only turn, stretch and flatten the grid."
            if s[ACTIVATION] == "identity"
            else "Play “Layer” to see the plane bend."
        )
    )
    return Scene(
        [[moving_chart(s)], [strip_chart(s)]],
        breakdown(s, problem, run) or sentence,
        objective(s, problem, run),
        [
            Readout("input-mistakes", "mistakes of a cut through the input", first, style=whole),
            Readout("last-mistakes", "through the last layer", last, style=whole),
        ],
    )


def code(s: Values) -> Script:
    then = """print("last-mistakes", np.sum((forward(x)[-1] > 0) != y))
rows = np.column_stack([x, np.ones(len(x))])
print("input-mistakes", np.sum((rows @ np.linalg.lstsq(rows, 2 * y - 1)[0] > 0) != y))"""
    return training_script(s, class_problem(s), class_run(s), then)


VIEW = View(
    "untangle",
    "Untangle",
    [
        *two_class_source("spirals", 160, drawn=True),
        DEPTH.but(default=3, stops=range(1, 5), last=True),
        LAYER,
        ACTIVATION,
        STEP.but(default=1000),
        INIT,
        WIDTH.but(default=8, stops=range(2, 9), last=True),
        *hidden(RATE, BATCH, LAM, PENALTY),
    ],
    scene,
    code,
    [least_squares_cut, untangling.edge_on, shadow],
    downloads={"data": class_file, "predictions": predictions},
)
