"""Decision regions, probabilities and mistakes, for four kinds of classifier."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core import classifiers
from core.arrays import Floats, xy
from core.classifiers import Classifier, confusion, decide, error_rate, nll
from core.regions import map_regions
from core.samples import Samples
from core.scaling import standardizer
from pages.classification.models import DEGREE, DEPTH, GAMMA, LAM, MODEL, MODELS, K
from pages.shared.class_data import CLASS_NOISE, EDITING, PEN, ClassData, class_data, class_size, class_source
from pages.shared.columns import is_flat
from pages.shared.objective import NLL
from pages.shared.sampling import TEST
from ui import marks, palette
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.marks import Trace
from ui.palette import CLASSES, MISTAKE, MUTED, TRAIN
from ui.readouts import Readout, percent, whole
from ui.scene import Scene
from ui.script import Script, script
from ui.settings import Values
from ui.sheet import Sheet
from ui.surfaces import contours, shading

Probabilities = Callable[[Floats], Floats]
BINS = np.linspace(0, 1, 11)


def train_model(s: Values, data: ClassData) -> tuple[Classifier, Probabilities]:
    """Fit on standardized inputs. A class with no training sample gets probability 0."""
    seen, y = np.unique(data.train.y, return_inverse=True)
    standardize = standardizer(data.train.x)
    fitted = MODELS[s[MODEL]].fit(s, standardize(data.train.x), y)
    return fitted, lambda x: fitted.probabilities(standardize(x)) @ np.eye(len(data.names))[seen]


def regions_chart(s: Values, data: ClassData, probabilities: Probabilities, wrong: Floats) -> Chart:
    low, high = np.array([[data.x_axis.low, data.y_axis.low], [data.x_axis.high, data.y_axis.high]])
    regions = map_regions(lambda at: probabilities(data.plane.lift(at)), low, high, data.plane.project(data.train.x))
    seen = np.unique(data.train.y)
    edges = [contours(regions.x, regions.y, regions.lead(c) + 1e-9, [0]) for c in seen[:-1]]
    sure = (regions.probabilities.max(axis=0) * len(seen) - 1) / (len(seen) - 1)  # 0 at a toss-up
    drawn = [
        marks.line(*xy(np.hstack(edges).T), palette.MODEL, width=2),
        *data.dots(),
        marks.dots([], [], MUTED, "test" if data.test else "", symbol="circle-open"),
        marks.dots(*xy(data.plane.project(wrong)), MISTAKE, "mistake", symbol="circle-open", size=data.size + 9),
    ]
    picture = shading(decide(np.moveaxis(regions.probabilities, 0, 1)), 0.05 + 0.6 * sure, CLASSES)
    scaling = (
        "The model standardizes these inputs." if is_flat(s) else "One slice; the model uses every input, standardized."
    )
    return data.chart("Decision regions: deeper is surer", drawn, shading=picture, width=3, remark=scaling)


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

    rows: list[list[str | Readout]] = [
        [data.names[truth], *(cell(truth, decided) for decided in shown)] for truth in shown
    ]
    title = {"train": "Confusion: training", "test": "Confusion: test"}[part]
    return Sheet(title, ["true ↓ decided →", *(data.names[c] for c in shown)], rows, width=1.5, look="matrix")


def scene(s: Values) -> Scene:
    data, model = class_data(s), MODELS[s[MODEL]]
    train, test = data.train, data.test
    fitted, probabilities = train_model(s, data)
    p_train, p_test = np.split(probabilities(np.vstack([train.x, test.x])), [len(train)])
    wrong = np.vstack([train.x[decide(p_train) != train.y], test.x[decide(p_test) != test.y]])
    bars = [histogram(train, p_train, TRAIN, "training", -1), histogram(test, p_test, palette.TEST, "test", 1)]
    sheets = [confusion_sheet(data, train, p_train, "train")]
    if test:
        sheets.append(confusion_sheet(data, test, p_test, "test"))

    training_nll = Readout("nll", "NLL", nll(p_train, train.y), TRAIN, NLL)
    terms = model.objective(s, fitted, training_nll)
    unfinished = "The solver stopped short of the minimum, so these numbers are approximate. A larger λ is easier."
    return Scene(
        [
            [regions_chart(s, data, probabilities, wrong)],
            [
                Chart(
                    "How sure, and how right",
                    Axis("probability given to the true class", 0, 1),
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
    data, model = class_data(s), MODELS[s[MODEL]]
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
    ],
    scene,
    code,
    [classifiers.fit_logistic, classifiers.fit_knn, classifiers.fit_tree, classifiers.fit_svm, decide, error_rate, nll],
    EDITING,
)
