"""Legal tables that are hard on the density and missing-data lessons, and what must hold for each."""

import json
import re

import numpy as np
import pandas as pd

from tests.stage import frame_at, state_at
from ui.scene import UnusableError

NAMES = ["<img src=x>", "$a_b$", "{x}", '"); import os #', "set", "status", "long " * 60]


def two_groups(n, d=2):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(n, d)) + 3 * (rng.random((n, 1)) < 0.3)
    return {f"c{i}": column for i, column in enumerate(x.T)}


def awkward_tables(n=60):
    rng = np.random.default_rng(1)
    a, b = two_groups(n).values()
    return {
        "two rows": two_groups(2),
        "three rows": two_groups(3),
        "gaps": {name: np.where(rng.random(n) < 0.4, np.nan, x) for name, x in two_groups(n, 3).items()},
        "duplicates": {"a": np.resize(a[:4], n), "b": np.resize(b[:4], n)},
        "collinear": {"a": a, "b": 2 * a + 1, "c": b},
        "indicator": {"a": a > 1, "b": b},
        "rare": {"a": np.arange(n) == 7, "b": np.arange(n) == 8},
        "dates": {"a": pd.date_range("2024-01-01", periods=n, freq="h"), "b": pd.date_range("1990", periods=n)},
        "timestamps": {"a": 1.7e9 + a, "b": 1e9 + b},
        "outlier": {"a": np.append(a[1:], 1e12), "b": b},
        "huge": {"a": 1e20 * a, "b": 1e20 * b},
        "tiny": {"a": 1e-20 * a, "b": 1e-20 * b},
        "labels": {"a": a, "b": b, "class": [None if i % 7 == 0 else f"k{i % 10}" for i in range(n)]},
        "names": dict(zip(NAMES, two_groups(n, len(NAMES)).values(), strict=True)),
        "wide": two_groups(n, 1000),
    }


def assert_sound(link, own):
    """A frame without NaN, whose own link restores it, and downloads that work or say why not."""
    frame, state = frame_at(link, own=own), state_at(link, own)
    text = json.dumps(frame["columns"] + frame["readouts"] + frame["objective"] + [frame["strip"]])
    assert not frame["notices"], link
    assert not re.search(r"\bnan\b", text), link
    assert not frame_at(link, own=own, **frame["query"])["notices"], link
    for readout in state.view.show(state.values).numbers().values():
        assert not any(name in readout.formula for name in NAMES[:4])
    try:
        state.view.scene(state.values)
    except UnusableError:
        return None
    assert all(len(make(state.values)) for make in state.view.downloads.values())
    return state


def download(link, own, name):
    state = state_at(link, own)
    return state.view.downloads[name](state.values)
