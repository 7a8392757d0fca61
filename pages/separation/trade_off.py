"""Allow mistakes, at a price: λ picks a formula from the frontier of length against mistakes."""

import numpy as np
import pandas as pd

from core.formula_frontier import Corner, cheapest, frontier, regularized_cost, side_by_side, with_terms
from core.formula_text import write_formula
from pages.separation.karnaugh import RELABEL_HINT, map_chart, relabel, terms_sheet
from pages.separation.scripts import CHECK, formula_script
from pages.separation.table import BUDGET, TABLE, samples, table_file, table_source
from pages.shared import objective
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.palette import MODEL, TRAIN, YOURS
from ui.readouts import Readout, brief, counted, whole
from ui.scene import Scene
from ui.script import Script
from ui.settings import Values
from ui.sliders import steps

LAM = objective.LAM.but(default=0.025, stops=steps(0, 0.3, 0.005), limits=(0, 1000), pace=150)


def divisor(s: Values) -> int:
    """N; an empty table has no mistakes to divide."""
    return max(1, samples(s))


@prepare(TABLE)
def corners(s: Values) -> tuple[Corner, ...]:
    return frontier(s[TABLE])


def chosen(s: Values) -> Corner:
    return cheapest(corners(s), s[LAM], divisor(s))


def counting_axis(title: str, most: int) -> Axis:
    ticks = {float(at): str(at) for at in range(0, most + 2, 1 + most // 12)}
    return Axis(title, -0.05 * (most + 1), 1.05 * (most + 1), ticks=ticks)


def frontier_chart(s: Values, best: Corner) -> Chart:
    lengths, wrong = np.array([(corner.length, corner.mistakes) for corner in corners(s)]).T
    across, up = counting_axis("length R", lengths[-1]), counting_axis("mistakes", wrong[0])
    stairs = np.append(lengths.repeat(2)[1:], across.high), wrong.repeat(2)
    level = best.mistakes - s[LAM] * divisor(s) * (across.grid(2) - best.length)
    drawn = [
        marks.line(*stairs, TRAIN, "fewest mistakes", width=2),
        marks.line(across.grid(2), level, MODEL, "same objective", width=2, dash="dash"),
        marks.line([s[BUDGET]] * 2, up.grid(2), YOURS, "budget m", width=2, dash="dot"),
        marks.dots(lengths, wrong, TRAIN, size=12),
        marks.dots(best.length, best.mistakes, MODEL, size=19),
    ]
    note = "The dashed line is the lowest of slope −λN that touches the stairs."
    return Chart("Length against mistakes", across, up, drawn, note)


def sentence(s: Values, best: Corner) -> str:
    result = f"{counted(best.length, 'literal')} and {counted(best.mistakes, 'mistake')}"
    if not s[LAM]:
        return f"At λ = 0 length is free, so every separator is a minimizer. This one is a shortest: {result}."
    price = f"A literal costs as much as λN = {brief(s[LAM] * samples(s))} mistakes, and the best formula has {result}."
    if best.mistakes:
        return f"{price} Getting every label right takes {corners(s)[-1].length}."
    return f"{price} It also solves the separation problem."


def scene(s: Values) -> Scene:
    best = chosen(s)
    fewest = min(corner.mistakes for corner in corners(s) if corner.length <= s[BUDGET])
    loss = r"\frac{1}{N} \sum_n [\, f(x_n) \ne y_n \,]"
    return Scene(
        [
            [
                map_chart(
                    s, f"The table: N = {samples(s)}", best.formula, MODEL, brush="label", hint=RELABEL_HINT, width=1.2
                ),
                terms_sheet("The best formula at this λ", best.formula, MODEL),
            ],
            [frontier_chart(s, best)],
        ],
        sentence(s, best),
        [
            Readout("penalty", "", s[LAM] * best.length, formula=r"\lambda \, R(\theta)"),
            "+",
            Readout("train-error", "", best.mistakes / divisor(s), TRAIN, loss),
            "=",
            Readout("objective", "", regularized_cost(best, s[LAM], divisor(s)), formula=r"\text{objective}"),
        ],
        [
            Readout("length", "length", best.length, style=whole),
            Readout("mistakes", "mistakes", best.mistakes, style=whole),
            Readout("fewest", "fewest mistakes within m", fewest, YOURS, style=whole),
        ],
    )


def code(s: Values) -> Script:
    solve = '''
        n, half = max(1, np.sum(y != "-")), len(y) // 2
        bits, g = 1 << np.arange(half), np.arange(2**half)  # g: every set of cells in half of the table

        def with_terms(cost, sign):
            """The least cost from each g on, given the terms in which a has this sign."""
            for t in np.flatnonzero(terms[:, 0] == sign):
                cells = bits @ (covers[:half, t] | covers[half:, t])
                cost = np.minimum(cost, cost[g | cells] + lam * lengths[t])
            return cost

        wrong_if = np.where(g[:, None] & bits, "0", "1")
        halves = [with_terms((wrong_if == labels).sum(axis=1) / n, a) for a, labels in enumerate(y.reshape(2, -1))]
        print("objective", with_terms(sum(halves), 2)[0])  # the terms without a act on both halves
    '''
    return formula_script(s, CHECK.format(""), solve, lam=s[LAM], formula=list(chosen(s).formula))


def frontier_file(s: Values) -> pd.DataFrame:
    rows = [(corner.length, corner.mistakes, write_formula(corner.formula) or "0") for corner in corners(s)]
    return pd.DataFrame(rows, columns=["length", "mistakes", "formula"])


VIEW = View(
    "trade-off",
    "Trade-off",
    [*table_source("flipped", 4, 7), LAM, BUDGET],
    scene,
    code,
    [regularized_cost, cheapest, frontier, with_terms, side_by_side],
    {"label": relabel},
    downloads={
        "data": table_file,
        "predictions": lambda s: table_file(s, {"f": chosen(s).formula}),
        "frontier": frontier_file,
    },
)
