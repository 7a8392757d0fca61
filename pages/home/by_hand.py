"""Be the learner: place the three markers, and lower the course's objective by hand."""

from functools import partial

import numpy as np
import pandas as pd

from core import learning
from core.arrays import Floats, xy
from core.learning import best_markers, guess, mean_loss, spread
from pages.home import drawing
from pages.home.drawing import BILL, FLIPPER
from pages.home.penguins import CREDIT, SPECIES, Penguins, columns_of, guesses_file, held_out, met, score
from pages.shared.objective import LAM, equation
from ui import marks
from ui.chart import Axis, Chart, Handle
from ui.choices import Switch
from ui.lesson import View
from ui.palette import CLASSES, MODEL, MUTED, TRAIN, YOURS
from ui.points import Vectors
from ui.readouts import Readout, percent, tenths, whole
from ui.scene import Button, Gesture, Scene
from ui.script import Script, script
from ui.settings import Changes, Values
from ui.sliders import Slider, steps

COUNT, ORDER = 30, 5
HANDLES = ("adelie", "chinstrap", "gentoo")
COST = Axis("mm²", 0, 400)
MEAN_LOSS = r"\frac{1}{N} \sum_n L(f_\theta(x_n), y_n)"
CLOSE = 1.02  # an objective within this factor of the least counts as found

MARKERS = Vectors("markers", "Type the markers", ((180.0, 50.0), (202.0, 36.0), (220.0, 56.0)), (3, 2), place="data")
PRICE: Slider = LAM.but(
    label="Price λ", stops=steps(0, 0.5, 0.01), limits=(0, 1000), last=True, shown=lambda s: s[PENALIZED]
)
PENALIZED: Switch = Switch("penalized", "Add a penalty for spread-out markers", lambda s: s[PRICE] > 0)
REVEAL = Switch("reveal", "Show the learner's markers", False)


def training() -> Penguins:
    return met(ORDER, COUNT)


def price(s: Values) -> float:
    return s[PRICE] if s[PENALIZED] else 0.0


def best(s: Values) -> Floats:
    return best_markers(training().x, training().y, price(s))


def terms(s: Values, markers: Floats) -> tuple[float, float]:
    return price(s) * spread(markers), mean_loss(training().x, training().y, markers)


def marker_chart(s: Values, yours: Floats) -> Chart:
    train = training()
    spokes = (marks.strokes(*zip(xy(train.x[train.y == k]), yours[k], strict=True)) for k in range(learning.K))
    drawn = [
        *drawing.regions(yours),
        *(marks.line(*each, CLASSES[k], width=1) for k, each in enumerate(spokes)),
        drawing.mistake_rings(train, yours, 21),
        *drawing.species_dots(train, 12, named=True),
        drawing.stars(best(s) if s[REVEAL] else np.empty((0, 2)), "learner's marker" * s[REVEAL]),
        drawing.captions(yours),
    ]
    return Chart(
        "Put each marker where its species is",
        FLIPPER,
        BILL,
        drawn,
        f"A penguin's loss is the squared length of its line. N = {COUNT}. {CREDIT}",
        "drag the three markers",
        width=1.5,
        handles=[
            Handle(name, f"The {species} marker", x, y)
            for name, species, (x, y) in zip(HANDLES, SPECIES, s[MARKERS], strict=True)
        ],
        ratio=1,
    )


def cost_chart(s: Values, yours: tuple[float, float], least: tuple[float, float]) -> Chart:
    penalty, loss = np.array([yours, least if s[REVEAL] else (0, 0)]).T
    at, total = np.arange(2), penalty + loss
    captions = tenths(total[0]), tenths(total[1]) if s[REVEAL] else "?"
    heights = np.minimum(total, COST.at(0.9)) + COST.at(0.04)
    drawn = [
        marks.boxes(at - 0.3, at + 0.3, 0, loss, TRAIN, "mean loss", alpha=0.65),
        marks.boxes(at - 0.3, at + 0.3, loss, total, MUTED, "penalty λR" * s[PENALIZED], alpha=0.3),
        *(marks.labels([i], [heights[i]], [captions[i]], c, size=20) for i, c in enumerate((YOURS, MODEL))),
    ]
    who = Axis("", -0.6, 1.6, ticks={0: "your markers", 1: "the learner's"})
    note = "The spread R adds the markers' squared distances from their own middle." * s[PENALIZED]
    return Chart("The objective: lower is better", who, COST, drawn, note)


