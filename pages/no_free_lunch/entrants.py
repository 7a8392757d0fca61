"""The tournament's models and problems."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.classifiers import fit_knn, fit_logistic, fit_svm, fit_tree
from core.projection import Plane, plane_through
from core.rules import Rule, above_plane, by_turns, draw_by_rule, in_box
from core.samples import Samples
from core.shapes import SHAPES, draw
from core.tables import TABLES
from core.tournament import FOLDS, Fit, cross_validate, deal_folds
from pages.shared.class_column import TARGET, lacks_classes
from pages.shared.class_data import LETTERS, ClassData, axes_of, class_names, some_of_each, table_pool
from pages.shared.columns import COLUMNS, DATA, data_choice, table_of, usual_columns
from pages.shared.sampling import SEED
from ui.cache import prepare
from ui.chart import Axis
from ui.choices import Choice
from ui.own import UPLOAD
from ui.scene import UnusableError
from ui.settings import Values

LAM = 0.001
DEPTH = 8
SYNTHETIC_ROWS = 400
MOST_ROWS = 500  # of an upload
MOST_INPUTS = 100
FEWEST_ROWS = 2 * FOLDS


@dataclass(frozen=True)
class Model:
    label: str
    name: str  # within a sentence
    bet: str  # what it takes for granted
    fit: Fit


MODELS = {
    "logistic": Model(
        "Logistic", "logistic regression", "straight boundaries", lambda x, y: fit_logistic(x, y, 1, LAM)
    ),
    "knn": Model("1-NN", "1-NN", "near points sharing a class", lambda x, y: fit_knn(x, y, 1)),
    "tree": Model("Tree", "the tree", "a few cuts, each along one input", lambda x, y: fit_tree(x, y, DEPTH)),
    "svm": Model("SVM", "the SVM", "gently curved boundaries", lambda x, y: fit_svm(x, y, 1 / x.shape[1], LAM)),
}


@dataclass(frozen=True)
class Problem:
    label: str
    nature: str  # finishes the sentence "Here …"
    draw: Callable[[int], Samples[np.int64]] | None = None  # with so many inputs; else it is a table
    inputs: int = 2


def by_rule(rule: Rule) -> Callable[[int], Samples[np.int64]]:
    return lambda inputs: draw_by_rule(rule, SYNTHETIC_ROWS, inputs, seed=0)


def by_shape(name: str, rows: int, noise: float) -> Callable[[int], Samples[np.int64]]:
    return lambda _inputs: draw(SHAPES[name], rows, noise, seed=0)


PROBLEMS = {
    "plane": Problem("Tilted plane", "a plane parts the classes, and all 30 inputs count", by_rule(above_plane), 30),
    "spirals": Problem(
        "Spirals", "two thin arms wind tightly around each other", by_shape("spirals", SYNTHETIC_ROWS, 0.12)
    ),
    "box": Problem("Box in noise", "2 inputs mark out a box, and 8 are noise", by_rule(in_box), 10),
    "circles": Problem(
        "Blurred circles", "the boundary is round, and noise mixes the classes", by_shape("circles", 600, 0.5)
    ),
    "random": Problem("Random labels", "the labels ignore the inputs", by_rule(by_turns)),
    "penguins": Problem("Penguins", "the three species form clusters that barely touch"),
    "iris": Problem("Iris", "one species stands apart, and two overlap a little"),
    "breast-cancer": Problem("Breast cancer", "a plane through the 30 inputs can part the classes"),
    "auto": Problem("Car origins", "large engines are all American, but small cars mix"),
}
OWN = Problem("Your file", "the data is yours, so only the folds can judge the bet")


def problems(s: Values) -> dict[str, Problem]:
    return PROBLEMS | {UPLOAD: OWN} if s.uploaded else PROBLEMS


SOURCE = data_choice("bundled", {"bundled": "Nine problems"}, columns=2).but(lack=lacks_classes)
INPUTS = COLUMNS.but(default=lambda s: usual_columns(s, most=MOST_INPUTS))
PROBLEM = Choice(
    "problem",
    "Problem",
    lambda s: UPLOAD if s.uploaded else "spirals",
    lambda s: {key: problem.label for key, problem in problems(s).items()},
    follows=("data",),
)


def about(s: Values, problem: str) -> Values:
    """The settings that name one problem's data. Those of a bundled one are the same for all visitors."""
    if problem == UPLOAD:
        return s.but({SEED: 0})
    if problem in TABLES:
        return Values().but(
            {DATA: problem, COLUMNS: TABLES[problem].measurements, TARGET: TABLES[problem].labels[0], SEED: 0}
        )
    columns = tuple(f"x{i + 1}" for i in range(PROBLEMS[problem].inputs))
    return Values().but({DATA: problem, COLUMNS: columns, TARGET: "class", SEED: 0})


def table_sample(s: Values) -> tuple[Samples[np.int64], str]:
    """The rows that compete, and a note on them."""
    if len(s[COLUMNS]) > MOST_INPUTS:
        raise UnusableError(
            f"The tournament fits 40 models to your file, and takes at most {MOST_INPUTS} inputs. Choose fewer."
        )
    pool, table = table_pool(s), table_of(s)
    assert table
    rows = pool
    if s.uploaded and len(pool) > MOST_ROWS:
        rows = pool[np.union1d(np.arange(MOST_ROWS), some_of_each(pool))]
    if len(rows) < FEWEST_ROWS or np.sum(np.bincount(rows.y) >= 2) < 2:
        raise UnusableError(
            f"To fill {FOLDS} folds, your file needs {FEWEST_ROWS} complete rows, and two classes with two rows each."
            " Add rows, or leave out an input that has gaps."
        )
    note = f"A seeded sample of {len(rows)} of {len(pool):,} rows" if len(rows) < len(pool) else f"{len(rows)} rows"
    dropped = len(table.frame) - len(pool)
    return rows, f"{note}{f'; {dropped:,} incomplete dropped' * bool(dropped)}. Data: {table.credit}."


@prepare(DATA, COLUMNS, TARGET, SEED)
def contest_data(s: Values) -> ClassData:
    """All of a problem's samples, as the training set."""
    problem = PROBLEMS.get(s[DATA], OWN)
    inputs = len(s[COLUMNS])
    if problem.draw:
        rows = problem.draw(inputs)
        note = f"{len(rows)} synthetic points."
    else:
        rows, note = table_sample(s)
    if problem.draw and s[DATA] != "plane":  # the shape shows best on the first two inputs
        plane, titles = Plane(np.zeros(inputs), np.eye(inputs, 2), np.eye(2, inputs)), ["x₁", "x₂"]
    else:
        plane, titles = plane_through(rows.x, rows.y), [f"blend {i} of the {inputs} inputs" for i in (1, 2)]
    positions = plane.project(rows.x)
    across, up = map(Axis.around, titles, positions.T, strict=True) if problem.draw else axes_of(s, positions)
    names = LETTERS[:2] if problem.draw else class_names(s)
    return ClassData(rows, rows[:0], rows, rows[:0], names, np.unique(rows.y).tolist(), plane, across, up, note)


@prepare(DATA, COLUMNS, TARGET, SEED)
def fold_errors(s: Values) -> Floats:
    """(models, folds)"""
    rows = contest_data(s).train
    return np.array([cross_validate(model.fit, rows.x, rows.y, deal_folds(rows.y)) for model in MODELS.values()])
