"""A target with two components: one curve in the plane, and two ordinary fits."""

from dataclasses import replace

import numpy as np
import pandas as pd

from core import polynomial, ridge
from core.arrays import xy
from core.curves import draw, loop
from core.polynomial import UNIT, Domain, Polynomial, domain_of, fit_polynomial
from core.ridge import mse
from pages.regression.columns import REAL, Wide, read_wide, split_wide, wide_file, wide_results
from pages.shared.columns import DATA, column_choice, data_choice, table_of
from pages.shared.objective import equation
from pages.shared.polynomials import DEGREE, polynomial_script
from pages.shared.sampling import NOISE, SEED, SIZE, size_slider
from pages.shared.supervised import style_for
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.palette import TRAIN, YOURS, tint
from ui.readouts import Readout, brief, percent
from ui.scene import Scene
from ui.script import Script
from ui.settings import Values
from ui.sliders import Slider, steps_across

X = column_choice("x", "x", lambda table: table.x, more=2)
Y1 = column_choice("y", "y₁", lambda table: table.y, taken=[X], more=1)
Y2 = column_choice("y2", "y₂", lambda _table: "acceleration", taken=[X, Y1])
SUBSCRIPTS = "₁₂"


@prepare(DATA, X, Y1, Y2, SIZE, NOISE, SEED)
def wide(s: Values) -> Wide:
    if table := table_of(s):
        return read_wide(s, table, [X, Y1, Y2], inputs=1)
    axes = [Axis("x", -1.05, 1.05), Axis("y₁", -1.1, 1.1), Axis("y₂", -1.4, 1.4)]
    return split_wide(s, draw(loop, s[SIZE], s[NOISE], s[SEED]), axes)


def domain(s: Values) -> Domain:
    return domain_of(wide(s).everything) if table_of(s) else UNIT


def inputs(s: Values) -> tuple[float, ...]:
    return steps_across(*domain(s), 40)


AT = Slider(
    "at",
    "Input x",
    lambda s: inputs(s)[len(inputs(s)) // 3],
    inputs,
    limits=domain,
    pace=70,
    follows=("data", "x", "y", "y2"),
)


@prepare(DATA, X, Y1, Y2, SIZE, NOISE, SEED, DEGREE)
def fitted(s: Values) -> tuple[Polynomial, list[float]]:
    """The curve, and each component's MSE."""
    train = wide(s).train
    f = fit_polynomial(train.x, train.y, s[DEGREE], 0, domain(s))
    return f, [mse(predicted, y) for predicted, y in zip(f(train.x).T, train.y.T, strict=True)]


def plane_chart(s: Values, f: Polynomial) -> Chart:
    data = wide(s)
    y, predicted = data.drawn.y, f(data.drawn.x)
    misses = marks.strokes([y[:, 0], predicted[:, 0]], [y[:, 1], predicted[:, 1]])
    drawn = [
        marks.line(*misses, tint(TRAIN, 0.45 if len(y) < 150 else 0.15), "residuals", width=1.2),
        marks.train_dots(*xy(y), marks.dot_size(len(y)), "targets"),
        marks.fit_line(*xy(f(np.linspace(*f.domain, 200))), "fit, as x runs"),
        marks.dots(*xy(f(np.array([s[AT]]))), YOURS, "f at your x", size=16),
    ]
    return Chart("Each target is a point in the plane", data.axes[1], data.axes[2], drawn, data.note, width=1.1)


def component_chart(s: Values, f: Polynomial, m: int) -> Chart:
    data, x = wide(s), np.linspace(*f.domain, 200)
    drawn = [
        marks.train_dots(data.drawn.x, data.drawn.y[:, m], 0.7 * marks.dot_size(len(data.drawn)), ""),
        marks.fit_line(x, f(x)[:, m], ""),
        marks.dots(s[AT], f(np.array([s[AT]]))[0, m], YOURS, size=14),
    ]
    x_axis = data.axes[0] if m else replace(data.axes[0], title="")
    return Chart(f"Component y{SUBSCRIPTS[m]} alone", x_axis, data.axes[1 + m], drawn)


def scene(s: Values) -> Scene:
    (f, parts), axes = fitted(s), wide(s).axes[1:]
    total, widest = sum(parts), max(axes, key=lambda axis: axis.span)
    first, second = (
        Readout(f"mse-{m + 1}", "", parts[m], formula=rf"\text{{MSE of }} y_{m + 1}", style=style_for(axes[m]))
        for m in (0, 1)
    )
    y1, y2 = (style_for(axis, brief)(y) for axis, y in zip(axes, f(np.array([s[AT]]))[0], strict=True))
    share = f" Of the total, {percent(parts[0] / total)} comes from y₁." if total > 1e-14 * widest.span**2 else ""
    return Scene(
        [[plane_chart(s, f)], [component_chart(s, f, 0), component_chart(s, f, 1)]],
        f"At x = {s[AT]:.12g} the model predicts the pair ({y1}, {y2}). Squared distance adds up over"
        f" the components, so the best curve is just two separate fits.{share}".replace("-", "−"),
        equation(
            [
                Readout(
                    "train-mse",
                    "training MSE",
                    total,
                    TRAIN,
                    r"\frac{1}{N} \sum_n {‖f(x_n) - y_n‖}^2",
                    style_for(widest),
                ),
                "=",
                first,
                "+",
                second,
            ]
        ),
    )


def code(s: Values) -> Script:
    train = wide(s).train
    body = """
        errors = [np.mean((fit(x, y)(x) - y) ** 2) for y in (y1, y2)]  # two separate fits
        print("mse-1", errors[0])
        print("mse-2", errors[1])
        print("train-mse", sum(errors))
    """
    return polynomial_script(
        body, degree=s[DEGREE], lam=0, domain=domain(s), x=train.x, y1=train.y[:, 0], y2=train.y[:, 1]
    )


def predictions(s: Values) -> pd.DataFrame:
    first, second = xy(fitted(s)[0](wide(s).train.x))
    return wide_results(s, [X, Y1, Y2], wide(s), {f"predicted {s[Y1]}": first, f"predicted {s[Y2]}": second})


VIEW = View(
    "two-targets",
    "Two targets",
    [
        data_choice("loop", {"loop": "Loop"}, REAL, columns=3),
        X,
        Y1,
        Y2,
        SEED.but(shown=False),
        size_slider(60, lambda s: (s[X], s[Y1], s[Y2])),
        NOISE.but(default=0.08),
        AT,
        DEGREE.but(default=4, pace=None),
    ],
    scene,
    code,
    [polynomial.fit_polynomial, ridge.Ridge.solve, ridge.Ridge.solve_centered, mse],
    downloads={"data": lambda s: wide_file(s, [X, Y1, Y2], wide(s)), "predictions": predictions},
)
