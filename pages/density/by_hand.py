"""Slide and stretch one bell over fixed samples, and climb to the most likely one."""

import numpy as np
import pandas as pd

from core import bell
from core.arrays import Floats, xy
from core.bell import climb, log_likelihood, most_likely
from core.likelihood import log_density
from pages.density.values import MOST_SAMPLES, SOURCE, Column, column, values_file
from pages.shared.sampling import slider_along
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.choices import Switch
from ui.lesson import View
from ui.marks import Trace
from ui.palette import MODEL, MUTED, TRAIN, YOURS, tint
from ui.readouts import Readout, at_scale, brief, decimal, significant
from ui.scene import Gesture, Scene, UnusableError
from ui.script import Script, script
from ui.settings import Changes, Values
from ui.sheet import Entry, Sheet
from ui.sliders import Count, Slider, steps_across
from ui.surfaces import contours, shading

STEPS = 30
MOST_DOTS = 600
DROPS = np.array([0.02, 0.1, 0.25, 0.5, 1, 2, 4, 8])  # of the contour lines below the top, per sample
NEAR = 0.005  # per sample


def window(s: Values) -> tuple[Axis, Axis]:
    """The bells that the surface shows."""
    axis = column(s).axis
    return Axis("center μ", axis.low, axis.high), Axis("width σ", 0, 0.4 * axis.span)


def sigmas(s: Values) -> tuple[float, ...]:
    return steps_across(0, window(s)[1].high, 50)[1:]


def unit(s: Values) -> float:
    """What the limits of μ and σ are counted in. A visitor's own data may be of any size."""
    return column(s).axis.span if s.uploaded else 1


def center_limits(s: Values) -> tuple[float, float]:
    middle = column(s).axis.middle if s.uploaded else 0
    return middle - 1e12 * unit(s), middle + 1e12 * unit(s)


def written(s: Values, value: float, digits: int = 6) -> str:
    return at_scale(column(s).axis.span, lambda v: significant(v, digits))(value)


