"""Build a formula that gets every label right, then see a shortest one."""

import math

import pandas as pd

from core.formula_text import UnreadableError, read_formula, write_formula
from core.formulas import Formula, coverage, enclosing_term, evaluate, inputs, length, mistakes, with_term
from core.shortest_formula import Found, shortest, useful_terms, within_budget
from pages.separation.karnaugh import RELABEL_HINT, cells_spanned, map_chart, relabel, terms_sheet
from pages.separation.scripts import CHECK, formula_script, solving
from pages.separation.solving import SECONDS, separator
from pages.separation.table import BUDGET, TABLE, samples, table_file, table_source, variables
from pages.separation.verdict import verdict_readout
from ui.choices import Switch
from ui.lesson import View
from ui.palette import MODEL, YOURS
from ui.readouts import Readout, counted, significant, whole
from ui.scene import Gesture, Scene
from ui.script import Script
from ui.settings import Changes, Values
from ui.typed import Phrase


def first_attempt(s: Values) -> str:
    """Something to go on from: the first two 1s."""
    formula: Formula = ()
    for row in mistakes((), s[TABLE])[:2]:
        formula = with_term(formula, inputs(variables(s))[row])
    return write_formula(formula)


FORMULA = Phrase("formula", "Or type f =", first_attempt, longest=900, follows=TABLE.follows)
REVEAL = Switch("reveal", "Show a shortest", False)


def yours(s: Values) -> tuple[Formula | None, str]:
    """The formula, or why it cannot be read."""
    try:
        return read_formula(s[FORMULA], variables(s)), ""
    except UnreadableError as reason:
        return None, f"Your formula cannot be read: {reason}."


def best_known(s: Values) -> Found:
    """If the solver ran out of time, the learner may hold a better witness than it does."""
    formula, best = yours(s)[0], separator(s)
    if formula is not None and length(formula) < best.length and not mistakes(formula, s[TABLE]):
        return Found(formula, proven=False)
    return best


def progress(s: Values, formula: Formula, best: Found) -> str:
    wrong = [s[TABLE][row] for row in mistakes(formula, s[TABLE])]
    if wrong:
        faults = [f"leaves {wrong.count('1')} of the 1s uncovered"] * ("1" in wrong)
        faults += [f"covers {wrong.count('0')} of the 0s"] * ("0" in wrong)
        return f"Your formula {' and '.join(faults)}, ringed in red. A cell with no label may go either way."
    start = f"Your formula gets every label right with {counted(length(formula), 'literal')}."
    if length(formula) > best.length:
        return f"{start} It can be done with {best.length if s[REVEAL] else 'fewer'}: a larger block is a shorter term."
    return f"{start} No separator is shorter." if best.proven else start


def answer(s: Values, best: Found) -> str:
    return {
        "yes": f"A separator of length at most {s[BUDGET]} exists.",
        "no": f"No separator has length {s[BUDGET]} or less.",
        "undecided": f"The solver ran out of time, so the budget {s[BUDGET]} is undecided.",
    }[within_budget(best, s[BUDGET])]


def scene(s: Values) -> Scene:
    (formula, trouble), best = yours(s), best_known(s)
    size, wrong = (None, None) if formula is None else (length(formula), len(mistakes(formula, s[TABLE])))
    fine = None if wrong is None else math.inf if wrong else 0.0
    total = None if size is None or fine is None else size + fine
    shown = best.formula if s[REVEAL] else None
    heading = "A shortest separator" if best.proven else "A separator, not proven shortest"
    least, withheld = (best.length if s[REVEAL] and best.proven else None), ("undecided" if s[REVEAL] else "hidden")
    drawing = "drag a block over the 1s · click a block to remove it"
    return Scene(
        [
            [
                map_chart(s, "Your formula: f = 1 inside a block", formula, YOURS, brush="block", hint=drawing),
                terms_sheet("Your terms", formula, YOURS, gesture="drop", hint="click one to remove it"),
            ],
            [
                map_chart(
                    s, f"The table: {counted(samples(s), 'label')}", shown, MODEL, brush="label", hint=RELABEL_HINT
                ),
                terms_sheet(heading, shown, MODEL),
            ],
        ],
        trouble if formula is None else f"{progress(s, formula, best)} {answer(s, best)}",
        [
            Readout("your-length", "your literals", size, YOURS, r"R(\theta)", whole),
            "+",
            Readout("constraint", "", fine, YOURS, r"\infty \text{ if any } f(x_n) \ne y_n", significant),
            "=",
            Readout("objective", "", total, YOURS, r"\text{objective}", significant),
        ],
        [
            Readout("your-mistakes", "your mistakes", wrong, YOURS, style=whole),
            Readout("shortest", "shortest", least, style=whole, absent=withheld),
            verdict_readout(within_budget(best, s[BUDGET])),
        ],
        provisional=not best.proven,
    )


def without(formula: Formula, t: int) -> Changes:
    return {FORMULA: write_formula(tuple(term for i, term in enumerate(formula) if i != t))}


def block(s: Values, gesture: Gesture) -> Changes:
    """A drag adds the smallest block that holds its cells. A click on a block takes it away."""
    formula, cells = yours(s)[0] or (), cells_spanned(s, gesture)
    if not cells:
        return {}
    under = coverage(formula, variables(s))[cells[0]].nonzero()[0]
    if len(cells) == 1 and len(under):
        return {} if gesture.held else without(formula, under[-1])
    term = enclosing_term([inputs(variables(s))[cell] for cell in cells])
    return {FORMULA: write_formula(with_term(formula, term))}


def drop(s: Values, chip: Gesture) -> Changes:
    """The terms are at the odd places, with ∨ between them."""
    formula = yours(s)[0]
    return without(formula, int(chip.x) // 2) if formula and chip.x % 2 else {}


def code(s: Values) -> Script:
    formula = yours(s)[0]
    parts = [*[CHECK.format("your-")] * (formula is not None), solving(separator(s), reveal=s[REVEAL])]
    return formula_script(s, *parts, m=s[BUDGET], formula=list(formula or ()))


def results(s: Values) -> pd.DataFrame:
    best = separator(s)
    return table_file(s, {"yours": yours(s)[0] or (), "shortest" if best.proven else "found": best.formula})


VIEW = View(
    "formulas",
    "Formulas",
    [*table_source("rule", 4, 0), FORMULA, BUDGET.but(default=10), REVEAL, SECONDS.but(shown=False)],
    scene,
    code,
    [length, evaluate, shortest, useful_terms],
    {"block": block, "drop": drop, "label": relabel},
    downloads={"data": table_file, "predictions": results},
)
