"""One class against the rest: the labels ±1 that a line's score is held to."""

import numpy as np

from core.arrays import Ints
from pages.shared.class_data import any_class_data, class_choice, class_data, class_names, too_few_classes
from pages.shared.columns import table_of
from ui.settings import Values


def usual_positive(s: Values) -> str:
    return class_names(s)[-1 if table_of(s) else 1]


POSITIVE = class_choice("positive", "+1 is", usual_positive).but(
    shown=lambda s: len(any_class_data(s).present) > 2, place="data", carried=True
)


def signs(s: Values) -> tuple[Ints, tuple[str, str]]:
    """The label of each training sample, and the names of −1 and of +1."""
    data = class_data(s)
    positive = data.names.index(s[POSITIVE])
    if positive not in data.train.y:
        raise too_few_classes(s, f"a point of class {s[POSITIVE]}, which is +1 here")
    others = [data.short_name(c) for c in data.present if c != positive]
    names = f"{others[0] if len(others) == 1 else 'the rest'} (−1)", f"{data.short_name(positive)} (+1)"
    return np.where(data.train.y == positive, 1, -1), names
