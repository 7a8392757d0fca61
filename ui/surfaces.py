"""Values over a plane: shaded as a picture behind the marks, or traced as contour lines.

A grid is (H, W), with row 0 at the bottom and its corners on the corners of the chart.
"""

from collections.abc import Iterable, Sequence

import contourpy
import numpy as np

from core.arrays import Floats, Ints
from ui.palette import rgb
from ui.pictures import indexed

MOST_LEVELS = 48
STRONGEST = 0.42  # the opacity of full strength


def shading(which: Ints, strength: Floats, colors: Sequence[str]) -> str:
    """A see-through PNG: each cell in colors[which], at a strength from 0 to 1."""
    colors = colors[: int(which.max()) + 1]
    levels = min(MOST_LEVELS, 256 // len(colors))
    level = np.rint(np.clip(strength, 0, 1) * (levels - 1)).astype(np.int64)
    alphas = np.tile(np.linspace(0, 255 * STRONGEST, levels), len(colors))
    palette = np.column_stack([np.repeat([rgb(color) for color in colors], levels, axis=0), alphas])
    return indexed((which * levels + level)[::-1], palette)


def contours(x: Floats, y: Floats, z: Floats, levels: Iterable[float]) -> tuple[Floats, Floats]:
    """The x and y of all contour lines as one path, with NaN between the pieces."""
    tracer = contourpy.contour_generator(x, y, z, line_type=contourpy.LineType.ChunkCombinedNan)
    pieces = [piece for level in levels for piece in tracer.lines(level)[0] if piece is not None]
    path = np.vstack([np.empty((0, 2)), *(np.vstack([piece, [np.nan, np.nan]]) for piece in pieces)])
    return path[:, 0], path[:, 1]
