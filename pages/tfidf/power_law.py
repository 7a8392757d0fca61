"""Word counts fall as a power of rank. Fit the law by hand, and see what the log and the IDF do to it."""

import math

import numpy as np

from core import power_law, tfidf
from core.arrays import Floats
from core.corpora import CORPORA, NOVELS
from core.power_law import PowerLaw, fit_power_law, law_through, log_mse
from core.tokens import tokenize
from pages.shared.columns import DATA
from pages.shared.text_data import COLUMN, NEW_DOCUMENTS, corpus_of, documents, text_choice
from pages.shared.wording import quoted, times
from pages.tfidf.downloads import WORD_COUNTS
from pages.tfidf.spectrum import FEWEST_WORDS, decades, log_chart, pointer, spectrum, weight_chart
from pages.tfidf.texts import counted_words, credit
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.choices import Switch
from ui.lesson import View
from ui.palette import MODEL, TRAIN, YOURS
from ui.readouts import Readout, brief
from ui.scene import Gesture, Scene
from ui.script import Script, script
from ui.settings import Changes, Values
from ui.sliders import Count, Slider, log_steps, steps
from ui.typed import Phrase

EXPONENTS, SCALES = (0, 3), (1, 1e8)
LEFT_HANDLE = 3  # its rank
FEWEST_FITTED, USUALLY_FITTED = 10, 1000  # words, where there are that many


