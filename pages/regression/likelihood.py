"""The curve as the center of Gaussian bells: least NLL is least MSE."""

from dataclasses import replace

import numpy as np

from core import likelihood
from core.arrays import Floats
from core.likelihood import best_sigma, gaussian_nll, log_density, nll_terms
from core.polynomial import Polynomial
from pages.shared.columns import COLUMN_CHOICES
from pages.shared.curve_data import (
    EDITING,
    SAMPLE,
    CurveData,
    any_curve_data,
    curve_data,
    curve_file,
    curve_size,
    curve_source,
    predictions_file,
)
from pages.shared.objective import NLL, equation
from pages.shared.polynomials import (
    DEGREE,
    curve_grid,
    fitted,
    is_lost_in_rounding,
    rank_warning,
    sample_script,
    summaries,
)
from pages.shared.sampling import NOISE
from pages.shared.supervised import style_for
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.lesson import View
from ui.palette import MODEL, TRAIN, YOURS
from ui.readouts import Readout, brief
from ui.scene import Gesture, Scene
from ui.script import Script
from ui.settings import Changes, Values
from ui.sliders import Slider, round_step, steps

BELLS = np.array([-0.85, -0.45, -0.05, 0.35, 0.75])  # where they stand, in u


def unit(s: Values) -> float:
    """One stop of the sliders, in the units of y."""
    return round_step(any_curve_data(s).y_axis.span, 200)


def in_units(name: str, label: str, default: int, low: int, high: int, least: float) -> Slider:
    """A slider whose default and stops are counted in `unit`s."""

    def stops(s: Values) -> tuple[float, ...]:
        return steps(low * unit(s), high * unit(s), unit(s))

    def limits(s: Values) -> tuple[float, float]:
        return least * (min(1, unit(s)) if least > 0 else max(1, unit(s))), 1e12 * max(1, unit(s))

    follows = ("data", *COLUMN_CHOICES)
    return Slider(name, label, lambda s: stops(s)[default - low], stops, limits=limits, follows=follows)


SIGMA = in_units("sigma", "Width σ", 20, 2, 60, least=1e-12)
SHIFT = in_units("shift", "Shift", 20, -40, 40, least=-1e12)
TILT = in_units("tilt", "Tilt", 0, -40, 40, least=-1e12)


def your_curve(s: Values) -> Polynomial:
    """The least-squares curve, raised by `shift` and tilted by `tilt` at each end."""
    best = fitted(s)
    theta = best.theta.copy()
    theta[:2] += [s[SHIFT], s[TILT]]
    return Polynomial(theta, best.domain)


def bell_chart(s: Values, data: CurveData, f: Polynomial) -> Chart:
    low, high = data.domain
    at = low + (BELLS + 1) / 2 * (high - low)
    offsets = s[SIGMA] * np.linspace(-3.2, 3.2, 49)
    width = np.exp(log_density(offsets, s[SIGMA])) * unit(s) * 4.5  # equal areas, until the bells would touch
    width *= data.x_axis.span * min(1, 0.145 / width.max())
    outline = (
        [at, *(at + w for w in width), at, at],
        [f(at) + o for o in (offsets[0], *offsets, offsets[-1], offsets[0])],
    )
    x, middle = curve_grid(data), np.array([(low + high) / 2])
    drawn = [
        marks.area(*marks.strokes(*outline), YOURS, "p(y | x)", alpha=0.2, edge=1.2),
        data.dots()[0],
        marks.line(x, fitted(s)(x), MODEL, "least squares", width=2, dash="dot"),
        marks.line(x, f(x), YOURS, "your curve"),
    ]
    handle = Handle("raise", "Your curve", middle[0], f(middle)[0])
    return data.chart("A bell at every x", drawn, handles=[handle], width=2.1, hint="drag the handle")


def valley(title: str, x: Axis, y: Axis, curve: tuple[Floats, Floats], best: float, now: tuple[float, float]) -> Chart:
    """One quantity along one slider, with its minimum and the learner's place on it."""
    drawn = [
        marks.line([best, best], [y.low, y.high], MODEL, width=1.5, dash="dot"),
        marks.line(*curve, TRAIN),
        marks.dots(x.clamp(now[0]), y.clamp(now[1]), YOURS, size=14),
    ]
    return Chart(title, x, y, drawn, "You are above the top of the chart." if now[1] > y.high and x.title else "")


@prepare(*SAMPLE)
def loss_axes(s: Values) -> tuple[Axis, Axis]:
    """Ranges for the MSE and the NLL that suit any degree, from the fits of degree 1 and 7."""
    train, step = summaries(s)[0], unit(s)
    stiff, flexible = (train.mse(train.solve(train.factor(degree), 0)) for degree in (1, 7))
    least = max(flexible, (2 * step) ** 2)
    low = round(float(sum(nll_terms(least, np.sqrt(least)))) - 0.3, 1)
    return Axis("MSE", 0, stiff + (42 * step) ** 2), Axis("NLL", low, low + 4)


