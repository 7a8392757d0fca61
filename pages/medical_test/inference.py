"""The inference problem: flip labels by hand, try every labeling, and see that one choice per patient is enough."""

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.inference import all_labelings, best_by_enumeration, best_by_sample, label_costs, total_loss
from pages.medical_test.labeling import (
    ALARM,
    KINDS,
    LABELS,
    LOSS,
    MISS,
    NAMES,
    REVEAL,
    ROUNDED,
    SCORES,
    costs_at,
    labels_of,
    scores_of,
    spelled,
)
from pages.medical_test.ratios import HEALTHY, ILL
from ui import marks
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.painting import painted
from ui.palette import CLASS_SYMBOLS, MODEL, MUTED, TRAIN, YOURS
from ui.readouts import Readout, counted, significant, whole
from ui.scene import Button, Gesture, Panel, Scene
from ui.script import Script, script
from ui.settings import Changes, Values
from ui.sheet import Cell, Entry, Sheet

LABELINGS = all_labelings(len(NAMES))
HALVES = [spelled(labels) for labels in all_labelings(len(NAMES) // 2)]
SCORE_AXIS = Axis("score f, fixed", -0.06, 1.06)
JUMPS = [1e-6, 0.5 - 1e-6, 0.5 + 1e-6, 1 - 1e-6]
TERM = "L(f_s, y'_s)"
SAYINGS = (("0, healthy", HEALTHY, "solid"), ("1, ill", ILL, "dash"))


def plain(value: float) -> str:
    return significant(round(value, 4), 8)


def loss_chart(s: Values, costs: Floats) -> Chart:
    f, yours, along = scores_of(s), labels_of(s), np.union1d(np.linspace(0, 1, 41), JUMPS)
    paid, top = costs[np.arange(len(f)), yours], max(5, s[MISS], s[ALARM])
    drawn = [marks.line(*marks.strokes([f, f], costs.T.tolist()), MUTED, width=1)]
    for label, (name, color, dash) in enumerate(SAYINGS):
        drawn.append(marks.line(along, costs_at(s, along)[:, label], color, f"say {name}", width=2.5, dash=dash))
        drawn.append(marks.dots(f, costs[:, label], color, symbol=CLASS_SYMBOLS[label], size=8))
    places: dict[tuple[float, float], str] = {}
    for name, place in zip(NAMES, zip(f, costs.max(axis=1), strict=True), strict=True):
        places[place] = places.get(place, "") + name
    x, y = np.array(list(places)).T
    drawn.append(marks.dots(f, paid, YOURS, "yours", symbol="circle-open", size=18))
    drawn.append(marks.labels(x, y + 0.07 * top, list(places.values()), MODEL))
    loss_axis = Axis("loss L(f, y′)", -0.05 * top, 1.12 * top)
    return Chart(
        "What each label costs", SCORE_AXIS, loss_axis, drawn, hint="click a patient to flip the label", brush="flip"
    )


def patients_sheet(s: Values, costs: Floats) -> Sheet:
    rows: list[list[Entry]] = []
    for name, f, pair, yours in zip(NAMES, scores_of(s), costs, labels_of(s), strict=True):
        cells = [Cell(plain(pair[c]), 0.6 * (c == yours), SAYINGS[c][1], chosen=bool(c == yours)) for c in (0, 1)]
        argmin = "tie" if pair[0] == pair[1] else str(pair.argmin())
        rows.append([f"{name}:  f = {plain(f)}", *cells, *[argmin] * s[REVEAL]])
    header = ["", "say 0", "say 1", *["argmin"] * s[REVEAL]]
    healthy, ill = KINDS[s[LOSS]].written
    note = f"L(f, 0) = {plain(s[MISS])} × {healthy}, and L(f, 1) = {plain(s[ALARM])} × {ill}."
    return Sheet("Your total adds the boxes", header, rows, note, "click one", 0.85, "grid", gesture="choose")


def labelings_sheet(s: Values, totals: Floats) -> Sheet:
    least, spread, yours = totals.min(), np.ptp(totals) or 1, int(s[LABELS], 2)
    cells = [
        Cell(
            "★" * int(total == least) + plain(round(total, 2)),
            float(1 - (total - least) / spread) ** 2,
            TRAIN,
            chosen=i == yours,
        )
        for i, total in enumerate(totals.tolist())
    ]
    side = len(HALVES)
    rows: list[list[Entry]] = [[half, *cells[side * i : side * (i + 1)]] for i, half in enumerate(HALVES)]
    note = "Rows label A, B, C; columns label D, E, F. Bluer is lower; ★ is the least."
    title = f"All {len(totals)} labelings"
    return Sheet(title, ["", *HALVES], rows, note, "click one, or use the arrow keys", 1.25, "grid", gesture="jump")


def sentence(s: Values, costs: Floats, winners: int) -> str:
    yours = labels_of(s)
    gains = costs[np.arange(len(yours)), yours] - costs.min(axis=1)
    if winners == len(LABELINGS):
        return (
            f"Both labels cost every patient the same, so all {winners} labelings tie. This loss decides nothing here."
        )
    if not s[REVEAL]:
        if gains.any():
            return (
                "Each patient has a fixed score f, from 0 (surely healthy) to 1 (surely ill). "
                "You choose the labels y′. Flip them until your total loss is as low as it can be."
            )
        return f"No single flip lowers your total. Could several at once? Try all {len(LABELINGS)} labelings."
    if gains.any():
        return (
            f"You have the costlier label for {counted(int(np.sum(gains > 0)), 'patient')}. "
            f"Flipping {NAMES[gains.argmax()]} lowers the total by {plain(gains.max())}, whatever the other labels are."
        )
    ties = f" Ties leave {winners} labelings that are as good." if winners > 1 else ""
    copied = " Here y′ = f(x)." if np.array_equal(yours, scores_of(s)) else ""
    return (
        f"No patient has a cheaper label, and none of the {len(LABELINGS)} labelings has a lower total: "
        f"{len(yours)} separate choices did the work of the whole search.{ties}{copied}"
    )


def scene(s: Values) -> Scene:
    costs = costs_at(s, scores_of(s))
    totals, winners = total_loss(costs, LABELINGS), len(best_by_enumeration(costs))
    yours, by_sample = (float(total_loss(costs, labels)) for labels in (labels_of(s), best_by_sample(costs)))
    columns: list[list[Panel]] = [[loss_chart(s, costs)], [patients_sheet(s, costs)]]
    objective: list[Readout | str] = [Readout("your-total", "yours", yours, YOURS, rf"\sum_s {TERM}", plain)]
    readouts = [Readout("excess", "left to gain", yours - totals.min(), YOURS, style=plain)]
    if s[REVEAL]:
        columns.append([labelings_sheet(s, totals)])
        objective += [
            "≥",
            Readout("least-total", f"best of {len(totals)}", totals.min(), None, rf"\min_{{y'}} \sum_s {TERM}", plain),
            "=",
            Readout("sum-of-least", "one at a time", by_sample, None, r"\sum_s \min_{y} L(f_s, y)", plain),
        ]
        readouts.append(Readout("minimizers", "best labelings", winners, style=whole))
    return Scene(columns, sentence(s, costs, winners), objective, readouts)


def relabeled(s: Values, patient: int, label: int | None = None) -> Changes:
    """Give one patient this label, or else the other one."""
    if patient not in range(len(NAMES)):
        return {}
    return {LABELS: painted(s[LABELS], [patient], str(1 - labels_of(s)[patient] if label is None else label))}


def flip(s: Values, at: Gesture) -> Changes:
    """The patient with the nearest score; of several, one that would move to the place clicked."""
    f = scores_of(s)
    flipped = costs_at(s, f)[np.arange(len(f)), 1 - labels_of(s)]
    return relabeled(s, int(np.lexsort([np.abs(flipped - at.y), np.abs(f - at.x)])[0]))


def choose(s: Values, cell: Gesture) -> Changes:
    return relabeled(s, int(cell.y), {1: 0, 2: 1}.get(int(cell.x)))


def jump(_s: Values, cell: Gesture) -> Changes:
    row, column = int(cell.y), int(cell.x) - 1
    return {LABELS: HALVES[row] + HALVES[column]} if {row, column} <= set(range(len(HALVES))) else {}


def minimize(s: Values, _press: Gesture) -> Changes:
    return {LABELS: spelled(best_by_sample(costs_at(s, scores_of(s)))), REVEAL: True}


def code(s: Values) -> Script:
    body = f"""
        def loss(f, label):
            return np.where(label == 1, alarm, miss) * ({KINDS[s[LOSS]].source})

        print("your-total", loss(f, yours).sum())

        # The lemma: one argmin for each patient.
        least = np.minimum(loss(f, 0), loss(f, 1)).sum()
        print("excess", loss(f, yours).sum() - least)
    """
    if s[REVEAL]:
        body += """    print("sum-of-least", least)

        # Every labeling: row i holds the binary digits of i.
        labelings = np.arange(2 ** len(f))[:, None] >> np.arange(len(f)) & 1
        totals = loss(f, labelings).sum(axis=1).round(9)
        print("least-total", totals.min())
        print("minimizers", np.sum(totals == totals.min()))
    """
    return script("", body, f=scores_of(s), yours=labels_of(s), miss=s[MISS], alarm=s[ALARM])


def labelings_file(s: Values) -> pd.DataFrame:
    totals = total_loss(costs_at(s, scores_of(s)), LABELINGS)
    return pd.DataFrame(LABELINGS, columns=list(NAMES)).assign(total=totals)


VIEW = View(
    "inference",
    "Inference",
    [SCORES, LOSS, MISS, ALARM, ROUNDED, REVEAL, LABELS],
    scene,
    code,
    [label_costs, total_loss, best_by_enumeration, best_by_sample, *(kind.loss for kind in KINDS.values())],
    {"flip": flip, "choose": choose, "jump": jump, "minimize": minimize},
    [Button("minimize", "Take each patient's argmin")],
    {"labelings": labelings_file},
)
