"""Tables that are legal but awkward, and what every view must do with them."""

import json
import re

import numpy as np
import pandas as pd

from tests.stage import BY_PATH, frame_at, scene_of, state_at, uploaded
from ui.scene import UnusableError

NAMES = ["<img src=x>", "$a_b$", "{x}", '"); import os #']


def ordinary(n, columns=6, classes=3, seed=0):
    rng = np.random.default_rng(seed)
    label = rng.permutation(n) % classes
    x = rng.normal(size=(n, columns)) + rng.normal(size=(classes, columns))[label]
    x[:, -1] += np.sin(2 * x[:, 0])
    return {**{f"c{i}": x[:, i] for i in range(columns)}, "label": np.array([f"kind {c}" for c in label])}


def awkward(seed=0):
    rng, n = np.random.default_rng(seed), 60
    base = ordinary(n, 3, seed=seed)
    a, b, c, label = base.values()

    def gappy(values):
        return pd.Series(values).mask(rng.random(n) < 0.25)

    return {
        "two rows": ordinary(2, 3, 2, seed),
        "three rows": ordinary(3, 3, 2, seed),
        "four rows": ordinary(4, 3, 2, seed),
        "gaps": {name: gappy(values) for name, values in base.items()},
        "duplicates": {name: np.tile(values, 10) for name, values in ordinary(6, 3, seed=seed).items()},
        "collinear": base | {"c1": 2 * a, "c2": 1 - a},
        "indicators": base | {"c0": a > np.median(a), "c1": a <= np.median(a)},
        "nearly constant": base | {"c0": np.arange(n) == 0, "c1": np.arange(n) == 1},
        "dates": base | {"c0": pd.date_range("2024-01-01", periods=n, freq="h")},
        "timestamps": base | {"c0": 1.7e9 + a, "c2": 1e9 + c},
        "outlier": base | {"c0": np.append(a[1:], 1e9), "c2": np.append(-1e9, c[1:])},
        "huge": base | {"c0": a * 1e20, "c1": b * 1e20, "c2": c * 1e20},
        "tiny": base | {"c0": a * 1e-22, "c1": b * 1e-20, "c2": c * 1e-20},
        "ten classes": ordinary(n, 3, 10, seed),
        "rare class": base | {"label": np.append(label[2:], ["rare", "rare"])},
        "wide": ordinary(12, 1000, seed=seed),
        "names": dict(zip(NAMES, [a, b, c, np.char.add("<b>(long) " * 9, label)], strict=True)),
        "our names": {"set": a, "residual": b, "prediction": c, "label": label},
    }


def assert_copes(link, columns):
    """A frame with no NaN, a link that reads back, and downloads of every row; or a reason."""
    own = uploaded(columns)
    state = state_at(link, own)
    if state.complaints.get("data"):
        return None
    scene, frame = scene_of(state), frame_at(link, own=own)
    assert not BY_PATH[link.partition("?")[0]].at(state.query, own).complaints
    assert not re.search(r"\b(nan|inf)\b", scene.sentence)
    assert not any(np.isnan(r.value) for r in scene.numbers().values() if r.value is not None)
    assert len(json.dumps(frame, separators=(",", ":"))) < 110_000
    for chart in (panel for column in frame["columns"] for panel in column if panel["kind"] == "chart"):
        assert all(low < high for low, high in chart["reach"])
        assert "<img" not in json.dumps(chart["figure"])
    try:
        files = [download(state.values) for download in state.view.downloads.values()]
    except UnusableError:
        assert not scene.objective
        return None
    assert len(files) == 2
    assert len(files[0]) == len(files[1])
    assert not files[0].isna().any(axis=None)
    return state


def download(state, name):
    return state.view.downloads[name](state.values)
