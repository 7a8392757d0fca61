"""What a view says about a run: the curves of its loss, its objective, and what went wrong."""

from dataclasses import replace

import numpy as np

from core.network import forward
from core.network_training import RUNAWAY
from pages.neural_networks.settings import ACTIVATION, BATCH, LAM, PENALTY, RATE, STEPS
from pages.neural_networks.training import Problem, Run
from pages.shared.objective import NLL, regularized
from ui import marks
from ui.chart import Axis, Chart
from ui.palette import TEST, TRAIN
from ui.readouts import Readout, brief
from ui.settings import Values

MSE = r"\frac{1}{N} \sum_n (f(x_n) - y_n)^2"
STEP_AXIS = Axis("step", -0.2, np.log1p(STEPS[-1]) + 0.2, ticks={np.log1p(at): str(at) for at in (0, 10, 100, 1000)})
LOSS_AXIS = Axis("", 0.005, 6, log=True)


def loss_chart(run: Run, width: float) -> Chart:
    """A loss that is off the scale runs along the chart's edge."""
    along = np.log1p(run.scores[0])
    train, test = run.scores[2:].clip(LOSS_AXIS.at(0.02), LOSS_AXIS.at(0.98)).round(5)
    tested = not np.isnan(test[0])
    drawn = [
        marks.line(along, test, TEST, "test" if tested else "", width=2.5, dash="dot"),
        marks.line(along, train, TRAIN, "training" if tested else "", width=2.5),
        marks.test_dots(along[-1], test[-1], 13, ""),
        marks.train_dots(along[-1], train[-1], 11, ""),
    ]
    return Chart("Loss", STEP_AXIS, LOSS_AXIS, drawn, width=width)


def progress_chart(s: Values, problem: Problem, run: Run) -> Chart:
    """The loss, and how often the samples have been met."""
    epochs = run.now.step * min(s[BATCH] / len(problem.x), 1)
    return replace(loss_chart(run, 2), note=f"{epochs:,.1f} epochs, or passes over the training set.")


def objective(s: Values, problem: Problem, run: Run) -> list[Readout | str]:
    name, formula = ("MSE", MSE) if problem.loss == "squared" else ("NLL", NLL)
    cost, *rest = regularized(run.scores[1, -1], Readout("train-loss", name, run.scores[2, -1], TRAIN, formula))
    assert isinstance(cost, Readout)
    return [replace(cost, formula=r"\lambda \, {‖w‖}_1") if s[PENALTY] == "l1" else cost, *rest]


def held_out_loss(problem: Problem, run: Run) -> Readout:
    name = "test MSE" if problem.loss == "squared" else "test NLL"
    return Readout("test-loss", name, run.scores[3, -1] if len(problem.x_test) else None, TEST)


def breakdown(s: Values, problem: Problem, run: Run) -> str:
    """Why training can go no further, if it cannot."""
    if run.now.diverged:
        remedy = "the learning rate or λ" if s[PENALTY] == "l2" and s[RATE] * s[LAM] > 0.5 else "the learning rate"
        return (
            f"Training diverged: step {run.now.step + 1} would take the weights past {RUNAWAY:,.0f}, so it stopped. "
            f"A step that is too long overshoots onto a steeper slope, which makes the next one longer. Lower {remedy}."
        )
    if s[ACTIVATION] == "relu":
        for layer, h in enumerate(forward(run.net, problem.x)[1:-1], 1):
            if not h.any():
                return (
                    f"Layer {layer} is dead: every unit gives 0 on every training point. A ReLU has no slope there, "
                    "so the loss cannot revive it. Try new weights, more units or a lower learning rate."
                )
    return ""


def trouble(s: Values, problem: Problem, run: Run) -> str:
    """A breakdown, or why a loss has turned upward, if one has."""
    if reason := breakdown(s, problem, run):
        return reason
    steps, costs, train, test = run.scores
    total = costs + train
    if total[-1] > 1.5 * total.min() + 0.05:
        return (
            f"The objective was {brief(total.min())} at step {steps[total.argmin()]:.0f}, and is up to "
            f"{brief(total[-1])}. The steps overshoot, or follow a batch that misleads. Lower the learning rate."
        )
    if test[-1] > 1.5 * test.min() + 0.05 and train[-1] < train[test.argmin()]:
        return (
            f"Since step {steps[test.argmin()]:.0f} the training loss has fallen, but the test loss has risen from "
            f"{brief(test.min())} to {brief(test[-1])}: the network is overfitting. Stop earlier, or raise λ."
        )
    return ""
