"""Set the nine numbers of a network for XOR by hand, then let gradient descent go on from them."""

from dataclasses import replace
from functools import partial

import numpy as np

from core import network, network_training
from core.arrays import Floats, xy
from core.network import Network, forward, probabilities
from core.regions import grid_points
from core.scaling import unscaled
from pages.neural_networks.classes import classifier, decision_chart, predictions, problem_from, two_class_data
from pages.neural_networks.program import training_script
from pages.neural_networks.report import loss_chart, trouble
from pages.neural_networks.settings import ACTIVATION, BATCH, INIT, LAM, PENALTY, RATE, STEP, hidden
from pages.neural_networks.training import Encoder, Problem, trainer
from pages.shared.class_column import TARGET
from pages.shared.class_data import CLASS_NOISE, POINTS, SAMPLE, ClassData, class_file, class_size
from pages.shared.columns import COLUMNS, DRAWN, data_choice
from pages.shared.objective import NLL
from pages.shared.sampling import SEED
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.lesson import View
from ui.marks import Trace
from ui.palette import CLASSES, MODEL, TRAIN, YOURS
from ui.points import Point, Vectors
from ui.readouts import Readout, counted, fixed, whole
from ui.scene import Gesture, Scene
from ui.script import Script
from ui.settings import Changes, Values
from ui.sheet import Sheet
from ui.surfaces import shading

CORNERS = tuple(
    Point(round(x + dx, 2), round(y + dy, 2), "A" if x == y else "B")
    for x in (-1, 1)
    for y in (-1, 1)
    for dx, dy in ((0, 0), (0.3, 0.1), (-0.1, 0.3), (-0.3, -0.1), (0.1, -0.3))
)
WEIGHTS = Vectors("weights", "Type the weights", ((1.5, 0.5, 0.6), (0.3, 1.5, -0.3), (2.0, -3.0, 0.0)), (3, 3))
ANCHORS = Vectors("anchors", "Anchors", ((-0.4, 0.0), (2.2, 0.0), (0.0, 0.0)), (3, 2), shown=False)
UNITS = ("h₁", "h₂", "f")
ARROW = (0.5, 0.5, 0.1)  # each unit's arrow, for a weight of 1
HEAD = ((0.03, 0.032), (0.095, 0), (0.03, -0.032))  # just past its handle: (ahead, aside) in chart heights
SQUARE = Axis("h₁", -1.25, 1.25), Axis("h₂", -1.25, 1.25)


@prepare(*SAMPLE)
def tiny_problem(s: Values) -> Problem:
    data = two_class_data(s)
    return problem_from(data, Encoder(unscaled(data.train.x)))


def your_network(s: Values, _problem: Problem) -> Network:
    rows = np.array(s[WEIGHTS])
    return Network((2, 2, 1), s[ACTIVATION], np.append(rows[:2].T, rows[2]))


tiny_run = trainer(tiny_problem, *SAMPLE, WEIGHTS, start=your_network)


def weights_now(s: Values) -> Floats:
    """A row for each unit: two weights, then its bias."""
    theta = tiny_run(s).net.theta
    return np.vstack([theta[:6].reshape(3, 2).T, theta[6:]])


def anchor_of(s: Values, unit: int) -> Floats:
    """The place on the unit's line that is nearest to where its anchor was left."""
    row, left_at = weights_now(s)[unit], np.array((s[ANCHORS] or s.get(ANCHORS.default))[unit])
    return np.asarray(left_at - row[:2] * (row[:2] @ left_at + row[2]) / (row[:2] @ row[:2] or 1))


def drag(unit: int, tip: bool, s: Values, to: Gesture) -> Changes:
    """The anchor carries the line, and the tip of the arrow sets the weights. All that is on show becomes yours."""
    rows, anchors, place = weights_now(s), [anchor_of(s, k) for k in range(3)], np.array([to.x, to.y])
    if tip:
        rows[unit, :2] = (place - anchors[unit]) / ARROW[unit]
    else:
        anchors[unit] = place
    rows[unit, 2] = -rows[unit, :2].round(2) @ anchors[unit]
    return {WEIGHTS: rows.round(2).tolist(), ANCHORS: np.round(anchors, 3).tolist(), STEP: 0}


