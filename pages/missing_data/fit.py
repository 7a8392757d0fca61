"""Delete values, fill them in, and compare what you would report with the truth."""

import numpy as np

from core import deletion, imputation
from core.estimates import least_squares, mean_estimate, summary
from core.imputation import COPIES, NEIGHBORS, Imputation, impute
from pages.missing_data.diagram import diagram
from pages.missing_data.downloads import filled_file, rows_file
from pages.missing_data.picture import FILL_MSE, Outcome
from pages.missing_data.sample import (
    FILL,
    MECHANISM,
    METHOD,
    RATE,
    SOURCE,
    STRENGTH,
    gappy,
    mechanism_of,
    pooled,
    rows_of,
    stream,
)
from pages.missing_data.scripts import NEAREST_IN_TREE, REPORT, filling, gappy_script
from ui import marks
from ui.chart import Chart
from ui.lesson import View
from ui.palette import MODEL, tint
from ui.readouts import Readout, at_scale, counted, whole
from ui.scene import Scene
from ui.script import Script
from ui.settings import Values
from ui.sliders import Count

K = Count("k", "Neighbors k", NEIGHBORS, range(1, 31), limits=(1, 1000), shown=lambda s: s[METHOD] == "knn")
COPY = Count("copy", "Table shown", 1, range(1, COPIES + 1), pace=500, shown=lambda s: s[METHOD] == "multiple")
CAUSES = {
    "mcar": "Chance alone picks the rows that lose y.",
    "mar": "The higher a row's x, the likelier it is to lose y.",
    "nmar": "The higher y is, the likelier it is to be deleted.",
}


def fill_chart(s: Values, outcome: Outcome, result: Imputation) -> Chart:
    x = outcome.rows.x_axis.grid(2)
    shown = (s[COPY] - 1) % len(result.fills)
    heights = np.reshape([line(x) for line in result.lines], (-1, 2))
    several = len(result.lines) > 1
    lines = [
        marks.line(*marks.strokes(list(x), list(heights.T)), tint(MODEL, 0.2), f"{COPIES} lines" * several, width=1),
        marks.line(x[: heights.size], heights[shown : shown + 1], MODEL, width=1.5),
    ]
    name = "" if s[METHOD] == "drop" else "filled in"
    return outcome.chart("The gaps, and what goes in them", result.fills[shown], MODEL, name, lines)


def handling(s: Values, outcome: Outcome) -> str:
    seen = len(outcome.data.y_seen)
    return {
        "drop": f"Only the {seen:,} complete rows are used.",
        "mean": "Every gap gets the mean of the seen values.",
        "regression": "Every gap is filled on the least-squares line of the seen rows.",
        "noise": "Each gap gets the least-squares line, plus noise as wide as its misses.",
        "knn": f"Each gap gets the mean y of the {counted(min(s[K], seen), 'seen row')} nearest in x, and of any ties.",
        "multiple": f"The gaps are filled {COPIES} times, each with a new line and noise, and the results averaged.",
    }[s[METHOD]]


def sentence(s: Values, outcome: Outcome) -> str:
    never = outcome.rows.never
    if not (outcome.deleted or never):
        return "No y is missing, so every method reports the truth. Raise the rate."
    real = f"Nothing is deleted, but y was never recorded in {counted(never, 'row')}, so the truth is unknown."
    return f"{CAUSES[mechanism_of(s)] if outcome.deleted else real} {handling(s, outcome)} {outcome.damage()}"


def imputed(s: Values) -> Imputation:
    return impute(gappy(s), s[METHOD], stream(s, FILL), s[K])


def scene(s: Values) -> Scene:
    data, result = gappy(s), imputed(s)
    outcome = Outcome.of(rows_of(s), data, result.fills)
    margin = float(pooled(mean_estimate, data, result.fills).margin())
    absent = "nothing filled in" if outcome.deleted else "nothing deleted"
    cause = mechanism_of(s) if outcome.deleted else "unknown" if outcome.rows.never else "nothing"
    return Scene(
        [[fill_chart(s, outcome, result)], [diagram(cause, s[STRENGTH]), outcome.sheet(MODEL)]],
        sentence(s, outcome),
        [Readout("fill-mse", "fill-in MSE", outcome.fill_mse, formula=FILL_MSE, style=outcome.squared, absent=absent)],
        [
            Readout("deleted", "deleted, D", outcome.deleted, style=whole),
            Readout("real-gaps", "never recorded", outcome.rows.never, style=whole),
            Readout(
                "margin",
                "95% interval: mean",
                margin,
                style=lambda value: f"± {at_scale(outcome.rows.y_axis.span)(value)}",
            ),
        ],
    )


def code(s: Values) -> Script:
    imports = "from scipy.spatial import KDTree" * (s[METHOD] == "knn")
    return gappy_script(s, filling(s[METHOD], s[K], NEAREST_IN_TREE), REPORT, imports=imports)


VIEW = View(
    "fit",
    "Fit",
    [*SOURCE, MECHANISM, METHOD, RATE, STRENGTH.but(shown=lambda s: s[MECHANISM] != "mcar"), K, COPY],
    scene,
    code,
    [
        deletion.deletion_order,
        deletion.delete,
        impute,
        imputation.mean_fill,
        least_squares,
        imputation.noisy_fill,
        imputation.neighbor_means,
        imputation.plausible_line,
        summary,
    ],
    downloads={"data": rows_file, "filled-in": lambda s: filled_file(s, imputed(s).fills)},
)
