"""What picking a model on the test set does to the test MSE that gets reported."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.curves import CURVES
from core.polynomial import UNIT
from core.selection import Experiments, pick_and_report, run_experiments
from pages.overfitting.sweep import DEGREE_AXIS, noise_floor, truth_source
from pages.shared.columns import DATA, data_choice
from pages.shared.curve_data import SYNTHETIC
from pages.shared.objective import equation
from pages.shared.polynomials import DEGREE, DEGREES, polynomial_script
from pages.shared.sampling import NOISE, SEED
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.palette import MUTED, TEST, TRUTH, VALIDATION, YOURS
from ui.readouts import Readout, brief, counted, percent
from ui.scene import Scene
from ui.script import Script
from ui.settings import Values
from ui.sliders import Count

REPEATS = 400
TRAINING = 30
LOWEST = 3  # the candidates start here, so that even the first is a fair model
SIZES = (2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100)
TEST_SIZE = Count("test_size", "Test points", 5, SIZES)
CANDIDATES = DEGREE.but(label=f"Degrees {LOWEST} to", default=15, stops=DEGREES[LOWEST:], pace=None)
REPEAT = Count("repeat", "Experiment", 1, range(1, 41), limits=(1, REPEATS), pace=600)


@prepare(DATA, NOISE, SEED)
def experiments(s: Values) -> Experiments:
    truth = CURVES[s[DATA]].truth
    return run_experiments(truth, TRAINING, s[NOISE], s[SEED], degree=DEGREES[-1], repeats=REPEATS, test_size=SIZES[-1])


def outcomes(s: Values, size: int) -> Floats:
    """Reported and true risk when the test set picks, then the same when validation picks."""
    runs, tried = experiments(s), slice(LOWEST, s[CANDIDATES] + 1)
    test, population = runs.test[size - 1, tried], runs.population[tried]
    return np.ravel([pick_and_report(criterion, test, population) for criterion in (test, runs.validation[tried])])


def risk_axis(s: Values, times: float) -> Axis:
    """From 0 to a multiple of the first candidate's average risk."""
    return Axis("mean squared error", 0, times * max(experiments(s).population[LOWEST].mean(), 0.01))


def one_chart(s: Values, test: Floats, population: Floats) -> Chart:
    degrees, pick = LOWEST + np.arange(len(test)), int(test.argmin())
    x = replace(DEGREE_AXIS, low=LOWEST - 0.5)
    y = risk_axis(s, 2.8)
    drawn = [
        *noise_floor(s, x),
        marks.line([degrees[pick]] * 2, [test[pick], population[pick]], YOURS, "error in the report", width=7),
        marks.series(degrees, population, TRUTH, "population", symbol="star", dash="dash"),
        marks.series(degrees, test, TEST, "test", symbol="diamond-open"),
        marks.dots(degrees[pick], test[pick], TEST, symbol="circle-open", size=22),
    ]
    note = f"N = {TRAINING} evenly spaced training points. The ring marks the lowest test MSE."
    return Chart(f"Experiment {s[REPEAT]}: pick the lowest test MSE", x, y, drawn, note)


def average_chart(s: Values) -> Chart:
    x, y = Axis("test points (log scale)", 1.8, 110, log=True), risk_axis(s, 1.6)
    peeked, peeked_truth, honest, _ = np.array([outcomes(s, size) for size in SIZES]).T
    drawn = [
        marks.line([x.low, x.high], [s[NOISE] ** 2] * 2, MUTED, width=2, dash="dot"),
        marks.line([s[TEST_SIZE]] * 2, [y.low, y.high], YOURS, width=1.5),
        marks.band(SIZES, peeked, peeked_truth, YOURS, alpha=0.1),
        marks.series(SIZES, peeked, TEST, "reported", symbol="diamond-open"),
        marks.series(SIZES, peeked_truth, TRUTH, "true risk of that pick", symbol="star", dash="dash"),
        marks.series(SIZES, honest, VALIDATION, "reported if validation picks", symbol="square"),
    ]
    return Chart(f"The average of {REPEATS} experiments", x, y, drawn, "Each has new noise and a new test set.")


def sentence(s: Values, reported: float, truth: float) -> str:
    if truth < 1e-12:
        return "With no noise, every candidate is exact, and there is no luck to pick."
    if s[CANDIDATES] == LOWEST:
        return "With one candidate there is nothing to pick, and the test MSE is a fair estimate of its risk."
    off = f"{percent(abs(1 - reported / truth))} too {'low' if reported < truth else 'high'}"
    floor = " That is below the noise floor, which no model can reach." if reported < s[NOISE] ** 2 else ""
    best = f"The best of {s[CANDIDATES] + 1 - LOWEST} degrees on {counted(s[TEST_SIZE], 'test point')}"
    remedy = "Pick by validation, then test once, and the report is fair."
    return f"{best} reports {brief(reported)} on average, {off}.{floor} {remedy}"


def scene(s: Values) -> Scene:
    runs, tried, repeat = experiments(s), slice(LOWEST, s[CANDIDATES] + 1), s[REPEAT] - 1
    reported, truth, honest, honest_truth = outcomes(s, s[TEST_SIZE])
    return Scene(
        [
            [one_chart(s, runs.test[s[TEST_SIZE] - 1, tried, repeat], runs.population[tried, repeat])],
            [average_chart(s)],
        ],
        sentence(s, reported, truth),
        equation(
            [
                Readout("true-risk", "", truth, TRUTH, r"\text{true risk}"),
                "−",
                Readout("reported", "reported", reported, TEST, r"\min_d \, \text{test MSE}(d)"),
                "=",
                Readout("optimism", "", truth - reported, YOURS, r"\text{optimism}"),
            ]
        ),
        [
            Readout("honest-reported", "If validation picks: reported", honest, VALIDATION),
            Readout("honest-risk", "true risk", honest_truth, TRUTH),
        ],
    )


def code(s: Values) -> Script:
    body = f"""
x = np.linspace(-1, 1, {TRAINING})
ys = truth(x) + noise * np.random.default_rng(seed).standard_normal(({REPEATS}, len(x)))
rng = np.random.default_rng([seed, 1])
x_tests = rng.uniform(-1, 1, ({REPEATS}, {SIZES[-1]}))
y_tests = truth(x_tests) + noise * rng.standard_normal(x_tests.shape)

reported, true = [], []
for y, x_test, y_test in zip(ys, x_tests[:, :test_size], y_tests[:, :test_size]):
    fits = [fit(x, y, d) for d in range({LOWEST}, degree + 1)]
    errors = [np.mean((f(x_test) - y_test) ** 2) for f in fits]
    reported.append(min(errors))
    true.append(risk(fits[np.argmin(errors)]))
print("reported", np.mean(reported))
print("true-risk", np.mean(true))
"""
    values = {"test_size": s[TEST_SIZE], "noise": s[NOISE], "seed": s[SEED]}
    return polynomial_script(truth_source(s) + body, degree=s[CANDIDATES], lam=0, domain=UNIT, **values)


VIEW = View(
    "peeking",
    "Peeking",
    [
        data_choice("sine", SYNTHETIC),
        SEED.but(label="New samples"),
        REPEAT,
        TEST_SIZE,
        CANDIDATES,
        NOISE.but(shown=False),
    ],
    scene,
    code,
    [pick_and_report, run_experiments],
)
