"""The four models of the Fit view: their sliders, objectives, sentences and scripts."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass
from math import comb

import numpy as np

from core.arrays import Floats, Ints
from core.classifiers import (
    SVM_SOLVER,
    Classifier,
    fit_knn,
    fit_logistic,
    fit_svm,
    fit_tree,
    logistic_solver,
    monomials,
    whitener,
)
from core.logistic import affordable_steps
from core.scaling import standardizer
from pages.shared import objective
from pages.shared.class_data import ClassData, any_class_data, class_names, sampled_class_data
from pages.shared.columns import COLUMNS, table_of
from pages.shared.objective import regularized
from ui.choices import Choice
from ui.palette import TRAIN
from ui.readouts import Readout, counted, whole
from ui.script import call
from ui.settings import Given, Values
from ui.sliders import Count, Slider, log_steps

MOST_MONOMIALS = 70
AMPLE_STEPS = 50  # of Newton's method
NEIGHBORS = (*range(1, 26), 30, 35, 40, 45, 50)
LABELS = {"logistic": "Logistic", "knn": "k-NN", "tree": "Tree", "svm": "SVM"}
MODEL = Choice("model", "Model", "logistic", LABELS, kind="buttons", place="data")


def used_by(*models: str) -> Callable[[Values], bool]:
    return lambda s: s[MODEL] in models


def degrees(s: Values) -> list[int]:
    """With more inputs, a lower degree already has as many monomials as can be fitted live."""
    sizes = {d: comb(len(s[COLUMNS]) + d, d) for d in range(2, 11)}
    rows, classes = len(any_class_data(s).train), len(class_names(s))
    small = (d for d, size in sizes.items() if size <= MOST_MONOMIALS)
    return [1, *(d for d in small if affordable_steps(max(rows, 1), sizes[d] * max(classes - 1, 1)) >= AMPLE_STEPS)]


def data_for_model(s: Values) -> ClassData:
    """k-NN and the SVM compare every pair of samples, so a large upload is sampled for them."""
    return sampled_class_data(s) if s[MODEL] in ("knn", "svm") else any_class_data(s)


def most_neighbors(s: Values) -> int:
    return max(1, len(data_for_model(s).train))


DEGREE = Count("degree", "Degree", lambda s: 1 if table_of(s) else 3, degrees, pace=600, shown=used_by("logistic"))
K = Count(
    "k",
    "Neighbors K",
    lambda s: min(5, most_neighbors(s)),
    lambda s: NEIGHBORS[: bisect(NEIGHBORS, most_neighbors(s))],
    limits=lambda s: (1, most_neighbors(s)),
    pace=350,
    shown=used_by("knn"),
)
DEPTH = Count("depth", "Depth", 3, range(1, 13), pace=600, shown=used_by("tree"))
GAMMA = Slider("gamma", "Kernel γ", 1.0, log_steps(0.01, 100), pace=300, shown=used_by("svm"))
SVM_LAMBDAS = log_steps(1e-5, 1)
LAM = objective.LAM.but(
    default=0.001,
    stops=lambda s: SVM_LAMBDAS if s[MODEL] == "svm" else objective.LAMBDAS,
    limits=lambda s: (SVM_LAMBDAS[0] if s[MODEL] == "svm" else 0, 1e6),
    shown=used_by("logistic", "svm"),
)

VOTE = r"p(c | x) = \frac{1}{K} \sum_{n \text{ near } x} [y_n = c]"
GINI = r"\frac{1}{N} \sum_n (1 - p(y_n | x_n))"
HINGE = r"\frac{1}{N} \sum_n \max(0, 1 - y_n f(x_n))"


@dataclass(frozen=True)
class Model:
    fit: Callable[[Values, Floats, Ints], Classifier]
    objective: Callable[[Values, Classifier, Readout], list[Readout | str]]  # the readout is the training NLL
    sentence: Callable[[Values, Classifier], str]
    imports: Given[str]
    source: Callable[[Values], str]  # the scikit-learn estimator, for the script


def strength(s: Values) -> str:
    return f"C=1 / (2 * len(y) * {s[LAM]})" if s[LAM] else "C=np.inf"


def logistic_sentence(s: Values, fitted: Classifier) -> str:
    if not fitted.has_minimizer:
        return (
            "With λ = 0 there is no minimizer here: some points can be split off without a mistake, so larger weights"
            " always lower the NLL. This is only where the solver stopped. Any λ above 0 gives a true minimum."
        )
    shape = "straight boundaries" if s[DEGREE] == 1 else f"boundaries of degree {s[DEGREE]}"
    return f"Logistic regression with {counted(fitted.size, 'weight')} draws {shape}, and is least sure beside them."


def logistic_imports(s: Values) -> str:
    return f"""
        {"from sklearn.decomposition import PCA" if s[LAM] == 0 else ""}
        from sklearn.linear_model import LogisticRegression
        from sklearn.preprocessing import PolynomialFeatures
    """


def logistic_source(s: Values) -> str:
    steps = [f"PolynomialFeatures({s[DEGREE]}, include_bias=False)"]
    train = any_class_data(s).train
    count = comb(train.x.shape[1] + s[DEGREE], s[DEGREE]) - 1
    if s[LAM] == 0:
        features = monomials(standardizer(train.x)(train.x), s[DEGREE])
        count = whitener(features)(features[:1]).shape[1]
        steps.append(f'PCA({count}, whiten=True, svd_solver="full")')
    solver = logistic_solver(len(train), count, len(np.unique(train.y)))
    return ",\n    ".join([*steps, call("LogisticRegression", strength(s), solver)])


def knn_sentence(s: Values, _fitted: Classifier) -> str:
    x = data_for_model(s).train.x
    ties = " Some points coincide, so their order breaks ties." if len(np.unique(x, axis=0)) < len(x) else ""
    if s[K] == 1:
        return f"With K = 1 each place copies its nearest training point, so even a stray one gets an island.{ties}"
    return f"Each place takes the vote of its {s[K]} nearest training points. Nothing is optimized.{ties}"


def tree_sentence(_s: Values, fitted: Classifier) -> str:
    return (
        f"The tree asks about one input at a time, and cuts the space into {counted(fitted.size, 'region')}."
        " It always takes the cut that lowers the impurity most, and never looks ahead."
    )


def svm_sentence(_s: Values, fitted: Classifier) -> str:
    return (
        f"The score is a sum of bumps on {counted(fitted.size, 'support vector')}; a larger γ narrows them."
        " The probabilities are fitted to the scores afterward."
    )


def svm_objective(s: Values, fitted: Classifier, _nll: Readout) -> list[Readout | str]:
    label = "hinge loss" if len(np.unique(any_class_data(s).train.y)) == 2 else "summed over classes"
    return regularized(fitted.penalty, Readout("hinge", label, fitted.loss, TRAIN, HINGE))


MODELS = {
    "logistic": Model(
        lambda s, x, y: fit_logistic(x, y, s[DEGREE], s[LAM]),
        lambda _s, fitted, nll: regularized(fitted.penalty, nll),
        logistic_sentence,
        logistic_imports,
        logistic_source,
    ),
    "knn": Model(
        lambda s, x, y: fit_knn(x, y, s[K]),
        lambda _s, fitted, _nll: [Readout("size", "points stored", fitted.size, None, VOTE, whole)],
        knn_sentence,
        "from sklearn.neighbors import KNeighborsClassifier",
        lambda s: f"KNeighborsClassifier({s[K]})",
    ),
    "tree": Model(
        lambda s, x, y: fit_tree(x, y, s[DEPTH]),
        lambda _s, fitted, _nll: [Readout("impurity", "Gini impurity of the leaves", fitted.loss, TRAIN, GINI)],
        tree_sentence,
        "from sklearn.tree import DecisionTreeClassifier",
        lambda s: f"DecisionTreeClassifier(max_depth={s[DEPTH]}, random_state=0)",
    ),
    "svm": Model(
        lambda s, x, y: fit_svm(x, y, s[GAMMA], s[LAM]),
        svm_objective,
        svm_sentence,
        "from sklearn.multiclass import OneVsRestClassifier\nfrom sklearn.svm import SVC",
        lambda s: f"OneVsRestClassifier({call('SVC', f'{strength(s)}, gamma={s[GAMMA]}', SVM_SOLVER)})",
    ),
}
