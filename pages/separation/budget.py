"""Bounded separability: is there a separator of length at most m, among how many formulas?"""

from functools import cache

from core.formulas import count_formulas
from core.shortest_formula import Found, shortest, within_budget
from pages.separation.karnaugh import RELABEL_HINT, map_chart, relabel, terms_sheet
from pages.separation.scripts import formula_script, solving
from pages.separation.solving import SECONDS, separator
from pages.separation.table import BUDGET, table_file, table_source, variables
from pages.separation.verdict import verdict_readout
from ui import marks
from ui.chart import SUPERSCRIPTS, Axis, Chart, power_of_ten
from ui.lesson import View
from ui.palette import MODEL, MUTED, TRAIN, YOURS
from ui.readouts import Readout, counted, whole
from ui.scene import Scene
from ui.script import Script
from ui.settings import Values

PACE = 1e9  # formulas tried in a second
YEAR = 365.25 * 24 * 3600
DURATIONS = {"a second": 1, "a year": YEAR, "the age of the universe": 13.8e9 * YEAR}
COUNTS = Axis("formulas", 1, 1e39, log=True, ticks={10.0**p: power_of_ten(p) for p in range(0, 37, 6)})
COMPARED = (2, 3, 4, 5, 10)  # numbers of variables
REACH = 80  # of the curves


@cache  # one entry for each number of variables
def counts(count: int) -> list[float]:
    return [float(total) for total in count_formulas(count, 1000 if count <= 5 else REACH)]


def large(count: float) -> str:
    mantissa, exponent = f"{count:.1e}".split("e")
    return f"{count:,.0f}" if count < 1e7 else f"{mantissa} × 10{str(int(exponent)).translate(SUPERSCRIPTS)}"


def growth_chart(s: Values) -> Chart:
    own, m = variables(s), min(s[BUDGET], REACH)
    times = [PACE * seconds for seconds in DURATIONS.values()]
    ends = {count: sum(total < COUNTS.high / 1e4 for total in counts(count)[1 : REACH + 1]) for count in COMPARED}
    drawn = [
        marks.line(*marks.strokes([0, REACH], [times, times]), MUTED, width=1, dash="dot"),
        marks.labels([64, 64, 0.5], times, list(DURATIONS), MUTED, "top right", 13),
    ]
    for count, end in ends.items():
        color, width = (TRAIN, 3.5) if count == own else (MUTED, 1.5)
        drawn.append(marks.line(range(REACH + 1), counts(count)[: REACH + 1], color, width=width))
        side = "bottom left" if count == 3 else "top left"  # a dotted line runs just above that one
        drawn.append(marks.label(end, counts(count)[end], f"{count} variables", color, side))
    drawn.append(marks.line([m, m], [COUNTS.low, counts(own)[m]], YOURS, width=2, dash="dash"))
    drawn.append(marks.dots(m, counts(own)[m], YOURS, size=15))
    note = "Dotted: how long it takes to try them all, at a billion a second."
    return Chart("The search space: formulas of length at most m", Axis("budget m", 0, REACH + 1), COUNTS, drawn, note)


def sentence(s: Values, best: Found) -> str:
    among = f"the {large(counts(variables(s))[s[BUDGET]])} formulas of length at most {s[BUDGET]}"
    return {
        "yes": f"Yes. Of {among}, here is one that gets every label right. Check it cell by cell.",
        "no": f"No. The solver has proved that none of {among} gets every label right. It takes {best.length}.",
        "undecided": f"Undecided. Time ran out with no witness among {among}, and no proof. Give the solver more time.",
    }[within_budget(best, s[BUDGET])]


def scene(s: Values) -> Scene:
    best = separator(s)
    verdict = within_budget(best, s[BUDGET])
    witness = best.formula if verdict == "yes" else None
    heading = {
        "yes": f"Yes: a witness with {counted(best.length, 'literal')}",
        "no": "No: there is no witness",
        "undecided": "Undecided: no witness so far",
    }[verdict]
    if best.proven:
        least = Readout("shortest", "shortest", best.length, None, r"\min R(\theta)", whole)
    else:
        least = Readout("found", "best so far", best.length, None, r"R(\theta)", whole)
    return Scene(
        [
            [
                map_chart(s, "The table", witness, MODEL, brush="label", hint=RELABEL_HINT, width=1.2),
                terms_sheet(heading, witness, MODEL),
            ],
            [growth_chart(s)],
        ],
        sentence(s, best),
        [least, "≤" if verdict == "yes" else ">", Readout("budget", "budget", s[BUDGET], YOURS, "m", whole)],
        [
            verdict_readout(verdict),
            Readout("formulas", "formulas", counts(variables(s))[s[BUDGET]], TRAIN, style=large),
        ],
        provisional=not best.proven,
    )


def code(s: Values) -> Script:
    count = """
        exactly = np.append(1.0, np.zeros(m))  # how many sets of terms have each length
        for size in lengths[lengths > 0]:
            exactly[size:] += exactly[:-size].copy()
        print("formulas", 1 + exactly.sum())  # the constant 1 counts too
    """
    return formula_script(s, count, solving(separator(s), reveal=True), m=s[BUDGET])


VIEW = View(
    "budget",
    "Budget",
    [*table_source("rule", 5, 0), BUDGET.but(default=12, pace=120), SECONDS],
    scene,
    code,
    [within_budget, count_formulas, shortest],
    {"label": relabel},
    downloads={"data": table_file, "predictions": lambda s: table_file(s, {"separator": separator(s).formula})},
)
