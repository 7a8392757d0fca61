"""Tables that are legal but awkward, and what every view must do with them."""

import json
import re
from functools import cache

import numpy as np
import pandas as pd

from tests.stage import BY_PATH, frame_at, scene_of, state_at, uploaded
from ui.scene import UnusableError

NAMES = ["<img src=x>", "$a_b$", "{x}", '"); import os #', "cluster", "set", "long " * 60]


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
        "names": dict(zip(NAMES[:4], [a, b, c, np.char.add("<b>(long) " * 9, label)], strict=True)),
        "our names": {"set": a, "residual": b, "prediction": c, "label": label},
    }


@cache
def awkward_upload(name):
    """Read once for all the tests: sorting out a thousand columns takes a second."""
    return uploaded(awkward()[name])


def blobs(rows, columns=6, seed=0):
    rng = np.random.default_rng(seed)
    x = 4 * rng.normal(size=(3, columns))[rng.integers(3, size=rows)] + rng.normal(size=(rows, columns))
    return pd.DataFrame(x, columns=[f"c{i}" for i in range(columns)])


def awkward_table(seed):
    """Columns of random kinds under hostile names, and a column of labels with gaps."""
    rng = np.random.default_rng(seed)
    n, base = [2, 3, 12, 60, 1300][seed % 5], rng.normal(size=1300)
    kinds = [
        lambda: rng.normal(size=n),
        lambda: 3 * base[:n],
        lambda: np.arange(n) % 2,
        lambda: np.arange(n) == n - 1,
        lambda: 1e9 + np.linspace(0, 0.01, n),
        lambda: np.append(rng.normal(size=n - 1), 1e12),
        lambda: 1e20 * rng.normal(size=n),
        lambda: 1e-20 * rng.normal(size=n),
        lambda: np.where((rng.random(n) < 0.4) & (np.arange(n) > 1), np.nan, rng.normal(size=n)),
        lambda: pd.date_range("2024-03-01", periods=n, freq="h"),
    ]
    names = rng.permutation(NAMES).tolist()
    columns = {name: kinds[rng.integers(len(kinds))]() for name in names[: rng.choice([2, 2, 3, 5])]}
    classes = [None, *(f"{NAMES[c % 7]}{c}" for c in range(rng.choice([2, 10])))]
    return columns | {names[-1]: [classes[(row + 1) % len(classes)] for row in range(n)]}


def two_groups(n, d=2):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(n, d)) + 3 * (rng.random((n, 1)) < 0.3)
    return {f"c{i}": column for i, column in enumerate(x.T)}


def assert_sound(link, own):
    """A frame with no NaN and no markup, whose link restores it, and downloads that work.

    Returns the state, or None if the view has said why it cannot use this table.
    """
    state = state_at(link, own)
    if state.complaints.get("data"):
        return None
    scene, frame = scene_of(state), frame_at(link, own=own)
    assert not BY_PATH[link.partition("?")[0]].at(state.query, own).complaints
    assert not re.search(r"\b(nan|inf)\b", json.dumps(frame))
    assert len(json.dumps(frame, separators=(",", ":"))) < 110_000
    assert not any(name in r.formula for r in scene.numbers().values() for name in NAMES[:4])
    for chart in (panel for column in frame["columns"] for panel in column if panel["kind"] == "chart"):
        assert all(low < high for low, high in chart["reach"])
        assert all(None not in (handle["x"], handle["y"]) for handle in chart["handles"])
        assert "<img" not in json.dumps(chart["figure"])
    try:
        state.view.scene(state.values)
    except UnusableError:
        return None
    if state.query.get("k") != ["0"]:  # PCA then has no components to offer
        assert all(len(make(state.values)) for make in state.view.downloads.values())
    return state


def assert_copes(link, table):
    """For the supervised lessons, which offer the data and one result for each of its rows."""
    if state := assert_sound(link, uploaded(table) if isinstance(table, dict | pd.DataFrame) else table):
        data, results = (make(state.values) for make in state.view.downloads.values())
        assert len(data) == len(results)
        assert not data.isna().any(axis=None)
    return state


def download(state, name):
    return state.view.downloads[name](state.values)
