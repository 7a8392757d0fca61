"""The panels that say why a budget can or cannot be met by a line."""

import numpy as np

from core.arrays import Floats
from core.lines import direction
from core.margin import Separation, hull, norms_by_direction, squared_norm
from pages.separation.points import Problem
from ui import marks
from ui.chart import Axis, Chart
from ui.palette import CLASSES, MODEL, TRAIN, YOURS
from ui.readouts import percent, significant
from ui.sheet import Bar, Cell, Entry, Sheet

MOST_LISTED = 4  # samples of each class


def norm_chart(problem: Problem, best: Floats, yours: Floats | None, m: float, reveal: bool) -> Chart:
    """Only the directions in which some line separates have a norm at all."""
    minus, plus = (hull(problem.z[problem.y == y]) for y in (-1, 1))
    heading = np.arctan2(best[2], best[1])

    def angle(w: Floats) -> Floats:
        """In degrees, within half a turn of the best direction."""
        return np.asarray(np.degrees(heading + np.angle((w @ [1, 1j]) * np.exp(-1j * heading))))

    bearings = angle((plus[:, None] - minus).reshape(-1, 2))
    ends = np.array([bearings.max() - 90, bearings.min() + 90])
    angles = np.union1d(np.linspace(ends[0], ends[1], 201)[1:-1], angle(best[1:]))
    norms = norms_by_direction(minus, plus, direction(np.radians(angles)))
    low = 10.0 ** np.floor(np.log10(squared_norm(best) / 1.5))
    across, up = Axis.around("direction of w (degrees)", ends), Axis("‖w‖²", low, 1000 * low, log=True)

    def dot(theta: Floats | None, color: str, name: str) -> marks.Trace:
        if theta is None:
            return marks.dots([], [], color, name, size=15)
        return marks.dots(angle(theta[1:]), min(squared_norm(theta), up.high), color, name, size=15)

    drawn = [
        marks.line(angles, norms, TRAIN, "least in this direction", width=2.5),
        marks.line(across.grid(2), [up.clamp(m)] * 2, YOURS, "budget m", width=2, dash="dot"),
        dot(best if reveal else None, MODEL, ""),
        dot(yours, YOURS, "yours"),
    ]
    return Chart("The norm of every separator", across, up, drawn, "In other directions, every line makes a mistake.")


def weights_sheet(problem: Problem, found: Separation) -> Sheet:
    """The samples whose averages are the hulls' nearest points, heaviest first."""
    flat = problem.z.shape[1] == 2

    def place(x: Floats) -> str:
        return f"({', '.join(significant(value, 4) for value in x[:2])}{'' if flat else ', …'})"

    rows: list[list[Entry]] = []
    for y, name, color, average in zip((-1, 1), problem.names, CLASSES, found.nearest, strict=False):
        held = np.flatnonzero((found.weights > 1e-12) & (problem.y == y))
        held = held[np.argsort(-found.weights[held])]
        listed = held if len(held) <= MOST_LISTED else held[: MOST_LISTED - 1]
        shares = [(place(problem.samples.x[n]), found.weights[n]) for n in listed]
        if len(listed) < len(held):
            shares.append((f"{len(held) - len(listed)} more", found.weights[held[len(listed) :]].sum()))
        rows += [[name, where, percent(share), Cell(bars=[Bar(0, share, color)])] for where, share in shares]
        rows.append(["", Cell(f"average {place(average)}", 0.3, color), "", ""])
    if found.theta is None:
        title, note = "Why not: two averages, one point", "There f would have to be at most −1 and at least +1."
    else:
        title, note = "The hulls' nearest points", "Between these two averages, f must climb from −1 to +1."
    return Sheet(title, ["class", "sample", "weight", ""], rows, note, words=[1])
