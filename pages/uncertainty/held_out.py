"""A classifier trained on a few rows, and its scores on the many that it has not seen."""

from dataclasses import dataclass
from functools import reduce

import numpy as np
import pandas as pd

from core import calibration
from core.arrays import Floats, Ints
from core.calibration import COLDEST, HOTTEST, best_temperature, fit_scores, log_tempered, tempered_nll
from core.classifiers import NEWTON
from core.samples import Samples
from core.shapes import SHAPES, draw
from pages.shared import objective
from pages.shared.class_column import TARGET, lacks_classes
from pages.shared.class_data import CLASS_NOISE, REAL, SYNTHETIC, class_names, named, table_pool
from pages.shared.columns import COLUMN_CHOICES, COLUMNS, DATA, PAIR, data_choice, table_of
from pages.shared.downloads import data_file, results_file
from pages.shared.sampling import SEED
from pages.shared.supervised import joined
from ui.cache import prepare
from ui.scene import UnusableError
from ui.script import Script, call, script
from ui.settings import Values
from ui.sliders import Count, log_steps

HELD_OUT = 8000  # synthetic rows
SIZES = (10, 15, 20, 30, 40, 50, 60, 80, 100, 150, 200, 300, 400)
TEMPERATURES = np.geomspace(COLDEST, HOTTEST, 40)
SETS = ("training", "validation", "test")


def sizes(s: Values) -> list[int]:
    """At most half of a table."""
    return [n for n in SIZES if n == SIZES[0] or not table_of(s) or 2 * n <= len(table_pool(s))]


SIZE = Count("train", "Training N", lambda s: min(60, sizes(s)[-1]), sizes, follows=("data", *COLUMN_CHOICES))
LAM = objective.LAM.but(default=2e-5, stops=log_steps(1e-6, 0.1), limits=(1e-7, 10))
SOURCE = (data_choice("xor", SYNTHETIC, REAL, columns=2).but(lack=lacks_classes), TARGET, PAIR, SEED)
NOISE = CLASS_NOISE.but(default=0.5, last=False)
SAMPLE = (DATA, TARGET, COLUMNS, SEED, NOISE, SIZE)


@prepare(*SAMPLE)
def split(s: Values) -> list[Samples[np.int64]]:
    """The training set, which has every class, and the two halves of the rest."""
    n = s[SIZE]
    if not table_of(s):
        pool = draw(SHAPES[s[DATA]], HELD_OUT + n, s[NOISE], s[SEED])
        return [pool[HELD_OUT:], *pool[:HELD_OUT].split(0.5)]
    pool = table_pool(s)
    firsts = np.unique(pool.y, return_index=True)[1]
    if len(pool) < 2 * SIZES[0] or len(firsts) < 2:
        raise UnusableError(f"Calibration needs {2 * SIZES[0]} complete rows, of at least two classes. Add more rows.")
    pool = pool[np.append(firsts, np.delete(np.arange(len(pool)), firsts))]
    return [pool[:n], *pool[n:].split(0.5)]


@dataclass(frozen=True)
class Scored:
    scores: Floats
    y: Ints  # counted among the classes that occur

    def nll(self, temperature: float) -> float:
        return tempered_nll(self.scores, self.y)(temperature)

    def p(self, temperature: float) -> Floats:
        return np.exp(log_tempered(self.scores, temperature))


def classes_of(s: Values) -> Ints:
    return np.unique(split(s)[0].y)


@prepare(*SAMPLE, LAM)
def scored(s: Values) -> list[Scored]:
    parts = split(s)
    labels = [np.searchsorted(classes_of(s), part.y) for part in parts]
    scores = fit_scores(parts[0].x, labels[0], s[LAM])
    return [Scored(scores(part.x), y) for part, y in zip(parts, labels, strict=True)]


@prepare(*SAMPLE, LAM)
def valleys(s: Values) -> tuple[list[float], list[float], float]:
    """The training and validation NLL at TEMPERATURES, and the best temperature."""
    train, validation, _ = scored(s)
    curves = [list(map(tempered_nll(part.scores, part.y), TEMPERATURES)) for part in (train, validation)]
    return curves[0], curves[1], best_temperature(validation.scores, validation.y)


def rows_file(s: Values) -> pd.DataFrame:
    every = reduce(joined, split(s))
    return data_file(s, every.rows, named(s, every))


def probabilities_file(s: Values, temperature: float) -> pd.DataFrame:
    every, p = reduce(joined, split(s)), np.hstack([part.p(temperature) for part in scored(s)])
    results = {"set": np.repeat(SETS, [len(part) for part in split(s)])}
    results |= {f"p({class_names(s)[c]})": row for c, row in zip(classes_of(s), p, strict=True)}
    return results_file(s, every.rows, named(s, every), results)


def calibration_script(s: Values, temperature: float, *, optimize: bool) -> Script:
    imports = f"""
        {"from scipy.optimize import minimize_scalar" * optimize}
        from scipy.special import log_softmax
        from sklearn.linear_model import LogisticRegression
        from sklearn.metrics.pairwise import rbf_kernel
        from sklearn.preprocessing import StandardScaler
    """
    search = f'minimize_scalar(lambda t: nll(x_val, y_val, t), bounds=({COLDEST}, {HOTTEST}), method="bounded").x'
    body = f"""
        scale = StandardScaler().fit(x).transform
        def features(points):
            return rbf_kernel(scale(points), scale(x[:{calibration.BUMPS}]), gamma=6 / x.shape[1])
        model = {call("LogisticRegression", "C=1 / (2 * len(y) * lam)", NEWTON)}.fit(features(x), y)

        def log_p(points, t):
            f = model.decision_function(features(points))
            return log_softmax((f if f.ndim == 2 else np.column_stack([0 * f, f])) / t, axis=1)
        def nll(points, labels, t):
            return -log_p(points, t)[labels[:, None] == model.classes_].mean()

        print("validation-nll", nll(x_val, y_val, temperature))
        print("test-nll", nll(x_test, y_test, temperature))
        first = int(len(model.classes_) == 2)  # of two classes, the second says it all
        said = np.exp(log_p(x_val, temperature))[:, first:].ravel()
        happened = (y_val[:, None] == model.classes_[first:]).ravel()
        bins = np.minimum(said * {calibration.BINS}, {calibration.BINS - 1}).astype(int)
        print("calibration-error", np.abs(np.bincount(bins, said - happened)).sum() / len(said))
        {f'print("best-temperature", {search})' * optimize}
    """
    arrays = {
        f"{name}{suffix}": getattr(part, name)
        for suffix, part in zip(("", "_val", "_test"), split(s), strict=True)
        for name in "xy"
    }
    return script(imports, body, temperature=temperature, lam=s[LAM], **arrays)
