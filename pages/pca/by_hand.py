"""Turn an axis through a cloud: what it keeps and what it loses always add up to the same."""

import numpy as np
import pandas as pd

from core import pca
from core.arrays import Floats
from core.lines import direction
from core.pca import decode, encode, reconstruction_error, variance_along
from pages.pca.analysis import source
from pages.pca.objective import balance, share
from pages.pca.plane import FROM_MEDIAN, Canvas, canvas_of, steady, varied_data
from pages.shared.cloud_data import EDITING, STANDARDIZE
from pages.shared.cloud_display import cloud_file, cloud_results, on_scale
from pages.shared.columns import PAIR
from ui import marks
from ui.chart import Axis, Chart, Handle
from ui.choices import Switch
from ui.lesson import View
from ui.marks import Trace
from ui.palette import MODEL, MUTED, YOURS
from ui.readouts import Readout, decimal
from ui.scene import Gesture, Scene
from ui.script import Script, script
from ui.settings import Changes, Values
from ui.sliders import Slider, steps

ANGLE = Slider("angle", "Angle", 160.0, steps(0, 180, 1), pace=30)
CURVE = Switch("curve", "Show every angle", True)
REVEAL = Switch("reveal", "Show the first component", False)
ANGLE_AXIS = Axis("angle of the axis", -4, 184, ticks={a: f"{a}°" for a in range(0, 181, 45)})
ANGLES = np.linspace(0, 180, 91)
SHAPE = 1.9
CLOSE = 0.5  # degrees


def degrees_of(w: Floats) -> float:
    """An axis has two ends, so its angle repeats after 180°."""
    return float(np.degrees(np.arctan2(w[1], w[0])) % 180)


def is_round(most: float) -> bool:
    """Does even the best axis keep only half?"""
    return most < 0.5 + 1e-9


def your_axis(s: Values) -> Floats:
    """As one direction, (1, 2)."""
    return direction(np.radians([s[ANGLE]])).T


def right_triangle(canvas: Canvas, w: Floats) -> Trace:
    """From the mean along the axis, and up to a sample that lies well out along both components."""
    mean, x = canvas.pca.mean, canvas.x[canvas.drawn]
    which = np.abs(encode(x, mean, canvas.pca.directions)).prod(axis=1).argmax()
    corners = np.array([mean, canvas.rebuilt(w, canvas.drawn)[which], x[which], mean])
    return marks.area(*canvas.at(corners), YOURS, "one triangle", alpha=0.16, edge=1)


def cloud_chart(s: Values, canvas: Canvas) -> Chart:
    w = direction(np.radians(s[ANGLE]))
    ends = canvas.scaling.undo(canvas.pca.mean + 0.9 * canvas.room().min() * np.array([w, -w]))
    first = canvas.axis_through_mean(canvas.pca.directions[0])
    drawn = [
        *([marks.line(*first, MODEL, "w₁", dash="dot")] if s[REVEAL] else []),
        marks.line(*canvas.axis_through_mean(w), YOURS, width=2),
        *canvas.drops(your_axis(s), YOURS),
        right_triangle(canvas, your_axis(s)),
    ]
    handles = [Handle(name, "Turn the axis", *end) for name, end in zip(("turn", "turn-back"), ends, strict=True)]
    return canvas.chart("Your axis", drawn, handles=handles, hint="drag a handle", width=1.05)


def split_chart(s: Values, cov: Floats, kept: float, best: Floats) -> Chart:
    angle, total = s[ANGLE], float(np.trace(cov))
    angles = ANGLES if s[CURVE] else ANGLES[:0]
    along = variance_along(direction(np.radians(angles)).T, cov)
    peak = degrees_of(best[0]), variance_along(best[0], cov)
    drawn = [
        marks.band(angles, 0, along, YOURS, alpha=0.12),
        marks.band(angles, along, total, MUTED, alpha=0.12),
        marks.line(angles, along, YOURS, width=2),
        marks.boxes(angle - 3, angle + 3, 0, kept, YOURS, "kept", alpha=0.9),
        marks.boxes(angle - 3, angle + 3, kept, total, MUTED, "error", alpha=0.7),
        marks.line(ANGLE_AXIS.grid(2), [total] * 2, MUTED, "total", width=2, dash="dash"),
        *([marks.dots(*peak, MODEL, "first component, w₁", symbol="star", size=18)] if s[REVEAL] else []),
    ]
    return Chart("Where the variance goes", ANGLE_AXIS, Axis("variance", 0, 1.04 * steady(total)), drawn)


