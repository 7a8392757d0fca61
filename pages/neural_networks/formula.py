"""A trained network written out as one nested formula, which collapses if nothing bends."""

from dataclasses import replace

import numpy as np

from core import network
from core.arrays import Floats
from core.network import Network, collapse, forward
from pages.neural_networks.classes import (
    class_problem,
    class_run,
    classifier,
    decision_chart,
    error_of,
    predictions,
    two_class_source,
    usable_data,
)
from pages.neural_networks.program import training_script
from pages.neural_networks.report import breakdown
from pages.neural_networks.settings import ACTIVATION, BATCH, DEPTH, INIT, LAM, PENALTY, RATE, STEP, WIDTH, hidden
from pages.shared.class_data import class_file
from ui.chart import Handle
from ui.lesson import View
from ui.palette import TRAIN, YOURS
from ui.readouts import Readout, fixed, hundredths, linear_formula
from ui.scene import Scene
from ui.script import Script
from ui.settings import Values
from ui.sheet import Cell, Entry, Sheet
from ui.sliders import Slider

PROBE = tuple(
    Slider(name, name, at, (), limits=(-1e12, 1e12), shown=False) for name, at in (("probe_x", 1.0), ("probe_y", 0.0))
)
LETTERS = "xhkm"  # a layer's units
SUBSCRIPTS = "₁₂₃"


def names_in(net: Network, layer: int) -> list[str]:
    return ["f"] if layer == len(net.layers) else [LETTERS[layer] + SUBSCRIPTS[k] for k in range(net.sizes[layer])]


def weighted_sum(w: Floats, b: float, names: list[str]) -> str:
    return linear_formula(np.append(w, b).round(2).tolist(), [*names, ""], digits=6)


def nested(s: Values) -> str:
    """The mean loss of the whole network, in LaTeX."""
    formula = "W_1 x_n + b_1"
    for k in range(2, s[DEPTH] + 2):
        formula = rf"W_{k} {'' if s[ACTIVATION] == 'identity' else 'g'}({formula}) + b_{k}"
    return rf"\frac{{1}}{{N}} \sum_n L({formula}, \, y_n)"


def formula_sheet(s: Values, net: Network, probe: Floats) -> Sheet:
    values, g = forward(net, probe[None]), s.get(ACTIVATION.options)[s[ACTIVATION]]
    rows: list[list[Entry]] = []
    for layer, (w, b) in enumerate(net.layers, 1):
        for unit, name in enumerate(names_in(net, layer)):
            total = weighted_sum(w[:, unit], b[unit], names_in(net, layer - 1))
            bent = f"{g}({total})" if name != "f" and g != "identity" else total
            value = Readout("score" if name == "f" else f"unit-{layer}-{unit + 1}", "", values[layer][0, unit], YOURS)
            rows.append([f"{name} =", Cell(bent, 0.15 * (layer % 2)), replace(value, style=hundredths)])
    if g == "identity":
        w, b = collapse(net)
        whole = weighted_sum(w[:, 0], b[0], names_in(net, 0)) + "  (all of it, multiplied out)"
        value = Readout("collapsed", "", (probe @ w + b)[0], YOURS, style=hundredths)
        rows.append(["f =", Cell(whole, 0.5, TRAIN), value])
    header = ["", "each line feeds the lines below it", f"at x = ({fixed(probe[0], 2)}, {fixed(probe[1], 2)})"]
    return Sheet(
        "The whole network, written out", header, rows, "Rounded to two decimals.", width=3.2, look="grid", words=[1]
    )


def sentence(s: Values, net: Network, score: float) -> str:
    if s[ACTIVATION] == "identity":
        return (
            f"A weighted sum of weighted sums is a weighted sum. All {len(net.theta)} weights and biases multiply out "
            "to three numbers, so the boundary is a straight line at any depth."
        )
    return (
        f"Put your point into the top lines and work down: f = {fixed(score, 2)}, and a positive f means B. "
        "Now set the activation g to the identity, which bends nothing."
    )


def scene(s: Values) -> Scene:
    data, problem, run = usable_data(s), class_problem(s), class_run(s)
    probe, p = np.array([s[each] for each in PROBE]), classifier(data, problem, run.net)
    handle = Handle("probe", "Your point", *probe)
    return Scene(
        [
            [decision_chart(s, data, p, editable=None, handles=[handle], hint="drag your point")],
            [formula_sheet(s, run.net, probe)],
        ],
        breakdown(s, problem, run) or sentence(s, run.net, run.net(probe[None])[0, 0]),
        [Readout("train-loss", "NLL", run.scores[2, -1], TRAIN, nested(s))],
        [error_of("train-error", "training error", TRAIN, p, data.train)],
    )


def code(s: Values) -> Script:
    then = 'print("score", forward(probe)[-1][0, 0])'
    return training_script(s, class_problem(s), class_run(s), then, probe=np.array([[s[each] for each in PROBE]]))


VIEW = View(
    "formula",
    "Formula",
    [
        *two_class_source("moons", 120),
        STEP.but(default=600),
        ACTIVATION,
        DEPTH.but(stops=range(1, 4)),
        WIDTH.but(default=3, stops=range(1, 4)),
        INIT.but(place="data"),
        *hidden(RATE, BATCH, LAM, PENALTY),
        *PROBE,
    ],
    scene,
    code,
    [forward, collapse, network.probabilities],
    {"probe": lambda _s, to: dict(zip(PROBE, (to.x, to.y), strict=True))},
    downloads={"data": class_file, "predictions": predictions},
)
