"""The digits, or the visitor's table, as a task: split by class, and centered on the training rows."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.few_labels import label_orders
from core.scaling import standardizer
from pages.self_supervised.payoff import Task
from pages.shared.class_column import TARGET, lacks_classes
from pages.shared.columns import COLUMNS, data_choice, table_of
from pages.shared.sampling import describe_sample
from ui.cache import prepare
from ui.scene import UnusableError
from ui.settings import Values

MOST_ROWS, FEWEST_IN_CLASS = 1800, 8
TOO_FEW = f"This view needs two classes with {FEWEST_IN_CLASS} complete rows each. Add rows, or choose another class."

SOURCE = data_choice("digits", {}, ["digits"], columns=2).but(lack=lacks_classes)
INPUTS = COLUMNS.but(shown=lambda s: s.uploaded)
TABLE = (SOURCE, TARGET, INPUTS)


@dataclass(frozen=True)
class Split:
    task: Task[Floats]  # centered, and on an upload standardized
    rows: Ints  # of the table: the training rows, and then the test rows
    note: str


@prepare(*TABLE)
def split_if_any(s: Values) -> Split | None:
    table = table_of(s)
    assert table
    complete = table.complete_rows([*s[INPUTS], s[TARGET]])
    rows = np.random.default_rng(0).permutation(complete)[:MOST_ROWS]
    classes = table.class_numbers(s[TARGET], rows)
    groups = [rows[classes == c] for c in np.unique(classes) if np.sum(classes == c) >= FEWEST_IN_CLASS]
    if len(groups) < 2:
        return None
    sides = [g[len(g) // 4 :] for g in groups], [g[: len(g) // 4] for g in groups]
    train, test = (table.numbers(s[INPUTS], np.concatenate(side)) for side in sides)
    y, y_test = (np.repeat(np.arange(len(groups)), [len(g) for g in side]) for side in sides)

    scaling = standardizer(train)
    train, test = (scaling(x) if s.uploaded else x - scaling.mean for x in (train, test))
    note = f"A seeded sample of {len(rows):,} of {len(complete):,} rows. " * (len(rows) < len(complete))
    note += f"Classes with under {FEWEST_IN_CLASS} rows are left out. " * (len(y) + len(y_test) < len(rows))
    note += "Inputs are standardized. " * s.uploaded + describe_sample(s, len(y), len(y_test), len(complete))
    task = Task(train, y, test, y_test, label_orders(y))
    return Split(task, np.concatenate([*sides[0], *sides[1]]), note)


def split(s: Values) -> Split:
    if not (found := split_if_any(s)):
        raise UnusableError(TOO_FEW)
    return found
