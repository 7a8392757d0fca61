"""Decision regions, probabilities and mistakes, for four kinds of classifier."""

from dataclasses import replace

import numpy as np
import pandas as pd

from core import classifiers, logistic
from core.arrays import Floats
from core.classifiers import Classifier, confusion, decide, error_rate, nll
from core.samples import Samples
from core.scaling import standardizer
from pages.classification.models import DEGREE, DEPTH, GAMMA, LAM, MODEL, MODELS, K, data_for_model
from pages.shared.class_data import (
    CLASS_NOISE,
    EDITING,
    LONGEST_NAME,
    PEN,
    ClassData,
    any_class_data,
    class_data,
    class_file,
    class_size,
    class_source,
    named,
)
from pages.shared.downloads import results_file
from pages.shared.objective import NLL
from pages.shared.regions import Probabilities, in_batches, regions_chart
from pages.shared.sampling import TEST
from pages.shared.supervised import joined, set_column
from ui import marks, palette
from ui.chart import Axis, Chart
from ui.choices import Choice
from ui.lesson import View
from ui.marks import Trace
from ui.palette import MISTAKE, MUTED, TRAIN
from ui.readouts import Readout, percent, whole
from ui.scene import Scene
from ui.script import Script, script
from ui.settings import Values, shorten
from ui.sheet import Sheet

BINS = np.linspace(0, 1, 11)
MOST_TILES = 4  # classes, in confusion matrices that fit one above the other


def has_many_classes(s: Values) -> bool:
    return len(any_class_data(s).present) > MOST_TILES


MATRIX = Choice(
    "matrix",
    "Confusion on",
    "test",
    {"train": "training", "test": "test"},
    shown=lambda s: has_many_classes(s) and bool(any_class_data(s).test),
)


def usable_data(s: Values) -> ClassData:
    class_data(s)  # it says why, if nothing can be fitted
    return data_for_model(s)


def train_model(s: Values, data: ClassData) -> tuple[Classifier, Probabilities]:
    """Fit on standardized inputs. A class with no training sample gets probability 0."""
    seen, y = np.unique(data.train.y, return_inverse=True)
    standardize = standardizer(data.train.x)
    fitted = MODELS[s[MODEL]].fit(s, standardize(data.train.x), y)
    every_class = np.eye(len(data.names))[seen]
    return fitted, lambda x: in_batches(lambda some: fitted.probabilities(standardize(some)), x) @ every_class


def histogram(samples: Samples[np.int64], p: Floats, color: str, name: str, side: int) -> Trace:
    """Bars on one side of each bin, for the probabilities given to the true classes."""
    given = p[np.arange(len(samples)), samples.y]
    share = 100 * np.histogram(given.clip(0, 1), BINS)[0] / max(len(samples), 1)
    left, right = BINS[:-1] + 0.05, BINS[:-1] + 0.05 + side * 0.04
    style = {"alpha": 0.8 if side < 0 else 0.25, "edge": 1.5 if samples else 0}
    return marks.boxes(left, right, 0, share, color, name if samples else "", **style)


def confusion_sheet(data: ClassData, samples: Samples[np.int64], p: Floats, part: str) -> Sheet:
    counts, shown = confusion(decide(p), samples.y, len(data.names)), data.present

    def cell(truth: int, decided: int) -> Readout:
        count = counts[truth, decided]
        color = MUTED if not count else None if truth == decided else MISTAKE
        return Readout(f"{part}-{truth}-as-{decided}", "", count, color, style=whole)

    cells = [[cell(truth, decided) for decided in shown] for truth in shown]
    title = {"train": "Confusion: training", "test": "Confusion: test"}[part]
    names, many = [data.short_name(c) for c in shown], len(shown) > MOST_TILES
    heads = names
    if sum(map(len, names)) > 2 * LONGEST_NAME or (many and max(map(len, names)) > 3):  # the columns go by number
        heads, names = [str(c + 1) for c in shown], [f"{c + 1}: {shorten(data.names[c], 10)}" for c in shown]
    rows: list[list[str | Readout]] = [[name, *row] for name, row in zip(names, cells, strict=True)]
    if many:
        return Sheet(title, ["", *heads], rows, "True class in rows, decision in columns.", width=3.3, look="grid")
    return Sheet(title, ["true ↓ decided →", *heads], rows, width=1.5, look="matrix")


