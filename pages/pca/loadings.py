"""What the components are made of, as a table; and how much of each column they rebuild."""

import numpy as np

from core.pca import variance_by_column
from pages.pca.analysis import K, analysis, on_show, symbol
from pages.shared.columns import COLUMNS
from ui.palette import MUTED, TEST, TRAIN
from ui.readouts import Readout, percent, thousandths
from ui.settings import Values, shorten
from ui.sheet import Cell, Entry, Sheet

MOST_ROWS = 10
MOST_COMPONENTS = 4


def loadings_sheet(s: Values, width: float) -> Sheet:
    pca, k, names = analysis(s).pca, s[K], s[COLUMNS]
    shown = on_show(pca, k, MOST_COMPONENTS)
    standing = np.argsort(np.argsort(-np.abs(pca.directions[shown]))).min(axis=0)  # 0 for each component's heaviest
    heaviest = np.argsort(standing, kind="stable")[:MOST_ROWS]
    rebuilt, own = variance_by_column(pca, k), analysis(s).own

    def loading(component: int, column: int) -> Cell:
        value, kept = float(pca.directions[component, column]), component < k
        number = Readout(f"loading-{component + 1}-{column + 1}", "", value, None if kept else MUTED, style=thousandths)
        return Cell(number, abs(value) * kept, TRAIN if value > 0 else TEST)

    def recovered(column: int) -> Entry:
        value = min(float(rebuilt[column] / own[column]), 1) if own[column] else None
        return Readout(f"rebuilt-{column + 1}", "", value, style=percent, absent="constant")

    rows: list[list[Entry]] = [
        [shorten(names[column], 23), *(loading(component, column) for component in shown), recovered(column)]
        for column in sorted(heaviest.tolist())
    ]
    note = "Each w is a component; gray ones are left out. “Rebuilt” is the share of the column's variance kept."
    if len(names) > MOST_ROWS:
        note = f"The {MOST_ROWS} of {len(names):,} columns that weigh most in these. {note}"
    header = ["", *map(symbol, shown), "rebuilt"]
    return Sheet("Loadings: each column's weight", header, rows, note, width=width, look="grid")
