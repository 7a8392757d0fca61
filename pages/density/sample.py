"""What a density is for: drawing new points, and scoring a point as usual or surprising."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.density import Histogram, Kernels, share_as_surprising
from core.mixture import Mixture
from pages.density import components, downloads, drawing
from pages.density.data import SOURCE, scales
from pages.density.drawing import axes_of, is_line, places
from pages.density.models import BANDWIDTH, BINS, FIT, JITTER, MODEL, K, data_of, density_of
from pages.density.scripts import model_script
from pages.shared.cloud_data import CloudData, cloud_data, cloud_size
from pages.shared.columns import COLUMNS
from pages.shared.downloads import data_file
from pages.shared.sampling import TEST, slider_along
from ui import marks, palette
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.lesson import View
from ui.marks import Trace
from ui.palette import MISTAKE, MUTED, TRAIN, YOURS
from ui.readouts import Readout, at_scale, brief, percent
from ui.scene import Gesture, Scene
from ui.script import Script
from ui.settings import Changes, Values
from ui.sliders import Seed, Slider
from ui.surfaces import contours, shading

DRAWS = 1000
RARE = 0.05


def probe_slider(name: str, label: str, column: int, start: float) -> Slider:
    def axis(s: Values) -> Axis:
        return cloud_data(s).axes[:2][column]

    return slider_along(name, label, axis, start)


PROBE_X = probe_slider("probe_x", "", 0, 0.45).but(label=lambda s: "New point" if is_line(s) else "Point across")
PROBE_Y = probe_slider("probe_y", "Point up", -1, 0.66).but(shown=lambda s: not is_line(s))
DRAW = Seed("draw", "Draw again", 0, range(2**32))


@dataclass(frozen=True)
class Draws:
    """All of it is about the columns on the chart."""

    x: Floats
    log_p: Floats
    threshold: float  # the log-density that all but the rarest draws reach
    test_log_p: Floats
    region: list[Trace]
    picture: str | None

    @property
    def test_flagged(self) -> float:
        return float(np.mean(self.test_log_p < self.threshold))


@prepare(*FIT, DRAW)
def draws(s: Values) -> Draws:
    density = density_of(s).marginal(2)
    x = density.sample(DRAWS, np.random.default_rng(s[DRAW]))
    log_p = density.log_density(x)
    threshold = float(np.sort(log_p)[round(RARE * DRAWS)])
    test = density.log_density(data_of(s).test.x[:, :2])
    if is_line(s):
        along = drawing.outline(density, axes_of(s)[0])
        log_curve = density.log_density(along[:, None])
        usual = marks.band(along, 0, np.exp(log_curve) * (log_curve >= threshold), MUTED, "usual", alpha=0.3)
        curve = marks.line(along, np.exp(log_curve), palette.MODEL, "p(x)", width=2.5)
        return Draws(x, log_p, threshold, test, [usual, curve], None)
    across, up, p = drawing.surface(s, density)
    level = np.exp(threshold) * (1 - 1e-9)  # a bin at the threshold is inside
    key = marks.dots([], [], palette.tint(MUTED, 0.4), "usual", symbol="square", size=14)
    edge = contours(across, up, p, [] if isinstance(density, Histogram) else [level])
    inside = p > level if isinstance(density, Histogram) else np.clip(2 * p / level - 1.5, 0, 1)
    picture = shading(np.zeros(p.shape, np.int64), 0.5 * inside, [MUTED])
    return Draws(x, log_p, threshold, test, [marks.line(*edge, palette.MODEL, width=1.2), key], picture)


def probe(s: Values) -> Floats:
    return np.array([[s[PROBE_X], s[PROBE_Y]][: len(s[COLUMNS])]])


def real_chart(s: Values, data: CloudData, made: Draws, log_p: float) -> Chart:
    drawn = [*made.region, *drawing.data_dots(s, data)]
    if is_line(s):
        drawn.append(marks.line([s[PROBE_X]] * 2, [0, np.exp(log_p)], YOURS))
    handle = Handle("probe", "A new point", s[PROBE_X], 0 if is_line(s) else s[PROBE_Y])
    x, y = axes_of(s)
    word = "usual" if log_p >= made.threshold else "surprising"
    above = y.clamp(handle.y) + y.span * (0.08 if handle.y < y.at(0.85) else -0.08)
    drawn.append(marks.label(min(max(handle.x, x.at(0.1)), x.at(0.9)), above, word, YOURS, "middle center"))
    note, hint = drawing.data_note(s, data), "drag the new point"
    return drawing.chart(s, "Real data", drawn, note, hint=hint, handles=[handle], shading=made.picture, width=3.2)


def drawn_chart(s: Values, data: CloudData, made: Draws) -> Chart:
    count = min(len(data.train) + len(data.test), drawing.MOST_DOTS // 2)
    x, (across, up) = made.x[:count], axes_of(s)
    size = drawing.dot_size(s, data)
    drawn = [marks.dots(*places(s, x), palette.MODEL, "made up by the model", symbol="square", size=0.85 * size)]
    if is_line(s):
        edges = across.grid(21)
        real, fake = (np.histogram(v, edges)[0] / len(v) / (edges[1] - edges[0]) for v in (data.train.x, x))
        drawn = [
            marks.boxes(edges[:-1], edges[1:], 0, fake, palette.MODEL, alpha=0.25, edge=0.6),
            marks.line(np.repeat(edges, 2), np.r_[0, np.repeat(real, 2), 0], TRAIN, "training", width=2),
            *drawn,
        ]
    outside = [(v < axis.low) | (v > axis.high) for axis, v in zip((across, up), x.T, strict=False)]
    off = np.any(outside, axis=0).sum()
    note = f"{count} draws" + (f", {off} of them off the chart." if off else ".")
    return drawing.chart(s, "Drawn from the model", drawn, note, width=3.2)


def surprise_chart(s: Values, made: Draws, log_p: float) -> Chart:
    low = round(-np.log(scales(s).peak)) - 2
    x, y = Axis("surprise, −log p(x)", low, low + 10), Axis("% of draws as surprising", 0, 104)
    along = x.grid(201)
    share = 100 * np.searchsorted(np.sort(made.log_p), -along, side="right") / DRAWS
    at = x.clamp(-log_p)
    drawn = [
        marks.band([x.low, x.high], 0, 100 * RARE, MISTAKE, f"rarest {RARE:.0%}", alpha=0.2),
        marks.line(along, share, palette.MODEL, width=2.5),
        marks.line([at, at], [y.low, y.high], YOURS, width=1.5),
        marks.dots(at, 100 * share_as_surprising(log_p, made.log_p), YOURS, "new point", size=15),
    ]
    note = f"Out of {DRAWS:,} draws." + (" The point is off the chart." if at != -log_p else "")
    return Chart("How rare is that?", x, y, drawn, note, width=2)


def sentence(s: Values, made: Draws, log_p: float) -> str:
    share = share_as_surprising(log_p, made.log_p)
    if np.isinf(log_p):
        text = "Impossible, says the histogram: no training point fell in this bin, so the surprise is infinite."
    elif log_p < made.threshold:
        how_many = f"only {percent(share)}" if share else "none"
        text = f"Surprising: {how_many} of the model's own draws land where the density is this low."
    else:
        text = f"Usual: {percent(share)} of the model's own draws land where the density is this low, or lower."
    if len(s[COLUMNS]) > 2:
        text += " The score is for these two columns alone."
    if components.collapsed_now(s):
        return f"{text} Do not trust it: part of this model has collapsed, as the Fit view explains."
    if len(made.test_log_p) >= 20 and (flagged := made.test_flagged) > 4 * RARE:
        text += f" But this model is also surprised by {percent(flagged)} of the real test points."
    return text


def scene(s: Values) -> Scene:
    drawing.check(s)
    data, made = data_of(s), draws(s)
    log_p = float(density_of(s).marginal(2).log_density(probe(s))[0])
    flagged = made.test_flagged if data.test else None
    return Scene(
        [[real_chart(s, data, made, log_p)], [drawn_chart(s, data, made)], [surprise_chart(s, made, log_p)]],
        sentence(s, made, log_p),
        [
            Readout(
                "density", "density", float(np.exp(log_p)), None, r"p(x_{\text{new}})", at_scale(scales(s).peak, brief)
            ),
            "→",
            Readout("surprise", "surprise", -log_p, YOURS, r"-\log \, p(x_{\text{new}})"),
        ],
        [
            Readout("rarity", "draws as surprising", share_as_surprising(log_p, made.log_p), style=percent),
            Readout("test-flagged", "surprising test points", flagged, palette.TEST, style=percent),
        ],
    )


def drag_probe(s: Values, to: Gesture) -> Changes:
    return {PROBE_X: to.x} if is_line(s) else {PROBE_X: to.x, PROBE_Y: to.y}


def draws_file(s: Values) -> pd.DataFrame:
    drawing.check(s)
    return data_file(s, np.arange(DRAWS), dict(zip(s[COLUMNS], draws(s).x.T, strict=False)))


def surprises_file(s: Values) -> pd.DataFrame:
    """Like the chart, it scores the first two columns."""
    drawing.check(s)
    log_p = density_of(s).marginal(2).log_density(downloads.scored_points(s)[:, :2])
    return downloads.with_results(s, {"surprise": -log_p, "surprising": (log_p < draws(s).threshold).astype(int)})


def code(s: Values) -> Script:
    drawing.check(s)
    ending = """
        score = log_p(new, new.shape[1])[0]
        print("density", np.exp(score))
        print("surprise", -score)
    """
    return model_script(s, ending, new=probe(s))


VIEW = View(
    "sample",
    "Sample and score",
    [
        MODEL,
        *SOURCE,
        cloud_size(300).but(shown=False),
        TEST.but(shown=False),
        BINS.but(pace=None),
        BANDWIDTH.but(pace=None),
        K,
        DRAW,
        PROBE_X,
        PROBE_Y,
        JITTER,
    ],
    scene,
    code,
    [share_as_surprising, Mixture.sample, Kernels.sample, Histogram.sample],
    {"probe": drag_probe},
    downloads={"data": downloads.points_file, "surprises": surprises_file, "draws": draws_file},
)
