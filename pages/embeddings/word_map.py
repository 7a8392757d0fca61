"""A flat map of a few words and their neighbors, beside how much it distorts."""

from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

import numpy as np
import pandas as pd

from core import flat_map
from core.arrays import Floats, xy
from core.embedding import lengths, neighbors
from core.flat_map import distances, distortion, flatten, neighbors_kept
from core.tokens import tokenize
from pages.embeddings.downloads import VECTORS
from pages.embeddings.labels import SIZE, leaders, place_labels
from pages.embeddings.lookup import find, joined, no_direction, surplus
from pages.embeddings.scripts import vectors_script
from pages.embeddings.space import DIMENSION, WINDOW, Space, searchable
from pages.embeddings.texts import CORPUS, credit, words_setting
from pages.shared.text_data import COLUMN
from ui import marks
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.palette import CLASS_SYMBOLS, CLASSES, MODEL, TRAIN
from ui.readouts import Readout, counted, percent, whole
from ui.scene import Gesture, Scene
from ui.script import Script
from ui.settings import Changes, Values, shorten

MOST_TYPED, MOST_SHOWN = 4, 32
CORNER, MARGIN = np.array([380.0, 190.0]), np.array([70, 16])  # in pixels, from the middle of the map
DISTORTION = r"\sqrt{\sum {(\text{map} - \text{true})}^2 \, / \, \sum \text{true}^2}"
WORDS = words_setting("Words", "sister morning happy walk")


@dataclass(frozen=True)
class WordMap:
    space: Space
    typed: list[int]
    groups: dict[int, int]  # for each word on the map, the typed word that brought it, by its place in `typed`
    remark: str

    @cached_property
    def names(self) -> list[str]:
        return [shorten(self.space.text.words[row], 16) for row in self.groups]

    @cached_property
    def true(self) -> Floats:
        return distances(self.space.units[list(self.groups)])

    @cached_property
    def places(self) -> Floats:
        return flatten(self.space.units[list(self.groups)])

    @cached_property
    def dots(self) -> Floats:
        """The places, centered and enlarged alike in both directions."""
        centered = self.places - (self.places.max(axis=0) + self.places.min(axis=0)) / 2
        return np.asarray(centered / max((np.abs(centered) / (CORNER - MARGIN)).max(), 1e-9))

    @cached_property
    def labels(self) -> Floats:
        return place_labels(self.dots, self.names, CORNER)


