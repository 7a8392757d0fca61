"""Train a network to classify, and see what every unit learns."""

from dataclasses import replace

from core import network, network_training
from core.network import Network
from pages.neural_networks.classes import (
    INPUTS,
    class_problem,
    class_run,
    classifier,
    decision_chart,
    error_of,
    predictions,
    usable_data,
)
from pages.neural_networks.hand import HELD, along, holding, with_hand
from pages.neural_networks.maps import OUTPUT, UNIT, choose, chosen_unit, network_chart, unit_chart
from pages.neural_networks.program import training_script
from pages.neural_networks.report import held_out_loss, objective, progress_chart, trouble
from pages.neural_networks.settings import ACTIVATION, DEPTH, STEP, under, workbench
from pages.shared.class_data import (
    CLASS_NOISE,
    EDITING,
    PEN,
    POINTS,
    any_class_data,
    class_file,
    class_size,
    class_source,
)
from pages.shared.columns import is_drawn, is_flat, table_of
from ui.chart import Chart
from ui.lesson import View
from ui.palette import TEST, TRAIN
from ui.points import MOST_POINTS, Point
from ui.readouts import fixed
from ui.scene import Gesture, Scene, UnusableError
from ui.script import Script
from ui.settings import Changes, Values


def paint(s: Values, gesture: Gesture) -> Changes:
    if not is_drawn(s):
        return {}
    places = along(gesture, any_class_data(s).chart("", [])).tolist()[: max(1, MOST_POINTS - len(s[POINTS]))]
    if gesture.held:
        return {HELD: tuple(Point(x, y) for x, y in places)}
    return {POINTS: (*s[POINTS], *(Point(x, y, s[PEN]) for x, y in places))}


def paintable(s: Values, chart: Chart) -> Chart:
    return with_hand(s, replace(chart, brush="paint", hint="draw, or drag a point") if is_drawn(s) else chart)


def unit_sentence(s: Values, net: Network) -> str:
    layer, unit = chosen_unit(s)
    w, b = net.layers[layer - 1]
    weights = ", ".join(fixed(each, 2) for each in w[:8, unit]) + (", …" if len(w) > 8 else "")
    return (
        f"This unit multiplies the maps wired into it by {weights}, adds them and its bias {fixed(b[unit], 2)}, "
        f"and applies {s.get(ACTIVATION.options)[s[ACTIVATION]]}. Click the output to go back."
    )


def sentence(s: Values, net: Network) -> str:
    if s[UNIT] != OUTPUT:
        return unit_sentence(s, net)
    if s[STEP] == 0:
        return "The weights are random, and so are the maps. Press play: each step nudges every weight downhill."
    if s[DEPTH] == 0:
        return "With no hidden layer this is logistic regression: it can weigh the inputs, and learns no new feature."
    if s[ACTIVATION] == "identity":
        return "No unit bends its sum, so every map is a weighted sum of the inputs, and the layers add nothing."
    return (
        "Each square maps one unit's value over the plane. A unit weighs the maps wired into it, adds them up, and "
        "bends the sum. Nobody chose those features: training found them."
    )


def scene(s: Values) -> Scene:
    try:
        data = usable_data(s)
    except UnusableError as problem:
        raise UnusableError(problem.sentence, paintable(s, problem.chart)) from None
    task, run = class_problem(s), class_run(s)
    p = classifier(data, task, run.net)
    large = decision_chart(s, data, p) if s[UNIT] == OUTPUT else unit_chart(s, run.net)
    return Scene(
        [[network_chart(s, run.net)], [paintable(s, large)], [progress_chart(s, task, run)]],
        trouble(s, task, run) or sentence(s, run.net),
        objective(s, task, run),
        [
            held_out_loss(task, run),
            error_of("train-error", "training error", TRAIN, p, data.train),
            error_of("test-error", "test error", TEST, p, data.test),
        ],
    )


def code(s: Values) -> Script:
    return training_script(s, class_problem(s), class_run(s))


VIEW = View(
    "classify",
    "Classify",
    [
        *class_source("circles"),
        PEN.but(place="data", shown=lambda s: is_flat(s) and not table_of(s)),
        *workbench(class_size(200), CLASS_NOISE),
        under(INPUTS, "data"),
        under(UNIT, "data"),
        under(PEN.but(shown=lambda s: is_flat(s) and bool(table_of(s)), last=True), "data"),  # the bar is full then
        HELD,
    ],
    scene,
    code,
    [network.forward, network.backward, network.loss_gradient, network_training.descend, network.initialize],
    {**holding(EDITING), "paint": paint, "choose": choose},
    downloads={"data": class_file, "predictions": predictions},
)
