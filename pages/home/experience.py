"""Task, experience and performance: a learner meets labeled penguins, and its guesses get better."""

from collections.abc import Iterable
from functools import cache

import numpy as np
import pandas as pd

from core import learning
from core.arrays import Floats
from core.learning import guess, means
from pages.home import drawing
from pages.home.drawing import BILL, FLIPPER, RIGHT, so_far
from pages.home.penguins import (
    CREDIT,
    HELD_OUT,
    ORDERS,
    SEED,
    SPECIES,
    columns_of,
    experience_slider,
    guesses_file,
    held_out,
    met,
    score,
    script_data,
    side_by_side,
)
from ui import marks
from ui.cache import prepare
from ui.chart import Chart, Handle
from ui.lesson import View
from ui.palette import MODEL, MUTED, TEST, YOURS
from ui.readouts import Readout, counted, percent, whole
from ui.scene import Gesture, Scene
from ui.script import Script, script
from ui.settings import Changes, Values
from ui.sliders import Slider

MOST = 30
SEEN = experience_slider(5, MOST, pace=350)
NEW_FLIPPER = Slider("flipper", "Flipper length", 217.0, (FLIPPER.low, FLIPPER.high), shown=False)
NEW_BILL = Slider("bill", "Bill length", 34.0, (BILL.low, BILL.high), shown=False)
PERFORMANCE = r"P = \frac{\text{right guesses}}{\text{held-out penguins}}"


def curve_over(seeds: Iterable[int]) -> Floats:
    """The mean performance over these orders, after 0, 1, … penguins."""
    x, y = side_by_side(seeds, MOST)
    return np.array([score(means(x[:, :n], y[:, :n])).mean() for n in range(MOST + 1)])


@cache
def mean_curve() -> Floats:
    return curve_over(range(ORDERS))


@prepare(SEED)
def this_curve(s: Values) -> Floats:
    return curve_over([s[SEED]])


def learned(s: Values) -> Floats:
    seen = met(s[SEED], s[SEEN])
    return means(seen.x, seen.y)


def task_chart(s: Values, markers: Floats) -> Chart:
    x, y = s[NEW_FLIPPER], s[NEW_BILL]
    answer = SPECIES[guess(np.array([[x, y]]), markers)[0]] if s[SEEN] else "no idea"
    experience = f"Experience E: {counted(s[SEEN], 'labeled penguin')}"
    drawn = [
        *drawing.regions(markers),
        *drawing.species_dots(held_out(), 6, hollow=True),
        drawing.mistake_rings(held_out(), markers, 14),
        *drawing.species_dots(met(s[SEED], s[SEEN]), 18, named=True),
        drawing.stars(markers, "marker", 14),
        marks.dots([], [], MUTED, "held out", symbol="circle-open"),
        marks.labels([FLIPPER.at(0.01)], [BILL.at(0.94)], [experience], MODEL, "middle right", size=16),
        drawing.captions(markers),
        marks.labels(
            [np.clip(x, FLIPPER.at(0.22), FLIPPER.at(0.75))],
            [y + (2.6 if y < BILL.middle else -2.6)],
            [f"New penguin: {answer}"],
            YOURS,
        ),
    ]
    return Chart(
        "Task T: name each penguin's species",
        FLIPPER,
        BILL,
        drawn,
        f"Large: the penguins that it has met. Small: held out, to judge it on. {CREDIT}",
        "drag the new penguin",
        width=1.5,
        handles=[Handle("new", "The new penguin", x, y)],
        ratio=1,
    )


def performance_chart(s: Values) -> Chart:
    n, mine = s[SEEN], this_curve(s)
    drawn = [
        *drawing.blind_guessing(MOST),
        marks.line(*so_far(mean_curve(), MOST), MUTED, width=1, dash="dash"),
        marks.line(*so_far(mean_curve(), n), MODEL, f"mean of {ORDERS} orders", width=4),
        marks.line(*so_far(mine, n), TEST, "this order", width=2),
        marks.dots(n, 100 * mine[n], TEST, symbol="diamond", size=15),
    ]
    note = f"Judged on the same {HELD_OUT} held-out penguins every time."
    return Chart("Performance P: how often it is right", drawing.experience_axis(MOST), RIGHT, drawn, note)


def sentence(n: int, markers: Floats, right: float) -> str:
    if not n:
        return "The learner has met no penguin, so it can only guess: right one time in three. Press play."
    tally = f"{HELD_OUT * right:.0f} of {HELD_OUT}"
    start = f"From {counted(n, 'labeled penguin')}, the learner names {tally} others correctly."
    if unmet := [name for name, marker in zip(SPECIES, markers, strict=True) if np.isnan(marker[0])]:
        return f"{start} It has met no {' and no '.join(unmet)} yet, and cannot guess a species that it has not met."
    advice = "Press play to give it more experience." if n < MOST else "Try a new order."
    return f"{start} It keeps a marker at the average of each species, and guesses the nearest. {advice}"


def scene(s: Values) -> Scene:
    n, markers = s[SEEN], learned(s)
    right = float(this_curve(s)[n])
    return Scene(
        [[task_chart(s, markers)], [performance_chart(s)]],
        sentence(n, markers, right),
        [Readout("performance", "this order", right, TEST, PERFORMANCE, percent)],
        [
            Readout("experience", "Penguins met", n, style=whole),
            Readout("mean-performance", f"Mean P of {ORDERS} orders", mean_curve()[n], style=percent),
        ],
    )


def code(s: Values) -> Script:
    body = f"""
        def performance(seed):
            met = np.random.default_rng(seed).permutation(len(x))[:n]  # the experience E
            species = np.unique(y[met])
            if n == 0:
                return 1 / 3  # blind guessing
            markers = np.array([x[met][y[met] == k].mean(axis=0) for k in species])
            guesses = species[cdist(x_test, markers, "sqeuclidean").argmin(axis=1)]  # the task T
            return np.mean(guesses == y_test)  # the performance P

        print("performance", performance(seed))
        print("mean-performance", np.mean([performance(other) for other in range({ORDERS})]))
    """
    return script("from scipy.spatial.distance import cdist", body, n=s[SEEN], seed=s[SEED], **script_data())


def move_new(_s: Values, to: Gesture) -> Changes:
    return {NEW_FLIPPER: to.x, NEW_BILL: to.y}


VIEW = View(
    "experience",
    "Learn from experience",
    [SEED, SEEN, NEW_FLIPPER, NEW_BILL],
    scene,
    code,
    [learning.guess, learning.means, learning.performance],
    {"new": move_new},
    downloads={
        "data": lambda s: pd.DataFrame(columns_of(met(s[SEED], s[SEEN]))),
        "predictions": lambda s: guesses_file({"guess": learned(s)}),
        "curve": lambda s: pd.DataFrame(
            {"n": range(MOST + 1), "this order": this_curve(s), "all orders": mean_curve()}
        ),
    },
)
