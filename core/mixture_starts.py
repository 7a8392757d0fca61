"""Where EM starts, which decides where it ends. x is (N, D), standardized."""

import numpy as np
from scipy.spatial import KDTree
from sklearn.cluster import kmeans_plusplus

from core.arrays import Floats
from core.mixture import FLOOR, PATIENCE, Mixture, Run, collapsed, em

STARTS = 5
TRIAL_STEPS = 8
POOR_STARTS = 4


def round_start(means: Floats, variance: float = 0.25) -> Mixture:
    """Equal weights, and the same round Gaussian at each mean."""
    k, d = means.shape
    return Mixture(np.full(k, 1 / k), means, np.tile(variance * np.eye(d), (k, 1, 1)))


def best_run(x: Floats, k: int, seed: int) -> Run:
    """Try each start for a few steps, and finish the most promising one that does not collapse."""
    rng = np.random.RandomState(seed)
    starts = [round_start(kmeans_plusplus(x, k, random_state=rng)[0]) for _ in range(STARTS)]
    trials = [em(start, x, TRIAL_STEPS) for start in starts]
    trials.sort(key=lambda trial: trial.nlls[-1])
    sound = (em(t.states[0], x) for t in trials if not collapsed(t.states[-1]))
    finished = next((run for run in sound if not collapsed(run.states[-1])), None)
    return finished or em(trials[0].states[0], x)


def long_way_to(best: Run, x: Floats, seed: int) -> Run:
    """The slowest run to the same optimum, out of `best` and some whose means start in a huddle."""
    k, d = best.states[0].means.shape
    if k == 1 or best.steps >= PATIENCE:
        return best
    rng = np.random.default_rng(seed)
    huddles = 0.4 * (rng.choice(x, (POOR_STARTS, 1)) + rng.standard_normal((POOR_STARTS, k, d)))
    runs = [em(round_start(means, variance=0.7), x, PATIENCE) for means in huddles]
    same = [run for run in runs if run.converged and abs(run.nlls[-1] - best.nlls[-1]) < 1e-10]
    return max([best, *same], key=lambda run: sum(nll - run.nlls[-1] for nll in run.nlls))


def lone_start(others: Mixture, x: Floats) -> Mixture:
    """These components, and a narrow one on the sample that is farthest from any other."""
    distinct = np.unique(x, axis=0)
    gaps = np.ravel(KDTree(distinct).query(distinct, k=[2])[0])
    lone = round_start(distinct[[gaps.argmax()]], (0.3 * gaps.max()) ** 2 + FLOOR)
    return Mixture(
        np.append(0.98 * others.weights, 0.02),
        np.concatenate([others.means, lone.means]),
        np.concatenate([others.covariances, lone.covariances]),
    )


def left_to_right(run: Run) -> Run:
    """The same run, with its components numbered by where they end in the first column."""
    order = np.argsort(run.states[-1].means[:, 0])
    states = [Mixture(m.weights[order], m.means[order], m.covariances[order]) for m in run.states]
    return Run(states, run.nlls, run.converged)