RESETS = ("data", "x", "seed", "values")
MU = slider_along("mu", "", lambda s: window(s)[0], 0.62).but(
    label=lambda s: "Start μ" if s[STEP] else "Center μ", limits=center_limits, follows=RESETS
)
SIGMA = Slider(
    "sigma",
    lambda s: "Start σ" if s[STEP] else "Width σ",
    lambda s: sigmas(s)[len(sigmas(s)) // 4],
    sigmas,
    limits=lambda s: (1e-15 * unit(s), 1e12 * unit(s)),
    follows=RESETS,
)
STEP: Count = Count("step", "Climb", 0, range(STEPS + 1), pace=160, follows=("mu", "sigma"))
REVEAL = Switch("reveal", "Show the MLE", False)


def samples(s: Values) -> Column:
    data = column(s)
    if len(data.x) < 2 or not np.ptp(data.x):
        x = data.x[:1]
        raise UnusableError(
            "A bell needs at least two different values. On one value, a narrower bell is always more likely, so there"
            " is no best σ. Add a value, or take other rows.",
            Chart("The samples", data.axis, Axis.bare(-1, 1), [marks.train_dots(x, 0 * x, 12, "samples")]),
        )
    return data


def path(s: Values) -> Floats:
    return climb(samples(s).x, s[MU], s[SIGMA], s[STEP])


def bell_chart(s: Values, data: Column, mu: float, sigma: float) -> Chart:
    def p(x: Floats, mu: float = mu, sigma: float = sigma) -> Floats:
        return np.exp(log_density(x - mu, sigma))

    top = 0.85 / most_likely(data.x)[1]
    x = np.union1d(data.axis.grid(160), (mu + sigma * np.linspace(-4, 4, 41)).clip(data.axis.low, data.axis.high))
    best = data.axis.grid(160 if s[REVEAL] else 0)
    every = -(-len(data.x) // MOST_DOTS)
    dots, note = data.x[::every], data.note + f" One in {every:,}, by rank, is drawn." * (every > 1)
    drawn = [
        marks.band(x, 0, p(x), YOURS, alpha=0.08),
        marks.line(*marks.strokes([dots, dots], [0, p(dots)]), TRAIN, "density of each", width=2),
        marks.line(x, p(x), YOURS, "your bell"),
        marks.line(best, p(best, *most_likely(data.x)), MODEL, "MLE" if s[REVEAL] else "", dash="dot"),
        marks.train_dots(dots, 0 * dots, marks.dot_size(len(dots)) + 2, "samples"),
    ]
    side = sigma if mu + sigma <= data.axis.high else -sigma
    peak, shoulder = p(np.array([mu, mu + side]))
    handles = [
        Handle("center", "The bell's center μ", mu, min(peak, 0.97 * top)),
        Handle("width", "The bell's width σ", mu + side, min(shoulder, 0.6 * top)),
    ]
    y = Axis("density p(x)", -0.04 * top, top)
    return Chart("Your bell", data.axis, y, drawn, note, "drag the peak or the side", 3, handles=handles)


def score_sheet(s: Values, x: Floats, log_p: Floats) -> Sheet:
    shown = len(x) if len(x) <= MOST_SAMPLES else MOST_SAMPLES - 1
    rows: list[list[Entry]] = [
        [written(s, value), significant(np.exp(score), 3), decimal(score)]
        for value, score in zip(x[:shown], log_p, strict=False)
    ]
    if shown < len(x):
        rows.append([f"{len(x) - shown:,} more", "", decimal(log_p[shown:].sum())])
    rows.append(["sum", "", Readout("sum", "", float(log_p.sum()), YOURS)])
    return Sheet("Each sample's score", ["x", "p(x)", "log p(x)"], rows, width=1.35)


@prepare(*SOURCE)
def hill(s: Values) -> tuple[str, Trace]:
    x, (mu, sigma) = samples(s).x, (axis.grid(121) for axis in window(s))
    sigma[0] = sigma[1] / 10
    drop = (log_likelihood(x, *most_likely(x)) - log_likelihood(x, mu, sigma[:, None])) / len(x)
    rings = marks.line(*contours(mu, sigma, np.log1p(drop), np.log1p(DROPS)), tint(MUTED, 0.55), width=1)
    return shading(np.zeros(drop.shape, np.int64), np.exp(-1.5 * drop.clip(0, 50)), [TRAIN]), rings


def hill_chart(s: Values, data: Column, way: Floats) -> Chart:
    picture, rings = hill(s)
    best = np.array([most_likely(data.x)])[: int(s[REVEAL])]
    drawn = [
        rings,
        marks.series(*xy(way), YOURS, "the climb", size=6),
        marks.dots(*xy(best), MODEL, "MLE" if s[REVEAL] else "", symbol="star", size=17),
    ]
    handle = Handle("position", "Your bell, as a point", *way[-1])
    note = "Deeper blue is a higher log-likelihood."
    return Chart("Every bell", *window(s), drawn, note, "drag your position", 2.1, handles=[handle], shading=picture)


def sentence(s: Values, x: Floats, mu: float, sigma: float, gap: float) -> str:
    best_mu, best_sigma = most_likely(x)
    if gap <= NEAR * len(x):
        return (
            f"You are at the top, or very near it. The maximum likelihood estimate, MLE, is the samples' own mean,"
            f" {written(s, best_mu, 5)}, and their standard deviation, {significant(best_sigma, 4)}, dividing by N."
        )
    who = f"After step {s[STEP]}, the bell" if s[STEP] else "Your bell"
    farthest = x[np.abs(x - mu).argmax()]
    worst = f"The sample at {written(s, farthest)} scores worst, {brief(abs(farthest - mu) / sigma)} σ from the center."
    by_mu, by_sigma = log_likelihood(x, best_mu, sigma), log_likelihood(x, mu, np.sqrt(np.mean((x - mu) ** 2)))
    if by_mu >= by_sigma:
        return f"{who} sits too far {'right' if mu > best_mu else 'left'}. {worst}"
    if sigma**2 < np.mean((x - mu) ** 2):
        return f"{who} is too narrow for where it stands. {worst}"
    return f"{who} is too wide. Its area is always 1, so what it spends far from the samples is lost to them."


def scene(s: Values) -> Scene:
    data, way = samples(s), path(s)
    mu, sigma = map(float, way[-1])
    log_p = log_density(data.x - mu, sigma)
    total, best = float(log_p.sum()), float(log_likelihood(data.x, *most_likely(data.x)))
    gap = max(best - total, 0)
    return Scene(
        [[bell_chart(s, data, mu, sigma)], [score_sheet(s, data.x, log_p)], [hill_chart(s, data, way)]],
        sentence(s, data.x, mu, sigma, gap),
        [
            Readout("log-likelihood", "log-likelihood", total, YOURS, r"\sum_n \log \, p(x_n)"),
            "→",
            Readout("nll", "NLL", -total / len(data.x), None, r"-\frac{1}{N} \sum_n \log \, p(x_n)"),
        ],
        [
            *[Readout("best-log-likelihood", "highest possible", best)] * s[REVEAL],
            Readout("excess", "left to gain", gap),
        ],
    )


def place(s: Values, mu: float, sigma: float) -> Changes:
    across, up = window(s)
    return {MU: round(across.clamp(mu), across.decimals), SIGMA: max(round(up.clamp(sigma), up.decimals), sigmas(s)[0])}


def drag_center(s: Values, to: Gesture) -> Changes:
    return {**place(s, to.x, 0), SIGMA: float(f"{path(s)[-1, 1]:.6g}")}


def drag_width(s: Values, to: Gesture) -> Changes:
    mu = float(f"{path(s)[-1, 0]:.{15 if s.uploaded else 9}g}")
    return {**place(s, 0, abs(to.x - mu)), MU: mu}


def densities_file(s: Values) -> pd.DataFrame:
    mu, sigma = path(s)[-1]
    return values_file(s, {"log density": log_density(samples(s).x - mu, sigma)})


def code(s: Values) -> Script:
    body = f"""
        for _ in range(steps):
            variance = sigma**2 + {bell.RATE} * (np.mean((x - mu) ** 2) - sigma**2)
            mu, sigma = mu + {bell.RATE} * np.mean(x - mu), np.sqrt(variance)
        print("log-likelihood", norm.logpdf(x, mu, sigma).sum())
        print("excess", np.sum(norm.logpdf(x, *norm.fit(x)) - norm.logpdf(x, mu, sigma)))
    """
    return script("from scipy.stats import norm", body, x=samples(s).x, mu=s[MU], sigma=s[SIGMA], steps=s[STEP])


VIEW = View(
    "by-hand",
    "By hand",
    [*SOURCE, MU, SIGMA, STEP, REVEAL],
    scene,
    code,
    [log_likelihood, log_density, most_likely, bell.uphill],
    {"center": drag_center, "width": drag_width, "position": lambda s, to: place(s, to.x, to.y)},
    downloads={"data": values_file, "densities": densities_file},
)
