"""Past the interpolation point: the minimum-norm fit, and the second descent of its risk."""

import numpy as np

from core import ridge
from core.arrays import Floats
from core.curves import CURVES, draw
from core.polynomial import UNIT, basis
from core.ridge import Ridge, mse
from core.ridge_stack import RidgeStack, factor_stack
from core.risk import MAX_DEGREE, Population
from pages.overfitting.sweep import noise_floor, truth_source
from pages.shared.columns import DATA, data_choice
from pages.shared.curve_data import SYNTHETIC, curve_data, truth_marks
from pages.shared.objective import LAM
from pages.shared.polynomials import DEGREE, DOWNLOADS, curve_grid, fitted, mse_lines, ridge_objective, sample_script
from pages.shared.sampling import NOISE, SEED
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.lesson import View
from ui.palette import MODEL, MUTED, TRAIN, TRUTH, YOURS, tint
from ui.readouts import Readout, brief
from ui.scene import Gesture, Scene
from ui.settings import Changes, Values
from ui.sliders import Count

DEGREES = (*range(1, 25), *range(26, 40, 2), *range(40, 70, 5), *range(70, 120, 10), *range(120, MAX_DEGREE + 1, 20))
HIGH_DEGREE = DEGREE.but(default=60, stops=DEGREES, pace=220)
FEW = Count("n", "Sample n", 12, range(6, 21))
SAMPLES = 15  # the one on show, and those of the next seeds
X_AXIS = Axis("degree (log scale)", 0.9, 220, log=True)
Y_AXIS = Axis("mean squared error (log scale)", 0.01, 1e4, log=True)


@prepare(DATA, NOISE)
def population(s: Values) -> Population:
    return Population(CURVES[s[DATA]].truth, s[NOISE], MAX_DEGREE)


@prepare(DATA, FEW, NOISE, SEED)
def targets(s: Values) -> Floats:
    return np.array([draw(CURVES[s[DATA]].truth, s[FEW], s[NOISE], s[SEED] + i).y for i in range(SAMPLES)])


@prepare(FEW, SEED)
def factorizations(s: Values) -> tuple[Floats, list[RidgeStack]]:
    """The first sample's features, and a stack for each degree. The inputs depend only on n and the seed."""
    x = np.array([draw(np.zeros_like, s[FEW], 0, s[SEED] + i).x for i in range(SAMPLES)])
    features = np.ascontiguousarray(basis(x, MAX_DEGREE, UNIT))
    return features[0].copy(), [factor_stack(features[..., : degree + 1]) for degree in DEGREES]


@prepare(DATA, FEW, NOISE, SEED, LAM)
def risk_curves(s: Values) -> tuple[Floats, Floats]:
    """Training risk (degree,) of the first sample, and population risk (sample, degree) of all."""
    y, (features, stacks), everything, lam = targets(s), factorizations(s), population(s), s[LAM]
    thetas = [stack.solve(y, lam).T for stack in stacks]
    train = [mse(features[:, : len(theta)] @ theta[:, 0], y[0]) for theta in thetas]
    return np.array(train), np.array([everything.risk(theta) for theta in thetas]).T


def risk_chart(s: Values) -> Chart:
    (train, risks), threshold, degree = risk_curves(s), s[FEW] - 1, s[HIGH_DEGREE]
    ends = [Y_AXIS.low, Y_AXIS.high]
    drawn = [
        *noise_floor(s, X_AXIS),
        marks.line([threshold] * 2, ends, MUTED, width=1.5, dash="dash"),
        marks.label(threshold, 0.025, "  coefficients = points", MUTED),
        marks.line([degree] * 2, ends, YOURS, width=1.5),
        marks.series(DEGREES, train, TRAIN, "training"),
        marks.line(DEGREES, np.median(risks, axis=0), tint(TRUTH, 0.35), f"median of {SAMPLES} samples", width=6),
        marks.series(DEGREES, risks[0], TRUTH, "population", symbol="star", dash="dash"),
    ]
    handle = Handle("sweep", "The model on show", degree, Y_AXIS.at(0.94))
    return Chart("Risk, far past the U", X_AXIS, Y_AXIS, drawn, hint="drag the handle", handles=[handle])


def sentence(s: Values, now: float) -> str:
    degree, n, risks = s[HIGH_DEGREE], s[FEW], risk_curves(s)[1][0]
    first = int(risks[: n - 1].argmin())
    versus = f"Its risk is {brief(now)}; the first minimum is {brief(risks[first])}, at degree {DEGREES[first]}."
    if s[LAM]:
        return f"With λ above 0 the fit need not pass through the points, which lowers the peak. {versus}"
    if degree + 1 < n:
        return f"{degree + 1} coefficients for {n} points: this is still the ordinary U. {versus}"
    if degree + 1 == n:
        return f"{n} coefficients for {n} points: exactly one curve passes through them all, however wild. {versus}"
    return f"Many curves of degree {degree} pass through all {n} points, and this one has the least ‖w‖. {versus}"


def scene(s: Values) -> Scene:
    data, f = curve_data(s), fitted(s)
    x = curve_grid(data, 700)
    x = x[np.abs(x) <= 1]
    drawn = [*truth_marks(s), marks.line(x, f(x), MODEL, "fit", width=2), data.dots()[0]]
    risk = float(population(s).risk(f.theta))
    return Scene(
        [[Chart("The fit", data.x_axis, data.y_axis, drawn, data.note)], [risk_chart(s)]],
        sentence(s, risk),
        ridge_objective(s, f),
        [Readout("population-risk", "population risk", risk, TRUTH), Readout("weight-norm", "‖w‖²", f.squared_norm)],
    )


def drag_degree(_s: Values, to: Gesture) -> Changes:
    return {HIGH_DEGREE: min(DEGREES, key=lambda degree: abs(degree - to.x))}


VIEW = View(
    "second-descent",
    "Second descent",
    [data_choice("sine", SYNTHETIC), SEED, HIGH_DEGREE, LAM, FEW, NOISE],
    scene,
    lambda s: sample_script(s, mse_lines(s) + truth_source(s) + '\nprint("population-risk", risk(f))'),
    [ridge.factor, ridge.decompose, Ridge.solve, Ridge.solve_centered, Population.risk],
    {"sweep": drag_degree},
    downloads=DOWNLOADS,
)
