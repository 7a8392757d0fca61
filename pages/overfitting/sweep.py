"""A curve over model complexity: along the degree, or along λ with the other held still."""

import math
from dataclasses import dataclass, replace
from typing import Any

from core.curves import CURVES
from pages.shared.columns import DATA, table_of
from pages.shared.curve_data import curve_of
from pages.shared.objective import LAM, LAMBDAS
from pages.shared.polynomials import DEGREE, DEGREES, table_errors
from pages.shared.sampling import NOISE
from ui import marks
from ui.chart import Axis, Handle, power_of_ten
from ui.choices import Choice
from ui.marks import Trace
from ui.palette import MUTED, YOURS
from ui.scene import Gesture
from ui.settings import Changes, Setting, Values
from ui.sliders import Numeric

OVER = Choice("over", "Curve over", "degree", {"degree": "over degree", "lam": "over λ"}, kind="buttons")
ZERO_AT = -7  # where λ = 0 stands among the logarithms

DEGREE_AXIS = Axis("degree (more flexible →)", -0.5, 15.5, ticks={d: str(d) for d in DEGREES})
LAM_TICKS = {float(ZERO_AT): "0", **{float(power): power_of_ten(power) for power in range(-6, 3)}}
LAM_AXIS = Axis("λ (← more flexible)", ZERO_AT - 0.3, 2.3, ticks=LAM_TICKS)


def sweep_controls(degree: int) -> tuple[Setting[Any], ...]:
    """The slider that the curve runs over comes first, and has the play buttons."""

    def slider(setting: Numeric[Any], pace: int) -> Setting[Any]:
        return setting.but(
            pace=lambda s: pace if s[OVER] == setting.name else None, last=lambda s: s[OVER] != setting.name
        )

    return slider(DEGREE.but(default=degree), 450), slider(LAM, 160), OVER


def lam_position(lam: float) -> float:
    return LAM_AXIS.clamp(max(math.log10(lam), ZERO_AT + 0.2)) if lam else ZERO_AT


@dataclass(frozen=True)
class Sweep:
    axis: Axis
    models: list[tuple[int, float]]  # (degree, λ)
    positions: list[float]
    now: float
    over_degree: bool

    def name(self, index: int) -> str:
        degree, lam = self.models[index]
        return f"degree {degree}" if self.over_degree else f"λ = {lam:g}"

    def too_flexible(self, best: int) -> bool:
        return (self.now > self.positions[best]) == self.over_degree

    def cursor(self, y: Axis) -> tuple[Trace, Handle]:
        """A line at the current model, and a handle at its foot."""
        line = marks.line([self.now] * 2, [y.low, y.high], YOURS, width=1.5)
        return line, Handle("sweep", "The model on show", self.now, y.at(0.06))


def sweep(s: Values) -> Sweep:
    if s.or_else(OVER, "degree") == "degree":
        return Sweep(DEGREE_AXIS, [(d, s.or_else(LAM, 0.0)) for d in DEGREES], list(DEGREES), s[DEGREE], True)
    models = [(s[DEGREE], lam) for lam in LAMBDAS]
    return Sweep(LAM_AXIS, models, [lam_position(lam) for lam in LAMBDAS], lam_position(s[LAM]), False)


def drag_sweep(s: Values, to: Gesture) -> Changes:
    along = sweep(s)
    _, (degree, lam) = min(zip(along.positions, along.models, strict=True), key=lambda m: abs(m[0] - to.x))
    return {DEGREE: degree} if along.over_degree else {LAM: lam}


def risk_axis(s: Values) -> Axis:
    """A range that suits the data set, whatever the sliders do."""
    axis = Axis("mean squared error (log scale)", 0.015, 5, log=True)
    if table_of(s):
        most, *_, least = table_errors(s)
        return replace(axis, low=max(least / 2, most * 1e-9), high=most * 1.6)
    return axis if curve_of(s) else replace(axis, high=200)


def noise_floor(s: Values, x: Axis) -> list[Trace]:
    return (
        [marks.line([x.low, x.high], [s[NOISE] ** 2] * 2, MUTED, "noise floor σ²", width=2, dash="dot")]
        if curve_of(s)
        else []
    )


def truth_source(s: Values) -> str:
    """Script lines that define the true function, and `risk` by integrating over x."""
    return f"""
def truth(x):
    return {CURVES[s[DATA]].source}

nodes, weights = np.polynomial.legendre.leggauss(201)  # a quadrature rule for each half of [-1, 1]
nodes, weights = np.concatenate([nodes - 1, nodes + 1]) / 2, np.tile(weights, 2) / 4

def risk(f):
    return weights @ (f(nodes) - truth(nodes)) ** 2 + {s[NOISE]}**2
"""
