"""Four classifiers. Each turns inputs x (N, D) into class probabilities (N, C).

Labels y (N,) are 0 … C − 1, and every class occurs. Inputs arrive standardized.
In scikit-learn's terms, λ‖w‖² + the mean loss is C = 1/(2Nλ).
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.spatial.distance import cdist
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from core.arrays import Floats, Ints
from core.logistic import Objective, log_probabilities, newton
from core.losses import hinge
from core.ridge import factor
from core.separability import can_improve_forever

# scikit-learn's settings for Newton's method, as in core.logistic, and for a cheaper stand-in.
NEWTON = {"solver": "newton-cholesky", "tol": 1e-10, "max_iter": 200}
QUASI_NEWTON = {"solver": "lbfgs", "tol": 1e-8, "max_iter": 300}
NEWTON_WORK = 2e9  # rows × weights², which is about the cost of one Newton step
MOST_WEIGHTS = 700
MOST_CHECKED = 300  # weights, in the linear program that looks for a minimizer
CACHED = 60_000  # distances at a time: few enough to stay in the processor's cache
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


def logistic_weights(objective: Objective) -> Floats:
    """θ by Newton's method, or for too many weights, by scikit-learn's quasi-Newton solver."""
    features, y, contrast = objective.phi[1:].T, objective.y, objective.contrast
    if logistic_solver(len(y), features.shape[1], len(contrast)) is NEWTON:
        return newton(objective)
    model = LogisticRegression(C=inverse_strength(objective.lam, len(y)), **QUASI_NEWTON)
    rows = np.column_stack([model.fit(features, y).intercept_, model.coef_])
    return rows if len(rows) == 1 else contrast.T @ rows


def fit_logistic(x: Floats, y: Ints, degree: int, lam: float) -> Classifier:
    """Minimize λ‖w‖² + NLL, where w multiplies every monomial of x up to this degree."""
    # High powers are nearly collinear, which stalls the solver unless λ steadies it. With no
    # penalty, any basis of the same functions gives the same fit, so we take a well-behaved one.
    rebase = whitener(monomials(x, degree)) if lam == 0 else np.asarray
    features = rebase(monomials(x, degree))
    objective = Objective(np.ascontiguousarray(np.vstack([np.ones(len(y)), features.T])), y, lam)
    theta = logistic_weights(objective)
    b, w = np.hsplit(objective.contrast @ theta, [1])

    def probabilities(points: Floats) -> Floats:
        return np.exp(log_probabilities(b + w @ rebase(monomials(points, degree)).T)).T

    p = probabilities(x)
    size = w.size if len(w) > 2 else w[1].size  # two classes share one w
    endless = lam == 0 and (
        error_rate(decide(p), y) == 0
        or (
            size <= MOST_CHECKED
            and not objective.holds_a_minimum(theta)
            and can_improve_forever(features, y)
        )
    )
    return Classifier(
        probabilities,
        size,
        penalty=lam * float(np.sum(w**2)),
        loss=nll(p, y),
        has_minimizer=not endless,
        converged=bool(np.abs(objective.gradient(theta, p.T)).max() < 1e-5),
    )


def count_votes(points: Floats, x: Floats, y: Ints, k: int, precision: type[np.floating]) -> Floats:
    """Of each class, the samples that are no farther than the K-th nearest, up to rounding."""
    lengths, one_hot = np.sum(x**2, axis=1), np.eye(y.max() + 1, dtype=precision)[y]
    stored = np.vstack([lengths, -2 * x.T], dtype=precision)
    asked = np.hstack([np.ones((len(points), 1)), points], dtype=precision)
    rounding = 16 * np.finfo(precision).eps * (np.sum(points**2, axis=1) + lengths.max())
    votes = np.empty((len(points), one_hot.shape[1]))
    size = 1 + CACHED // len(x)
    for batch in (slice(start, start + size) for start in range(0, len(points), size)):
        distances = asked[batch] @ stored  # ‖p − x‖² less ‖p‖², in the same order
        reach = np.partition(distances, k - 1)[:, k - 1] + rounding[batch].astype(precision)
        votes[batch] = (distances <= reach[:, None]) @ one_hot
    return votes


def fit_knn(x: Floats, y: Ints, k: int) -> Classifier:
    """A class's probability is its share of the K nearest training samples."""
    referee = cache(lambda: KNeighborsClassifier(k).fit(x, y))

    def probabilities(points: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):  # a far-off point is counted again
            votes = count_votes(points, x, y, k, np.float32)  # single precision makes a map quick
        unsure = votes.sum(axis=1) != k
        votes[unsure] = count_votes(points[unsure], x, y, k, np.float64)
        p = votes / votes.sum(axis=1, keepdims=True)
        tied = (votes.sum(axis=1) > k) & (p.max(axis=1) < 1)
        if tied.any():  # so that a tie falls as it does in scikit-learn
            p[tied] = referee().predict_proba(points[tied])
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
    exponents = cdist(a, b, "sqeuclidean")
    exponents *= -gamma
    exponents.clip(min=-200, out=exponents)  # as good as −∞, and underflow is slow
    return np.asarray(np.exp(exponents, out=exponents))


def fit_svm(x: Floats, y: Ints, gamma: float, lam: float) -> Classifier:
    """Minimize λ‖w‖² + the mean hinge loss: once for two classes, else each against the rest."""
    classes = int(y.max()) + 1
    signs = np.where(y[:, None] == (np.arange(classes) if classes > 2 else [1]), 1, -1)
    kernel = rbf(x, x, gamma)
    svc = {"C": inverse_strength(lam, len(y)), "kernel": "precomputed", **SVM_SOLVER}
    machines = [SVC(**svc).fit(kernel, column) for column in signs.T]
    dual = np.zeros(signs.shape)  # w = Σ dual_n φ(x_n)
    for column, machine in enumerate(machines):
        dual[machine.support_, column] = machine.dual_coef_[0]
    support = dual.any(axis=1)
    vectors, weights = x[support], dual[support]
    b = np.array([machine.intercept_[0] for machine in machines])

    def by_class(f: Floats) -> Floats:
        return np.ascontiguousarray(f.T) if classes > 2 else np.vstack([-f.T, f.T])

    def probabilities(points: Floats) -> Floats:
        scores = by_class(b + rbf(points, vectors, gamma) @ weights)
        return np.exp(log_probabilities(sharpness * scores)).T

    products = kernel @ dual  # w·φ(x_n)
    sharpness = calibrate(by_class(b + products), y)
    return Classifier(
        probabilities,
        size=len(vectors),
        penalty=lam * float(np.sum(dual * products)),
        loss=float(hinge(signs * (b + products)).sum(axis=1).mean()),
        converged=all(machine.fit_status_ == 0 for machine in machines),
    )


def calibrate(scores: Floats, y: Ints) -> float:
    """An SVM has scores (C, N), not probabilities. Find the a for the best softmax(a·scores).

    As in Platt's method, the labels are softened a little, so that a stays finite.
    """
    classes, n = scores.shape
    targets = (n * np.eye(classes)[:, y] + classes) / (n + classes**2)
    best = minimize_scalar(
        lambda a: -np.sum(targets * log_probabilities(a * scores)),
        bounds=(0.01, 100),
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
