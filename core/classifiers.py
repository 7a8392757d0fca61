"""Four classifiers. Each turns inputs x (N, D) into class probabilities (N, C).

Labels y (N,) are 0 … C − 1, and every class occurs. Inputs arrive standardized.
In scikit-learn's terms, λ‖w‖² + the mean loss is C = 1/(2Nλ).
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.spatial.distance import cdist
from scipy.special import log_softmax, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from core.arrays import Floats, Ints
from core.losses import hinge
from core.ridge import factor
from core.separability import can_improve_forever

NEWTON = {"solver": "newton-cholesky", "tol": 1e-10, "max_iter": 200}
QUASI_NEWTON = {"solver": "lbfgs", "tol": 1e-8, "max_iter": 300}
NEWTON_WORK = 2e9  # rows × weights², which is about the cost of one Newton step
MOST_WEIGHTS = 700
MOST_CHECKED = 300  # weights, in the linear program that looks for a minimizer
SVM_SOLVER = {"tol": 1e-5, "max_iter": 1_000_000}

# Whether a fit reached its minimum is part of the result, so the solvers need not warn.
warnings.filterwarnings("ignore", module=r"sklearn\.(linear_model|svm)\.")


@dataclass(frozen=True)
class Classifier:
    probabilities: Callable[[Floats], Floats]
    size: int  # weights, stored samples, leaves or support vectors
    penalty: float = 0.0  # λ‖w‖²
    loss: float = 0.0  # the mean loss that was minimized beside the penalty
    has_minimizer: bool = True
    converged: bool = True


def inverse_strength(lam: float, n: int) -> float:
    """scikit-learn's C for our λ."""
    return 1 / (2 * n * lam) if lam > 0 else np.inf


def monomials(x: Floats, degree: int) -> Floats:
    """Every product of up to `degree` inputs, each made from a shorter one.

    >>> monomials(np.array([[2.0, 3.0]]), 2).tolist()  # x₁, x₂, x₁², x₁x₂, x₂²
    [[2.0, 3.0, 4.0, 6.0, 9.0]]
    """
    if degree == 1:
        return x
    products: dict[tuple[int, ...], Floats] = {(): np.ones(len(x))}
    for d in range(1, degree + 1):
        for inputs in combinations_with_replacement(range(x.shape[1]), d):
            products[inputs] = products[inputs[:-1]] * x[:, inputs[-1]]
    return np.array(list(products.values())[1:]).T


def whitener(features: Floats) -> Callable[[Floats], Floats]:
    """The map to uncorrelated features of unit variance that span the same functions."""
    ridge = factor(np.column_stack([np.ones(len(features)), features]))
    rotation = ridge.v / ridge.s * np.sqrt(len(features)) if len(ridge.s) else np.eye(len(ridge.v))
    return lambda more: (more - ridge.mean) @ rotation


def logistic_solver(rows: int, features: int, classes: int) -> dict[str, Any]:
    """Newton's method, unless its matrix of weights × weights is too costly."""
    weights = features * (classes if classes > 2 else 1)
    return NEWTON if weights <= MOST_WEIGHTS and rows * weights**2 <= NEWTON_WORK else QUASI_NEWTON


def fit_logistic(x: Floats, y: Ints, degree: int, lam: float) -> Classifier:
    """Minimize λ‖w‖² + NLL, where w multiplies every monomial of x up to this degree."""
    # High powers are nearly collinear, which stalls the solver unless λ steadies it. With no
    # penalty, any basis of the same functions gives the same fit, so we take a well-behaved one.
    rebase = whitener(monomials(x, degree)) if lam == 0 else np.asarray
    features = rebase(monomials(x, degree))
    solver = logistic_solver(len(y), features.shape[1], int(y.max()) + 1)
    model = LogisticRegression(C=inverse_strength(lam, len(y)), **solver).fit(features, y)

    def probabilities(points: Floats) -> Floats:
        f = model.coef_ @ rebase(monomials(points, degree)).T + model.intercept_[:, None]
        return softmax(f if len(f) > 1 else np.vstack([np.zeros_like(f), f]), axis=0).T

    p = probabilities(x)
    errors = (p - np.eye(p.shape[1])[y])[:, -len(model.coef_) :]  # two classes share one w
    gradient = errors.T @ features / len(y) + 2 * lam * model.coef_
    endless = lam == 0 and (
        error_rate(decide(p), y) == 0
        or (model.coef_.size <= MOST_CHECKED and can_improve_forever(features, y))
    )
    return Classifier(
        probabilities,
        size=model.coef_.size,
        penalty=lam * float(np.sum(model.coef_**2)),
        loss=nll(p, y),
        has_minimizer=not endless,
        converged=bool(np.abs(gradient).max() < 1e-5),
    )


