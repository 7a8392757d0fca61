"""A calibration plot, and a temperature that mends an overconfident model."""

import numpy as np

from core import calibration
from core.calibration import BINS, COLDEST, HOTTEST, Reliability, reliability
from core.classifiers import error_rate
from pages.shared.class_data import class_names
from pages.shared.columns import table_of
from pages.uncertainty.held_out import (
    LAM,
    NOISE,
    SIZE,
    SOURCE,
    TEMPERATURES,
    calibration_script,
    classes_of,
    probabilities_file,
    rows_file,
    scored,
    split,
    valleys,
)
from ui import marks
from ui.chart import Axis, Chart, Handle
from ui.choices import Switch
from ui.lesson import View
from ui.palette import MISTAKE, MODEL, MUTED, TEST, TRAIN, VALIDATION, YOURS, tint
from ui.readouts import Readout, brief, percent
from ui.scene import Gesture, Scene
from ui.settings import Changes, Values, shorten
from ui.sliders import Slider, steps

STOPS = (*steps(COLDEST, 3.9, 0.1), *steps(4, 9.8, 0.2), *steps(10, HOTTEST, 1))
TEMPERATURE = Slider("temperature", "Temperature T", 1.0, STOPS, pace=90)
REVEAL = Switch("reveal", "Show the optimizer's T", False)
CLOSE = 1.15  # a temperature within this factor of the best is about right


def forecast_axis(s: Values) -> Axis:
    classes = classes_of(s)
    of = shorten(class_names(s)[classes[1]], 18) if len(classes) == 2 else "a class"
    return Axis(f"probability given to {of}", -0.03, 1.03)


def calibration_chart(s: Values, yours: Reliability) -> Chart:
    validation = scored(s)[1]
    other = reliability(validation.p(valleys(s)[2] if s[REVEAL] else 1), validation.y)
    drawn = [
        marks.truth_line([0, 1], [0, 1], "calibrated"),
        marks.line(*marks.strokes([yours.said] * 2, [yours.said, yours.happened]), tint(MISTAKE, 0.6), width=2),
        marks.line(other.said, other.happened, *((MODEL, "optimizer's T") if s[REVEAL] else (MUTED, "T = 1")), width=2),
        marks.series(yours.said, yours.happened, YOURS, "your T", size=11),
    ]
    counts = [len(part) for part in split(s)]
    note = "{:,} training, {:,} validation and {:,} test rows.".format(*counts)
    if table := table_of(s):
        dropped = len(table.frame) - sum(counts)
        note += f" Incomplete rows dropped: {dropped:,}." * bool(dropped) + f" Data: {table.credit}."
    happened = Axis("how often it came true", -0.03, 1.03)
    return Chart("Calibration, on the validation rows", forecast_axis(s), happened, drawn, note, width=1.5)


def counts_chart(s: Values, yours: Reliability) -> Chart:
    bars = marks.boxes((yours.bins + 0.08) / BINS, (yours.bins + 0.92) / BINS, 0, 100 * yours.share, YOURS, alpha=0.5)
    note = "A dot with few forecasts is noisy."
    return Chart(
        "Forecasts behind each dot", forecast_axis(s), Axis("% of forecasts", 0, 100), [bars], note, width=0.85
    )


def valley_chart(s: Values, now: float) -> Chart:
    train, validation, best = valleys(s)
    top = round(2.2 * float(np.log(len(classes_of(s)))), 1)
    at = [best, best] if s[REVEAL] else []
    drawn = [
        marks.line(at, [0, top][: len(at)], MODEL, width=2, dash="dot"),
        marks.line(TEMPERATURES, train, TRAIN, "training", width=2, dash="dash"),
        marks.line(TEMPERATURES, validation, VALIDATION, "validation"),
    ]
    across = Axis("temperature T", COLDEST, HOTTEST, log=True, ticks={t: f"{t:g}" for t in (0.1, 0.3, 1, 3, 10, 30)})
    handle = Handle("heat", "Temperature", s[TEMPERATURE], now)
    return Chart("NLL as T changes", across, Axis("NLL", 0, top), drawn, handles=[handle], hint="drag T", width=1.15)


def sentence(s: Values, error: float) -> str:
    best, now = valleys(s)[2], s[TEMPERATURE]
    if error == 0:
        return "No validation row is misclassified, so a colder T never scores worse. These rows cannot set T."
    if best > CLOSE * now:
        return "Overconfident: on rows that it has not seen, the model is surer than it should be. Raise T."
    if best < now / CLOSE:
        return "Underconfident: on rows that it has not seen, the model hedges more than it needs to. Lower T."
    return "This T is near the best in the slider's range. T changes how sure the model is, but none of its decisions."


def scene(s: Values) -> Scene:
    _, validation, test = scored(s)
    t = s[TEMPERATURE]
    yours, nll = reliability(validation.p(t), validation.y), validation.nll(t)
    error = error_rate(validation.scores.argmax(axis=0), validation.y)
    formula = r"-\frac{1}{N} \sum_n \log \, \text{softmax}(f(x_n) / T)_{y_n}"
    return Scene(
        [[calibration_chart(s, yours)], [counts_chart(s, yours)], [valley_chart(s, nll)]],
        sentence(s, error),
        [Readout("validation-nll", "validation NLL", nll, VALIDATION, formula)],
        [
            Readout("calibration-error", "calibration error", yours.error, MISTAKE, style=percent),
            Readout("validation-error", "misclassified", error, style=percent),
            Readout("test-nll", "test NLL", test.nll(t), TEST),
            Readout("best-temperature", "best T", valleys(s)[2] if s[REVEAL] else None, style=brief, absent="hidden"),
        ],
    )


def heat(_s: Values, to: Gesture) -> Changes:
    return {TEMPERATURE: float(f"{min(max(to.x, COLDEST), HOTTEST):.3g}")}


VIEW = View(
    "calibration",
    "Calibration",
    [*SOURCE, TEMPERATURE, LAM, SIZE, NOISE, REVEAL],
    scene,
    lambda s: calibration_script(s, s[TEMPERATURE], optimize=s[REVEAL]),
    [
        calibration.log_tempered,
        calibration.tempered_nll,
        calibration.best_temperature,
        reliability,
        calibration.fit_scores,
    ],
    {"heat": heat},
    downloads={"data": rows_file, "probabilities": lambda s: probabilities_file(s, s[TEMPERATURE])},
)
