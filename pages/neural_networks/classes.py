"""A network as a classifier: its problem, its decision regions, its mistakes and its predictions."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from core.classifiers import decide, error_rate
from core.network import Network, probabilities
from core.network_inputs import FEATURES
from core.samples import Samples
from core.scaling import standardizer, unscaled
from core.shapes import SHAPES
from pages.neural_networks.settings import hidden
from pages.neural_networks.training import Encoder, Problem, Run, trainer
from pages.shared.class_data import (
    CLASS_NOISE,
    SAMPLE,
    ClassData,
    class_data,
    class_size,
    class_source,
    named,
    sampled_class_data,
)
from pages.shared.columns import data_choice, is_flat, is_synthetic
from pages.shared.downloads import results_file
from pages.shared.regions import Probabilities, in_batches, regions_chart
from pages.shared.sampling import TEST
from pages.shared.supervised import joined, set_column
from ui.cache import prepare
from ui.chart import Chart
from ui.choices import Several
from ui.readouts import Readout, percent
from ui.scene import UnusableError
from ui.settings import Setting, Values

FEATURE_NAMES = dict(zip(FEATURES, ["x₁", "x₂", "x₁²", "x₂²", "x₁x₂", "sin 2x₁", "sin 2x₂"], strict=True))
INPUTS = Several("features", "Features", ("x1", "x2"), FEATURE_NAMES, shown=is_flat)
TWO_CLASSES = {name: shape.title for name, shape in SHAPES.items() if shape.classes == 2}


def two_class_source(default: str, n: int, drawn: bool = False) -> list[Setting[Any]]:
    """Clean samples of two classes, all for training."""
    _, *rest = class_source(default)
    noise = CLASS_NOISE.but(default=lambda s: s.get(CLASS_NOISE.default) / 2)
    return [data_choice(default, TWO_CLASSES, drawn=drawn), *rest, *hidden(class_size(n), noise, TEST.but(default=0.0))]


def usable_data(s: Values) -> ClassData:
    class_data(s)  # it says why, if nothing can be trained
    return sampled_class_data(s)


def two_class_data(s: Values) -> ClassData:
    data = usable_data(s)
    if len(data.present) > 2:
        sentence = "This view takes two classes. Delete the others under “Points”."
        raise UnusableError(sentence, replace(data.chart("Data", data.dots()), editable=None))
    return data


def problem_from(data: ClassData, encode: Encoder) -> Problem:
    """There is one output for each class, or for two classes one in all."""
    classes = data.present[1:] if len(data.present) == 2 else data.present
    y, y_test = (np.equal.outer(part.y, classes).astype(float) for part in (data.train, data.test))
    loss = "logistic" if len(classes) == 1 else "softmax"
    return Problem(encode, loss, encode(data.train.x), y, encode(data.test.x), y_test)


@prepare(*SAMPLE, INPUTS)
def class_problem(s: Values) -> Problem:
    data = usable_data(s)
    scaling = (unscaled if is_synthetic(s) else standardizer)(data.train.x)
    features = tuple(name for name in FEATURES if INPUTS in s and is_flat(s) and name in s[INPUTS])
    return problem_from(data, Encoder(scaling, features))


class_run = trainer(class_problem, *SAMPLE, INPUTS)


def classifier(data: ClassData, problem: Problem, net: Network) -> Probabilities:
    """A class that has no sample gets probability 0."""
    every_class = np.eye(len(data.names))[data.present]
    return lambda x: probabilities(net(problem.encode(x))) @ every_class


def decision_chart(s: Values, data: ClassData, p: Probabilities, **changes: Any) -> Chart:
    drawn = joined(data.drawn_train, data.drawn_test)
    chart = regions_chart(s, data, p, drawn.x[decide(p(drawn.x)) != drawn.y])
    note = data.note if is_synthetic(s) else chart.note
    return replace(replace(chart, title="The output", note=note), **changes)


def error_of(name: str, label: str, color: str, p: Probabilities, samples: Samples[np.int64]) -> Readout:
    return Readout(name, label, error_rate(decide(p(samples.x)), samples.y) if samples else None, color, style=percent)


def predictions(
    s: Values, problem_of: Callable[[Values], Problem] = class_problem, run_of: Callable[[Values], Run] = class_run
) -> pd.DataFrame:
    """Every row, also those that a network trained on a sample never saw."""
    data = class_data(s)
    every = joined(data.train, data.test)
    p = in_batches(classifier(usable_data(s), problem_of(s), run_of(s).net), every.x)
    chances = {f"p({data.names[c]})": p[:, c] for c in data.present}
    results = {**set_column(data.train, data.test), "prediction": np.array(data.names, object)[decide(p)], **chances}
    return results_file(s, every.rows, named(s, every), results)
