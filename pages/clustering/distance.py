"""One center for a few points and an outlier, under squared or plain distance."""

import numpy as np
import pandas as pd

from core import centers
from core.arrays import Floats, xy
from core.centers import costs, geometric_median, mean
from core.regions import grid_points
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Editable, Handle
from ui.choices import Choice, Switch
from ui.lesson import View
from ui.palette import MISTAKE, MODEL, MUTED, TRAIN, YOURS, tint
from ui.points import Point, Points, editing
from ui.readouts import Readout, brief, percent
from ui.scene import Scene, UnusableError
from ui.script import Script, script
from ui.settings import Values
from ui.sliders import Slider, steps
from ui.surfaces import contours

POWERS = {"squared": 2, "plain": 1}
HUDDLE = tuple(Point(x, y) for x, y in [(1, 2), (1.5, 3.5), (2, 1), (2, 2.5), (2.5, 4), (3, 1.5), (3.5, 3)])
FIELD = Axis("x₁", 0, 19), Axis("x₂", 0, 7)

DISTANCE = Choice("distance", "Distance", "squared", {"squared": "Squared", "plain": "Plain"}, kind="buttons")
REVEAL = Switch("reveal", "Show both optima", True)
POINTS = Points("points", "Points", HUDDLE, place="data")


def coordinate(name: str, label: str, default: float, axis: Axis) -> Slider:
    return Slider(name, label, default, steps(axis.low, axis.high, 0.25), limits=(-1e9, 1e9))


OUTLIER = coordinate("outlier_x", "Outlier x₁", 17, FIELD[0]), coordinate("outlier_y", "Outlier x₂", 5.5, FIELD[1])
CENTER = coordinate("center_x", "Your c₁", 7, FIELD[0]), coordinate("center_y", "Your c₂", 1.5, FIELD[1])


def others(s: Values) -> Floats:
    return np.array([point[:2] for point in s[POINTS]], dtype=float).reshape(-1, 2)


def samples(s: Values) -> Floats:
    """The outlier comes last."""
    return np.vstack([others(s), [s[each] for each in OUTLIER]])


def yours(s: Values) -> Floats:
    return np.array([s[each] for each in CENTER], dtype=float)


@prepare(POINTS, *OUTLIER)
def optima(s: Values) -> dict[str, Floats]:
    return {"squared": mean(samples(s)), "plain": geometric_median(samples(s))}


@prepare(POINTS)
def optima_without(s: Values) -> dict[str, Floats]:
    return {"squared": mean(others(s)), "plain": geometric_median(others(s))}


def shift(s: Values, distance: str) -> float:
    """How far the outlier has pulled an optimum."""
    return float(np.linalg.norm(optima(s)[distance] - optima_without(s)[distance]))


def loss(s: Values, at: Floats) -> Floats:
    return np.asarray(costs(samples(s), np.atleast_2d(at), POWERS[s[DISTANCE]]).sum(axis=1))


def points_chart(s: Values) -> Chart:
    x, c = samples(s), yours(s)
    across, up = (axis.holding(values) for axis, values in zip(FIELD, xy(np.vstack([x, c])), strict=True))
    drawn = [
        marks.line(*marks.strokes([x[:, 0], c[0]], [x[:, 1], c[1]]), tint(YOURS, 0.6), width=1.5),
        marks.train_dots(*xy(others(s)), 12, ""),
    ]
    if s[REVEAL] and s[POINTS]:
        grid = across.grid(40), up.grid(24)
        levels = loss(s, optima(s)[s[DISTANCE]]) * np.array([1.05, 1.2, 1.5, 2, 3])
        rings = contours(*grid, loss(s, grid_points(*grid)).reshape(len(grid[1]), -1), levels)
        drawn.insert(0, marks.line(*rings, tint(MUTED, 0.45), "equal cost", width=1))
        for distance, name, color, symbol in [
            ("squared", "mean", MODEL, "x"),
            ("plain", "geometric median", MODEL, "star-open"),
        ]:
            path = np.stack([optima_without(s)[distance], optima(s)[distance]])
            drawn += [
                marks.line(*xy(path), color, width=2),
                marks.dots(*xy(path[1:]), color, name, symbol=symbol, size=17),
            ]
    return Chart(
        "One center for all",
        across,
        up,
        drawn,
        "A tail starts where that optimum would be without the outlier." * s[REVEAL],
        "drag the red outlier, your center",
        width=2,
        handles=[
            Handle("outlier", "The outlier", x[-1, 0], x[-1, 1], MISTAKE),
            Handle("center", "Your center", c[0], c[1]),
        ],
        editable=Editable(*xy(others(s)), -1 - np.arange(len(x) - 1)),
        ratio=1,
    )