def sentence(s: Values, yours: float, most: float, best_angle: float) -> str:
    if is_round(most):
        return "This cloud is equally wide in every direction: any axis keeps half, and can be the first component."
    said = f"Your axis keeps {share(yours)} of the variance"
    if abs((s[ANGLE] - best_angle + 90) % 180 - 90) <= CLOSE:
        return f"{said}. You are within half a degree of the first component: the widest axis, and so the least error."
    if s[REVEAL]:
        return f"{said}. The first component, at {best_angle:.1f}°, keeps {share(most)}, and no axis keeps more."
    return f"{said}, and the rest is error. Turn it to shorten the gray lines, and see the projections spread out."


def scene(s: Values) -> Scene:
    canvas = canvas_of(s, SHAPE)
    x, w, best, cov = canvas.x, your_axis(s), canvas.pca, canvas.covariance
    rebuilt = canvas.rebuilt(w, slice(None))
    error, kept, total = reconstruction_error(x, rebuilt), float(variance_along(w[0], cov)), float(np.trace(cov))
    best_angle = degrees_of(best.directions[0])
    answer = [
        Readout("best-error", "least error", float(best.variances[1]), style=on_scale(decimal, total)),
        Readout(
            "best-angle",
            "at",
            None if is_round(best.shares[0]) else best_angle,
            style="{:.1f}°".format,
            absent="any angle",
        ),
    ]
    return Scene(
        [[cloud_chart(s, canvas)], [split_chart(s, cov, kept, best.directions)]],
        sentence(s, kept / total, best.shares[0], best_angle),
        balance(error, kept, total, YOURS, "your-"),
        [Readout("your-share", "share kept", kept / total, YOURS, style=share), *answer * s[REVEAL]],
    )


def turn(s: Values, to: Gesture) -> Changes:
    canvas = canvas_of(s, SHAPE)
    return {ANGLE: round(degrees_of(canvas.scaling(np.array([to.x, to.y])) - canvas.pca.mean), 1)}


def codes_file(s: Values) -> pd.DataFrame:
    """Each sample's code along your axis, and its squared distance from that axis."""
    canvas, w = canvas_of(s, SHAPE), your_axis(s)
    errors = np.sum((canvas.x - canvas.rebuilt(w, slice(None))) ** 2, axis=1)
    return cloud_results(s, {"z": encode(canvas.x, canvas.pca.mean, w)[:, 0], "squared error": errors})


def code(s: Values) -> Script:
    body = f"""
        {FROM_MEDIAN * s.uploaded}
        {"x = StandardScaler().fit_transform(x)" if s[STANDARDIZE] else "x = x - x.mean(axis=0)"}
        w = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        z = x @ w  # the codes
        rebuilt = np.outer(z, w)  # the projections

        print("your-error", np.mean(np.sum((x - rebuilt) ** 2, axis=1)))
        print("your-kept", np.mean(z**2))
        print("total", x.var(axis=0).sum())
    """
    imports = "from sklearn.preprocessing import StandardScaler\n" * s[STANDARDIZE]
    if s[REVEAL]:
        imports += "from sklearn.decomposition import PCA"
        body += '    print("best-error", PCA(2).fit_transform(x)[:, 1].var())'
    return script(imports, body, angle=s[ANGLE], x=varied_data(s, 2).train.x[:, :2])


VIEW = View(
    "by-hand",
    "By hand",
    [
        *source("ellipse", ["ellipse", "blobs", "stretched", "moons"], ["iris", "penguins", "faithful"], PAIR),
        ANGLE,
        STANDARDIZE,
        CURVE,
        REVEAL,
    ],
    scene,
    code,
    [encode, decode, reconstruction_error, variance_along, pca.principal_components],
    {**EDITING, "turn": turn, "turn-back": turn},
    downloads={"data": cloud_file, "components": codes_file},
)
