"""A neural network: affine maps and activations, nested. Each step has its gradient beside it.

x       (N, D)       the inputs; they are layer 0
w, b    (I, O), (O,) the weights and biases from one layer's I units to the next one's O
h       (N, O)       a layer's values: g(h·w + b) of the layer before, with g the activation
f       (N, K)       the last layer, which has no activation
y       (N, K)       the targets: a number, a 0 or 1, or a row with a 1 at the true class
theta   (P,)         every w and b, layer by layer

Products are written a.dot(b), which on such small arrays is quicker than a @ b.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import expit, log_softmax, softmax

from core.arrays import Floats

AT_ONCE = 2000  # samples that are scored together; so many stay in the processor's cache


class Activation(NamedTuple):
    value: Callable[[Floats], Floats]  # h = g(z)
    slope: Callable[[Floats], Floats]  # g′(z), written in terms of h


ACTIVATIONS = {
    "tanh": Activation(np.tanh, lambda h: 1.0 - h * h),
    "relu": Activation(lambda z: np.maximum(z, 0.0), np.sign),
    "sigmoid": Activation(expit, lambda h: h * (1.0 - h)),
    "identity": Activation(lambda z: z, np.ones_like),
}


class Loss(NamedTuple):
    value: Callable[[Floats, Floats], Floats]  # of f and y; a row adds up to that sample's loss
    slope: Callable[[Floats, Floats], Floats]  # its derivative in f


LOSSES = {
    "squared": Loss(lambda f, y: (f - y) ** 2, lambda f, y: 2.0 * (f - y)),
    "logistic": Loss(lambda f, y: np.logaddexp(0, (1 - 2 * y) * f), lambda f, y: expit(f) - y),
    "softmax": Loss(lambda f, y: -y * log_softmax(f, axis=1), lambda f, y: softmax(f, axis=1) - y),
}


@dataclass(frozen=True)
class Network:
    sizes: tuple[int, ...]  # units in each layer, from the inputs to the outputs
    activation: str
    theta: Floats

    @cached_property
    def layers(self) -> list[tuple[Floats, Floats]]:
        """Each layer's w and b, as views of theta."""
        layers, start = [], 0
        for inputs, outputs in pairwise(self.sizes):
            block = self.theta[start : start + (inputs + 1) * outputs].reshape(-1, outputs)
            layers.append((block[:-1], block[-1]))
            start += block.size
        return layers

    @property
    def is_weight(self) -> Floats:
        """1 at each weight in theta, and 0 at each bias."""
        counts = [part.size for layer in self.layers for part in layer]
        return np.array([1.0, 0.0] * len(self.layers)).repeat(counts)

    def __call__(self, x: Floats) -> Floats:
        return forward(self, x)[-1]


def initialize(sizes: tuple[int, ...], activation: str, seed: int) -> Network:
    """Random numbers of variance 1/I, which keep the layers' values about the same size."""
    rng = np.random.default_rng(seed)
    blocks = [rng.normal(0, i**-0.5, (i + 1) * o) for i, o in pairwise(sizes)]
    return Network(sizes, activation, np.concatenate(blocks))


def forward(net: Network, x: Floats) -> list[Floats]:
    """The values of every layer, from x to f."""
    g, values = ACTIVATIONS[net.activation].value, [x]
    *hidden, (w_out, b_out) = net.layers
    for w, b in hidden:
        values.append(g(values[-1].dot(w) + b))
    return [*values, values[-1].dot(w_out) + b_out]


def backward(net: Network, values: list[Floats], blame: Floats) -> Floats:
    """The gradient in theta, given the gradient `blame` in f: the chain rule, last layer first."""
    slope, ones = ACTIVATIONS[net.activation].slope, np.ones(len(blame))
    gradients: list[Floats] = []
    for k in reversed(range(len(net.layers))):
        (w, _), h = net.layers[k], values[k]
        gradients[:0] = h.T.dot(blame), ones.dot(blame)  # a bias is the weight of an input of 1
        if k > 0:
            blame = blame.dot(w.T) * slope(h)
    return np.concatenate(gradients, axis=None)


def mean_loss(net: Network, x: Floats, y: Floats, loss: str) -> float:
    parts = [slice(n, n + AT_ONCE) for n in range(0, len(x), AT_ONCE)]
    return float(sum(LOSSES[loss].value(net(x[rows]), y[rows]).sum() for rows in parts) / len(x))


def loss_gradient(net: Network, x: Floats, y: Floats, loss: str) -> Floats:
    values = forward(net, x)
    return backward(net, values, LOSSES[loss].slope(values[-1], y) / len(x))


def probabilities(f: Floats) -> Floats:
    """Of each class. Two classes need one score, which is that of the second.

    >>> probabilities(np.array([[np.log(3)]]))
    array([[0.25, 0.75]])
    """
    return np.asarray(expit(f * [-1, 1]) if f.shape[1] == 1 else softmax(f, axis=1))


def collapse(net: Network) -> tuple[Floats, Floats]:
    """The w and b of the one affine map that the layers make if g is the identity."""
    w, b = net.layers[0]
    for next_w, next_b in net.layers[1:]:
        w, b = w @ next_w, b @ next_w + next_b
    return w, b
