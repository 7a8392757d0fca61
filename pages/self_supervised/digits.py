"""Which digit is it? Features from hidden pixels save no labels, and those from a graph of neighbors do."""

from textwrap import dedent

import numpy as np
import pandas as pd

from core import few_labels
from core.arrays import Floats
from core.pretraining import AVERAGED, LINKED, TIE, Features, agreeing_directions, first, graph_features, hide_half
from core.tfidf import cosines
from pages.self_supervised import payoff
from pages.self_supervised.payoff import Payoff
from pages.self_supervised.rows import INPUTS, TABLE, split, split_if_any
from pages.shared.class_column import TARGET
from pages.shared.columns import COLUMN_CHOICES, table_of
from ui.cache import prepare
from ui.chart import Chart
from ui.choices import Choice
from ui.lesson import View
from ui.pictures import gallery
from ui.readouts import Readout, brief
from ui.scene import Scene
from ui.script import Script, script
from ui.settings import Values

FEATURES = (2, 4, 8, 12, 16, 24, 32)
COMPARED = 40  # test examples, at most, in the pictures of likeness
NEW_TABLE = ("data", *COLUMN_CHOICES)
METHODS = {"masked": "Hidden halves", "graph": "Graph of neighbors"}
METHOD = Choice("method", "Learn from", "graph", METHODS, kind="buttons")


def sizes(s: Values) -> list[int]:
    return found.task.sizes if (found := split_if_any(s)) else [1]


def feature_counts(s: Values) -> list[int]:
    """A graph has a feature for each of its examples, and hidden halves at most one for each input."""
    if not (found := split_if_any(s)):
        return [2]
    rows, columns = found.task.train.shape
    return [k for k in FEATURES if k <= rows // 2 and (s[METHOD] == "graph" or k <= columns)]


def usual_count(s: Values) -> int:
    """A table starts with about as many features as classes."""
    found = split_if_any(s)
    wanted = found.task.y.max() + 2 if found and s.uploaded else 16
    return max(k for k in feature_counts(s) if k <= wanted)


LABELS = payoff.LABELS.but(stops=sizes, follows=NEW_TABLE)
K = payoff.K.but(default=usual_count, stops=feature_counts, follows=NEW_TABLE)


@prepare(*TABLE, METHOD)
def pretrained(s: Values) -> Features:
    train, test, most = split(s).task.train, split(s).task.test, feature_counts(s)[-1]
    if s[METHOD] == "graph":
        return graph_features(train, test, most)
    u, terms = agreeing_directions(*hide_half(train, blank=0), most)
    return Features(train @ u.T, test @ u.T, terms)


@prepare(*TABLE, METHOD, K)
def learned(s: Values) -> Features:
    return first(pretrained(s), s[K], unit=s[METHOD] == "graph")


@prepare(*TABLE, LABELS)
def on_inputs(s: Values) -> Floats:
    task = split(s).task
    return task.accuracies(task.train, task.test, s[LABELS])


@prepare(*TABLE, METHOD, K, LABELS)
def on_features(s: Values) -> Floats:
    z = learned(s)
    return split(s).task.accuracies(z.train, z.test, s[LABELS])


def curves(s: Values) -> Payoff:
    return payoff.over_sizes(s, split(s).task.sizes, on_inputs, on_features)


@prepare(*TABLE, METHOD, K)
def likeness_charts(s: Values) -> list[Chart]:
    """The cosine of each pair among a few test examples of each class."""
    task = split(s).task
    counts = np.bincount(task.y_test)
    each = min(int(counts.min()), COMPARED // len(counts))
    shown = ((counts.cumsum() - counts)[:, None] + np.arange(each)).ravel()
    raw, z = (np.nan_to_num(cosines(x[shown] @ x[shown].T))[None, None] for x in (task.test, learned(s).test))
    note = f"Pairs of {len(shown)} test examples, in order of class. Blue is alike."
    return [
        gallery("Which are alike: raw", raw, signed=True, width=0.55),
        gallery("Which are alike: learned", z, signed=True, note=note, height=1.2),
    ]


def scene(s: Values) -> Scene:
    inputs, terms = "raw inputs" if s.uploaded else "raw pixels", pretrained(s).terms[: s[K]]
    formula = r"\sum_{\text{links}} {‖z_m / \sqrt{d_m} - z_n / \sqrt{d_n}‖}^2"
    roughness = Readout(
        "roughness", "unsupervised, with nothing hidden: least roughness", terms.sum(), None, formula, brief
    )
    objective = roughness if s[METHOD] == "graph" else payoff.agreement(terms)
    chart = payoff.curves_chart(s, curves(s), inputs, split(s).note)
    return payoff.payoff_scene(s, chart, on_inputs(s), on_features(s), inputs, likeness_charts(s), objective)


def code(s: Values) -> Script:
    imports = ""
    body = """
        coin = np.random.default_rng(0).random(train.shape) < 0.5
        u, agreement, _ = np.linalg.svd((train * ~coin).T @ (train * coin) / len(train))
        z, z_test = train @ u[:, :k], test @ u[:, :k]
        print("agreement", agreement[:k].sum())
    """
    if s[METHOD] == "graph":
        imports = """
            from scipy.linalg import eigh
            from scipy.spatial.distance import cdist
            from sklearn.preprocessing import normalize
        """
        body = f"""
            def nearest(x, count):  # and any that are tied with the last of them
                distances = cdist(x, train, "sqeuclidean")
                return distances <= np.sort(distances)[:, [count - 1]] * (1 + {TIE})

            links = nearest(train, {LINKED} + 1) & ~np.eye(len(train), dtype=bool)
            links = links | links.T
            d = links.sum(axis=1)
            laplacian = np.eye(len(d)) - links / np.sqrt(np.outer(d, d))
            roughness, z = eigh(laplacian, subset_by_index=(0, {feature_counts(s)[-1] - 1}))
            z_test = normalize(1.0 * nearest(test, {AVERAGED}), "l1") @ z
            z, z_test = normalize(z[:, :k]), normalize(z_test[:, :k])
            print("roughness", roughness[:k].sum())
        """
    start = "raw, raw_test = train, test  # both were centered on the training mean\n"
    task = split(s).task
    given = {"train": task.train, "y": task.y, "test": task.test, "y_test": task.y_test}
    return script(imports, start + dedent(body) + payoff.COMPARISON, **given, k=s[K], labels=s[LABELS])


def data_file(s: Values) -> pd.DataFrame:
    """The rows in use, the training rows first."""
    table, rows = table_of(s), split(s).rows
    assert table
    inputs = pd.DataFrame(table.numbers(s[INPUTS], rows), columns=list(s[INPUTS]))
    inputs[s[TARGET]] = np.array(table.classes[s[TARGET]])[table.class_numbers(s[TARGET], rows)]
    return inputs


VIEW = View(
    "digits",
    "Fewer labels: digits",
    [*TABLE, METHOD, LABELS, K],
    scene,
    code,
    [graph_features, agreeing_directions, first, few_labels.class_means, few_labels.accuracies],
    {"labels": lambda s, to: payoff.nearest_size(sizes(s), to)},
    downloads={"data": data_file, "accuracy": lambda s: payoff.accuracy_file(curves(s))},
)
