"""Every word of a corpus by its rank, and what the log and the IDF make of its count.

The charts draw log₁₀ of ranks and counts on plain axes, whose ticks name the powers of ten.
"""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.tfidf import course_idf, log_tf, weigh
from pages.shared.columns import DATA
from pages.shared.text_data import COLUMN
from pages.tfidf.texts import counted_words, noun
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.marks import Trace
from ui.palette import MODEL, MUTED, TRAIN, YOURS, tint
from ui.readouts import percent
from ui.scene import UnusableError
from ui.settings import Values, shorten

SPACED, HEAVY = 360, 60  # how many ranks are drawn evenly spaced, and how many for their weight
COMMONEST = 100
FEWEST_WORDS = 2  # that a line can be fitted to


@dataclass(frozen=True)
class Spectrum:
    """Sums over the documents, one for each word, the commonest first."""

    counts: Floats
    logs: Floats
    weights: Floats
    df: Floats
    idf: Floats
    drawn: Ints  # the words that get a dot
    noun: str  # what one document is

    @property
    def rank_axis(self) -> Axis:
        return decades("rank (log scale)", -0.15, math.log10(len(self.counts)) + 0.15)

    @property
    def x(self) -> Floats:
        return np.log10(self.drawn + 1, dtype=float)


@prepare(DATA, COLUMN)
def spectrum(s: Values) -> Spectrum:
    counts = counted_words(s).counts
    if counts.shape[1] < FEWEST_WORDS:
        where = f"“{shorten(s[COLUMN])}”" if s[COLUMN] else "Your text"
        has = "only one different word" if counts.shape[1] else "no words"
        raise UnusableError(f"{where} has {has}, and a line needs two: choose documents with more.")
    w = weigh(counts, log_tf, course_idf, normalize=False)
    weights = w.weights.sum(axis=0)
    spaced = np.geomspace(1, len(weights), SPACED).round().astype(int) - 1
    drawn = np.union1d(spaced, np.argsort(-weights)[:HEAVY])
    return Spectrum(counts.sum(axis=0), w.damped.sum(axis=0), weights, w.df, w.idf, drawn, noun(s))


def decades(title: str, low: float, high: float) -> Axis:
    return Axis(title, low, high, ticks={power: f"{10**power:,}" for power in range(math.floor(high) + 1)})


def pointer(x: Axis, y: Axis, rank: int, height: float, word: str) -> list[Trace]:
    """The chosen word: a line at its rank, and its name beside it on the side that has room."""
    at = math.log10(rank)
    on_right = at < x.at(0.6)
    return [
        marks.line([at, at], [y.low, y.high], tint(YOURS, 0.6), width=1.5),
        marks.dots(at, height, YOURS, size=12),
        marks.labels([at + 0.07] * on_right, [y.at(0.96)] * on_right, [word], YOURS, "middle right"),
        marks.labels([at - 0.07] * (not on_right), [y.at(0.96)] * (not on_right), [word], YOURS, "middle left"),
    ]


def rank_handle(y: Axis, rank: int) -> Handle:
    return Handle("rank", "The chosen rank", math.log10(rank), y.at(0.04))


def percent_ticks(highest: float) -> dict[float, str]:
    top = math.floor(highest)
    return {0: "0", top / 2: f"{top / 2:,.0%}", top: f"{top:,.0%}"}


def log_chart(z: Spectrum, rank: int, word: str) -> Chart:
    highest = z.logs.max() / z.logs[0]  # a rarer word passes rank 1 if it is spread over more documents
    x, y = z.rank_axis, Axis("", -0.14 * highest, 1.14 * highest, ticks=percent_ticks(highest))
    drawn = [
        marks.line(z.x, z.counts[z.drawn] / z.counts[0], MUTED, "TF", width=2, dash="dot"),
        marks.dots(z.x, z.logs[z.drawn] / z.logs[0], TRAIN, "log(1 + TF)", size=5),
        *pointer(x, y, rank, z.logs[rank - 1] / z.logs[0], word),
    ]
    few = min(COMMONEST, max(FEWEST_WORDS, len(z.counts) // 10))
    counts, logs = (percent(total[:few].sum() / total.sum()) for total in (z.counts, z.logs))
    note = f"Summed over {z.noun}s; rank 1 is 100%. The top {few} words hold {counts} of TF, {logs} of the logs."
    return Chart("After the log", x, y, drawn, note, "drag the handle", handles=[rank_handle(y, rank)])


def weight_chart(z: Spectrum, rank: int, word: str, heaviest: str) -> Chart:
    top = int(z.weights.argmax())
    positive, lowest = z.weights[top] > 0, z.weights.min()
    height = z.weights[top] if positive else -lowest / 2 or 1
    x, y = z.rank_axis, Axis("TF-IDF", min(-0.18 * height, 1.6 * lowest), 1.35 * height)
    drawn = [
        marks.line([x.low, x.high], [0, 0], MUTED, width=1),
        marks.dots(z.x, z.weights[z.drawn], TRAIN, size=5),
        marks.label(math.log10(top + 1), 1.02 * z.weights[top], heaviest if positive else "", MODEL, "top center"),
        *pointer(x, y, rank, z.weights[rank - 1], word),
    ]
    note = f"Summed over {z.noun}s."
    if len(z.drawn) < len(z.counts):
        note += f" Dots: {len(z.drawn)} words, evenly spaced in rank, plus the heaviest."
    if not positive:
        note += f" No weight is above 0: that takes a word that two {z.noun}s lack."
    return Chart("After the log and the IDF", x, y, drawn, note, handles=[rank_handle(y, rank)])
