"""Runs of EM, and their starts, which decide where they end. x is (N, D), standardized."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import batched, compress

import numpy as np
from scipy.spatial import KDTree

from core.arrays import Floats
from core.kmeans import draw_starts
from core.mixture import FLOOR, Mixture, collapsed, e_step, joined, m_step, parts_of

MOST_STEPS = 500
PATIENCE = 80  # the steps for which EM is held to the tight tolerance
TIGHT, LOOSE = 1e-12, 1e-5  # of the NLL's fall in one step
STARTS = 5
TRIAL_STEPS = 15
POOR_STARTS = 4
DETOUR = 25  # the further steps that a poor start may take


@dataclass(frozen=True)
class Run:
    states: list[Mixture]  # the start, and the mixture after each step
    nlls: list[float]

    @property
    def steps(self) -> int:
        return len(self.states) - 1

    @property
    def converged(self) -> bool:
        tolerance = TIGHT if self.steps <= PATIENCE else LOOSE
        return self.steps > 0 and self.nlls[-2] - self.nlls[-1] < tolerance


def em(starts: Sequence[Mixture], x: Floats, most_steps: int = MOST_STEPS) -> list[Run]:
    """Alternate the two steps until the NLL stops falling. The runs go side by side."""
    runs = [Run([], []) for _ in starts]
    going, sizes, mixture = runs, [len(start.weights) for start in starts], joined(starts)
    while True:
        r, log_p = e_step(mixture, x, sizes)
        for run, part, total in zip(going, parts_of(sizes), log_p.sum(axis=1), strict=True):
            run.states.append(mixture[part])
            run.nlls.append(-float(total) / len(x))
        stays = [run.steps < most_steps and not run.converged for run in going]
        if not any(stays):
            return runs
        if not all(stays):
            r = r[np.repeat(stays, sizes)]
            going, sizes = list(compress(going, stays)), list(compress(sizes, stays))
        mixture = m_step(r, x)


def round_start(means: Floats, variance: float = 0.25) -> Mixture:
    """Equal weights, and the same round Gaussian at each mean."""
    k, d = means.shape
    return Mixture(np.full(k, 1 / k), means, np.tile(variance * np.eye(d), (k, 1, 1)))


def best_runs(x: Floats, ks: Sequence[int], seed: int) -> list[Run]:
    """For each K, try some starts for a few steps, and finish the best that does not collapse."""
    means = draw_starts(x, max(ks), STARTS, np.random.default_rng(seed), spread=True)
    trials = em([round_start(each[:k]) for k in ks for each in means], x, TRIAL_STEPS)
    waiting = dict(zip(ks, map(by_promise, batched(trials, STARTS, strict=True)), strict=True))
    best: dict[int, Run] = {}
    while waiting:
        finished = em([starts.pop(0) for starts in waiting.values()], x)
        for k, run in zip(list(waiting), finished, strict=True):
            sound = not collapsed(run.states[-1])
            if sound or k not in best:
                best[k] = run
            if sound or not waiting[k]:
                del waiting[k]
    return [best[k] for k in ks]


def by_promise(trials: Sequence[Run]) -> list[Mixture]:
    """The starts that have not collapsed, the lowest NLL first. If all have, the lowest alone."""
    ranked = sorted(trials, key=lambda trial: round(trial.nlls[-1], 10))
    sound = [trial for trial in ranked if not collapsed(trial.states[-1])]
    return [trial.states[0] for trial in sound or ranked[:1]]


def best_run(x: Floats, k: int, seed: int) -> Run:
    return best_runs(x, [k], seed)[0]


def long_way_to(best: Run, x: Floats, seed: int) -> Run:
    """The slowest run to the same optimum, out of `best` and some whose means start in a huddle."""
    k, d = best.states[0].means.shape
    if k == 1 or best.steps >= PATIENCE:
        return best
    rng = np.random.default_rng(seed)
    huddles = 0.4 * (rng.choice(x, (POOR_STARTS, 1)) + rng.standard_normal((POOR_STARTS, k, d)))
    most_steps = min(best.steps + DETOUR, PATIENCE)
    runs = em([round_start(means, variance=0.7) for means in huddles], x, most_steps)
    same = [run for run in runs if run.converged and abs(run.nlls[-1] - best.nlls[-1]) < 1e-10]
    return max([best, *same], key=lambda run: sum(nll - run.nlls[-1] for nll in run.nlls))


def lone_start(others: Mixture, x: Floats) -> Mixture:
    """These components, and a narrow one on the sample that is farthest from any other."""
    distinct = np.unique(x, axis=0)
    gaps = np.ravel(KDTree(distinct).query(distinct, k=[2])[0])
    lone = round_start(distinct[[gaps.argmax()]], (0.3 * gaps.max()) ** 2 + FLOOR)
    return replace(joined([others, lone]), weights=np.append(0.98 * others.weights, 0.02))


def left_to_right(run: Run) -> Run:
    """The same run, with its components numbered by where they end in the first column."""
    order = np.argsort(run.states[-1].means[:, 0])
    return Run([state[order] for state in run.states], run.nlls)
