"""A photograph in K colors: the pixels are the points, and the centroids the palette."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from core import photo
from core.arrays import Floats
from core.photo import photograph, quantize, sample_pixels
from pages.clustering.runs import OBJECTIVE
from pages.shared.sampling import SEED
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.palette import MODEL, TRAIN
from ui.pictures import indexed, photographic, picture
from ui.readouts import Readout, brief, counted, whole
from ui.scene import Scene
from ui.script import Script, script
from ui.settings import Values
from ui.sliders import Count

FITTED, DRAWN = 2000, 400
STOPS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32)
K = Count("k", "Colors K", 5, STOPS, pace=500)
PIXELS = SEED.but(label="Other pixels", shown=True, carried=False)


@dataclass(frozen=True)
class Quantized:
    colors: Floats
    objective: float
    picture: str

    @property
    def miss(self) -> float:
        """The root mean square distance from a pixel to its centroid."""
        return float(np.sqrt(self.objective / FITTED))


def sample(s: Values) -> Floats:
    return sample_pixels(photograph(), FITTED, s[PIXELS])


def quantized_at(s: Values, k: int) -> Quantized:
    colors, nearest, objective = quantize(photograph(), sample(s), k)
    return Quantized(colors, objective, indexed(nearest, colors))


@prepare(PIXELS)
def at_the_stops(s: Values) -> dict[int, Quantized]:
    return {k: quantized_at(s, k) for k in STOPS}


@cache
def original() -> str:
    return photographic(photograph())


def colors_chart(pixels: Floats, colors: Floats) -> Chart:
    drawn = [
        marks.painted_dots(pixels[:, 0], pixels[:, 1], pixels, size=6),
        marks.painted_dots(colors[:, 0], colors[:, 1], colors, size=21),
        marks.dots(colors[:, 0], colors[:, 1], MODEL, symbol="circle-open", size=22),
    ]
    note = f"{DRAWN} pixels and the centroids; blue is not shown."
    return Chart("Each pixel is a point", Axis("red", -15, 270), Axis("green", -15, 270), drawn, note)


def falling_chart(s: Values, now: Quantized) -> Chart:
    misses = [each.miss for each in at_the_stops(s).values()]
    drawn = [marks.series(STOPS, misses, TRAIN, ""), marks.dots(s[K], now.miss, MODEL, symbol="circle-open", size=16)]
    across = Axis("K", 0.8, 40, log=True, ticks={k: str(k) for k in (1, 2, 4, 8, 16, 32)})
    return Chart("Typical miss", across, Axis("", 0, 120), drawn)


def scene(s: Values) -> Scene:
    k, shape = s[K], photograph().shape
    found = at_the_stops(s).get(k) or quantized_at(s, k)
    note = f"Fitted to {FITTED:,} of its {shape[0] * shape[1]:,} pixels. Photograph: {photo.CREDIT}."
    bits, miss = (k - 1).bit_length(), found.miss
    return Scene(
        [
            [picture(f"In {counted(k, 'color')}", found.picture, shape, note=note, width=1.55)],
            [colors_chart(sample(s)[:DRAWN], found.colors)],
            [picture("The original", original(), shape, width=0.8), falling_chart(s, found)],
        ],
        f"Each pixel takes the color of its nearest centroid. To name one of {k} takes {counted(bits, 'bit')},"
        " where red, green and blue took 24.",
        [Readout("objective", "objective", found.objective, None, OBJECTIVE, style=lambda value: f"{value:,.0f}")],
        [
            Readout("miss", "typical miss (root mean square)", miss, style=brief),
            Readout("bits", "bits a pixel", bits, style=whole),
        ],
    )


def code(s: Values) -> Script:
    body = """
        model = KMeans(k, random_state=0).fit(pixels.astype(float))
        print("objective", model.inertia_)
        print("miss", np.sqrt(model.inertia_ / len(pixels)))
        # A whole image, with a pixel to a row, becomes model.cluster_centers_[model.predict(image)].
    """
    return script("from sklearn.cluster import KMeans", body, k=s[K], pixels=sample(s).astype(int))


VIEW = View("photo", "A photograph", [PIXELS, K], scene, code, [sample_pixels, quantize])