def word_map(s: Values) -> WordMap:
    space, tokens = searchable(s), tokenize(s[WORDS])
    usable = int(np.flatnonzero(lengths(space.units))[0])
    found = [find(space.text, token, usable) for token in tokens[:MOST_TYPED] or [""]]
    rows = list(dict.fromkeys(each.row for each in found))
    typed = [row for row in rows if space.units[row].any()] or [usable]
    groups = {row: group for group, row in enumerate(typed)}
    for near in zip_longest(*(neighbors(space.units, row, MOST_SHOWN // len(typed) - 1) for row in typed)):
        groups |= {row: near.index(row) for row in near if row is not None and row not in groups}
    remarks = [*(each.remark for each in found), no_direction(space, *rows), surplus(tokens, MOST_TYPED)]
    return WordMap(space, typed, groups, next(filter(None, remarks), ""))


def map_chart(s: Values, m: WordMap) -> Chart:
    group, names, count = np.array(list(m.groups.values())), np.array(m.names), len(m.typed)
    drawn = [leaders(m.dots, m.labels, m.names)]
    for g in range(MOST_TYPED):
        drawn.append(marks.dots(*xy(m.dots[group == g]), CLASSES[g], symbol=CLASS_SYMBOLS[g], size=10))
        near = (group == g) & (np.arange(len(group)) >= count)
        drawn.append(marks.labels(*xy(m.labels[near]), names[near].tolist(), CLASSES[g], size=SIZE))
    drawn.append(marks.labels(*xy(m.labels[:count]), m.names[:count], MODEL, size=SIZE))
    unnamed = int(np.isnan(m.labels[:, 0]).sum())
    note = credit(s) + f" No room for {counted(unnamed, 'label')}." * bool(unnamed)
    across, up = (Axis.bare(-half, half) for half in CORNER)
    hint = "click a word to go there"
    return Chart("Your words and their neighbors", across, up, drawn, note, hint, 1.5, brush="visit", ratio=1)


def distance_chart(m: WordMap) -> Chart:
    pairs = np.triu_indices(len(m.true), 1)
    return Chart(
        "What the map gets wrong",
        Axis("true distance", 0, 2.05),
        Axis("distance on the map", 0, 2.3),
        [
            marks.dots(m.true[pairs], distances(m.places)[pairs], TRAIN, "a pair of words", size=5),
            marks.truth_line([0, 2], [0, 2], "a perfect map"),
        ],
        "True distances are between vectors of length 1.",
    )


def scene(s: Values) -> Scene:
    m = word_map(s)
    off, kept, count = distortion(m.true, m.places), neighbors_kept(m.true, m.places), len(m.groups)
    if not m.true.any():
        sentence = "All these words point the same way, so they share one spot. Add dimensions to part them."
    elif m.space.dimension <= 2:
        sentence = "Vectors this short fit on a page, so the map is exact. Directions on it mean nothing."
    else:
        sentence = (
            f"Pressing {m.space.dimension} dimensions into 2 puts the distances off by {percent(off)}."
            f" Of these {count} words, {kept} still lie closest to their true nearest."
        )
    return Scene(
        [[map_chart(s, m)], [distance_chart(m)]],
        joined(m.remark, sentence, m.space.caveat(s)),
        [Readout("distortion", "distortion", off, MODEL, DISTORTION, percent)],
        [Readout("kept", "nearest word kept", kept, style=lambda kept: f"{whole(kept)} of {count}")],
    )


def visit(s: Values, at: Gesture) -> Changes:
    """The word clicked takes the place of the typed word that brought it."""
    m = word_map(s)
    gaps = np.fmin(*(np.hypot(*xy(points - (at.x, at.y))) for points in (m.dots, m.labels)))
    row, group = list(m.groups.items())[gaps.argmin()]
    return {WORDS: " ".join(m.space.text.words[row if g == group else old] for g, old in enumerate(m.typed))}


def code(s: Values) -> Script:
    m = word_map(s)
    ending = f"""
        true = cdist(units[shown], units[shown]).round(12)
        u, sizes, _ = np.linalg.svd(units[shown] - units[shown].mean(axis=0), full_matrices=False)
        places = u[:, :2] * sizes[:2]
        for _ in range({flat_map.STEPS}):  # SMACOF
            drawn = cdist(places, places)
            push = true / np.where(drawn > 1e-9, drawn, np.inf)
            places = (push.sum(axis=1)[:, None] * places - push @ places) / len(places)
        error = np.linalg.norm(cdist(places, places) - true)
        print("distortion", error / np.linalg.norm(true) if true.any() else 0)
    """
    return vectors_script(m.space, ending, "from scipy.spatial.distance import cdist", shown=list(m.groups))


def map_file(s: Values) -> pd.DataFrame:
    m = word_map(s)
    words, (x, y) = m.space.text.words, xy(m.places)
    near = [words[m.typed[group]] for group in m.groups.values()]
    return pd.DataFrame({"word": [words[row] for row in m.groups], "near": near, "x": x, "y": y})


VIEW = View(
    "map",
    "Map",
    [CORPUS, COLUMN, WORDS, WINDOW, DIMENSION],
    scene,
    code,
    [flat_map.flatten, flat_map.shadow, flat_map.relax, flat_map.distortion, flat_map.neighbors_kept],
    {"visit": visit},
    downloads=VECTORS | {"map": map_file},
)
