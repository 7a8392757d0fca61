"""Data and model uncertainty as two bands around a curve."""

from dataclasses import replace

import numpy as np

from core import bands
from core.arrays import Floats
from core.bands import REACH, REPEATS
from pages.shared.columns import DATA, table_of
from pages.shared.curve_data import (
    EDITING,
    CurveData,
    X,
    Y,
    any_curve_data,
    curve_file,
    curve_of,
    curve_size,
    curve_source,
    table_rows,
    truth_marks,
)
from pages.shared.sampling import NOISE, SEED, slider_along
from pages.shared.supervised import style_for
from pages.uncertainty.band_fit import CHECKED, Bands, bands_script, fitted, gapped, points_held, predictions, repeated
from pages.uncertainty.kinds import DATA_COLOR, GAP, MODEL_COLOR, gap_edges, gap_ends, gap_note
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.lesson import View
from ui.palette import MUTED, TEST, TRAIN, TRUTH, YOURS, tint
from ui.readouts import Readout, percent
from ui.scene import Scene
from ui.settings import Values

FEWEST_SPARE = 5  # points beyond those that the curve uses up, for an estimate of the noise
POOR_COVERAGE = 0.6
PROBE = slider_along("probe", "Probe x", lambda s: any_curve_data(s).x_axis, 0.5)


def probe_of(s: Values) -> float:
    return float(np.clip(s[PROBE], *gapped(s).domain))


@prepare(DATA, X, Y, SEED)
def table_variance(s: Values) -> float:
    return float(table_rows(s).y.var())


def band_chart(s: Values, data: CurveData, x: Floats, fit: Bands) -> Chart:
    f, model = fit.at(x)
    scatter, doubt, total = (REACH * np.sqrt(variance) for variance in (fit.noise, model, fit.noise + model))
    train, hidden = data.drawn_train, data.drawn_test
    size = marks.dot_size(len(train) + len(data.test)) - 1
    drawn = [
        gap_edges(gap_ends(s, *data.domain), data.y_axis),
        marks.band(x, f - scatter, f + scatter, DATA_COLOR, "data band", alpha=0.2),
        marks.band(x, f - doubt, f + doubt, MODEL_COLOR, "model band", alpha=0.27),
        marks.line([*x, np.nan, *x], [*(f - total), np.nan, *(f + total)], MUTED, "total", width=1.5),
        marks.line([probe_of(s)] * 2, [data.y_axis.low, data.y_axis.high], tint(YOURS, 0.6), width=1.5),
        *truth_marks(s),
        marks.train_dots(train.x, train.y, size, ""),
        marks.test_dots(hidden.x, hidden.y, size, "hidden"),
        marks.fit_line(x, f),
    ]
    chart = data.chart(f"Two bands, each ±{REACH} standard deviations", drawn, width=1.5)
    return replace(chart, note=gap_note(chart.note, len(data.test), len(data.train)))


def variance_chart(s: Values, data: CurveData, x: Floats, fit: Bands, here: float) -> Chart:
    top = 1.6 * table_variance(s) if table_of(s) else 0.5 if curve_of(s) else data.y_axis.span**2 / 12
    total, probe = fit.noise + fit.at(x)[1], probe_of(s)
    truth = [marks.truth_line(x[[0, -1]], [s[NOISE] ** 2] * 2, "true noise²")] if curve_of(s) else []
    drawn = [
        marks.band(x[[0, -1]], 0, fit.noise, DATA_COLOR, "data", alpha=0.3),
        marks.band(x, fit.noise, total, MODEL_COLOR, "model, stacked on it", alpha=0.27),
        marks.line(x, total, MUTED, width=1.5),
        *truth,
        marks.line([probe, probe], [0, here], YOURS, width=2),
    ]
    across = replace(data.x_axis, title="") if curve_of(s) else data.x_axis
    handle = Handle("probe", "Probe", probe, here)
    return Chart(
        "Variances add up", across, Axis("variance", 0, top), drawn, handles=[handle], hint="drag the probe", height=1.3
    )


def coverage_chart(data: CurveData, covered: tuple[Floats, Floats]) -> Chart:
    drawn = [
        marks.line([-1, 1], [95, 95], TRUTH, width=1.5, dash="dash"),
        marks.line(CHECKED, 100 * covered[0], MODEL_COLOR, "model band holds f*", width=2),
        marks.line(CHECKED, 100 * covered[1], TEST, "total holds a new y", width=2, dash="dot"),
    ]
    share = Axis("held", -4, 108, ticks={0: "0%", 50: "50%", 95: "95%"})
    return Chart(f"Checked on {REPEATS} more samples", replace(data.x_axis, title=""), share, drawn)


def sentence(s: Values, fit: Bands, model: float) -> str:
    if fit.posterior.n - fit.posterior.used[0] < FEWEST_SPARE:
        return "With so few points, the fit can hardly tell noise from curve, so trust neither band. Add more points."
    share = model / (model + fit.noise)
    if share > 0.5:
        kind = "doubt about the curve. Points near it would cut that"
    else:
        kind = "scatter around the curve. More points cannot cut that"
    said = f"At the probe, {percent(max(share, 1 - share))} of the variance is {kind}."
    if (covered := repeated(s)) and covered[0].min() < POOR_COVERAGE:
        return f"{said} In places the model band often misses f*: it allows only for curves that smooth bumps can make."
    return said if curve_of(s) else f"{said} This model takes the scatter to be the same at every x."


def checks(s: Values) -> list[Readout]:
    if covered := repeated(s):
        return [
            Readout("true-variance", "true noise²", s[NOISE] ** 2, TRUTH),
            Readout("model-coverage", "model band holds f*", covered[0].mean(), style=percent),
            Readout("total-coverage", "total holds a new y", covered[1].mean(), TEST, style=percent),
        ]
    train, hidden = points_held(s)
    return [
        Readout("train-coverage", "points inside total", train, TRAIN, style=percent),
        Readout("gap-coverage", "hidden points inside", hidden, TEST, style=percent),
    ]


def scene(s: Values) -> Scene:
    data, fit, covered = gapped(s), fitted(s), repeated(s)
    x, model = np.linspace(*data.domain, 101), float(fit.at(np.array([probe_of(s)]))[1][0])
    style = style_for(data.y_axis)
    beside = [variance_chart(s, data, x, fit, fit.noise + model), *([coverage_chart(data, covered)] if covered else [])]
    return Scene(
        [[band_chart(s, data, x, fit)], beside],
        sentence(s, fit, model),
        [
            Readout("data-variance", "data", fit.noise, DATA_COLOR, r"\sigma^2", style),
            "+",
            Readout("model-variance", "model", model, MODEL_COLOR, r"\text{Var} \, f(x)", style),
            "=",
            Readout("total-variance", "total, at the probe", fit.noise + model, YOURS, r"\text{Var} \, y", style),
        ],
        checks(s),
    )


VIEW = View(
    "bands",
    "Two bands",
    [
        *curve_source("sine"),
        curve_size(80).but(last=False),
        GAP.but(default=lambda s: 0.25 if curve_of(s) else 0.0, follows=("data",)),
        NOISE.but(last=False),
        PROBE,
    ],
    scene,
    lambda s: bands_script(s, probe_of(s)),
    [bands.bumps, bands.fit_posterior, bands.Posterior.predict, bands.within_band, bands.coverage],
    {**EDITING, "probe": lambda _s, to: {PROBE: to.x}},
    downloads={"data": curve_file, "predictions": predictions},
)
