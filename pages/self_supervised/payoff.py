"""Accuracy against the number of labels, on raw inputs and on learned features: what both payoff views share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from textwrap import dedent

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from core.arrays import Floats, Ints
from core.few_labels import DRAWS, TIE, accuracies
from core.pretraining import Rows
from ui import marks
from ui.chart import Axis, Chart, Handle
from ui.palette import MODEL, MUTED, YOURS
from ui.readouts import Readout, brief, counted, percent
from ui.scene import Gesture, Panel, Scene
from ui.settings import Changes, Values
from ui.sliders import Count

SIZES = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500)
ACCURACY = Axis("test accuracy", 0, 1.02, ticks={share / 100: f"{share}%" for share in range(0, 101, 20)})
RAW, LEARNED = MUTED, MODEL
CLEAR = 0.9 * DRAWS  # draws that one side must win to be called better
LABELS = Count("labels", "Labels for each class", 1, SIZES)
K = Count("k", "Features K", 1, ())

COMPARISON = dedent(f"""
    rng, right = np.random.default_rng(0), []
    for _ in range({DRAWS}):  # the same labels and the same classifier on both sides
        drawn = [rng.permutation(np.flatnonzero(y == c))[:labels] for c in range(y.max() + 1)]
        for known, new in (raw, raw_test), (z, z_test):
            means = np.array([known[rows].mean(axis=0) for rows in drawn])
            distances = np.sum(means**2, axis=1) - 2 * (new @ means.T)
            nearest = distances <= distances.min(axis=1, keepdims=True) + {TIE}  # ties go by lot
            right.append(np.mean(nearest[np.arange(len(y_test)), y_test] / nearest.sum(axis=1)))
    print("raw-accuracy", np.mean(right[::2]))
    print("learned-accuracy", np.mean(right[1::2]))
""")


@dataclass(frozen=True)
class Task[Inputs: (Floats, csr_array)]:
    """Raw inputs, and the classes that pretraining never sees."""

    train: Inputs
    y: Ints
    test: Inputs
    y_test: Ints
    orders: Ints  # in which each draw labels the training rows of each class

    @property
    def sizes(self) -> list[int]:
        return [n for n in SIZES if n <= self.orders.shape[-1]]

    def accuracies(self, train: Rows, test: Rows, n: int) -> Floats:
        return accuracies(train, self.orders[..., :n], test, self.y_test)


@dataclass(frozen=True)
class Payoff:
    """The accuracy of every draw, (sizes, R), on each side."""

    sizes: list[int]
    raw: Floats
    learned: Floats


Draws = Callable[[Values], Floats]  # the accuracy of each draw, at the settings' number of labels


def over_sizes(s: Values, sizes: list[int], raw: Draws, learned: Draws) -> Payoff:
    return Payoff(sizes, *(np.array([side(s.but({LABELS: n})) for n in sizes]) for side in (raw, learned)))


def curves_chart(s: Values, payoff: Payoff, inputs: str, note: str) -> Chart:
    drawn = []
    for draws, color, name, symbol, dash in (
        (payoff.raw, RAW, inputs, "square", "dash"),
        (payoff.learned, LEARNED, "learned features", "circle", "solid"),
    ):
        low, high = np.quantile(draws, [0.1, 0.9], axis=1)
        drawn.append(marks.band(payoff.sizes, low, high, color, alpha=0.16))
        drawn.append(marks.series(payoff.sizes, draws.mean(axis=1), color, name, symbol=symbol, dash=dash))
    ticks: dict[float, str] = {n: str(n) for n in payoff.sizes if n not in {3, 30, 300}}
    return Chart(
        "Accuracy by the number of labels",
        Axis("labels for each class", 0.85, 1.2 * payoff.sizes[-1], log=True, ticks=ticks),
        ACCURACY,
        [*drawn, marks.line([s[LABELS]] * 2, [0, 1], YOURS, width=2, dash="dot")],
        f"Means of {DRAWS} draws of the labels; a band holds the middle 80%. {note}",
        "drag the handle",
        width=1.7,
        handles=[Handle("labels", "Change the number of labels", s[LABELS], 0.06)],
    )


def draws_chart(raw: Floats, learned: Floats) -> Chart:
    offsets = np.linspace(-0.12, 0.12, DRAWS)
    return Chart(
        "Draw by draw",
        Axis("", -0.4, 1.4, ticks={0: "raw", 1: "learned"}),
        ACCURACY,
        [
            marks.line(*marks.strokes([offsets, 1 + offsets], [raw, learned]), MUTED, width=0.7),
            marks.dots(offsets, raw, RAW, symbol="square", size=7),
            marks.dots(1 + offsets, learned, LEARNED, size=7),
        ],
        "A line joins two classifiers that got the very same labels.",
        width=0.8,
    )


def sentence(s: Values, raw: Floats, learned: Floats, inputs: str) -> str:
    wins, losses = int(np.sum(learned > raw)), int(np.sum(learned < raw))
    start = f"With {counted(s[LABELS], 'label')} for each class,"
    if wins >= CLEAR:
        return f"{start} the learned features beat the {inputs} in {wins} of {DRAWS} draws."
    if losses >= CLEAR:
        return f"{start} the learned features lose to the {inputs} in {losses} of {DRAWS} draws."
    return f"{start} neither side wins nine draws in ten: the learned features win {wins} and lose {losses} of {DRAWS}."


def points(gain: float) -> str:
    return f"{100 * gain:+z.1f} points".replace("-", "−")


def payoff_scene(
    s: Values, curves: Chart, raw: Floats, learned: Floats, inputs: str, inside: Sequence[Panel], objective: Readout
) -> Scene:
    """`inside` shows what pretraining found, and `objective` what it optimized."""
    return Scene(
        [[curves], [draws_chart(raw, learned)], inside],
        sentence(s, raw, learned, inputs),
        [objective],
        [
            Readout("raw-accuracy", inputs, raw.mean(), RAW, style=percent),
            Readout("learned-accuracy", "learned features", learned.mean(), style=percent),
            Readout("gain", "gain", learned.mean().round(3) - raw.mean().round(3), style=points),
        ],
    )


def agreement(terms: Floats) -> Readout:
    formula = r"\frac{1}{N} \sum_n U x_n^{\text{visible}} \cdot W x_n^{\text{hidden}}"
    return Readout("agreement", "self-supervised: most agreement of the halves", terms.sum(), None, formula, brief)


def nearest_size(sizes: list[int], to: Gesture) -> Changes:
    return {LABELS: min(sizes, key=lambda n: abs(np.log(n / max(to.x, 1))))}


def accuracy_file(payoff: Payoff) -> pd.DataFrame:
    labels, draw = np.meshgrid(payoff.sizes, np.arange(1, DRAWS + 1), indexing="ij")
    columns = {"labels for each class": labels, "draw": draw, "raw": payoff.raw, "learned": payoff.learned}
    return pd.DataFrame({name: values.ravel() for name, values in columns.items()})
