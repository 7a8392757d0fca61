"""A small diagram of what the deletion depends on."""

import numpy as np

from ui import marks
from ui.chart import Axis, Chart
from ui.marks import Trace
from ui.palette import MODEL, MUTED, TRAIN, TRUTH

# Places in the plane are complex numbers, so that an arrow is turned by one product.
CAUSES = {"mcar": 1.4 + 3.3j, "mar": 5 + 3.3j, "nmar": 8.6 + 3.3j}
GAP = 5 + 0.5j
TITLES = {
    "mcar": "MCAR: missing completely at random",
    "mar": "MAR: missing at random, given x",
    "nmar": "NMAR: not missing at random",
    "unknown": "Real gaps: their cause is unknown",
    "nothing": "Nothing is missing",
}


def arrow(start: complex, end: complex, thickness: float, color: str) -> Trace:
    length, head = abs(end - start), thickness + 0.13
    half = np.array([thickness * 1j, length - 0.4 + thickness * 1j, length - 0.4 + head * 1j, length])
    outline = start + np.append(half, half[::-1].conj()) * (end - start) / length
    return marks.area(outline.real, outline.imag, color, alpha=0.9)


def diagram(mechanism: str, strength: float) -> Chart:
    """Chance has a part in every mechanism. The arrow from x or y thickens with the strength."""
    colors = {"mcar": MUTED, "mar": TRAIN, "nmar": TRUTH}
    names = {"mcar": "chance", "mar": "x, seen", "nmar": "y itself"}
    drawn = []
    for cause, place in CAUSES.items():
        start, end = place - 0.6j, GAP + 0.6j + (place.real - GAP.real) / 3
        thickness = 0.035 if cause == "mcar" else 0.02 + 0.04 * min(strength, 5)
        acts = mechanism in CAUSES and cause in {"mcar", mechanism}
        drawn += [
            arrow(start, end, thickness, colors[cause]) if acts else marks.area([], [], colors[cause], alpha=0.9),
            marks.boxes(place.real - 1.25, place.real + 1.25, place.imag - 0.45, place.imag + 0.45, colors[cause]),
            marks.label(place.real, place.imag, names[cause], MODEL, "middle center"),
        ]
    drawn += [
        marks.boxes(GAP.real - 2, GAP.real + 2, GAP.imag - 0.45, GAP.imag + 0.45, MUTED),
        marks.label(GAP.real, GAP.imag, "y goes missing", MODEL, "middle center"),
    ]
    return Chart(TITLES[mechanism], Axis.bare(0, 10), Axis.bare(-0.2, 3.85), drawn)