def shares_chart(shares: Floats) -> Chart:
    at, n = np.arange(len(shares)) + 1, len(shares)
    drawn = [
        marks.boxes(at[part] - 0.4, at[part] + 0.4, 0, 100 * shares[part], color, alpha=0.8)
        for part, color in [(slice(-1), TRAIN), (slice(-1, None), MISTAKE)]
    ]
    ticks = {float(i): str(i) for i in range(1, n if n < 12 else 0)} | {n: "outlier"}
    axes = Axis("point", 0.4, n + 0.6, ticks=ticks), Axis("% of your total", 0, 102)
    return Chart("Who pays", *axes, drawn, f"The outlier's share is {percent(shares[-1])}.")


def sentence(s: Values, total: float, least: float) -> str:
    name = "the mean" if s[DISTANCE] == "squared" else "the geometric median"
    found = np.linalg.norm(yours(s) - optima(s)[s[DISTANCE]]) <= 0.05 * np.ptp(others(s), axis=0).max()
    you = f"You have found {name}." if found or total <= least * (1 + 1e-12) else f"The least total belongs to {name}."
    if not s[REVEAL]:
        return f"Drag your center to make the total of the {s[DISTANCE]} distances small. {you}"
    return (
        f"The outlier has pulled the mean by {brief(shift(s, 'squared'))}, and the geometric median by"
        f" {brief(round(shift(s, 'plain'), 4))}. {you}"
    )


def scene(s: Values) -> Scene:
    if not s[POINTS]:
        raise UnusableError("An outlier needs other points. Click the chart to add some.", points_chart(s))
    each = costs(samples(s), yours(s)[None], POWERS[s[DISTANCE]])[0]
    total, least = each.sum(), loss(s, optima(s)[s[DISTANCE]])[0]
    shares = each / (total or 1)
    formula = r"\sum_n \| x_n - c \|" + "^2" * (s[DISTANCE] == "squared")
    answers = [
        Readout("least-total", "least possible", least),
        Readout("mean-shift", "mean pulled", shift(s, "squared")),
        Readout("median-shift", "median pulled", round(shift(s, "plain"), 6)),
    ]
    return Scene(
        [[points_chart(s)], [shares_chart(shares)]],
        sentence(s, total, least),
        [Readout("your-total", "your total", total, YOURS, formula)],
        answers * s[REVEAL],
    )


def code(s: Values) -> Script:
    body = """
        def total(c):
            return np.sum(np.linalg.norm(x - c, axis=1) ** power)

        print("your-total", total(your_center))
    """
    body += '    print("least-total", minimize(total, x.mean(axis=0), method="Nelder-Mead", tol=1e-9).fun)' * s[REVEAL]
    values = {"x": samples(s), "your_center": yours(s), "power": POWERS[s[DISTANCE]]}
    return script("from scipy.optimize import minimize" * s[REVEAL], body, **values)


def points_file(s: Values) -> pd.DataFrame:
    return pd.DataFrame(samples(s), columns=["x1", "x2"])


def centers_file(s: Values) -> pd.DataFrame:
    found = {"yours": yours(s), "mean": optima(s)["squared"], "geometric median": optima(s)["plain"]}
    at = np.array(list(found.values()))
    return pd.DataFrame({"center": list(found), "x1": at[:, 0], "x2": at[:, 1], "total": loss(s, at)})


VIEW = View(
    "distance",
    "Squared or plain",
    [POINTS, DISTANCE, REVEAL, *OUTLIER, *CENTER],
    scene,
    code,
    [centers.costs, centers.mean, centers.geometric_median],
    {
        **editing(POINTS, None),
        "outlier": lambda _s, to: dict(zip(OUTLIER, (to.x, to.y), strict=True)),
        "center": lambda _s, to: dict(zip(CENTER, (to.x, to.y), strict=True)),
    },
    downloads={"data": points_file, "centers": centers_file},
)
