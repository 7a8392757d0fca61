import numpy as np
import pytest
from pytest import approx
from scipy.optimize import approx_fprime, minimize
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

from core.classifiers import confusion, decide, fit_knn, fit_logistic, fit_svm, fit_tree, monomials, nll
from core.logistic import Objective, newton
from core.projection import plane_through
from core.regions import grid_points, map_regions
from core.scaling import standardizer
from core.separability import can_improve_forever
from core.shapes import SHAPES, draw
from core.tables import TABLES


def shape(name, n=90):
    sample = draw(SHAPES[name], n, 0.35, 0)
    return standardizer(sample.x)(sample.x), sample.y


def table(name, label):
    data = TABLES[name]
    rows = data.complete_rows(data.measurements)
    return data.numbers(data.measurements, rows), data.class_numbers(label, rows)


def test_logistic_regression_minimizes_the_course_objective():
    x, y = shape("moons")
    features = monomials(x, 3)
    by_search = minimize(
        lambda p: 0.01 * p[1:] @ p[1:] + np.logaddexp(0, -(2 * y - 1) * (p[0] + features @ p[1:])).mean(), np.zeros(10)
    )
    fitted = fit_logistic(x, y, 3, 0.01)
    assert fitted.penalty + fitted.loss == approx(by_search.fun, rel=1e-6)


@pytest.mark.parametrize("name", ["moons", "blobs"])
def test_probabilities_and_metrics_against_scikit_learn(name):
    x, y = shape(name)
    features = PolynomialFeatures(4, include_bias=False).fit_transform(x)
    expected = (
        LogisticRegression(C=1 / (2 * 90 * 0.01), tol=1e-12, max_iter=9999).fit(features, y).predict_proba(features)
    )
    p = fit_logistic(x, y, 4, 0.01).probabilities(x)
    assert p == approx(expected, abs=1e-4)
    assert nll(p, y) == approx(log_loss(y, p))
    assert np.array_equal(confusion(decide(p), y, p.shape[1]), confusion_matrix(y, decide(p)))


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("lam", [1e-6, 1e-3, 100])
def test_with_a_penalty_the_solver_reaches_the_minimum_at_every_degree(name, lam):
    assert all(fit_logistic(*shape(name), degree, lam).converged for degree in range(1, 11))


def objective_of(x, y, lam):
    return Objective(np.vstack([np.ones(len(y)), x.T]), y, lam)


def test_newton_by_hand():
    """With no input, the best score is the log odds."""
    assert newton(objective_of(np.empty((4, 0)), np.array([0, 1, 1, 1]), 0)).item() == approx(np.log(3))


@pytest.mark.parametrize("name", ["moons", "blobs"])
def test_gradient_and_hessian_against_finite_differences(name):
    objective = objective_of(*shape(name, 2500), 0.1)
    theta = np.random.default_rng(0).normal(size=(objective.y.max(), 3))

    def value(flat):
        return objective.at(flat.reshape(theta.shape))[0]

    def gradient(flat):
        return objective.gradient(flat.reshape(theta.shape), objective.at(flat.reshape(theta.shape))[1]).ravel()

    assert gradient(theta.ravel()) == approx(approx_fprime(theta.ravel(), value), abs=1e-6)
    assert objective.hessian(objective.at(theta)[1]) == approx(approx_fprime(theta.ravel(), gradient), abs=1e-6)


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("degree", [1, 2, 3])
def test_the_curvature_shows_a_minimum_exactly_when_the_linear_program_does(name, degree):
    x, y = shape(name, 40)
    objective = objective_of(monomials(x, degree), y, 0)
    assert objective.holds_a_minimum(newton(objective)) != can_improve_forever(monomials(x, degree), y)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_quasi_newton_solver_finds_the_same_fit(classes, monkeypatch):
    x, y = shape("blobs")
    exact = fit_logistic(x, y % classes, 2, 0.01)
    monkeypatch.setattr("core.classifiers.MOST_WEIGHTS", 0)
    other = fit_logistic(x, y % classes, 2, 0.01)
    assert other.probabilities(x) == approx(exact.probabilities(x), abs=1e-5)
    assert other.converged


def test_separability_by_hand():
    x = np.array([[0.0], [1], [1], [2]])
    assert can_improve_forever(x, np.array([0, 0, 1, 1]))  # the tie at x = 1 does not stop the rest
    assert not can_improve_forever(x, np.array([0, 1, 1, 0]))


