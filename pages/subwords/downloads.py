"""A run's vocabulary and merges, as tables to download."""

from collections.abc import Callable

import pandas as pd

from core.byte_pairs import Training
from core.symbols import END, EVERY_BYTE
from pages.subwords.chips import in_hex, name
from ui.settings import Values


def vocabulary_file(run: Training, steps: int) -> pd.DataFrame:
    """The bytes tell </w>, which is FF, from a text that only looks like it."""
    entries = run.vocabulary(steps)
    names = [name(token) for token in entries]
    if run.alphabet == EVERY_BYTE:  # where FF is a byte like any other
        names[END[0]] = "‹FF›"
    return pd.DataFrame({"number": range(len(entries)), "token": names, "bytes": list(map(in_hex, entries))})


def merges_file(run: Training, steps: int) -> pd.DataFrame:
    rows = [
        (k + 1, name(left), name(right), in_hex(left), in_hex(right), run.tables[k][left, right], run.lengths[k + 1])
        for k, (left, right) in enumerate(run.merges[:steps])
    ]
    return pd.DataFrame(rows, columns=["merge", "left", "right", "left bytes", "right bytes", "count", "tokens after"])


def files(
    run: Callable[[Values], Training], steps: Callable[[Values], int]
) -> dict[str, Callable[[Values], pd.DataFrame]]:
    return {
        "vocabulary": lambda s: vocabulary_file(run(s), steps(s)),
        "merges": lambda s: merges_file(run(s), steps(s)),
    }
