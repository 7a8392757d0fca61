"""Many samples at once: bias², variance and noise add up to the expected risk."""

from dataclasses import astuple, dataclass

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.curves import CURVES, redraw_noise
from core.polynomial import UNIT, Polynomial, factor_degrees
from core.ridge import Ridge
from core.risk import Decomposition, Population
from pages.overfitting.sweep import drag_sweep, sweep, sweep_controls, truth_source
from pages.shared.columns import DATA, data_choice
from pages.shared.curve_data import CURVE_X, CURVE_Y, SYNTHETIC, truth_marks
from pages.shared.objective import LAM, equation
from pages.shared.polynomials import DEGREE, DEGREES, polynomial_script
from pages.shared.sampling import NOISE, SEED
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.palette import MODEL, MUTED, TRAIN, TRUTH, VALIDATION, tint
from ui.readouts import Readout
from ui.scene import Scene
from ui.script import Script
from ui.settings import Values
from ui.sliders import Count

SAMPLES = 25
EVEN_SIZE = Count("n", "Sample n", 20, (*range(16, 40, 2), *range(40, 101, 5)), limits=(16, 200), last=True)
PARTS = (("noise", MUTED), ("bias²", TRUTH), ("variance", TRAIN))


@dataclass(frozen=True)
class Repeats:
    x: Floats
    y: Floats  # (n, SAMPLES)
    clean_y: Floats
    ridges: dict[int, Ridge]
    population: Population

    def decompose(self, degree: int, lam: float) -> Decomposition:
        return self.population.decompose(self.ridges[degree], self.clean_y, lam)


@prepare(DATA, EVEN_SIZE, NOISE, SEED)
def repeats(s: Values) -> Repeats:
    truth = CURVES[s[DATA]].truth
    x, y = redraw_noise(truth, s[EVEN_SIZE], s[NOISE], s[SEED], SAMPLES)
    return Repeats(x, y, truth(x), factor_degrees(x, DEGREES, UNIT), Population(truth, s[NOISE], DEGREES[-1]))


def fits_chart(s: Values, fits: Polynomial) -> Chart:
    runs, x = repeats(s), np.linspace(-1, 1, 101)
    average = Polynomial(runs.ridges[s[DEGREE]].solve(runs.clean_y, s[LAM]), UNIT)
    drawn = [
        marks.line(*marks.strokes(list(x), list(fits(x))), tint(TRAIN, 0.4), f"{SAMPLES} fits", width=1),
        marks.train_dots(runs.x, runs.y[:, 0], 8, "one of the samples"),
        marks.fit_line(x, average(x), "average of all fits"),
        *truth_marks(s),
    ]
    note = f"Every sample has the same {len(runs.x)} evenly spaced x. Only the noise is drawn again."
    return Chart(f"The same model, fitted to {SAMPLES} samples", CURVE_X, CURVE_Y, drawn, note)


def parts_chart(s: Values) -> Chart:
    along, y = sweep(s), Axis("expected risk", 0, 0.7)
    bias, variance, noise = np.array([astuple(repeats(s).decompose(*model)) for model in along.models]).T
    tops = np.cumsum([0 * noise, noise, bias, variance], axis=0)
    cursor, handle = along.cursor(y)
    drawn = [
        marks.band(along.positions, low, high, color, name, alpha=0.4)
        for (name, color), low, high in zip(PARTS, tops, tops[1:], strict=False)
    ]
    drawn += [marks.series(along.positions, tops[-1], MODEL, "their sum"), cursor]
    note = "Exact averages over every possible draw of the noise, stacked from the bottom."
    return Chart("Where the risk comes from", along.axis, y, drawn, note, hint="drag the handle", handles=[handle])


def sentence(parts: Decomposition) -> str:
    if parts.squared_bias + parts.variance < 1e-9:
        return "With no noise and enough freedom, every sample gives the true function."
    if parts.squared_bias > 2 * parts.variance:
        return "Bias dominates: the fits agree with each other, and all miss the truth in the same way."
    if parts.variance > 2 * parts.squared_bias:
        return "Variance dominates: on average the fits follow the truth, but each one chases its own noise."
    return "Bias and variance are about even. The noise stays whatever you do: no model gets below it."


def scene(s: Values) -> Scene:
    runs = repeats(s)
    thetas = runs.ridges[s[DEGREE]].solve(runs.y, s[LAM])
    parts = runs.decompose(s[DEGREE], s[LAM])
    return Scene(
        [[fits_chart(s, Polynomial(thetas, UNIT))], [parts_chart(s)]],
        sentence(parts),
        equation(
            [
                Readout("bias", "bias²", parts.squared_bias, TRUTH, r"\text{E} \, (\bar{f} - f^*)^2"),
                "+",
                Readout("variance", "variance", parts.variance, TRAIN, r"\text{E} \, (\hat{f} - \bar{f})^2"),
                "+",
                Readout("noise", "noise", parts.noise, MUTED, r"\sigma^2"),
                "=",
                Readout("expected-risk", "", parts.expected_risk, formula=r"\text{risk}"),
            ]
        ),
        [Readout("mean-risk", f"mean risk of these {SAMPLES} fits", runs.population.risk(thetas).mean(), VALIDATION)],
    )


def code(s: Values) -> Script:
    body = """
x = np.linspace(-1, 1, n)
average_fit = fit(x, truth(x))  # the fit is linear in y, so the noise averages out
print("bias", risk(average_fit) - noise**2)
print("variance", noise**2 * sum(weights @ fit(x, bump)(nodes) ** 2 for bump in np.eye(n)))

samples = truth(x) + noise * np.random.default_rng(seed).standard_normal((repeats, n))
print("mean-risk", np.mean([risk(fit(x, y)) for y in samples]))
"""
    values = {"n": s[EVEN_SIZE], "noise": s[NOISE], "seed": s[SEED], "repeats": SAMPLES}
    return polynomial_script(truth_source(s) + body, degree=s[DEGREE], lam=s[LAM], domain=UNIT, **values)


def samples_file(s: Values) -> pd.DataFrame:
    runs = repeats(s)
    return pd.DataFrame({"x": runs.x, **{f"y{i}": y for i, y in enumerate(runs.y.T, 1)}})


VIEW = View(
    "many-samples",
    "Many samples",
    [
        data_choice("sine", SYNTHETIC),
        SEED.but(label="New samples"),
        *sweep_controls(degree=9),
        EVEN_SIZE,
        NOISE,
    ],
    scene,
    code,
    [Population.decompose, redraw_noise, Population.risk],
    {"sweep": drag_sweep},
    downloads={"data": samples_file},
)
