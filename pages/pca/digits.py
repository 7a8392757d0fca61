"""Rows of the digits table, and their components, as pictures."""

import numpy as np

from core.arrays import Floats
from pages.pca.analysis import K, analysis, on_show, symbol
from pages.shared.cloud_data import cloud_data
from pages.shared.columns import COLUMNS, DATA, features
from ui.chart import Chart
from ui.pictures import gallery
from ui.settings import Values

DIGITS = "digits"
SIDE = 8
FULL_INK = 16
ACROSS = 8


def is_digits(s: Values) -> bool:
    return s[DATA] == DIGITS


def pixels_of(s: Values) -> list[int]:
    """Where each chosen column lies in the image."""
    place = {name: i for i, name in enumerate(features(s))}
    return [place[name] for name in s[COLUMNS]]


def tiles(s: Values, rows: Floats, count: int) -> Floats:
    """`count` images. Pixels that are not among the columns, and images that are missing, are left out."""
    images = np.full((count, SIDE * SIDE), np.nan)
    images[: len(rows), pixels_of(s)] = rows
    return images.reshape(-1, ACROSS, SIDE, SIDE)


def rebuilt_gallery(s: Values, width: float) -> Chart:
    train = cloud_data(s).train
    x = train.x[np.unique(train.y, return_index=True)[1][:ACROSS]]
    images = np.concatenate([tiles(s, rows / FULL_INK, ACROSS) for rows in (x, analysis(s).rebuilt(x, s[K]))])
    return gallery("Some samples, and below each, what its code rebuilds", images, width=width)


def components_gallery(s: Values) -> Chart:
    pca = analysis(s).pca
    shown = on_show(pca, s[K], 2 * ACROSS)
    w, kept = pca.directions[shown], np.array(shown)[:, None] < s[K]
    images = tiles(s, np.where(kept, 1, 0.15) * w / np.abs(w).max(axis=1, keepdims=True), 2 * ACROSS)
    note = "Blue adds ink and orange takes it away. Pale components are left out."
    captions = [symbol(component) for component in shown]
    return gallery("The components: a loading for each pixel", images, captions, signed=True, note=note, height=1.3)
