"""What the two views of data and model uncertainty share: their colors, and a gap cut into the data."""

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from pages.shared.columns import is_drawn
from ui import marks
from ui.chart import Axis
from ui.marks import Trace
from ui.palette import MODEL, MUTED, TRAIN
from ui.readouts import counted
from ui.settings import Values
from ui.sliders import Slider, steps

DATA_COLOR, MODEL_COLOR = TRAIN, MODEL
GAP = Slider("gap", "Gap", 0.0, steps(0, 0.5, 0.01), limits=(0, 0.9), shown=lambda s: not is_drawn(s))


def gap_ends(s: Values, low: float, high: float) -> tuple[float, float]:
    """The gap is the middle share of this range."""
    middle, half = (low + high) / 2, (0 if is_drawn(s) else s[GAP] * (high - low) / 2)
    return middle - half, middle + half


def in_gap(x: Floats, rows: Ints, ends: tuple[float, float]) -> NDArray[np.bool_]:
    """Points added by hand stay, so that you can fill the gap."""
    return (ends[0] < x) & (x < ends[1]) & (rows >= 0)


def gap_edges(ends: tuple[float, float], y: Axis) -> Trace:
    x = np.array(ends if ends[0] < ends[1] else [])
    return marks.line(*marks.strokes([x, x], [y.low, y.high]), MUTED, width=1.2, dash="dot")


def gap_note(note: str, hidden: int, left: int) -> str:
    """The sample's note, with N counting only the points that the gap leaves."""
    whole = f"N = {counted(hidden + left, 'point')}."
    return note.replace(whole, f"N = {counted(left, 'point')}; the gap hides {hidden:,} more.") if hidden else note