def sentence(s: Values, yours: float, least: float) -> str:
    start = f"Your objective is {tenths(yours)}" + (
        f", and the lowest possible is {tenths(least)}." if s[REVEAL] else "."
    )
    if s[PENALIZED] and not price(s):
        return f"{start} R measures how spread out the markers are, and λ is its price. At 0 it is free: raise λ."
    if yours <= CLOSE * least:
        where = "closer together than the averages of the species" if price(s) else "at the averages of the species"
        return f"{start} You have done what the learner does: its markers are {where}."
    aim = "the lines are short and the markers stay close together" if price(s) else "the lines are short"
    return f"{start} Drag the markers so that {aim}. Learning is this search for the lowest number."


def objective(s: Values, penalty: float, loss: float) -> list[Readout | str]:
    """The symbols of the whole course come with the penalty. Until then, words will do."""
    total = Readout("objective", "yours", penalty + loss, YOURS, r"\text{objective}", tenths)
    formula = MEAN_LOSS if s[PENALIZED] else r"\text{mean squared length of the lines}"
    charge: list[Readout | str] = [Readout("penalty", "penalty", penalty, None, r"\lambda \, R(\theta)", tenths), "+"]
    return equation(
        [*charge * s[PENALIZED], Readout("mean-loss", "mean loss", loss, TRAIN, formula, tenths), "=", total]
    )


def scene(s: Values) -> Scene:
    train, markers = training(), np.array(s[MARKERS])
    yours, least = terms(s, markers), terms(s, best(s))
    mistakes = int(np.sum(guess(train.x, markers) != train.y))
    return Scene(
        [[marker_chart(s, markers)], [cost_chart(s, yours, least)]],
        sentence(s, sum(yours), sum(least)),
        objective(s, *yours),
        [
            *[Readout("best-objective", "Learner's objective", sum(least), style=tenths)] * s[REVEAL],
            Readout("mistakes", "Your wrong guesses", mistakes, YOURS, style=whole),
            Readout("performance", "Your held-out P", float(score(markers)), YOURS, style=percent),
        ],
    )


def code(s: Values) -> Script:
    body = """
        def objective(theta):
            markers = theta.reshape(3, 2)
            spread = np.sum((markers - markers.mean(axis=0)) ** 2)  # R
            losses = np.sum((x - markers[y]) ** 2, axis=1)  # L, for each penguin
            return lam * spread + losses.mean()

        print("objective", objective(yours))
        print("mistakes", np.sum(cdist(x, yours).argmin(axis=1) != y))
        print("performance", np.mean(cdist(x_test, yours).argmin(axis=1) == y_test))
    """
    imports = "from scipy.spatial.distance import cdist"
    if s[REVEAL]:
        imports = f"from scipy.optimize import minimize\n{imports}"
        body += '    print("best-objective", minimize(objective, np.tile(x.mean(axis=0), 3)).fun)'
    data = {"x": training().x, "y": training().y, "x_test": held_out().x, "y_test": held_out().y}
    return script(imports, body, lam=price(s), yours=np.array(s[MARKERS]), **data)


def move(k: int, s: Values, to: Gesture) -> Changes:
    return {MARKERS: (*s[MARKERS][:k], (to.x, to.y), *s[MARKERS][k + 1 :])}


def minimize(s: Values, _press: Gesture) -> Changes:
    return {MARKERS: tuple(map(tuple, best(s).round(3).tolist())), REVEAL: True}


VIEW = View(
    "by-hand",
    "Be the learner",
    [MARKERS, PRICE, PENALIZED, REVEAL],
    scene,
    code,
    [learning.mean_loss, learning.spread, learning.best_markers],
    {"minimize": minimize, **{name: partial(move, k) for k, name in enumerate(HANDLES)}},
    [Button("minimize", "Let the learner do it")],
    downloads={
        "data": lambda _s: pd.DataFrame(columns_of(training())),
        "predictions": lambda s: guesses_file({"your guess": np.array(s[MARKERS]), "learner's guess": best(s)}),
    },
)