def with_units(s: Values, chart: Chart, units: tuple[int, ...]) -> Chart:
    """Each unit as the line where its sum is 0, and an arrow toward where the sum is positive."""
    color, reach = MODEL if s[STEP] else YOURS, chart.x.span + chart.y.span
    drawn: list[Trace] = []
    handles = []
    for unit in units:
        w, anchor, name = weights_now(s)[unit, :2], anchor_of(s, unit), UNITS[unit]
        tip, ahead = anchor + ARROW[unit] * w, w / (np.hypot(*w) or 1)
        aside, head = ahead[::-1] * [1, -1], chart.y.span * np.array(HEAD)
        drawn += [
            marks.line(*xy(anchor + np.outer([-reach, reach], aside)), color, width=2.5, dash="dash"),
            marks.line(*xy(np.array([anchor, tip])), color),
            marks.area(*xy(tip + head @ np.array([ahead, aside])), color, alpha=1),
            marks.labels(*xy((tip + 0.14 * chart.y.span * ahead)[None]), [name], color, size=17),
        ]
        handles += [
            Handle(f"line-{unit + 1}", f"The line of {name}", *anchor),
            Handle(f"arrow-{unit + 1}", f"The weights of {name}", *tip),
        ]
    return replace(chart, marks=[*chart.marks, *drawn], handles=handles, ratio=1)


def hidden_chart(data: ClassData, net: Network) -> Chart:
    w, b = net.layers[-1]
    p = probabilities(grid_points(*(axis.grid(60) for axis in SQUARE)) @ w + b).T.reshape(2, 60, 60)
    picture = shading(np.array(data.present)[p.argmax(axis=0)], 0.05 + 0.6 * np.abs(p[1] - p[0]), CLASSES)
    moved = replace(data.train, x=forward(net, data.train.x)[1])
    dots = replace(data, drawn_train=moved, drawn_test=moved[:0]).dots()
    return Chart(
        "What the output unit sees", *SQUARE, dots, "Each point, at its h₁ and h₂.", shading=picture, width=2.3
    )


def weights_sheet(s: Values) -> Sheet:
    rows = [[name, *(fixed(each, 2) for each in row)] for name, row in zip(UNITS, weights_now(s), strict=True)]
    title = f"Weights after step {tiny_run(s).now.step}" if s[STEP] else "Your weights"
    return Sheet(title, ["", "w₁", "w₂", "bias"], rows, width=1.7)


def sentence(s: Values, mistakes: int) -> str:
    if s[STEP]:
        return (
            f"Gradient descent has taken {counted(s[STEP], 'step')} from your weights, and makes "
            f"{counted(mistakes, 'mistake')}. Drag a handle to take over from here."
        )
    if not mistakes:
        return "Your two units move the points to where one line parts them. Longer arrows make the network surer."
    return (
        "A hidden unit goes from −1 to 1 across its dashed line, along its arrow. Place the two on the left so that "
        "one line can part the classes in the middle. Or press play."
    )


def scene(s: Values) -> Scene:
    data, problem, run = two_class_data(s), tiny_problem(s), tiny_run(s)
    p = classifier(data, problem, run.net)
    mistakes = int(np.sum(p(data.train.x).argmax(axis=1) != data.train.y))
    plane = decision_chart(s, data, p, title="The input", note=data.note, editable=None, hint="drag a line or an arrow")
    return Scene(
        [
            [with_units(s, plane, (0, 1))],
            [with_units(s, hidden_chart(data, run.net), (2,))],
            [weights_sheet(s), loss_chart(run, 1.7)],
        ],
        trouble(s, problem, run) or sentence(s, mistakes),
        [Readout("train-loss", "NLL", run.scores[2, -1], TRAIN, NLL)],
        [
            Readout("your-loss", "NLL of your weights", run.scores[2, 0], YOURS),
            Readout("mistakes", "mistakes", mistakes, style=whole),
        ],
    )


def may_descend(s: Values) -> bool:
    """Not during the challenge: a drag would make descent's weights yours."""
    return not s.by_name["guide"].startswith("xor")


def code(s: Values) -> Script:
    start = "layers = [weights[:2].T.copy(), weights[2:].T.copy()]"
    then = 'print("mistakes", np.sum((forward(x)[-1] > 0) != y))'
    return training_script(s, tiny_problem(s), tiny_run(s), then, start, weights=np.array(s[WEIGHTS]))


VIEW = View(
    "by-hand",
    "By hand",
    [
        data_choice(DRAWN, {}, drawn=True),
        *(TARGET, COLUMNS, SEED, POINTS.but(default=CORNERS), class_size(20), CLASS_NOISE),
        STEP.but(default=0, shown=may_descend),
        WEIGHTS,
        ANCHORS,
        RATE.but(default=0.5, shown=may_descend),
        *hidden(ACTIVATION.but(options={"tanh": "tanh"}), BATCH.but(default=200), LAM, PENALTY, INIT),
    ],
    scene,
    code,
    [network.forward, network.backward, network.loss_gradient, network_training.descend],
    {f"{part}-{unit + 1}": partial(drag, unit, part == "arrow") for part in ("line", "arrow") for unit in range(3)},
    downloads={"data": class_file, "predictions": partial(predictions, problem_of=tiny_problem, run_of=tiny_run)},
)
