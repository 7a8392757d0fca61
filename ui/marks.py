"""The marks on a chart, as plain Plotly trace dicts.

Along a slider, give a chart the same marks and change only their numbers, the words of labels
and the colors of painted dots: the stage then moves them in place. A mark with nothing to show is empty, not absent.
"""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from ui.palette import MODEL, PAPER, TEST, TRAIN, TRUTH, tint

Trace = dict[str, Any]


def trace(x: ArrayLike, y: ArrayLike, name: str, **style: Any) -> Trace:
    """A named trace is in the legend. NaN lifts the pen."""
    return {
        "type": "scatter",
        "x": np.asarray(x, dtype=float).ravel(),
        "y": np.asarray(y, dtype=float).ravel(),
        "name": escape(name, quote=False),
        "showlegend": bool(name),
        "hoverinfo": "skip",
        **style,
    }


def line(x: ArrayLike, y: ArrayLike, color: str, name: str = "", *, width: float = 3, dash: str = "solid") -> Trace:
    return trace(x, y, name, mode="lines", line={"color": color, "width": width, "dash": dash})


def dots(x: ArrayLike, y: ArrayLike, color: str, name: str = "", *, symbol: str = "circle", size: float = 8) -> Trace:
    """Open symbols are strokes in the color; filled ones get a rim of paper."""
    stroked = symbol.endswith("-open")
    rim = {"color": color if stroked else PAPER, "width": min(2, size / 5) if stroked else size / 10}
    marker = {"color": color, "symbol": symbol, "size": size * (1.3 if "triangle" in symbol else 1), "line": rim}
    return trace(x, y, name, mode="markers", marker=marker)


def series(
    x: ArrayLike, y: ArrayLike, color: str, name: str, *, symbol: str = "circle", dash: str = "solid", size: float = 0
) -> Trace:
    """A line through measured values, which can be read by pointing at them."""
    return line(x, y, color, name, width=2.5, dash=dash) | {
        "mode": "lines+markers",
        "marker": {"color": color, "symbol": symbol, "size": size or (7 if np.size(x) <= 25 else 4)},
        "hoverinfo": "y+name",
    }


def strokes(xs: Sequence[ArrayLike], ys: Sequence[ArrayLike]) -> tuple[Floats, Floats]:
    """Many short paths as one: the k-th runs through (xs[0][k], ys[0][k]), (xs[1][k], …), …"""
    *corners, gap = np.broadcast_arrays(*xs, *ys, np.nan)
    return np.stack([*corners[: len(xs)], gap], axis=-1), np.stack([*corners[len(xs) :], gap], axis=-1)


def area(x: ArrayLike, y: ArrayLike, color: str, name: str = "", *, alpha: float = 0.15, edge: float = 0) -> Trace:
    return line(x, y, color, name, width=edge) | {"fill": "toself", "fillcolor": tint(color, alpha)}


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, color: str, name: str = "", *, alpha: float = 0.15) -> Trace:
    x, low, high = np.broadcast_arrays(x, low, high)
    return area(np.concatenate([x, x[::-1]]), np.concatenate([high, low[::-1]]), color, name, alpha=alpha)


def boxes(
    left: ArrayLike, right: ArrayLike, low: ArrayLike, high: ArrayLike, color: str, name: str = "", **style: float
) -> Trace:
    """Rectangles, such as the bars of a histogram. The style is that of `area`."""
    return area(*strokes([left, left, right, right], [low, high, high, low]), color, name, **style)


def painted_dots(x: ArrayLike, y: ArrayLike, colors: Floats, *, size: float = 8) -> Trace:
    """Each dot in its own color, a row of red, green and blue from 0 to 255."""
    codes = np.rint(colors).astype(np.uint8).tobytes().hex()
    mark = dots(x, y, MODEL, size=size)
    mark["marker"]["color"] = [f"#{codes[i : i + 6]}" for i in range(0, len(codes), 6)] or [MODEL]
    return mark


def labels(
    x: ArrayLike, y: ArrayLike, texts: Sequence[str], color: str, position: str = "middle center", size: float = 15
) -> Trace:
    font = {"color": color, "size": size, "weight": 600}
    shown = [escape(text, quote=False) or " " for text in texts] or [" "]  # Plotly draws nothing for ""
    return trace(x, y, "", mode="text", text=shown, textposition=position, textfont=font)


def label(x: float, y: float, text: str, color: str, position: str = "middle right") -> Trace:
    return labels([x], [y], [text], color, position)


def dot_size(count: int) -> float:
    """Crowds get smaller dots."""
    return 10 if count <= 100 else 8 if count <= 250 else 6 if count <= 700 else 3.5


def train_dots(x: ArrayLike, y: ArrayLike, size: float, name: str = "training") -> Trace:
    return dots(x, y, TRAIN, name, size=size)


def test_dots(x: ArrayLike, y: ArrayLike, size: float, name: str = "test") -> Trace:
    return dots(x, y, TEST, name if np.size(x) else "", symbol="diamond-open", size=size * 0.8)


def truth_line(x: ArrayLike, y: ArrayLike, name: str = "truth f*") -> Trace:
    return line(x, y, TRUTH, name, width=2.5, dash="dash")


def fit_line(x: ArrayLike, y: ArrayLike, name: str = "fit") -> Trace:
    return line(x, y, MODEL, name)
