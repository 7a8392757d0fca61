"""Allow mistakes, at a price: λ picks a formula from the frontier of length against mistakes."""

import numpy as np
import pandas as pd

from core.formula_text import write_formula
from core.shortest_formula import Found, Frontier, cheapest, frontier, regularized_cost, shortest
from pages.separation.karnaugh import RELABEL_HINT, map_chart, relabel, terms_sheet
from pages.separation.scripts import CHECK, UNDECIDED, formula_script
from pages.separation.solving import MORE_TIME, SECONDS, trade_offs
from pages.separation.table import BUDGET, samples, table_file, table_source
from pages.shared import objective
from ui import marks
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.palette import MODEL, MUTED, TRAIN, YOURS
from ui.readouts import Readout, brief, counted, whole
from ui.scene import Scene
from ui.script import Script
from ui.settings import Values
from ui.sliders import steps

LAM = objective.LAM.but(default=0.025, stops=steps(0, 0.3, 0.005), limits=(0, 1000), pace=150)


def divisor(s: Values) -> int:
    """N; an empty table has no mistakes to divide."""
    return max(1, samples(s))


def chosen(s: Values) -> Found:
    return cheapest(trade_offs(s).corners, s[LAM], divisor(s))


def counting_axis(title: str, most: int) -> Axis:
    ticks = {float(at): str(at) for at in range(0, most + 2, 1 + most // 12)}
    return Axis(title, -0.05 * (most + 1), 1.05 * (most + 1), ticks=ticks)


def frontier_chart(s: Values, front: Frontier, best: Found) -> Chart:
    lengths, wrong = np.array([(corner.length, corner.mistakes) for corner in front.corners]).T
    across, up = counting_axis("length R", lengths[-1]), counting_axis("mistakes", wrong[0])
    stairs = np.append(lengths.repeat(2)[1:], across.high), wrong.repeat(2)
    level = best.mistakes - s[LAM] * divisor(s) * (across.grid(2) - best.length)
    drawn = [
        marks.line(*stairs, TRAIN, "fewest mistakes" if front.proven else "fewest found", width=2),
        marks.line(across.grid(2), level, MODEL, "same objective", width=2, dash="dash"),
        marks.line([s[BUDGET]] * 2, up.grid(2), YOURS, "budget m", width=2, dash="dot"),
        marks.dots(lengths, wrong, TRAIN if front.proven else MUTED, size=12),
        marks.dots(best.length, best.mistakes, MODEL, size=19),
    ]
    note = "The dashed line has slope −λN. It rises until it touches the stairs."
    return Chart("Length against mistakes", across, up, drawn, note)


def sentence(s: Values, front: Frontier, best: Found) -> str:
    result = f"{counted(best.length, 'literal')} and {counted(best.mistakes, 'mistake')}"
    if not front.proven:
        return f"Undecided: time ran out. The best formula found has {result}, and a better one may exist. {MORE_TIME}"
    if not s[LAM]:
        return f"At λ = 0 length is free, so every separator is a minimizer. This one is a shortest: {result}."
    price = f"A literal costs as much as λN = {brief(s[LAM] * samples(s))} mistakes, and the best formula has {result}."
    if best.mistakes:
        return f"{price} Getting every label right takes {front.corners[-1].length}."
    return f"{price} It also solves the separation problem."


def scene(s: Values) -> Scene:
    front, best = trade_offs(s), chosen(s)
    fewest = min(corner.mistakes for corner in front.corners if corner.length <= s[BUDGET])
    heading = "The best formula at this λ" if front.proven else "The best found, not proven"
    loss = r"\frac{1}{N} \sum_n [\, f(x_n) \ne y_n \,]"
    return Scene(
        [
            [
                map_chart(
                    s, f"The table: N = {samples(s)}", best.formula, MODEL, brush="label", hint=RELABEL_HINT, width=1.2
                ),
                terms_sheet(heading, best.formula, MODEL),
            ],
            [frontier_chart(s, front, best)],
        ],
        sentence(s, front, best),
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
            Readout(
                "fewest",
                "fewest mistakes within m",
                fewest if front.proven or not fewest else None,
                YOURS,
                style=whole,
                absent="undecided",
            ),
        ],
        provisional=not front.proven,
    )


def code(s: Values) -> Script:
    solve = """
        n = max(1, np.sum(y != "-"))
        print("objective", least(lam * n, 1) / n)
    """
    last = solve if trade_offs(s).proven else UNDECIDED
    return formula_script(s, CHECK.format(""), last, lam=s[LAM], formula=list(chosen(s).formula))


def frontier_file(s: Values) -> pd.DataFrame:
    front = trade_offs(s)
    rows = [(c.length, c.mistakes, write_formula(c.formula) or "0", int(front.proven)) for c in front.corners]
    return pd.DataFrame(rows, columns=["length", "mistakes", "formula", "proven"])


VIEW = View(
    "trade-off",
    "Trade-off",
    [*table_source("flipped", 4, 7), LAM, BUDGET, SECONDS],
    scene,
    code,
    [regularized_cost, cheapest, frontier, shortest],
    {"label": relabel},
    downloads={
        "data": table_file,
        "predictions": lambda s: table_file(s, {"f": chosen(s).formula}),
        "frontier": frontier_file,
    },
)
