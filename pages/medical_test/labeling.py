"""The settings of the inference problem: fixed scores, a loss, two costs, and the learner's labels."""

from dataclasses import dataclass

import numpy as np

from core import inference
from core.arrays import Floats, Ints
from core.inference import LabelLoss, label_costs
from ui.choices import Choice, Switch
from ui.painting import Letters, exactly
from ui.points import Vectors
from ui.settings import BadValueError, Values
from ui.sliders import Slider, steps

NAMES = "ABCDEF"


@dataclass(frozen=True)
class Kind:
    label: str
    loss: LabelLoss
    source: str
    written: tuple[str, str]  # for the labels 0 and 1


KINDS = {
    "absolute": Kind("Absolute, |f − y′|", inference.absolute, "abs(f - label)", ("f", "(1 − f)")),
    "squared": Kind("Squared, (f − y′)²", inference.squared, "(f - label) ** 2", ("f²", "(1 − f)²")),
    "step": Kind(
        "0-1, wrong side of ½", inference.wrong_side, "(2 * label - 1) * (2 * f - 1) <= 0", ("[f ≥ ½]", "[f ≤ ½]")
    ),
    "unequal": Kind("0-1, [f ≠ y′]", inference.unequal, "f != label", ("[f ≠ 0]", "[f ≠ 1]")),
}


class Scores(Vectors):
    def read(self, texts: list[str], s: Values) -> tuple[tuple[float, ...], ...]:
        lines = super().read(texts, s)
        if not all(0 <= score <= 1 for score in lines[0]):
            raise BadValueError("each score must be from 0 to 1")
        return lines


SCORES = Scores("scores", "Scores", ((0.05, 0.15, 0.3, 0.45, 0.7, 0.9),), (1, len(NAMES)), place="data")
LOSS = Choice("loss", "Loss", "absolute", {name: kind.label for name, kind in KINDS.items()}, kind="buttons")
MISS = Slider("miss", "A miss costs", 4.0, steps(0.5, 5, 0.5), limits=(0.01, 100))
ALARM = Slider("alarm", "A false alarm", 2.0, steps(0.5, 5, 0.5), limits=(0.01, 100))
ROUNDED = Switch("rounded", "Round f to 0 or 1", False, place="data")
REVEAL = Switch("reveal", f"Try all {2 ** len(NAMES)} labelings", False)
LABELS = Letters("labels", "Your labels", "010010", "01", exactly(len(NAMES)))


def scores_of(s: Values) -> Floats:
    f = np.array(s[SCORES][0])
    return (f >= 0.5).astype(float) if s[ROUNDED] else f


def costs_at(s: Values, f: Floats) -> Floats:
    return label_costs(KINDS[s[LOSS]].loss, f, s[MISS], s[ALARM])


def labels_of(s: Values) -> Ints:
    return np.array([int(letter) for letter in s[LABELS]])


def spelled(labels: Ints) -> str:
    return "".join(map(str, labels))
