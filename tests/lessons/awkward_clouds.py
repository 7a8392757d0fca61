"""Tables that are legal but awkward, for the lessons without labels."""

import json
import re

import numpy as np
import pandas as pd

NAMES = ["<img src=x>", "$a_b$", "{x}", '"); import os #', "cluster", "z1", "long " * 60]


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


def assert_sound(frame):
    assert not frame["notices"]
    assert len(json.dumps(frame, separators=(",", ":"))) < 110_000
    assert not re.search(r"\b(nan|inf|Infinity)\b", json.dumps(frame))
    for chart in (panel for column in frame["columns"] for panel in column if panel["kind"] == "chart"):
        assert all(low < high for low, high in chart["reach"])
        assert all(None not in (handle["x"], handle["y"]) for handle in chart["handles"])
        assert "<img" not in json.dumps(chart["figure"])
    assert "img" not in json.dumps(frame["objective"])
