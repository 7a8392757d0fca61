"""A training run, kept stop by stop along the step slider: an early step never waits for a late one."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Floats
from core.network import Network, initialize, mean_loss
from core.network_inputs import with_features
from core.network_training import Progress, Recipe, descend, penalty
from core.scaling import Scaling
from pages.neural_networks.settings import (
    ACTIVATION,
    BATCH,
    DEPTH,
    INIT,
    LAM,
    PENALTY,
    RATE,
    STEP,
    STEPS,
    TRAINING,
    WIDTH,
)
from ui.cache import prepare
from ui.scene import UnusableError
from ui.settings import Setting, Values

MOST_WORK = 4e9  # weights times the samples that pass through them: a few seconds' worth


@dataclass(frozen=True)
class Encoder:
    """From the data's own columns (N, D) to the network's inputs."""

    scaling: Scaling
    features: tuple[str, ...] = ()  # with none, the scaled columns themselves

    def __call__(self, x: Floats) -> Floats:
        return with_features(self.scaling(x), self.features) if self.features else self.scaling(x)


@dataclass(frozen=True)
class Problem:
    """The samples as the network meets them: x is encoded, and y is (N, K)."""

    encode: Encoder
    loss: str
    x: Floats
    y: Floats
    x_test: Floats
    y_test: Floats


@dataclass(frozen=True)
class Run:
    """Where training has come to, and a column of scores for each stop on the way."""

    now: Progress
    scores: Floats  # rows: the step, λ·R, the training loss, and the test loss or NaN

    @property
    def net(self) -> Network:
        return self.now.net


def recipe_of(s: Values, problem: Problem) -> Recipe:
    return Recipe(problem.loss, s[RATE], s[BATCH], s[LAM], 1 if s[PENALTY] == "l1" else 2, s[INIT])


def random_start(s: Values, problem: Problem) -> Network:
    return initialize((problem.x.shape[1], *[s[WIDTH]] * s[DEPTH], problem.y.shape[1]), s[ACTIVATION], s[INIT])


def score(now: Progress, problem: Problem, recipe: Recipe) -> Floats:
    net = now.net
    cost = recipe.lam * penalty(net.theta * net.is_weight, recipe.power) if recipe.lam else 0
    test = mean_loss(net, problem.x_test, problem.y_test, problem.loss) if len(problem.x_test) else np.nan
    return np.array([[now.step], [cost], [mean_loss(net, problem.x, problem.y, problem.loss)], [test]])


def check_size(s: Values, problem: Problem, net: Network) -> None:
    """A run meets a batch at every step, and all the samples at every stop."""
    trained = s[STEP] * min(s[BATCH], len(problem.x))
    scored = bisect_left(STEPS, s[STEP]) * (len(problem.x) + len(problem.x_test))
    if len(net.theta) * (trained + scored) > MOST_WORK:
        raise UnusableError(
            f"Training {len(net.theta):,} weights and biases for {s[STEP]:,} steps would take too long on this table. "
            "Lower the step, the batch size or the width."
        )


def trainer(
    problem_of: Callable[[Values], Problem],
    *settings: Setting[Any],
    start: Callable[[Values, Problem], Network] = random_start,
) -> Callable[[Values], Run]:
    """The run up to `step`, for a problem and a start that depend on these settings."""

    @prepare(*settings, *TRAINING)
    def run(s: Values) -> Run:
        problem = problem_of(s)
        recipe = recipe_of(s, problem)
        if s[STEP] == 0:
            now = Progress(start(s, problem))
            return Run(now, score(now, problem, recipe))
        before = run(s.but({STEP: STEPS[bisect_left(STEPS, s[STEP]) - 1]}))
        if before.now.diverged:
            return before
        now = descend(before.now, problem.x, problem.y, recipe, s[STEP])
        return Run(now, np.hstack([before.scores, score(now, problem, recipe)]))

    def bounded_run(s: Values) -> Run:
        if s.uploaded:
            check_size(s, problem_of(s), run(s.but({STEP: 0})).net)
        return run(s)

    return bounded_run
