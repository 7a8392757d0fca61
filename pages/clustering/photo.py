"""A photograph in K colors: the pixels are the points, and the centroids the palette."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core import photo
from core.arrays import Floats
from core.photo import palette, photograph, quantize, sample_pixels
from pages.clustering.runs import OBJECTIVE
from pages.shared.columns import DATA
from pages.shared.sampling import SEED
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.own import UPLOAD
from ui.palette import MODEL, TRAIN
from ui.pictures import indexed, photographic, picture
from ui.readouts import Readout, brief, counted, whole
from ui.scene import Scene
from ui.script import Script, script
from ui.settings import Values
from ui.sliders import Count

FITTED, DRAWN = 2000, 400
CHANNELS = ["red", "green", "blue"]
STOPS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32)
# Not carried: in the other views, the visitor's own data is a table.
SOURCE = DATA.but(
    default="coffee", options={"coffee": "A cup of coffee", UPLOAD: "Your own photo"}, takes="photo", carried=False
)
K = Count("k", "Colors K", 5, STOPS, pace=500)
PIXELS = SEED.but(label="Other pixels", shown=True, carried=False)


@dataclass(frozen=True)
class Palette:
    colors: Floats
    objective: float
    miss: float  # the root mean square distance from a pixel to its centroid


def image_of(s: Values) -> Floats:
    return s.own.photo if s.uploaded and s.own.photo is not None else photograph()


@prepare(DATA, PIXELS)
def sample(s: Values) -> Floats:
    return sample_pixels(image_of(s), FITTED, s[PIXELS])


@prepare(DATA, PIXELS, K)
def fitted(s: Values) -> Palette:
    colors, objective = palette(sample(s), s[K])
    return Palette(colors, objective, float(np.sqrt(objective / len(sample(s)))))


@prepare(DATA)
def original(s: Values) -> str:
    return photographic(image_of(s))


def colors_chart(pixels: Floats, colors: Floats) -> Chart:
    drawn = [
        marks.painted_dots(pixels[:, 0], pixels[:, 1], pixels, size=6),
        marks.painted_dots(colors[:, 0], colors[:, 1], colors, size=21),
        marks.dots(colors[:, 0], colors[:, 1], MODEL, symbol="circle-open", size=22),
    ]
    note = f"{counted(len(pixels), 'pixel')} and the centroids; blue is not shown."
    return Chart("Each pixel is a point", Axis("red", -15, 270), Axis("green", -15, 270), drawn, note)


def falling_chart(s: Values, now: Palette) -> Chart:
    misses = [fitted(s.but({K: k})).miss for k in STOPS]
    drawn = [marks.series(STOPS, misses, TRAIN, ""), marks.dots(s[K], now.miss, MODEL, symbol="circle-open", size=16)]
    across = Axis("K", 0.8, 40, log=True, ticks={k: str(k) for k in (1, 2, 4, 8, 16, 32)})
    return Chart("Typical miss", across, Axis("", 0, max(120, 1.1 * misses[0])), drawn)


def fitted_note(s: Values) -> str:
    pixels = image_of(s).size // 3
    note = f"Fitted to {FITTED:,} of its {pixels:,} pixels." if pixels > FITTED else "Fitted to every pixel."
    return note if s.uploaded else f"{note} Photograph: {photo.CREDIT}."


def scene(s: Values) -> Scene:
    found, shape, note = fitted(s), image_of(s).shape, fitted_note(s)
    k = len(found.colors)
    bits, miss = (k - 1).bit_length(), found.miss
    repainted = indexed(quantize(image_of(s), found.colors), found.colors)
    lead = "Each pixel takes the color of its nearest centroid."
    if k < s[K]:
        lead = f"The fitted pixels have only {counted(k, 'color')}, so more centroids would have nothing to do."
    return Scene(
        [
            [picture(f"In {counted(k, 'color')}", repainted, shape, note=note, width=1.55)],
            [colors_chart(sample(s)[:DRAWN], found.colors)],
            [picture("The original", original(s), shape, width=0.8), falling_chart(s, found)],
        ],
        f"{lead} To name one of {k} takes {counted(bits, 'bit')}, where red, green and blue took 24.",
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
    return script("from sklearn.cluster import KMeans", body, k=len(fitted(s).colors), pixels=fitted_pixels(s))


def fitted_pixels(s: Values) -> NDArray[Any]:
    """As whole numbers, if they are."""
    pixels = sample(s)
    return pixels if np.any(pixels % 1) else pixels.astype(int)


def pixels_file(s: Values) -> pd.DataFrame:
    return pd.DataFrame(fitted_pixels(s), columns=CHANNELS)


def palette_file(s: Values) -> pd.DataFrame:
    """The most used color first."""
    colors = fitted(s).colors
    nearest = quantize(image_of(s), colors).ravel()
    codes = [f"#{color.tobytes().hex()}" for color in np.rint(colors).astype(np.uint8)]
    file = pd.DataFrame({"color": codes, **dict(zip(CHANNELS, colors.T, strict=True))})
    file["share"] = np.bincount(nearest, minlength=len(colors)) / len(nearest)
    return file.sort_values("share", ascending=False, kind="stable", ignore_index=True)


VIEW = View(
    "photo",
    "A photograph",
    [SOURCE, PIXELS, K],
    scene,
    code,
    [sample_pixels, palette, quantize],
    downloads={"data": pixels_file, "palette": palette_file},
)
