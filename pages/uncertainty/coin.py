"""Slide a coin's θ along its likelihood to the maximum likelihood estimate."""

import numpy as np

from core.arrays import Floats
from core.bernoulli import cost, likelihood, mean_probability, mle, total_cost
from ui import marks
from ui.chart import Axis, Chart, Handle
from ui.choices import Switch
from ui.lesson import View
from ui.palette import CLASSES, MISTAKE, MODEL, TRAIN, YOURS
from ui.readouts import Readout, brief, counted, significant
from ui.scene import Gesture, Scene, UnusableError
from ui.script import Script, script
from ui.settings import Changes, Values
from ui.sliders import Count, Slider, steps

THETA = Slider("theta", "Your θ", 0.4, steps(0, 1, 0.01), pace=60)
HEADS = Count("heads", "Heads", 7, range(101))
TAILS = Count("tails", "Tails", 3, range(101))
REVEAL = Switch("reveal", "Show the MLE", False)
MISPRINT = Switch("misprint", "Drop the minus and the log", False)
ACROSS = Axis("θ, the chance of heads", -0.02, 1.02)
NEAR_AN_END = np.geomspace(1e-6, 0.002, 12)  # where the NLL turns up steeply
THETAS = np.sort([*np.linspace(0, 1, 401), *NEAR_AN_END, *(1 - NEAR_AN_END)])


def flips(s: Values) -> tuple[int, int]:
    if not s[HEADS] + s[TAILS]:
        raise UnusableError("With no flips, every θ is as likely as any other. Raise Heads or Tails.")
    return s[HEADS], s[TAILS]


def nll(s: Values, theta: Floats | float) -> Floats:
    return total_cost(theta, *flips(s)) / sum(flips(s))


def flips_chart(heads: int, tails: int) -> Chart:
    """A tile for each flip. They share the θ axis, so the heads end at the MLE."""
    n = heads + tails
    left, right = (np.arange(n) + 0.08) / n, (np.arange(n) + 0.92) / n
    letters = list("H" * heads + "T" * tails) if n <= 30 else []
    drawn = [
        marks.boxes(left[:heads], right[:heads], 0, 1, CLASSES[0], alpha=0.45),
        marks.boxes(left[heads:], right[heads:], 0, 1, CLASSES[1], alpha=0.45),
        marks.labels(((left + right) / 2)[: len(letters)], [0.5] * len(letters), letters, MODEL),
    ]
    title = f"The flips: {counted(heads, 'head')}, {counted(tails, 'tail')}"
    return Chart(title, Axis.bare(ACROSS.low, ACROSS.high), Axis("", 0, 1, ticks={0.5: " "}), drawn, height=0.22)


def curve_chart(s: Values, name: str, title: str, y: Axis, heights: Floats, more: list[marks.Trace]) -> Chart:
    """`heights` are at THETAS, and last at your θ."""
    best = [float(mle(*flips(s)))] * 2 if s[REVEAL] else []
    drawn = [
        marks.line(best, [y.low, y.high][: len(best)], MODEL, "MLE" * s[REVEAL], width=2, dash="dot"),
        marks.line(THETAS, heights[:-1], TRAIN),
        marks.line([s[THETA]] * 2, [0, heights[-1]], YOURS, width=2),
        *more,
    ]
    return Chart(
        title, ACROSS, y, drawn, handles=[Handle(name, "Your θ", s[THETA], y.clamp(heights[-1]))], hint="drag θ"
    )


def sentence(s: Values, best: float) -> str:
    heads, tails = flips(s)
    if np.isinf(nll(s, s[THETA])):
        side = "tails" if s[THETA] else "heads"
        return f"θ = {s[THETA]:g} calls {side} impossible, yet {side} came up. The likelihood is 0, and −log 0 = ∞."
    if s[MISPRINT]:
        verdict = "it cannot tell one θ from another" if heads == tails else "its best θ is always 0 or 1"
        return f"Without the minus sign and the logarithm, the score is a straight line in θ: {verdict}."
    if abs(s[THETA] - best) > 0.005 + 1e-9:
        way = "Raise" if s[THETA] < best else "Lower"
        return f"Another θ makes these flips more probable. {way} θ: the likelihood climbs, and the NLL falls."
    found = f"The likelihood peaks, and the NLL is least, at the share of heads: {heads}/{heads + tails}."
    return found if heads and tails else f"{found} At that θ, a single flip of the other side would cost ∞."


def scene(s: Values) -> Scene:
    heads, tails = flips(s)
    theta, best = s[THETA], float(mle(heads, tails))
    thetas = np.append(THETAS, theta)
    relative = likelihood(thetas, heads, tails) / likelihood(best, heads, tails)
    ends = np.array([0.0, 1.0] if s[MISPRINT] else [])
    name = "mean of p, no minus or log" * s[MISPRINT]
    misprint = marks.line(ends, mean_probability(ends, heads, tails), MISTAKE, name, dash="dash")
    peak = curve_chart(s, "climb", "Likelihood", Axis("as a share of its peak", -0.03, 1.08), relative, [])
    valley = curve_chart(s, "descend", "Negative log-likelihood", Axis("NLL", -0.06, 2.5), nll(s, thetas), [misprint])
    paid = cost([theta, 1 - theta], [heads, tails]) / (heads + tails)
    return Scene(
        [[flips_chart(heads, tails), peak], [valley]],
        sentence(s, best),
        [
            Readout("heads-cost", "heads", paid[0], CLASSES[0], r"-\frac{h}{N} \log \, \theta"),
            "+",
            Readout("tails-cost", "tails", paid[1], CLASSES[1], r"-\frac{t}{N} \log(1 - \theta)"),
            "=",
            Readout("nll", "", paid.sum(), YOURS, r"\text{NLL}"),
        ],
        [
            Readout(
                "likelihood", "likelihood", float(likelihood(theta, heads, tails)), style=lambda v: significant(v, 3)
            ),
            Readout("mle", "MLE", best if s[REVEAL] else None, style=brief, absent="hidden"),
        ],
    )


def slide(_s: Values, to: Gesture) -> Changes:
    return {THETA: round(min(max(to.x, 0.0), 1.0), 2)}


def code(s: Values) -> Script:
    body = """
        y = np.repeat([1, 0], [heads, tails])
        print("likelihood", bernoulli.pmf(y, theta).prod())
        print("nll", -bernoulli.logpmf(y, theta).mean())
    """
    heads, tails = flips(s)
    found = '    print("mle", y.mean())' if s[REVEAL] else ""
    return script("from scipy.stats import bernoulli", body + found, theta=s[THETA], heads=heads, tails=tails)


VIEW = View(
    "coin",
    "Coin",
    [THETA, HEADS, TAILS, REVEAL, MISPRINT],
    scene,
    code,
    [likelihood, cost, total_cost, mle, mean_probability],
    {"climb": slide, "descend": slide},
)
