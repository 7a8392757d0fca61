"""Pictures as charts: a photograph, or small images side by side. Row 0 is at the top."""

import base64
import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image

from core.arrays import Floats, Ints
from ui import marks
from ui.chart import Axis, Chart
from ui.palette import MODEL, MUTED, PAPER, TEST, TRAIN, rgb

SHADES = 127  # on each side of zero
GAP = 2 * SHADES + 1  # the palette's last entry, which is see-through


def address(image: Image.Image, kind: str, **options: int) -> str:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return f"data:image/{kind};base64," + base64.b64encode(file.getvalue()).decode()


def indexed(which: Ints, palette: Floats) -> str:
    """A PNG whose pixels are palette[which]: at most 256 rows of RGB or RGBA, from 0 to 255."""
    image = Image.fromarray(which.astype(np.uint8))
    image.putpalette(np.rint(palette).astype(np.uint8).tobytes(), "RGBA"[: palette.shape[1]])
    return address(image, "png", compress_level=1)


def photographic(pixels: Floats) -> str:
    """A JPEG of (H, W, 3) values from 0 to 255."""
    return address(Image.fromarray(pixels.astype(np.uint8)), "jpeg", quality=80)


def picture(title: str, source: str, shape: Sequence[int], drawn: Sequence[marks.Trace] = (), **more: Any) -> Chart:
    """An image of `shape` (rows, columns), in its true proportions. One unit is one of its pixels."""
    across, up = Axis.bare(0, shape[1]), Axis.bare(0, shape[0])
    return Chart(title, across, up, drawn or [marks.line([], [], MUTED)], shading=source, ratio=1, **more)


def ramp(low: str, high: str) -> Floats:
    """From one color through paper to another, and then the gap."""
    shades = np.arange(-SHADES, SHADES + 1)
    stops = np.array([(*rgb(color), 255) for color in (low, PAPER, high)])
    return np.vstack([np.column_stack([np.interp(shades, [-SHADES, 0, SHADES], c) for c in stops.T]), np.zeros(4)])


def gallery(title: str, images: Floats, captions: Sequence[str] = (), *, signed: bool = False, **more: Any) -> Chart:
    """Images (rows, columns, H, W) on a grid, with a caption under each if any are given.

    Values from 0 to 1 are ink on paper; or, if `signed`, from −1 to 1 are orange to blue. NaN is left out.
    """
    rows, columns, height, width = images.shape
    below = 1 + bool(captions) * height // 3
    shades = np.nan_to_num(np.rint(SHADES * (1 + images.clip(-1 if signed else 0, 1))), nan=GAP)
    spaced = np.pad(shades, [(0, 0), (0, 0), (0, below), (0, 1)], constant_values=GAP)
    sheet = spaced.transpose(0, 2, 1, 3).reshape(rows * (height + below), -1).astype(np.int64)

    row, column = np.divmod(np.arange(rows * columns), columns)
    left, top = column * (width + 1), len(sheet) - row * (height + below)
    shown = ~np.isnan(images).all(axis=(2, 3)).ravel()
    x, y = left[shown], top[shown]
    frames = marks.strokes([x, x + width, x + width, x, x], [y, y, y - height, y - height, y])
    under = slice(len(captions))
    drawn = [
        marks.line(*frames, MUTED, width=1),
        marks.labels((left + width / 2)[under], (top - height - below / 2)[under], captions, MODEL, size=13),
    ]
    return picture(title, indexed(sheet, ramp(TEST, TRAIN if signed else MODEL)), sheet.shape, drawn, **more)
