"""Train a network to fit a curve, which it builds from its units' bends."""

from dataclasses import replace

import numpy as np

from core import network, network_training
from core.arrays import Floats
from core.network import Network, forward
from core.scaling import Scaling, standardizer, unscaled
from pages.neural_networks.diagram import diagram, lay_out, wires
from pages.neural_networks.hand import HELD, holding, with_hand
from pages.neural_networks.program import training_script
from pages.neural_networks.report import held_out_loss, objective, progress_chart, trouble
from pages.neural_networks.settings import ACTIVATION, DEPTH, workbench
from pages.neural_networks.training import Encoder, Problem, trainer
from pages.shared.columns import is_synthetic
from pages.shared.curve_data import (
    EDITING,
    SAMPLE,
    curve_data,
    curve_file,
    curve_size,
    curve_source,
    predictions_file,
    truth_marks,
)
from pages.shared.sampling import NOISE
from pages.shared.supervised import style_for
from ui import marks
from ui.cache import prepare
from ui.chart import Chart
from ui.lesson import View
from ui.palette import MODEL, TRAIN
from ui.readouts import Readout, brief
from ui.scene import Scene
from ui.script import Script
from ui.settings import Values

PLACES = 25  # along a tile's curve


@prepare(*SAMPLE)
def target_scaling(s: Values) -> Scaling:
    return (unscaled if is_synthetic(s) else standardizer)(curve_data(s).train.y[:, None])


@prepare(*SAMPLE)
def curve_problem(s: Values) -> Problem:
    train, test = curve_data(s).train, curve_data(s).test
    encode, scale = Encoder(standardizer(train.x[:, None])), target_scaling(s)
    x, x_test = (encode(part.x[:, None]) for part in (train, test))
    return Problem(encode, "squared", x, scale(train.y[:, None]), x_test, scale(test.y[:, None]))


curve_run = trainer(curve_problem, *SAMPLE)


def layers_at(s: Values, x: Floats) -> list[Floats]:
    return forward(curve_run(s).net, curve_problem(s).encode(x[:, None]))


def predict(s: Values, x: Floats) -> Floats:
    return target_scaling(s).undo(layers_at(s, x)[-1])[:, 0]


def network_chart(s: Values, net: Network) -> Chart:
    """Zero is at the middle of a tile, and a curve that goes beyond ±1 is scaled to fit."""
    columns, x, y = lay_out(net.sizes, 6), [], []
    for column, h in zip(columns, layers_at(s, curve_data(s).x_axis.grid(PLACES)), strict=True):
        heights = column.middles + 0.42 * column.side * h / np.abs(h).max(axis=0).clip(min=1)
        path = marks.strokes(list(np.linspace(column.left, column.left + column.side, PLACES)), list(heights))
        x.append(np.ravel(path[0]))
        y.append(np.ravel(path[1]))
    curves = marks.line(np.concatenate(x), np.concatenate(y), MODEL, width=2.5)
    note = "A square plots a unit against x. Blue weights are positive, orange negative."
    return diagram(columns, [*wires(columns, net, (0,)), curves], note=note)


def fit_chart(s: Values) -> Chart:
    data = curve_data(s)
    x = data.x_axis.grid()
    fit = predict(s, x)
    seen = np.any(np.abs(fit - data.y_axis.middle) < data.y_axis.span / 2)
    drawn = [*data.dots(), *truth_marks(s), marks.fit_line(x, fit)]
    chart = data.chart("The output" if seen else "The output is off the chart", drawn, width=3.3)
    scaled = "x is standardized." if is_synthetic(s) else "x and y are standardized, and so is the MSE."
    return with_hand(s, replace(chart, note=f"{scaled} {chart.note}"))


def sentence(s: Values) -> str:
    if s[DEPTH] == 0 or s[ACTIVATION] == "identity":
        return "No unit bends its sum, so the fit is a straight line: this is linear regression, by gradient descent."
    if s[ACTIVATION] == "relu":
        return (
            "A ReLU is 0 up to a corner, and straight after it. The fit is made of straight pieces, and training "
            "moves their corners and slopes."
        )
    return "Each unit of layer 1 is a smooth step. Training shifts, stretches and weighs the steps to build the fit."


def scene(s: Values) -> Scene:
    problem, run = curve_problem(s), curve_run(s)
    rms = np.sqrt(run.scores[2, -1]) * target_scaling(s).spread[0]
    style = style_for(curve_data(s).y_axis, brief)
    return Scene(
        [[network_chart(s, run.net)], [fit_chart(s)], [progress_chart(s, problem, run)]],
        trouble(s, problem, run) or sentence(s),
        objective(s, problem, run),
        [held_out_loss(problem, run), Readout("train-rms", "training √MSE in y's units", rms, TRAIN, style=style)],
    )


def code(s: Values) -> Script:
    return training_script(s, curve_problem(s), curve_run(s))


VIEW = View(
    "regress",
    "Regress",
    [
        *curve_source("sine"),
        *workbench(
            curve_size(100), NOISE.but(default=0.16), depth=1, width=6, activation="relu", rate=0.1, step=400, init=4
        ),
        HELD,
    ],
    scene,
    code,
    [network.forward, network.backward, network.mean_loss, network_training.descend],
    holding(EDITING),
    downloads={"data": curve_file, "predictions": lambda s: predictions_file(s, lambda x: predict(s, x))},
)