def test_the_breast_cancer_data_is_linearly_separable():
    """As its own notes say."""
    x, y = table("breast-cancer", "diagnosis")
    assert can_improve_forever(x, y)
    assert np.array_equal(decide(fit_logistic(standardizer(x)(x), y, 1, 0).probabilities(standardizer(x)(x))), y)


def test_iris_nearest_neighbor_leave_one_out():
    """VanderPlas, Python Data Science Handbook."""
    x, y = table("iris", "species")
    decided = [decide(fit_knn(np.delete(x, n, 0), np.delete(y, n), 1).probabilities(x[[n]]))[0] for n in range(150)]
    assert np.mean(decided == y) == approx(0.96)


@pytest.mark.parametrize("k", [1, 2, 5, 50, 150])
@pytest.mark.parametrize(("name", "label"), [("iris", "species"), ("breast-cancer", "diagnosis")])
def test_nearest_neighbors_equal_scikit_learn_ties_included(name, label, k):
    x, y = table(name, label)
    for inputs in (standardizer(x)(x), standardizer(x[:, :2])(x[:, :2])):
        points = np.vstack([inputs, np.random.default_rng(0).normal(0, 3, (1000, inputs.shape[1]))])
        expected = KNeighborsClassifier(k).fit(inputs, y).predict_proba(points)
        assert np.array_equal(fit_knn(inputs, y, k).probabilities(points), expected)


@pytest.mark.parametrize("far", [1e25, 1e40])
def test_neighbors_vote_on_a_point_beyond_single_precision(far):
    x, y = shape("moons")
    points = np.array([[far, far / 3], [-far, 0]])
    expected = KNeighborsClassifier(3).fit(x, y).predict_proba(points)
    assert np.array_equal(fit_knn(x, y, 3).probabilities(points), expected)


def test_a_tree_reports_the_gini_impurity_of_its_leaves():
    stump = fit_tree(np.array([[0.0], [0], [0], [1]]), np.array([0, 0, 1, 1]), 1)
    assert (stump.size, stump.loss) == (2, approx(3 / 4 * (1 - (2 / 3) ** 2 - (1 / 3) ** 2)))


@pytest.mark.parametrize("lam", [1e-4, 1e-2, 1])
def test_the_svm_objective_closes_the_duality_gap(lam):
    x, y = shape("moons")
    fitted, oracle = fit_svm(x, y, 1.5, lam), SVC(C=1 / (2 * 90 * lam), gamma=1.5, tol=1e-7).fit(x, y)
    dual = 2 * lam * np.abs(oracle.dual_coef_).sum() - fitted.penalty
    assert fitted.penalty + fitted.loss == approx(dual, rel=1e-3)
    assert np.array_equal(decide(fitted.probabilities(x)), oracle.predict(x))


def test_a_constant_column_standardizes_to_zero():
    x = np.array([[0.1, 1], [0.1, 3], [0.1, 2]])
    assert standardizer(x)(x)[:, 0] == approx(0)


@pytest.mark.parametrize(
    "fit",
    [lambda x, y: fit_knn(x, y, 1), lambda x, y: fit_tree(x, y, 12), lambda x, y: fit_logistic(x, y, 6, 1e-4)],
    ids=["knn", "tree", "logistic"],
)
def test_refined_regions_agree_with_evaluating_every_pixel(fit):
    x, y = shape("blobs", 200)
    probabilities = fit(x, y).probabilities
    regions = map_regions(probabilities, np.array([-3.2, -2.2]), np.array([3.2, 2.2]), x)
    every = decide(probabilities(grid_points(regions.x, regions.y)))
    assert np.array_equal(regions.winners()[0], regions.probabilities.argmax(axis=0))
    assert np.mean(regions.winners()[0].ravel() == every) > 0.995


@pytest.mark.parametrize(("name", "label"), [("penguins", "species"), ("breast-cancer", "diagnosis")])
def test_the_slice_is_spanned_by_the_linear_discriminants(name, label):
    x, y = table(name, label)
    plane, discriminants = plane_through(x, y), LinearDiscriminantAnalysis().fit_transform(x, y)
    for ours, theirs in zip(plane.project(x).T, discriminants.T, strict=False):
        assert abs(np.corrcoef(ours, theirs)[0, 1]) == approx(1)
    assert plane.project(plane.lift(np.array([[1.0, -2]]))) == approx(np.array([[1, -2]]))
