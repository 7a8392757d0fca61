"""Type the four counts, and see which of them each ratio compares."""

from core.evaluation import Counts
from pages.medical_test.ratios import (
    RATIO_SOURCES,
    RATIOS,
    TRUE_COLOR,
    Ratio,
    confusion_sheet,
    counts_file,
    fractions_sheet,
    rate,
    rate_readout,
    with_ratios,
)
from ui import marks
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.palette import MODEL, MUTED, YOURS
from ui.scene import Scene, UnusableError
from ui.script import Script, script
from ui.settings import Values
from ui.sliders import Count

STOPS = (*range(50), *range(50, 200, 5), *range(200, 1001, 50))
COUNTS = [
    Count(name, label, default, STOPS, limits=(0, 10**7))
    for name, label, default in [
        ("tp", "Found, TP", 30),
        ("fp", "Alarms, FP", 20),
        ("fn", "Missed, FN", 10),
        ("tn", "Cleared, TN", 40),
    ]
]
SIDE = Axis.bare(-0.015, 1.015)


def typed(s: Values) -> Counts:
    c = Counts(*(s[count] for count in COUNTS))
    if not any(c):
        raise UnusableError("All four counts are 0, so there is no one to judge the test on. Raise one of them.")
    return c


def tiles(c: Counts) -> dict[str, tuple[float, float, float, float]]:
    """Left, right, bottom and top of each count, laid out as in the table, with an area in proportion."""
    ill, missed, cleared = (c.tp + c.fn) / sum(c), c.fn / max(c.tp + c.fn, 1), c.tn / max(c.fp + c.tn, 1)
    return {
        "tp": (0, ill, missed, 1),
        "fp": (ill, 1, cleared, 1),
        "fn": (0, ill, 0, missed),
        "tn": (ill, 1, 0, cleared),
    }


def mosaic(ratio: Ratio, c: Counts) -> Chart:
    drawn, words = [], []
    for name, (left, right, low, high) in tiles(c).items():
        alpha = 0.62 if name in ratio.above else 0.16 if name in ratio.below else 0.0
        color = TRUE_COLOR[name] if alpha else MUTED
        x, y = [left, left, right, right, left], [low, high, high, low, low]
        drawn.append(marks.area(x, y, color, alpha=alpha, edge=2 if alpha else 0.5))
        text = f"{name.upper()} {getattr(c, name):,}"
        fits = right - left > 0.024 * len(text) and high - low > 0.11
        middle = (left + right) / 2, (low + high) / 2
        words.append(marks.label(*middle, text * fits, MODEL if alpha else MUTED, "middle center"))
    title = f"{ratio.label}: {rate_readout('', '', ratio.of(c))}"
    return Chart(title, SIDE, SIDE, drawn + words, ratio.meaning, "strong color ÷ all color", 0.85)


def sentence(c: Counts) -> str:
    right, lazy = c.tp + c.tn, max(c.tp + c.fn, c.fp + c.tn)
    verdict = "better than" if right > lazy else "no better than" if right == lazy else "worse than"
    said = (
        f"The test is right for {right:,} of {sum(c):,}. That is {verdict} calling everyone "
        f"{'healthy' if lazy == c.fp + c.tn else 'ill'}, which has an accuracy of {rate(lazy / sum(c))}."
    )
    if not c.tp + c.fp:
        said += " No one is called ill, so precision is undefined."
    return said if c.tp + c.fn else f"{said} No one is ill, so recall is undefined."


def scene(s: Values) -> Scene:
    c = typed(s)
    charts = [mosaic(ratio, c) for ratio in RATIOS.values()]
    formula = r"\frac{1}{N} \sum_n [\, g(x_n) \ne y_n \,] = (\text{FP} + \text{FN}) / N"
    return Scene(
        [[confusion_sheet("The four counts", c), fractions_sheet(c)], charts[::2], charts[1::2]],
        sentence(c),
        [rate_readout("mean-loss", "mean 0-1 loss", RATIOS["error-ratio"].of(c), YOURS, formula)],
        [rate_readout("ill-share", "prevalence, (TP + FN) / N", (c.tp + c.fn) / sum(c))],
    )


def code(s: Values) -> Script:
    return script("", with_ratios(""), **typed(s)._asdict())


VIEW = View(
    "counts", "Four counts", COUNTS, scene, code, RATIO_SOURCES, downloads={"counts": lambda s: counts_file(typed(s))}
)