def scene(s: Values) -> Scene:
    data, model = usable_data(s), MODELS[s[MODEL]]
    train, test = data.train, data.test
    fitted, probabilities = train_model(s, data)
    p_train, p_test = np.split(probabilities(np.vstack([train.x, test.x])), [len(train)])
    missed = np.concatenate([train.rows[decide(p_train) != train.y], test.rows[decide(p_test) != test.y]])
    drawn = joined(data.drawn_train, data.drawn_test)
    wrong = drawn.x[np.isin(drawn.rows, missed)]
    bars = [histogram(train, p_train, TRAIN, "training", -1), histogram(test, p_test, palette.TEST, "test", 1)]
    sheets = [confusion_sheet(data, train, p_train, "train")]
    if test:
        sheets.append(confusion_sheet(data, test, p_test, "test"))
        if has_many_classes(s):
            sheets = sheets[1:] if s[MATRIX] == "test" else sheets[:1]

    training_nll = Readout("nll", "NLL", nll(p_train, train.y), TRAIN, NLL)
    terms = model.objective(s, fitted, training_nll)
    unfinished = "The solver stopped short of the minimum, so these numbers are approximate. A larger λ is easier."
    return Scene(
        [
            [regions_chart(s, data, probabilities, wrong)],
            [
                Chart(
                    "How sure, and how right",
                    Axis("probability of the true class", 0, 1),
                    Axis("% of samples", 0, 102),
                    bars,
                    width=1.5,
                )
            ],
            sheets,
        ],
        unfinished if fitted.has_minimizer and not fitted.converged else model.sentence(s, fitted),
        terms,
        [
            Readout("train-error", "training error", error_rate(decide(p_train), train.y), TRAIN, style=percent),
            Readout(
                "test-error",
                "test error",
                error_rate(decide(p_test), test.y) if test else None,
                palette.TEST,
                style=percent,
            ),
            *([] if training_nll in terms else [replace(training_nll, label="training NLL", formula="")]),
        ],
    )


def code(s: Values) -> Script:
    data, model = usable_data(s), MODELS[s[MODEL]]
    lines = [
        f"model = make_pipeline(\n    StandardScaler(),\n    {model.source(s)},\n).fit(x, y)",
        'print("train-error", np.mean(model.predict(x) != y))',
    ]
    fitted = train_model(s, data)[0]
    if not (fitted.has_minimizer and fitted.converged):
        lines.insert(0, "# The solver reaches no minimum here. Where it stops, and so the numbers, depend on rounding.")
    values = {"x": data.train.x, "y": data.train.y}
    if data.test:
        lines.append('print("test-error", np.mean(model.predict(x_test) != y_test))')
        values |= {"x_test": data.test.x, "y_test": data.test.y}
    if s[MODEL] != "svm":
        lines.append('print("nll", -np.log(model.predict_proba(x)[y[:, None] == model.classes_]).mean())')
    imports = "from sklearn.pipeline import make_pipeline\nfrom sklearn.preprocessing import StandardScaler"
    return script(f"{s.get(model.imports)}\n{imports}", "\n".join(lines), **values)


def predictions(s: Values) -> pd.DataFrame:
    """Every row, also those that a model fitted to a sample never saw."""
    data, used = class_data(s), usable_data(s)
    every = joined(data.train, data.test)
    p = train_model(s, used)[1](every.x)
    results = dict(set_column(data.train, data.test))
    if len(used.train) < len(data.train):
        results["in sample"] = np.isin(every.rows, joined(used.train, used.test).rows).astype(int)
    results["prediction"] = np.array(data.names, object)[decide(p)]
    results |= {f"p({data.names[c]})": p[:, c] for c in data.present}
    return results_file(s, every.rows, named(s, every), results)


VIEW = View(
    "fit",
    "Fit",
    [
        MODEL,
        *class_source("moons"),
        class_size(150),
        CLASS_NOISE,
        TEST.but(default=0.3),
        DEGREE,
        K,
        DEPTH,
        GAMMA,
        PEN,
        LAM,
        MATRIX,
    ],
    scene,
    code,
    [
        classifiers.fit_logistic,
        logistic.Objective,
        logistic.newton,
        classifiers.fit_knn,
        classifiers.count_votes,
        classifiers.fit_tree,
        classifiers.fit_svm,
        decide,
        error_rate,
        nll,
    ],
    EDITING,
    downloads={"data": class_file, "predictions": predictions},
)