def valleys(s: Values, residuals: Floats) -> list[list[Chart]]:
    step, sigma, now = unit(s), s[SIGMA], float(np.mean(residuals**2))
    shift_axis, sigma_axis = Axis("shift", -42 * step, 42 * step), Axis("σ", 0, 61 * step)
    mse_axis, nll_axis = loss_axes(s)

    shifts, sigmas = shift_axis.grid(85), sigma_axis.grid(123)[1:]
    best_shift = s[SHIFT] + residuals.mean()
    along_shift = residuals.var() + (shifts - best_shift) ** 2
    nll = gaussian_nll(residuals, sigma)
    by_shift, by_sigma = np.add(*nll_terms(along_shift, sigma)), np.add(*nll_terms(now, sigmas))
    return [
        [
            valley(
                "MSE as the curve shifts",
                replace(shift_axis, title=""),
                mse_axis,
                (shifts, along_shift),
                best_shift,
                (s[SHIFT], now),
            ),
            valley("NLL as the curve shifts", shift_axis, nll_axis, (shifts, by_shift), best_shift, (s[SHIFT], nll)),
        ],
        [valley("NLL as σ changes", sigma_axis, nll_axis, (sigmas, by_sigma), best_sigma(residuals), (sigma, nll))],
    ]


def sentence(s: Values, sigma_hat: float) -> str:
    if s[SHIFT] or s[TILT]:
        return (
            "Each point scores the height of its bell. Move your curve onto the dotted one:"
            " the MSE and the NLL reach their minimum together, whatever σ is."
        )
    if sigma_hat < 1e-6 * unit(s):
        return "This curve passes through every point, so the NLL has no minimum: it falls without end as σ shrinks."
    fit = (
        "about right" if abs(s[SIGMA] / sigma_hat - 1) < 0.08 else "too wide" if s[SIGMA] > sigma_hat else "too narrow"
    )
    bells = f"Its bells are {fit}: the best σ is √MSE = {style_for(curve_data(s).y_axis, brief)(sigma_hat)}."
    return f"This is the curve of least MSE, and so of least NLL. {bells}"


def scene(s: Values) -> Scene:
    data, f = curve_data(s), your_curve(s)
    residuals = data.train.y - f(data.train.x)
    sigma_hat, style = best_sigma(residuals), style_for(data.y_axis)
    misfit, width = map(float, nll_terms(sigma_hat**2, s[SIGMA]))
    return Scene(
        [[bell_chart(s, data, f)], *valleys(s, residuals)],
        rank_warning(s) if is_lost_in_rounding(s) else sentence(s, sigma_hat),
        equation(
            [
                Readout("nll", "NLL", gaussian_nll(residuals, s[SIGMA]), YOURS, NLL),
                "=",
                Readout("misfit", "", misfit, formula=r"\text{MSE} / (2\sigma^2)"),
                "+",
                Readout("width", "", width, formula=r"\frac{1}{2} \, \log(2\pi\sigma^2)"),
            ]
        ),
        [
            Readout("your-mse", "your MSE", sigma_hat**2, YOURS, style=style),
            Readout("best-sigma", "best σ = √MSE", sigma_hat, style=style),
        ],
    )


def raise_curve(s: Values, to: Gesture) -> Changes:
    best = fitted(s)
    shift = to.y - best(np.array([np.mean(best.domain)]))[0]
    return {SHIFT: float(f"{round(shift / unit(s)) * unit(s):.12g}")}


def code(s: Values) -> Script:
    body = """
        yours = fit(x, y)(x) + shift + tilt * features(x)[:, 1]
        density = -((y - yours) ** 2) / (2 * sigma**2) - 0.5 * np.log(2 * np.pi * sigma**2)  # its log
        print("nll", -density.mean())
        print("your-mse", np.mean((y - yours) ** 2))
    """
    return sample_script(s, body, sigma=s[SIGMA], shift=s[SHIFT], tilt=s[TILT])


VIEW = View(
    "likelihood",
    "Likelihood",
    [
        *curve_source("sine"),
        curve_size(60).but(shown=False),
        NOISE.but(shown=False),
        SIGMA.but(pace=90),
        SHIFT,
        TILT,
        DEGREE.but(stops=range(1, 16), pace=None),
    ],
    scene,
    code,
    [log_density, gaussian_nll, nll_terms, likelihood.best_sigma],
    {**EDITING, "raise": raise_curve},
    downloads={"data": curve_file, "predictions": lambda s: predictions_file(s, your_curve(s))},
)
