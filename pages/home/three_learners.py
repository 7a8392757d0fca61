"""Three learners meet the same penguins. One hears labels, one nothing, and one only right or wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from core.arrays import Floats, Ints
from core.feedback import group_without_labels, guess_for_reward, name_groups, rewarded
from core.learning import means
from pages.home import penguins
from pages.home.penguins import ORDERS, experience_slider, score, side_by_side
from ui.cache import prepare
from ui.script import Script, script
from ui.settings import Values

MOST = 60
SEED = penguins.SEED.but(default=50)  # an order whose three curves are near their means
SEEN = experience_slider(20, MOST, pace=250)
KINDS = {"labels": "Labels", "no-labels": "No labels", "reward": "Reward"}


@dataclass(frozen=True)
class Runs:
    """R orders of MOST penguins, with what the learners without labels made of each penguin."""

    x: Floats
    y: Ints
    groups: Ints
    guesses: Ints

    def markers(self, n: int) -> Floats:
        """Those of each kind of learner after n penguins, by species, (3, R, K, 2)."""
        y = self.y[:, :n]
        owners = [y, name_groups(self.groups[:, :n], y), rewarded(self.guesses[:, :n], y)]
        return means(self.x[:, :n], np.array(owners))


def runs_over(seeds: Sequence[int]) -> Runs:
    x, y = side_by_side(seeds, MOST)
    dice = np.array([np.random.default_rng([seed, 1]).random((MOST, 2)) for seed in seeds])
    return Runs(x, y, group_without_labels(x), guess_for_reward(x, y, dice))


@cache
def mean_curves() -> Floats:
    """The mean performance of each kind of learner after 0, 1, … penguins, (3, MOST + 1)."""
    runs = runs_over(range(ORDERS))
    return np.column_stack([score(runs.markers(n)).mean(axis=1) for n in range(MOST + 1)])


@prepare(SEED)
def this_run(s: Values) -> Runs:
    return runs_over([s[SEED]])


def learned(s: Values) -> Floats:
    return np.asarray(this_run(s).markers(s[SEEN])[:, 0])


def code(s: Values) -> Script:
    body = f"""
        def nearest(points, owned):  # owned[k] lists the penguins of marker k
            markers = [np.mean(each, axis=0) if each else [np.inf, np.inf] for each in owned]
            return cdist(points, markers, "sqeuclidean").argmin(axis=1)

        def performances(seed):
            met = np.random.default_rng(seed).permutation(len(x))[:n]
            dice = np.random.default_rng([seed, 1]).random((n, 2))
            labeled, grouped, rewarded, groups = [[], [], []], [[], [], []], [[], [], []], []
            for i, (penguin, species) in enumerate(zip(x[met], y[met])):
                labeled[species].append(penguin)

                groups.append(i if i < 3 else nearest([penguin], grouped)[0])
                grouped[groups[i]].append(penguin)

                blind = dice[i, 0] < 1 / (1 + min(map(len, rewarded)))
                guess = int(3 * dice[i, 1]) if blind else nearest([penguin], rewarded)[0]
                if guess == species:
                    rewarded[guess].append(penguin)

            # Only to score the groups, give them the names that fit best.
            names = max(namings, key=lambda names: np.sum(np.array(names)[groups] == y[met]))
            named = [grouped[names.index(k)] for k in range(3)]
            learners = labeled, named, rewarded
            return [np.mean(nearest(x_test, each) == y_test) if any(each) else 1 / 3 for each in learners]

        namings = [(0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)]
        means = np.mean([performances(other) for other in range({ORDERS})], axis=0)
        for kind, this, mean in zip({list(KINDS)}, performances(seed), means):
            print(kind, this)
            print("mean-" + kind, mean)
    """
    return script("from scipy.spatial.distance import cdist", body, n=s[SEEN], seed=s[SEED], **penguins.script_data())
