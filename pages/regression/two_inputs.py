"""Two inputs, with and without their interaction: parallel slices, or a fan."""

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, xy
from core.curves import draw, twisted_plane
from core.interaction import fit_two_inputs, plane_features, slope_in_first
from core.regions import grid_points
from core.ridge import mse
from pages.regression.columns import REAL, Wide, read_wide, split_wide
from pages.shared.columns import DATA, column_choice, data_choice, table_of
from pages.shared.sampling import NOISE, SEED, SIZE, TEST, size_slider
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
    return np.asarray(np.abs(data.train.x[:, 1] - s[SLICE]) <= BAND * data.axes[1].span)


def map_chart(s: Values, theta: Floats) -> Chart:
    data, level = wide(s), s[SLICE]
    x1, x2, y = data.axes
    height = (plane_features(grid_points(x1.grid(70), x2.grid(70))) @ theta).reshape(70, 70)
    above = (height - data.train.y.mean()) / (0.35 * y.span)
    ends, half = x1.grid(2), BAND * x2.span
    drawn = [
        marks.line(
            *contours(x1.grid(70), x2.grid(70), height, steps_across(y.low, y.high, 10)), MUTED, "equal f", width=1.2
        ),
        marks.band(ends, level - half, level + half, YOURS, alpha=0.1),
        marks.train_dots(*xy(data.train.x), 0.8 * marks.dot_size(len(data.train))),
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


def slice_chart(s: Values, theta: Floats) -> Chart:
    data = wide(s)
    x1, x2, y = data.axes
    near, train, ends = in_slice(s), data.train, x1.grid(2)
    size = marks.dot_size(len(train))

    def heights(at: Floats) -> Floats:
        return (plane_features(grid_points(ends, at)) @ theta).reshape(-1, 2).T

    drawn = [
        marks.dots(train.x[:, 0], train.y, tint(MUTED, 0.45), size=0.7 * size),
        marks.line(*marks.strokes(list(ends), list(heights(x2.grid(7)))), MUTED, "fit at other x₂", width=1.2),
        marks.train_dots(train.x[near, 0], train.y[near], size, "points near your slice"),
        marks.line(ends, heights(np.array([s[SLICE]])), MODEL, "fit in your slice", width=4),
    ]
    return Chart("The fit from the side", x1, y, drawn)


def scene(s: Values) -> Scene:
    train, test, product = wide(s).train, wide(s).test, s[INTERACTION]
    theta = fit_two_inputs(train.x, train.y, product)
    used = 4 if product else 3
    formula = linear_formula(theta[:used].tolist(), ["", "x₁", "x₂", "x₁x₂"][:used], 5)
    point = (
        "The slope in x₁ now depends on x₂, so the slices fan out."
        if product
        else "Every slice has the same slope: x₂ can only move the line up or down."
    )
    model = r"b + w_1 x_1 + w_2 x_2" + (r" + w_{12} x_1 x_2" if product else "")
    loss = rf"\frac{{1}}{{N}} \sum ({model} - y)^2"
    return Scene(
        [[map_chart(s, theta)], [slice_chart(s, theta)]],
        f"f = {formula}. {point}",
        [Readout("train-mse", "training MSE", mse(plane_features(train.x) @ theta, train.y), TRAIN, loss)],
        [
            Readout(
                "test-mse", "test MSE", mse(plane_features(test.x) @ theta, test.y) if test else None, palette.TEST
            ),
            Readout("slope", "slope in your slice", slope_in_first(theta, s[SLICE]), style=lambda v: significant(v, 4)),
        ],
    )


def code(s: Values) -> Script:
    train = wide(s).train
    body = """
        features = np.column_stack([x1, x2, x1 * x2] if interaction else [x1, x2])
        model = LinearRegression(tol=1e-14).fit(features, y)
        print("train-mse", np.mean((model.predict(features) - y) ** 2))
        print("slope", model.coef_[0] + (model.coef_[2] * slice_at if interaction else 0))
    """
    values = {
        "interaction": s[INTERACTION],
        "slice_at": s[SLICE],
        "x1": train.x[:, 0],
        "x2": train.x[:, 1],
        "y": train.y,
    }
    return script("from sklearn.linear_model import LinearRegression", body, **values)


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
    [plane_features, fit_two_inputs, slope_in_first],
    {"slice": lambda _s, to: {SLICE: to.y}},
)
