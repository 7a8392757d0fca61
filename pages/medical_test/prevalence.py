"""Screen a whole town for a rare illness: a test can be 99% accurate and its alarms nearly all false."""

import numpy as np

from core.evaluation import Counts, accuracy, bayes_precision, error_ratio, precision, screened
from pages.medical_test.ratios import (
    HEALTHY,
    ILL,
    TRUE_COLOR,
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
from ui.palette import MODEL, MUTED, PAPER, YOURS
from ui.readouts import Readout
from ui.scene import Scene
from ui.script import Script, script
from ui.settings import Values
from ui.sliders import Slider, log_steps, steps

PEOPLE, COLUMNS, ROWS = 100_000, 40, 25
TO_A_SQUARE = PEOPLE // (COLUMNS * ROWS)
RATES = (*steps(0, 0.9, 0.05), *steps(0.91, 0.99, 0.01), 0.995, 0.998, 0.999, 0.9995, 0.9999, 1.0)
PREVALENCE = Slider("prevalence", "Prevalence", 0.001, log_steps(1e-4, 0.5), limits=(0, 1), pace=350)
SENSITIVITY = Slider("sensitivity", "Sensitivity", 0.99, RATES)
SPECIFICITY = Slider("specificity", "Specificity", 0.99, RATES)
RARITY = Axis(
    "prevalence", 8e-5, 0.6, log=True, ticks={1e-4: "0.01%", 1e-3: "0.1%", 0.01: "1%", 0.1: "10%", 0.5: "50%"}
)
SHARES = Axis("%", -3, 103)
# In the order of the squares, so that the ill are together, and so are those called ill.
LOOKS = {"fn": ("missed", 0.35), "tp": ("found", 1.0), "fp": ("false alarm", 1.0), "tn": ("cleared", 0.16)}


def town(s: Values) -> Counts:
    return screened(PEOPLE, s[PREVALENCE], s[SENSITIVITY], s[SPECIFICITY])


def to_a_person(share: float) -> str:
    return f"{100 * share:.3f}%"


def town_chart(c: Counts) -> Chart:
    drawn, row, start = [], np.arange(ROWS), 0.0
    for name, (meaning, alpha) in LOOKS.items():
        end = start + getattr(c, name) / TO_A_SQUARE
        left, right = (np.clip(edge - COLUMNS * row, 0, COLUMNS) for edge in (start, end))
        drawn.append(marks.boxes(left, right, ROWS - row - 1, ROWS - row, TRUE_COLOR[name], meaning, alpha=alpha))
        start = end
    across, down = np.arange(COLUMNS + 1), np.arange(ROWS + 1)
    drawn.append(marks.line(*marks.strokes([across, across], [0, ROWS]), PAPER, width=1.5))
    drawn.append(marks.line(*marks.strokes([0, COLUMNS], [down, down]), PAPER, width=1.5))
    x, y, hint = Axis.bare(0, COLUMNS), Axis.bare(0, ROWS), f"a square is {TO_A_SQUARE} people"
    note = "Sensitivity: the share of the ill found. Specificity: of the healthy, cleared."
    return Chart(f"A town of {PEOPLE:,}, all tested", x, y, drawn, note, hint, height=3.6)


def alarms_chart(c: Counts) -> Chart:
    called = c.tp + c.fp
    ill = c.tp / max(called, 1)
    drawn = [
        marks.boxes(0, ill, 0, 1, ILL, alpha=1),
        marks.boxes(ill, bool(called), 0, 1, HEALTHY, alpha=1),
        marks.label(0, 1.5, f"{c.tp:,} ill", ILL),
        marks.label(1, 1.5, f"{c.fp:,} healthy", HEALTHY, "middle left"),
    ]
    return Chart("Those called ill", Axis.bare(0, 1), Axis.bare(0, 2), drawn, "Counts are rounded to whole people.")


def rarity_chart(s: Values) -> Chart:
    now = s[PREVALENCE] if RARITY.low <= s[PREVALENCE] <= RARITY.high else np.nan
    p = np.append(np.geomspace(RARITY.low, RARITY.high, 80), now)
    right = 100 * (p * s[SENSITIVITY] + (1 - p) * s[SPECIFICITY])
    trusted = 100 * bayes_precision(p, s[SENSITIVITY], s[SPECIFICITY])
    drawn = [
        marks.line([now, now], [SHARES.low, SHARES.high], YOURS, width=2),
        marks.line(p[:-1], right[:-1], MODEL, "accuracy"),
        marks.line(p[:-1], trusted[:-1], ILL, "precision"),
        marks.line(p[:-1], 100 * (1 - p[:-1]), MUTED, "no test", width=2, dash="dot"),
        marks.dots(now, right[-1], MODEL, size=13),
        marks.dots(now, trusted[-1], ILL, symbol="square", size=13),
    ]
    note = "No test: the accuracy of calling everyone healthy."
    return Chart("The same test, at any prevalence", RARITY, SHARES, drawn, note, width=0.85, brush="prevalence")


def sentence(c: Counts) -> str:
    start, trusted = f"The test is {rate(accuracy(c) or 0)} accurate", precision(c)
    if trusted is None:
        return f"{start}, and it never calls anyone ill. Its precision is undefined."
    lazy = "more errors" if c.tp > c.fp else "as many errors" if c.tp == c.fp else "fewer errors"
    return (
        f"{start}. Of the {c.tp + c.fp:,} it calls ill, {rate(trusted)} are. "
        f"Calling everyone healthy, with no test at all, would make {lazy}: {c.tp + c.fn:,} against {c.fp + c.fn:,}."
    )


def scene(s: Values) -> Scene:
    c = town(s)
    return Scene(
        [
            [town_chart(c), alarms_chart(c)],
            [rarity_chart(s)],
            [confusion_sheet("The four counts", c), fractions_sheet(c)],
        ],
        sentence(c),
        [
            Readout("missed", "missed", c.fn / PEOPLE, ILL, r"p \, (1 - \text{sens})", to_a_person),
            "+",
            Readout("alarmed", "false alarms", c.fp / PEOPLE, HEALTHY, r"(1 - p)(1 - \text{spec})", to_a_person),
            "=",
            Readout("mean-loss", "", error_ratio(c), None, r"\text{error ratio}", to_a_person),
        ],
        [rate_readout("lazy-accuracy", "accuracy of calling everyone healthy", (c.fp + c.tn) / PEOPLE)],
    )


def code(s: Values) -> Script:
    body = """
        ill = round(people * prevalence)
        healthy = people - ill
        tp, tn = round(ill * sensitivity), round(healthy * specificity)
        fn, fp = ill - tp, healthy - tn
        print("lazy-accuracy", healthy / people)
    """
    given = {setting.name: s[setting] for setting in (PREVALENCE, SENSITIVITY, SPECIFICITY)}
    return script("", with_ratios(body), people=PEOPLE, **given)


VIEW = View(
    "prevalence",
    "Rare illness",
    [PREVALENCE, SENSITIVITY, SPECIFICITY],
    scene,
    code,
    [screened, bayes_precision, accuracy, precision],
    {"prevalence": lambda _s, to: {PREVALENCE: float(f"{to.x:.2g}")}},
    downloads={"counts": lambda s: counts_file(town(s))},
)
