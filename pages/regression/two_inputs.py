"""Two inputs, with and without their interaction: parallel slices, or a fan."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core.arrays import Floats, xy
from core.curves import draw, twisted_plane
from core.interaction import fit_two_inputs, in_own_units, is_determined, plane_features, slope_in_first
from core.regions import grid_points
from core.ridge import mse
from core.scaling import Scaling, standardizer
from pages.regression.columns import REAL, Wide, read_wide, split_wide, wide_file, wide_results
from pages.shared.columns import DATA, column_choice, data_choice, table_of
from pages.shared.sampling import NOISE, SEED, SIZE, TEST, size_slider
from pages.shared.supervised import joined, style_for
from ui import marks, palette
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.choices import Switch
from ui.lesson import View
from ui.palette import CLASSES, MODEL, MUTED, TRAIN, YOURS, tint
from ui.readouts import Readout, linear_formula, significant
from ui.scene import Scene
from ui.script import Script, script
from ui.settings import Values
from ui.sliders import Slider, steps_across
from ui.surfaces import contours, shading

X1 = column_choice("x", "x₁", lambda table: table.x, more=2)
X2 = column_choice("x2", "x₂", lambda _table: "weight", taken=[X1], more=1)
Y = column_choice("y", "y", lambda table: table.y, taken=[X1, X2])
INTERACTION = Switch("interaction", "Add the product x₁x₂", False)
BAND = 0.1  # a slice shows the points within this share of the x₂ axis on either side


@prepare(DATA, X1, X2, Y, SIZE, NOISE, TEST, SEED)
def wide(s: Values) -> Wide:
    if table := table_of(s):
        return read_wide(s, table, [X1, X2, Y], inputs=2)
    axes = [Axis("x₁", -1.05, 1.05), Axis("x₂", -1.05, 1.05), Axis("y", -2.4, 2.4)]
    return split_wide(s, draw(twisted_plane, s[SIZE], s[NOISE], s[SEED], inputs=2), axes)


@dataclass(frozen=True)
class Fit:
    """Made on standardized inputs, so that neither's unit or offset can drown the other."""

    scaling: Scaling
    theta: Floats
    determined: bool

    def __call__(self, x: Floats) -> Floats:
        return np.asarray(plane_features(self.scaling(x)) @ self.theta)

    def slope(self, x2: float) -> float:
        z2 = self.scaling(np.array([0, x2]))[1]
        return float(slope_in_first(self.theta, z2) / self.scaling.spread[0])


@prepare(DATA, X1, X2, Y, SIZE, NOISE, TEST, SEED, INTERACTION)
def fitted(s: Values) -> Fit:
    train, product = wide(s).train, s[INTERACTION]
    scaling = standardizer(train.x)
    z = scaling(train.x)
    return Fit(scaling, fit_two_inputs(z, train.y, product), is_determined(z, product))


def levels(s: Values) -> tuple[float, ...]:
    axis = wide(s).axes[1]
    return steps_across(axis.low, axis.high, 35)


