"""The same penguins with labels, without labels, and with only a reward."""

from dataclasses import replace

import numpy as np
import pandas as pd

from core import feedback, learning
from core.arrays import Floats, xy
from core.learning import means
from pages.home import drawing
from pages.home.drawing import BILL, FLIPPER, RIGHT, so_far
from pages.home.penguins import CREDIT, ORDERS, SPECIES, columns_of, guesses_file, met, score, species_of
from pages.home.three_learners import KINDS, MOST, SEED, SEEN, code, learned, mean_curves, this_run
from ui import marks
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.marks import Trace
from ui.palette import CLASSES, MISTAKE, MODEL, MUTED, YOURS
from ui.readouts import Readout, counted, percent
from ui.scene import Scene
from ui.settings import Values
from ui.sheet import Entry, Sheet

DASHES = ("solid", "dot", "dash")
GROUP_COLORS = (CLASSES[5], CLASSES[7], CLASSES[4])  # not those of the species: groups have no names
SIZE = 9


def small_chart(s: Values, title: str, drawn: list[Trace], markers: Floats, names: tuple[str, ...]) -> Chart:
    """The plane of the other views without its axes, with a ring on the newest penguin."""
    newest = marks.dots(*xy(met(s[SEED], s[SEEN]).x[-1:]), YOURS, symbol="circle-open", size=20)
    on_top = [newest, drawing.stars(markers, size=14), drawing.captions(markers, names, lift=3.6, size=14)]
    across, up = (Axis.bare(axis.low, axis.high) for axis in (FLIPPER, BILL))
    return Chart(title, across, up, [*drawn, *on_top], height=0.92, ratio=1)


def three_charts(s: Values) -> tuple[Chart, Chart, Chart]:
    n, run, seen = s[SEEN], this_run(s), met(s[SEED], s[SEEN])
    labeled, _, rewarded = learned(s)
    grouped, right = means(seen.x, run.groups[0, :n]), run.guesses[0, :n] == seen.y
    with_labels = [*drawing.regions(labeled), *drawing.species_dots(seen, SIZE)]
    without = [*drawing.regions(grouped, GROUP_COLORS), marks.dots(*xy(seen.x), MUTED, size=SIZE)]
    crosses = marks.dots(*xy(seen.x[~right]), MISTAKE, symbol="x-thin-open", size=8)
    with_reward = [*drawing.regions(rewarded), crosses, *drawing.species_dots(seen[right], SIZE)]
    third = small_chart(s, "Reward: reinforcement learning", with_reward, rewarded, SPECIES)
    return (
        small_chart(s, "Labels: supervised learning", with_labels, labeled, SPECIES),
        small_chart(s, "No labels: unsupervised learning", without, grouped, ("group 1", "group 2", "group 3")),
        replace(third, hint="× heard “wrong”", height=1),  # the last chart of a column also holds a note
    )


def heard_sheet(s: Values) -> Sheet:
    """What each learner was told about the newest penguin."""
    n, run = s[SEEN], this_run(s)
    heard = ["nothing yet"] * len(KINDS)
    if n:
        species, guess = SPECIES[run.y[0, n - 1]], SPECIES[run.guesses[0, n - 1]]
        heard = [f"“{species}.”", "nothing", f"{guess}? “{'Right' if guess == species else 'Wrong'}.”"]
    rows: list[list[Entry]] = [
        [label, words, Readout(kind, label, right, style=percent)]
        for (kind, label), words, right in zip(KINDS.items(), heard, score(learned(s)).tolist(), strict=True)
    ]
    title = f"What each hears about penguin {n}" if n else "What each hears"
    return Sheet(title, ["", "hears", "P, this order"], rows, hint="in the ring" * bool(n), look="grid")


def curves_chart(n: int) -> Chart:
    drawn = drawing.blind_guessing(MOST)
    for curve, label, dash in zip(mean_curves(), KINDS.values(), DASHES, strict=True):
        drawn += [
            marks.line(*so_far(curve, MOST), MUTED, width=1, dash=dash),
            marks.line(*so_far(curve, n), MODEL, label, dash=dash),
        ]
    drawn.append(marks.dots([n] * len(KINDS), 100 * mean_curves()[:, n], MODEL, size=11))
    title = f"Performance P: mean of {ORDERS} orders"
    return Chart(title, drawing.experience_axis(MOST), RIGHT, drawn, CREDIT, width=1.3)


def sentence(s: Values) -> str:
    n, run = s[SEEN], this_run(s)
    if not n:
        return "Three learners are about to meet the same penguins, in the same order. Press play."
    right = int(np.sum(run.guesses[0, :n] == run.y[0, :n]))
    return (
        f"All three have met the same {counted(n, 'penguin')}. The first is told each species. The second is told"
        " nothing, and forms groups that we name only to score it. The third guesses, and hears only right or wrong:"
        f" so far, {right} right and {n - right} wrong."
    )


def scene(s: Values) -> Scene:
    labeled, unlabeled, rewarded = three_charts(s)
    return Scene(
        [[labeled, rewarded], [unlabeled, heard_sheet(s)], [curves_chart(s[SEEN])]],
        sentence(s),
        [
            Readout(f"mean-{kind}", "mean", right, formula=rf"P_{{\text{{{label.lower()}}}}}", style=percent)
            for (kind, label), right in zip(KINDS.items(), mean_curves()[:, s[SEEN]], strict=True)
        ],
    )


def data_file(s: Values) -> pd.DataFrame:
    n, run = s[SEEN], this_run(s)
    results = {"group": run.groups[0, :n] + 1, "guess for reward": species_of(run.guesses[0, :n])}
    return pd.DataFrame({**columns_of(met(s[SEED], n)), **results})


VIEW = View(
    "feedback",
    "Three kinds of feedback",
    [SEED, SEEN],
    scene,
    code,
    [feedback.group_without_labels, feedback.name_groups, feedback.guess_for_reward, feedback.rewarded, learning.means],
    downloads={
        "data": data_file,
        "predictions": lambda s: guesses_file(dict(zip(KINDS, learned(s), strict=True))),
        "curves": lambda _s: pd.DataFrame({"n": range(MOST + 1), **dict(zip(KINDS, mean_curves(), strict=True))}),
    },
)
