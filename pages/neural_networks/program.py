"""The script that trains a view's network. It does the same arithmetic, so even a wild run ends alike."""

from pages.neural_networks.training import Problem, Run, recipe_of
from ui.script import Script, script
from ui.settings import Values

ACTIVATIONS = {
    "tanh": ("np.tanh(z)", "1 - h * h"),
    "relu": ("np.maximum(z, 0)", "np.sign(h)"),
    "sigmoid": ("special.expit(z)", "h * (1 - h)"),
    "identity": ("z", "1"),
}
LOSSES = {
    "squared": ("(f - y) ** 2", "2 * (f - y)"),
    "logistic": ("np.logaddexp(0, (1 - 2 * y) * f)", "special.expit(f) - y"),
    "softmax": ("-y * special.log_softmax(f, axis=1)", "special.softmax(f, axis=1) - y"),
}
RANDOM_START = """rng = np.random.default_rng(seed)
layers = [rng.normal(0, i**-0.5, (i + 1, o)) for i, o in zip(sizes, sizes[1:])]"""
TRAIN = """
g, g_slope = lambda z: {activation[0]}, lambda h: {activation[1]}
loss, loss_slope = lambda f, y: {loss[0]}, lambda f, y: {loss[1]}
{start}

def forward(x):  # x is the network's inputs; a layer's last row is its biases
    h = [x]
    for layer in layers:
        z = h[-1].dot(layer[:-1]) + layer[-1]
        h.append(z if layer is layers[-1] else g(z))
    return h

order = np.random.default_rng(seed).permutation(len(x))
for step in range(steps):
    rows = order[np.arange(step * batch, (step + 1) * batch) % len(x)]
    h = forward(x[rows])
    blame = loss_slope(h[-1], y[rows]) / batch
    for k in reversed(range(len(layers))):
        w = layers[k][:-1]
        gradient = np.vstack([h[k].T.dot(blame) + lam * {penalty_slope}, np.ones(batch).dot(blame)])
        blame = blame.dot(w.T) * g_slope(h[k])
        layers[k] -= rate * gradient

print("train-loss", loss(forward(x)[-1], y).sum() / len(x))
"""
TEST = 'print("test-loss", loss(forward(x_test)[-1], y_test).sum() / len(x_test))\n'


def training_script(
    s: Values, problem: Problem, run: Run, then: str = "", start: str = RANDOM_START, **more: object
) -> Script:
    """Train from random weights, or from the `layers` that `start` makes, and `then` go on."""
    net, recipe = run.net, recipe_of(s, problem)
    body = TRAIN.format(
        activation=ACTIVATIONS[net.activation],
        loss=LOSSES[problem.loss],
        start=start,
        penalty_slope="(2 * w)" if recipe.power == 2 else "np.sign(w)",
    )
    values: dict[str, object] = {"sizes": net.sizes, "seed": recipe.seed, "steps": run.now.step, "rate": recipe.rate}
    values |= {"batch": min(recipe.batch, len(problem.x)), "lam": recipe.lam, "x": problem.x, "y": problem.y}
    if len(problem.x_test):
        body += TEST
        values |= {"x_test": problem.x_test, "y_test": problem.y_test}
    return script("from scipy import special", body + then, **values, **more)
