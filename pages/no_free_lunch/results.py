"""What the tournament found: the table, the spread over the folds, and the reason in words."""

from dataclasses import replace
from functools import partial
from itertools import starmap

import numpy as np

from core.arrays import Floats
from core.tournament import FOLDS, standard_error, standings
from pages.no_free_lunch.entrants import MODELS, PROBLEM, about, fold_errors, problems
from pages.shared.class_column import TARGET
from pages.shared.columns import COLUMNS, DATA
from pages.shared.sampling import SEED
from pages.shared.wording import listed
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.palette import MODEL, MUTED, TEST, VALIDATION
from ui.readouts import Readout, percent
from ui.settings import Values
from ui.sheet import Cell, Sheet

ENTRANTS = list(MODELS.values())


def give_or_take(spread: float, error: float) -> str:
    return f"{100 * error:.1f} ± {100 * spread:.1f}"


@prepare(DATA, COLUMNS, TARGET, SEED)
def result_row(s: Values) -> list[Cell]:
    """A cell for each model, and then the winner."""
    errors = fold_errors(s)
    table, spread = standings(errors), standard_error(errors)

    def cell(i: int, model: str) -> Cell:
        beaten, style = i in table.beaten, partial(give_or_take, spread[i])
        mean = Readout(f"{s[DATA]}-{model}", "", errors[i].mean(), MUTED if beaten else None, style=style)
        return Cell(mean, 0 if beaten else 0.9 if i == table.winner else 0.3, VALIDATION)

    winner = "unclear" if table.winner is None else ENTRANTS[table.winner].label
    return [*starmap(cell, enumerate(MODELS)), Cell(winner)]


def results_sheet(s: Values, chosen: int) -> Sheet:
    rows = {key: [Cell(problem.label), *result_row(about(s, key))] for key, problem in problems(s).items()}
    rows[s[PROBLEM]][1 + chosen] = replace(rows[s[PROBLEM]][1 + chosen], chosen=True)
    return Sheet(
        "Held-out error in %, ± its standard error",
        ["", *(model.label for model in ENTRANTS), "winner"],
        list(rows.values()),
        "Deep: beats all the others. Pale: the lowest, or within the noise of it.",
        "choose a cell",
        width=2.9,
        look="grid",
        gesture="cell",
    )


def folds_chart(errors: Floats, chosen: int, fold: int) -> Chart:
    at = np.arange(len(errors))
    x, y, means = at[:, None] + np.linspace(-0.25, 0.25, FOLDS), 100 * errors, 100 * errors.mean(axis=1)
    drawn = [
        marks.boxes(chosen - 0.45, chosen + 0.45, -10, 120, MUTED, alpha=0.12),
        marks.dots(x, y, VALIDATION, symbol="square", size=6),
        marks.line(*marks.strokes([at - 0.38, at + 0.38], [means, means]), MODEL),
        marks.dots(x[:, fold], y[:, fold], TEST, symbol="diamond-open", size=12),
    ]
    across = Axis("", -0.5, len(at) - 0.5, ticks={float(i): model.label for i, model in enumerate(ENTRANTS)})
    top = max(float(y.max()), 5)
    return Chart(
        "The same ten folds",
        across,
        Axis("error in %", -0.04 * top, 1.06 * top),
        drawn,
        "A square to a fold; lines are means.",
        width=1.35,
    )


def reason(s: Values, errors: Floats, chosen: int, training_error: float) -> str:
    """What the model takes for granted, what the problem is like, and what the numbers show."""
    table, model, problem = standings(errors), ENTRANTS[chosen], problems(s)[s[PROBLEM]]
    leader, means = ENTRANTS[table.leader].name, errors.mean(axis=1)
    bet = f"{model.name[0].upper()}{model.name[1:]} bets on {model.bet}. Here {problem.nature}."
    if chosen == table.winner:
        return f"{bet} The bet pays: it beats each of the others by more than the noise."
    if chosen == table.leader:
        rivals = [each.name for i, each in enumerate(ENTRANTS) if i != chosen and i not in table.beaten]
        return f"{bet} No error is lower, but it is within the noise of {listed(rivals)}: no clear winner."
    if chosen not in table.beaten:
        return f"{bet} It is within the noise of {leader}, so these {FOLDS} folds cannot say which is better."
    if training_error > means[table.leader]:
        why = f"It underfits: it misses {percent(training_error)} even of its training points"
    else:
        why = f"It overfits: it misses {percent(training_error)} of its training points"
    own, lowest = percent(means[chosen]), percent(means[table.leader])
    return f"{bet} {why}, and {own} of new ones, against {lowest} for {leader}."
