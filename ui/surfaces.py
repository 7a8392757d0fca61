"""Values over a plane: shaded as a picture behind the marks, or traced as contour lines.

A grid is (H, W), with row 0 at the bottom and its corners on the corners of the chart.
"""

import base64
import io
from collections.abc import Iterable, Sequence

import contourpy
import numpy as np
from PIL import Image

from core.arrays import Floats, Ints
from ui.palette import rgb

LEVELS = 48
STRONGEST = 0.42  # the opacity of full strength


def shading(which: Ints, strength: Floats, colors: Sequence[str]) -> str:
    """A see-through PNG: each cell in colors[which], at a strength from 0 to 1."""
    level = np.rint(np.clip(strength, 0, 1) * (LEVELS - 1))
    image = Image.fromarray((which * LEVELS + level).astype(np.uint8)[::-1])
    alphas = np.tile(np.linspace(0, 255 * STRONGEST, LEVELS), len(colors))
    palette = np.column_stack([np.repeat([rgb(color) for color in colors], LEVELS, axis=0), alphas])
    image.putpalette(palette.astype(np.uint8).tobytes(), "RGBA")
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=2)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


def contours(x: Floats, y: Floats, z: Floats, levels: Iterable[float]) -> tuple[Floats, Floats]:
    """The x and y of all contour lines as one path, with NaN between the pieces."""
    tracer = contourpy.contour_generator(x, y, z, line_type=contourpy.LineType.ChunkCombinedNan)
    pieces = [piece for level in levels for piece in tracer.lines(level)[0] if piece is not None]
    path = np.vstack([np.empty((0, 2)), *(np.vstack([piece, [np.nan, np.nan]]) for piece in pieces)])
    return path[:, 0], path[:, 1]