def round_to(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def vocabulary(s: Values) -> int:
    """As the sliders see it. With too few words, the scene says so."""
    return max(len(counted_words(s).words), FEWEST_WORDS)


def top_count(s: Values) -> float:
    counts = counted_words(s).counts
    return float(counts.data[: counts.indptr[1]].sum()) if counts.nnz else 1.0


def rank_stops(s: Values) -> list[int]:
    words = vocabulary(s)
    return [*(rank for rank in RANKS if rank < words), words]


def usual_top(s: Values) -> int:
    return min(USUALLY_FITTED, vocabulary(s))


def top_stops(s: Values) -> list[int]:
    words = vocabulary(s)
    fewest = FEWEST_FITTED if words > FEWEST_FITTED else FEWEST_WORDS
    return [*(int(top) for top in log_steps(fewest, words) if top < words), words]


def first_law(s: Values) -> PowerLaw:
    """The line that the view opens on: a poor fit, with both ends on the chart."""
    if not s.uploaded:
        return PowerLaw(3000.0, 0.6)
    scale = round_to(3 * top_count(s), 2)
    return PowerLaw(scale, min(0.6, steps(0, math.log(scale, usual_top(s)), 0.02)[-1]))


def scale_stops(s: Values) -> list[float]:
    low = max(1, top_count(s) / 10) if s.uploaded else 1e3
    return sorted({round_to(c, 2) for c in np.geomspace(low, 1e4 * low, 81) if c <= SCALES[1]})


def named_rank(s: Values) -> int | None:
    found = counted_words(s).find(tokenize(s[WORD])[:1])
    return found[0] + 1 if found else None


RANKS = sorted({round(round_to(rank, 2)) for rank in np.geomspace(1, 1e6, 121)})
SOURCE = text_choice("austen", {name: CORPORA[name].title for name in ("austen", *NOVELS)})
WORD = Phrase("word", "Find a word", "", place="data", follows=("rank",))
RANK = Count(
    "rank",
    "Rank r",
    lambda s: named_rank(s) or min(500, vocabulary(s) // 2),
    rank_stops,
    follows=("word", *NEW_DOCUMENTS),
    last=True,
    pace=250,
)
TOP = Count("top", "Fit top R", usual_top, top_stops, follows=NEW_DOCUMENTS)
EXPONENT = Slider(
    "exponent",
    "Exponent a",
    lambda s: first_law(s).exponent,
    lambda s: steps(0, 2, 0.02) if s.uploaded else steps(0.3, 1.8, 0.02),
    limits=EXPONENTS,
    follows=NEW_DOCUMENTS,
)
SCALE = Slider("scale", "Scale c", lambda s: first_law(s).scale, scale_stops, limits=SCALES, follows=NEW_DOCUMENTS)
REVEAL = Switch("reveal", "Show the best line", False)


def yours(s: Values) -> PowerLaw:
    return PowerLaw(s[SCALE], s[EXPONENT])


def fitted_counts(s: Values) -> Floats:
    return spectrum(s).counts[: s[TOP]]


@prepare(DATA, COLUMN, TOP)
def best_law(s: Values) -> PowerLaw:
    return fit_power_law(fitted_counts(s))


def handle_ranks(s: Values) -> Floats:
    return np.array([LEFT_HANDLE if s[TOP] >= FEWEST_FITTED else 1, s[TOP]], dtype=float)


def count_axis(s: Values) -> Axis:
    return decades("count (log scale)", -0.3, math.log10(spectrum(s).counts[0]) + 1.2)


def count_chart(s: Values, word: str) -> Chart:
    z, y, rank = spectrum(s), count_axis(s), s[RANK]
    ends, grips = np.array([1.0, s[TOP]]), handle_ranks(s)
    best = ends if s[REVEAL] else ends[:0]
    drawn = [
        marks.dots(z.x, np.log10(z.counts[z.drawn]), TRAIN, "words", size=6),
        marks.line(np.log10(ends), np.log10(yours(s)(ends)), YOURS, "your line"),
        marks.line(np.log10(best), np.log10(best_law(s)(best)), MODEL, "best line" if s[REVEAL] else "", dash="dot"),
        *pointer(z.rank_axis, y, rank, math.log10(z.counts[rank - 1]), word),
    ]
    places = zip(("left", "right"), np.log10(grips), np.log10(yours(s)(grips)), strict=True)
    handles = [Handle(name, f"The {name} of your line", *at) for name, *at in places]
    note = f"{z.counts.sum():,.0f} tokens of {len(z.counts):,} words. The fit uses each of the top {s[TOP]:,}. "
    if s.uploaded and len(z.drawn) < len(z.counts):
        note += f"{len(z.drawn)} are drawn. "
    corpus = corpus_of(s)
    assert corpus
    note += credit(corpus)
    return Chart("Word counts", z.rank_axis, y, drawn, note, "drag either end of your line", 1.5, handles=handles)


def sentence(s: Values, word: str, excess: float) -> str:
    z, j, n = spectrum(s), s[RANK] - 1, len(documents(s))
    every = f"{n:,} {z.noun}s" if n > 1 else z.noun
    if s[WORD].strip() and not named_rank(s):
        these = "these" if n > 1 else "this"
        return f"{quoted(s[WORD].strip())} is not a word of {these} {every}. Check the spelling, or move the rank."
    spread = f"in {z.df[j]:,.0f} of {every}" if z.df[j] < n else f"in {'all' if n > 1 else 'the only'} {every}"
    idf = "negative" if z.idf[j] < 0 else brief(z.idf[j])
    about = f"{word} has rank {j + 1:,}. It is used {times(int(z.counts[j]))}, {spread}, so its IDF is {idf}."
    if excess <= 0.005:
        fall = brief(10 ** s[EXPONENT])
        return f"{about} Your line is all but the best: at ten times the rank, it divides the count by {fall}."
    return f"{about} Lay your line along the dots to bring its error down."


def scene(s: Values) -> Scene:
    z, words, rank, counts, best = spectrum(s), counted_words(s).words, s[RANK], fitted_counts(s), best_law(s)
    word, error, least = quoted(words[rank - 1]), log_mse(yours(s), counts), log_mse(best, counts)
    formula = r"\frac{1}{R} \sum_r (\log \, \text{count}_r - \log (c / r^a))^2"
    return Scene(
        [
            [count_chart(s, word)],
            [log_chart(z, rank, word)],
            [weight_chart(z, rank, word, quoted(words[z.weights.argmax()]))],
        ],
        sentence(s, word, error - least),
        [Readout("your-mse", "your error", error, YOURS, formula)],
        [
            Readout("excess", "left to gain", max(0.0, error - least)),
            Readout("best-exponent", "best a", best.exponent if s[REVEAL] else None, MODEL, absent="hidden"),
            Readout("count", "count", z.counts[rank - 1], TRAIN, style="{:,.0f}".format),
            Readout("total-weight", "total TF-IDF", z.weights[rank - 1], TRAIN, style=brief),
        ],
    )


def drag_line(s: Values, to: Gesture) -> Changes:
    """One handle moves up or down, and the line turns about the other."""
    grips, held = handle_ranks(s), int(to.name == "left")
    counts = yours(s)(grips)
    counts[1 - held] = 10 ** count_axis(s).clamp(to.y)
    exponent = float(np.clip(law_through((grips[0], grips[1]), (counts[0], counts[1])).exponent, *EXPONENTS).round(3))
    scale = float(np.clip(counts[held] * grips[held] ** exponent, *SCALES))
    return {EXPONENT: exponent, SCALE: round_to(scale, 3)}


def drag_rank(s: Values, to: Gesture) -> Changes:
    return {RANK: min(max(round(10 ** spectrum(s).rank_axis.clamp(to.x)), 1), vocabulary(s))}


def code(s: Values) -> Script:
    body = f"""
        r = np.arange(1, len(counts) + 1)  # counts are those of the commonest words
        error = np.mean((np.log(counts) - np.log(c / r**a)) ** 2)
        slope, intercept = np.polyfit(np.log(r), np.log(counts), 1)
        least = np.mean((np.log(counts) - intercept - slope * np.log(r)) ** 2)
        print("your-mse", error)
        print("excess", error - least)
        {'print("best-exponent", -slope)' if s[REVEAL] else ""}
    """
    return script("", body, a=s[EXPONENT], c=s[SCALE], counts=fitted_counts(s).astype(int))


VIEW = View(
    "power-law",
    "The power law",
    [SOURCE, COLUMN, WORD, EXPONENT, SCALE, TOP, REVEAL, RANK],
    scene,
    code,
    [power_law.log_mse, power_law.fit_power_law, tfidf.log_tf, tfidf.course_idf],
    {"left": drag_line, "right": drag_line, "rank": drag_rank},
    downloads=WORD_COUNTS,
)
