from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import approx_fprime
from sklearn.linear_model import LinearRegression
from sklearn.neural_network import MLPClassifier, MLPRegressor

from core.network import (
    ACTIVATIONS,
    AT_ONCE,
    LOSSES,
    Network,
    collapse,
    forward,
    initialize,
    loss_gradient,
    mean_loss,
    probabilities,
)
from core.network_inputs import with_features
from core.network_training import RUNAWAY, Progress, Recipe, batches, descend, penalty
from core.untangling import least_squares_cut, shadow

RNG = np.random.default_rng(0)
X, LABELS = RNG.normal(size=(30, 2)), np.arange(30) % 3
TARGETS = {"squared": X[:, :1] ** 2, "logistic": 1.0 * (LABELS[:, None] == 1), "softmax": np.eye(3)[LABELS]}


def test_a_forward_and_a_backward_pass_by_hand():
    net = Network((1, 2, 1), "relu", np.array([1.0, -1, 0, 1, 2, 3, -1]))
    x, y = np.array([[2.0]]), np.array([[1.0]])
    assert [h.tolist() for h in forward(net, x)] == [[[2]], [[2, 0]], [[3]]]
    assert mean_loss(net, x, y, "squared") == 4
    assert loss_gradient(net, x, y, "squared").tolist() == [16, 0, 8, 0, 8, 0, 4]
    assert net.is_weight.tolist() == [1, 1, 0, 0, 1, 1, 0]


@pytest.mark.parametrize("hidden", [(), (3,), (4, 3, 2)])
@pytest.mark.parametrize("power", [1, 2])
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_a_step_follows_the_objective_s_finite_differences(activation, loss, power, hidden):
    y = TARGETS[loss]
    net = initialize((2, *hidden, y.shape[1]), activation, 1)

    def objective(theta):
        return 0.1 * penalty(theta * net.is_weight, power) + mean_loss(replace(net, theta=theta), X, y, loss)

    after = descend(Progress(net), X, y, Recipe(loss, 0.5, 99, 0.1, power, 0), 1).net
    assert (net.theta - after.theta) / 0.5 == approx(approx_fprime(net.theta, objective), abs=1e-5)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_the_forward_pass_is_that_of_scikit_learn(activation, loss):
    y, kind = TARGETS[loss], MLPRegressor if loss == "squared" else MLPClassifier
    mlp = kind(hidden_layer_sizes=(4, 3), activation=activation.replace("sigmoid", "logistic"), max_iter=1)
    mlp.set_params(random_state=0).fit(X, LABELS if loss == "softmax" else y[:, 0])
    net = initialize((2, 4, 3, y.shape[1]), activation, 0)
    mlp.coefs_, mlp.intercepts_ = map(list, zip(*net.layers, strict=True))
    if loss == "squared":
        assert net(X)[:, 0] == approx(mlp.predict(X))
    else:
        p, truth = mlp.predict_proba(X), LABELS if loss == "softmax" else y[:, 0].astype(int)
        assert probabilities(net(X)) == approx(p)
        assert mean_loss(net, X, y, loss) == approx(-np.log(p[np.arange(30), truth]).mean())


def test_the_loss_of_many_samples_is_their_mean():
    net, x = initialize((2, 3, 1), "tanh", 0), np.random.default_rng(0).normal(size=(2 * AT_ONCE + 1, 2))
    assert mean_loss(net, x, x[:, :1], "squared") == approx(np.mean((net(x) - x[:, :1]) ** 2))


def test_identity_layers_are_one_affine_map():
    net = initialize((2, 5, 1, 4, 3), "identity", 0)
    w, b = collapse(net)
    assert X @ w + b == approx(net(X))


def test_the_sigmoid_s_slope_is_at_most_a_quarter():
    g = ACTIVATIONS["sigmoid"]
    assert g.slope(g.value(np.linspace(-9, 9, 181))).max() == 0.25


def test_the_start_has_variance_one_over_the_units_feeding_in():
    assert [w.var() for w, _ in initialize((50, 200, 50), "tanh", 0).layers] == approx([1 / 50, 1 / 200], rel=0.05)


def test_features_come_in_the_order_asked_for():
    assert with_features(np.array([[2.0, 3]]), ["product", "x2-squared", "sin-x1"])[0] == approx([6, 9, np.sin(4)])


def test_an_epoch_meets_every_sample_once():
    assert sorted(batches(30, 5, 0, range(6, 12)).ravel()) == list(range(30))


def test_where_a_run_is_cut_changes_nothing():
    start, recipe = Progress(initialize((2, 4, 1), "tanh", 0)), Recipe("logistic", 0.3, 7, 0.01, 1, 3)
    before = start.net.theta.copy()
    whole, half = (descend(start, X, TARGETS["logistic"], recipe, until) for until in (50, 13))
    assert np.array_equal(descend(half, X, TARGETS["logistic"], recipe, 50).net.theta, whole.net.theta)
    assert np.array_equal(start.net.theta, before)


@pytest.mark.parametrize(("rate", "diverges"), [(0.99, False), (1.01, True)])
def test_a_bias_alone_diverges_above_a_rate_of_one(rate, diverges):
    start = Progress(Network((1, 1), "tanh", np.array([0.0, 1])))
    end = descend(start, np.zeros((1, 1)), np.zeros((1, 1)), Recipe("squared", rate, 1, 0, 2, 0), 1000)
    assert (end.diverged, end.step < 1000) == (diverges, diverges)
    assert end.net.theta[1] == approx((1 - 2 * rate) ** end.step)
    assert abs(end.net.theta[1]) <= RUNAWAY


def test_a_dead_relu_gets_no_gradient():
    net = Network((2, 1, 1), "relu", np.array([1.0, 1, -99, 1, 0]))
    assert not loss_gradient(net, X, TARGETS["squared"], "squared")[:-1].any()


def test_the_cut_is_least_squares():
    y = LABELS % 2
    w, b = least_squares_cut(X, y)
    assert X @ w + b == approx(LinearRegression().fit(X, 2 * y - 1).predict(X))


@pytest.mark.parametrize(
    "h", [X, np.tanh(X @ RNG.normal(size=(2, 6))), X @ RNG.normal(size=(2, 5)), X[:, [0, 0, 0]], np.ones((30, 4))]
)
def test_a_shadow_keeps_every_sample_s_score(h):
    w, b = least_squares_cut(h, LABELS % 2)
    flat = shadow(h, (w, b), X)
    assert flat(h) @ flat.cut[0] + flat.cut[1] == approx(h @ w + b)
    assert np.abs(flat(h)).max() <= 1 + 1e-9


def test_a_shadow_of_two_units_only_turns_mirrors_and_scales():
    h = X @ [[0, 3], [3, 0]]
    centered = X - X.mean(axis=0)
    assert shadow(h, (np.ones(2), 0), X)(h) == approx(centered / np.abs(centered).max())