def fit_knn(x: Floats, y: Ints, k: int) -> Classifier:
    """A class's probability is its share of the K nearest training samples."""
    stored, one_hot = x.astype(np.float32), np.eye(y.max() + 1, dtype=np.float32)[y]
    lengths = np.sum(stored**2, axis=1)

    def count_votes(points: NDArray[np.float32]) -> NDArray[np.float32]:
        distances = lengths - 2 * points @ stored.T  # ‖p − x‖² less ‖p‖², in the same order
        kth = np.partition(distances, k - 1, axis=1)[:, k - 1]
        rounding = 2e-6 * (np.sum(points**2, axis=1) + lengths.max())
        return np.asarray((distances <= (kth + rounding)[:, None]) @ one_hot)

    def probabilities(points: Floats) -> Floats:
        # Single precision, in batches that fit the processor's cache, makes a whole map quick.
        batches = np.array_split(points.astype(np.float32), 1 + len(points) * len(y) // 30_000)
        votes = np.vstack([count_votes(batch) for batch in batches]).astype(np.float64)
        p = votes / k
        if np.any(close := votes.sum(axis=1) > k):  # scikit-learn settles ties and near ties
            p[close] = KNeighborsClassifier(k).fit(x, y).predict_proba(points[close])
        return p

    return Classifier(probabilities, size=len(y))


def fit_tree(x: Floats, y: Ints, depth: int) -> Classifier:
    """Split greedily by Gini impurity; a class's probability is its share of the leaf."""
    tree = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(x, y)
    impurity = 1 - tree.predict_proba(x)[np.arange(len(y)), y].mean()
    return Classifier(tree.predict_proba, size=int(tree.get_n_leaves()), loss=float(impurity))


def rbf(a: Floats, b: Floats, gamma: float) -> Floats:
    """The kernel exp(−γ‖a − b‖²) between every row of a and every row of b."""
    if a.shape[1] > 50:  # one matrix product is far quicker
        return np.asarray(rbf_kernel(a, b, gamma))
    return np.asarray(np.exp(-gamma * cdist(a, b, "sqeuclidean")))


def fit_svm(x: Floats, y: Ints, gamma: float, lam: float) -> Classifier:
    """Minimize λ‖w‖² + the mean hinge loss: once for two classes, else each against the rest."""
    classes = int(y.max()) + 1
    signs = np.where(y[:, None] == (np.arange(classes) if classes > 2 else [1]), 1, -1)
    svc = {"C": inverse_strength(lam, len(y)), "gamma": gamma, **SVM_SOLVER}
    machines = [SVC(**svc).fit(x, column) for column in signs.T]
    dual = np.zeros(signs.shape)  # w = Σ dual_n φ(x_n)
    for column, machine in enumerate(machines):
        dual[machine.support_, column] = machine.dual_coef_[0]
    support = dual.any(axis=1)
    vectors, dual = x[support], dual[support]
    intercepts = np.array([machine.intercept_[0] for machine in machines])

    def scores(points: Floats) -> Floats:
        f = rbf(points, vectors, gamma) @ dual + intercepts
        return f if classes > 2 else np.hstack([-f, f])

    fitted = scores(x)
    sharpness = calibrate(fitted, y)
    return Classifier(
        lambda points: softmax(sharpness * scores(points), axis=1),
        size=len(vectors),
        penalty=lam * float(np.sum(dual * (rbf(vectors, vectors, gamma) @ dual))),
        loss=float(hinge(signs * fitted[:, -len(machines) :]).sum(axis=1).mean()),
        converged=all(machine.fit_status_ == 0 for machine in machines),
    )


def calibrate(scores: Floats, y: Ints) -> float:
    """An SVM has scores, not probabilities. Find the a for which softmax(a·scores) fits best.

    As in Platt's method, the labels are softened a little, so that a stays finite.
    """
    n, classes = scores.shape
    targets = (n * np.eye(classes)[y] + classes) / (n + classes**2)
    best = minimize_scalar(
        lambda a: -np.sum(targets * log_softmax(a * scores, axis=1)),
        bounds=(0.01, 100),
        args=(),
        method="bounded",
    )
    return float(best.x)


def decide(probabilities: Floats) -> Ints:
    """The most probable class has the least expected 0-1 loss. A tie goes to the first."""
    return np.asarray(probabilities.argmax(axis=1), dtype=np.int64)


def error_rate(decided: Ints, y: Ints) -> float:
    """The mean 0-1 loss."""
    return float(np.mean(decided != y))


def nll(probabilities: Floats, y: Ints) -> float:
    """−(1/N) Σ log p(y_n | x_n); infinite if a true label was given probability 0."""
    with np.errstate(divide="ignore"):
        return float(0.0 - np.log(probabilities[np.arange(len(y)), y]).mean())


def confusion(decided: Ints, y: Ints, classes: int) -> Ints:
    """Counts, with the truth in rows and the decision in columns.

    >>> confusion(np.array([0, 1, 1]), np.array([0, 0, 1]), 2).tolist()
    [[1, 1], [0, 1]]
    """
    return np.bincount(y * classes + decided, minlength=classes**2).reshape(classes, classes)
