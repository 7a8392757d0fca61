"""Four kinds of density, and how each scores on its own points and on held-out ones."""

import numpy as np

from core import mixture
from core.arrays import xy
from core.density import Density, Histogram, Kernels, mean_nll
from core.em import best_runs, em
from core.mixture import Mixture
from pages.density import components, downloads, drawing
from pages.density.data import SOURCE, roundings
from pages.density.drawing import axes_of, is_line, places
from pages.density.models import (
    BANDWIDTH,
    BINS,
    JITTER,
    LABELS,
    MODEL,
    START,
    STEP,
    K,
    Score,
    data_of,
    density_of,
    is_large,
    run,
    score,
    step_shown,
)
from pages.density.scripts import model_script
from pages.density.sweep import CURVE, SLIDERS, drag_sweep, setting_name, sweep_chart, sweep_of
from pages.shared.cloud_data import EDITING, CloudData, cloud_size
from pages.shared.columns import COLUMNS
from pages.shared.sampling import TEST
from ui import marks, palette
from ui.chart import Chart
from ui.lesson import View
from ui.marks import Trace
from ui.readouts import Readout, at_scale, brief, counted, decimal, thousandths, whole
from ui.scene import Panel, Scene
from ui.script import Script
from ui.settings import Values
from ui.surfaces import contours

CLOSE = 0.05  # NLLs per point that differ by less count as equally good
RIVALS = {"gaussian": "model", "histogram": "number of bins", "kde": "bandwidth", "mixture": "K"}
LEVELS = np.array([0.1, 0.5])  # of the contour lines, against the highest density