SLICE = Slider(
    "slice",
    "Slice at x₂",
    lambda s: levels(s)[len(levels(s)) * 4 // 5],
    levels,
    limits=lambda s: (wide(s).axes[1].low, wide(s).axes[1].high),
    pace=90,
    follows=("data", "x", "x2", "y"),
)


def in_slice(s: Values) -> NDArray[np.bool_]:
    data = wide(s)
    return np.asarray(np.abs(data.drawn.x[:, 1] - s[SLICE]) <= BAND * data.axes[1].span)


def map_chart(s: Values, f: Fit) -> Chart:
    data, level = wide(s), s[SLICE]
    x1, x2, y = data.axes
    height = f(grid_points(x1.grid(70), x2.grid(70))).reshape(70, 70)
    above = (height - data.train.y.mean()) / (0.35 * y.span)
    ends, half = x1.grid(2), BAND * x2.span
    drawn = [
        marks.line(
            *contours(x1.grid(70), x2.grid(70), height, steps_across(y.low, y.high, 10)), MUTED, "equal f", width=1.2
        ),
        marks.band(ends, level - half, level + half, YOURS, alpha=0.1),
        marks.train_dots(*xy(data.drawn.x), 0.8 * marks.dot_size(len(data.drawn))),
        marks.line(ends, [level, level], YOURS, "your slice", width=2),
    ]
    return Chart(
        "The fit from above: gold is high, violet is low",
        x1,
        x2,
        drawn,
        data.note,
        hint="drag the slice",
        handles=[Handle("slice", "The slice", x1.low + 0.93 * x1.span, level)],
        shading=shading((above > 0).astype(int), np.abs(above), CLASSES),
    )


def slice_chart(s: Values, f: Fit) -> Chart:
    data = wide(s)
    x1, x2, y = data.axes
    near, train, ends = in_slice(s), data.drawn, x1.grid(2)
    size = marks.dot_size(len(train))

    def heights(at: Floats) -> Floats:
        return f(grid_points(ends, at)).reshape(-1, 2).T

    drawn = [
        marks.dots(train.x[:, 0], train.y, tint(MUTED, 0.45), size=0.7 * size),
        marks.line(*marks.strokes(list(ends), list(heights(x2.grid(7)))), MUTED, "fit at other x₂", width=1.2),
        marks.train_dots(train.x[near, 0], train.y[near], size, "points near your slice"),
        marks.line(ends, heights(np.array([s[SLICE]])), MODEL, "fit in your slice", width=4),
    ]
    return Chart("The fit from the side", x1, y, drawn)


def scene(s: Values) -> Scene:
    train, test, product = wide(s).train, wide(s).test, s[INTERACTION]
    f, style = fitted(s), style_for(wide(s).axes[2])
    theta = in_own_units(f.theta, f.scaling)
    used = 4 if product else 3
    formula = linear_formula(theta[:used].tolist(), ["", "x₁", "x₂", "x₁x₂"][:used], 5)
    point = (
        "The slope in x₁ now depends on x₂, so the slices fan out."
        if product
        else "Every slice has the same slope: x₂ can only move the line up or down."
    )
    if not f.determined:
        point = "One term follows from the others in these rows, so many formulas fit equally well."
    model = r"b + w_1 x_{n1} + w_2 x_{n2}" + (r" + w_{12} x_{n1} x_{n2}" if product else "")
    loss = rf"\frac{{1}}{{N}} \sum_n ({model} - y_n)^2"
    return Scene(
        [[map_chart(s, f)], [slice_chart(s, f)]],
        f"f = {formula}. {point}",
        [Readout("train-mse", "training MSE", mse(f(train.x), train.y), TRAIN, loss, style)],
        [
            Readout("test-mse", "test MSE", mse(f(test.x), test.y) if test else None, palette.TEST, style=style),
            Readout("slope", "slope in your slice", f.slope(s[SLICE]), style=lambda v: significant(v, 4)),
        ],
    )


def code(s: Values) -> Script:
    train = wide(s).train
    body = """
        scaler = StandardScaler().fit(np.column_stack([x1, x2]))
        z1, z2 = scaler.transform(np.column_stack([x1, x2])).T
        features = np.column_stack([z1, z2, z1 * z2] if interaction else [z1, z2])
        model = LinearRegression(tol=1e-7).fit(features, y)
        print("train-mse", np.mean((model.predict(features) - y) ** 2))

        level = scaler.transform([[0, slice_at]])[0, 1]
        print("slope", (model.coef_[0] + (model.coef_[2] * level if interaction else 0)) / scaler.scale_[0])
    """
    values = {
        "interaction": s[INTERACTION],
        "slice_at": s[SLICE],
        "x1": train.x[:, 0],
        "x2": train.x[:, 1],
        "y": train.y,
    }
    imports = "from sklearn.linear_model import LinearRegression\nfrom sklearn.preprocessing import StandardScaler"
    return script(imports, body, **values)


def predictions(s: Values) -> pd.DataFrame:
    every = joined(wide(s).train, wide(s).test)
    predicted = fitted(s)(every.x)
    return wide_results(s, [X1, X2, Y], wide(s), {"prediction": predicted, "residual": every.y - predicted})


VIEW = View(
    "two-inputs",
    "Two inputs",
    [
        data_choice("twist", {"twist": "Twisted plane"}, REAL, columns=3),
        X1,
        X2,
        Y,
        SEED.but(place="controls", shown=False),
        size_slider(250, lambda s: (s[X1], s[X2], s[Y])).but(shown=False),
        NOISE.but(default=0.2),
        TEST,
        SLICE,
        INTERACTION,
    ],
    scene,
    code,
    [plane_features, fit_two_inputs, slope_in_first, in_own_units],
    {"slice": lambda _s, to: {SLICE: to.y}},
    downloads={"data": lambda s: wide_file(s, [X1, X2, Y], wide(s)), "predictions": predictions},
)