def family(s: Values, data: CloudData) -> Readout:
    """The model's formula, and a count of what it is made of."""
    d, k = len(s[COLUMNS]), s[K] if s[MODEL] == "mixture" else 1
    parameters = k * (1 + d + d * (d + 1) // 2) - 1
    label, size, formula = {
        "gaussian": ("parameters", parameters, r"\text{Normal}(x; \mu, \Sigma)"),
        "histogram": ("bins to a column", s[BINS], r"\frac{\text{count in the bin}}{N \cdot \text{bin size}}"),
        "kde": ("bumps", len(data.train), r"\frac{1}{N} \sum_n \text{Normal}(x; x_n, h^2)"),
        "mixture": ("parameters", parameters, r"\sum_k \pi_k \, \text{Normal}(x; \mu_k, \Sigma_k)"),
    }[s[MODEL]]
    return Readout("size", label, size, formula=f"p(x) = {formula}", style=whole)


def size_note(shown: Density) -> str:
    """How large a bin or a bump is, in the data's own units."""
    if isinstance(shown, Histogram):
        return f" Bin size {' × '.join(at_scale(w, brief)(w) for w in shown.width)}."
    return (
        f" A bump's σ is {' by '.join(at_scale(h, brief)(h) for h in shown.h)}." if isinstance(shown, Kernels) else ""
    )


def point_marks(s: Values, data: CloudData, density: Density, now: Score) -> list[Trace]:
    train, test = drawing.data_dots(s, data)
    if s[MODEL] == "mixture" and isinstance(density, Mixture):
        key = marks.dots([], [], palette.MUTED, "training, colored by its shares")
        test = marks.dots(test["x"], test["y"], palette.MUTED, test["name"], symbol="diamond-open", size=6)
        return [key, test, components.soft_dots(s, data, density)]
    if s[MODEL] != "histogram":
        return [train, test]
    lost = now.lost[-drawing.MOST_DOTS :]
    name = "in an empty bin" + f" of all {len(s[COLUMNS])} columns" * (len(s[COLUMNS]) > 2)
    x, y = (along[lost] for along in places(s, data.test.x, "test"))
    return [train, test, marks.dots(x, y, palette.MISTAKE, name, symbol="circle-open", size=15)]


def density_chart(s: Values, data: CloudData, density: Density, now: Score) -> Chart:
    shown, picture = density.marginal(2), None
    if is_line(s):
        drawn = drawing.curve_marks(shown, axes_of(s)[0], 0 if s[MODEL] == "mixture" else 0.2)
    else:
        across, up, p = drawing.surface(s, shown)
        picture, drawn = drawing.shade(s, p), []
        if s[MODEL] == "kde":
            drawn = [
                marks.line(
                    *contours(across, up, p, LEVELS * p.max()), palette.MODEL, "10% and 50% of the peak", width=1
                )
            ]
        elif s[MODEL] == "gaussian" and isinstance(shown, Mixture):
            drawn = [
                marks.line(*xy(components.ellipses(shown, 2)[0].T), palette.MODEL, "2 standard deviations", width=2.5)
            ]
    drawn += point_marks(s, data, density, now)
    if s[MODEL] == "mixture" and isinstance(shown, Mixture):
        drawn = [*components.component_marks(s, shown), *drawn, *components.number_marks(s, shown)]
    title = "The density" if is_line(s) else "The density, shaded"
    width = (2.5 if isinstance(shown, Mixture) else 1.8) if drawing.is_to_scale(s) else 3.1
    note = drawing.data_note(s, data) + size_note(shown)
    return drawing.chart(s, title, drawn, note, shading=picture, editable=drawing.editable(data), width=width)


def verdict(s: Values, now: Score) -> str:
    """How this setting does on the test points, against the best stop of its slider."""
    if now.test_nll is None:
        return "Without test points, a fit to noise looks like a better fit."
    if not s[CURVE] or s.hurried:
        return f"The test NLL is {decimal(now.test_nll)}, and the training NLL {decimal(now.train_nll)}."
    sweep = sweep_of(s)
    best = int(sweep.test.argmin())
    at, least = sweep.positions[best], sweep.test[best]
    if now.test_nll <= least + CLOSE:
        return f"No other {RIVALS[s[MODEL]]} on the chart does clearly better on the held-out test points."
    if s[MODEL] == "gaussian":
        other = {"kde": "kernel estimate"}.get(name := list(LABELS)[int(at)], name)
        return f"On the test points the {other} does better: its NLL is {decimal(least)}, not {decimal(now.test_nll)}."
    value = s[SLIDERS[s[MODEL]]]
    against = f"The test NLL is {decimal(now.test_nll)}, against {decimal(least)} with {setting_name(s[MODEL], at)}."
    if s[MODEL] == "mixture" and is_large(s):  # the two fits saw different points, so neither is to blame
        return f"{against.removesuffix('.')} fitted to a sample."
    if value == at or (s[MODEL] == "mixture" and s[START] == "lone"):
        return against
    if (value > at) == (s[MODEL] == "kde"):
        return f"Too coarse: more detail would suit the test points too. {against}"
    if now.train_nll < sweep.train[best]:
        return f"Overfitting: the extra detail suits only the training points. {against}"
    return against


def sentence(s: Values, data: CloudData, density: Density, now: Score) -> str:
    if isinstance(density, Mixture) and components.collapsed_now(s):
        return components.collapse_sentence(s, data, density)
    if lost := int(now.lost.sum()):
        remedy = "fewer columns" if len(s[COLUMNS]) > 2 else "kernels"
        return (
            f"{counted(lost, 'test point')} fell where the histogram has no training point, and so a density of 0."
            f" log 0 is −∞, so the test NLL is infinite, however well the others do. Use fewer bins, or {remedy}."
        )
    if s[MODEL] == "mixture":
        if step_shown(s) < run(s).steps:
            return components.step_sentence(s)
        return f"{components.end_sentence(s)} {verdict(s, now)}"
    if s[MODEL] == "gaussian":
        return f"The most likely Gaussian has the training points' own mean and spread. {verdict(s, now)}"
    if isinstance(density, Kernels) and not s[JITTER] and np.any(density.h < roundings(s) / 2):
        return (
            "These bumps are narrower than the step that the data was rounded to. Rounded values repeat exactly, so"
            " spikes on them can score well even on test points. Turn on Jitter to undo the rounding."
        )
    return verdict(s, now)


def scene(s: Values) -> Scene:
    drawing.check(s)
    data, density, now = data_of(s), density_of(s), score(s)
    columns: list[list[Panel]] = [[density_chart(s, data, density, now)], [sweep_chart(s, now)]]
    if isinstance(density, Mixture):
        columns.append([components.component_sheet(s, density)])
    return Scene(
        columns,
        sentence(s, data, density, now),
        [
            family(s, data),
            Readout("train-nll", "training NLL", now.train_nll, palette.TRAIN, r"-\frac{1}{N} \sum_n \log \, p(x_n)"),
        ],
        [
            Readout("log-likelihood", "training log-likelihood", now.log_likelihood, style=thousandths),
            Readout("test-nll", "test NLL", now.test_nll, palette.TEST),
        ],
    )


def code(s: Values) -> Script:
    drawing.check(s)
    test = data_of(s).test
    ending = 'd = x.shape[1]\nprint("log-likelihood", log_p(x, d).sum())\nprint("train-nll", -log_p(x, d).mean())'
    if test:
        return model_script(s, f'{ending}\nprint("test-nll", -log_p(x_test, d).mean())', x_test=test.x)
    return model_script(s, ending)


VIEW = View(
    "fit",
    "Fit",
    [MODEL, *SOURCE, cloud_size(200), TEST.but(default=0.5), BINS, BANDWIDTH, JITTER, K, START, STEP, CURVE],
    scene,
    code,
    [mean_nll, Histogram.log_density, Kernels.log_density, mixture.e_step, mixture.m_step, em, best_runs],
    {**EDITING, "sweep": drag_sweep},
    downloads=downloads.FITTED,
)
