"""The word vectors and the weights behind them, as tables to download."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.arrays import Floats
from pages.embeddings.cells import dimensions
from pages.embeddings.space import space_of
from pages.embeddings.table import Table
from ui.settings import Values


def vector_table(words: Sequence[str], vectors: Floats) -> pd.DataFrame:
    return pd.DataFrame({"word": words, **dict(zip(dimensions(vectors.shape[1]), vectors.T, strict=True))})


def vectors_file(s: Values) -> pd.DataFrame:
    space = space_of(s)
    return vector_table(space.text.words, space.vectors)


def ppmi_file(t: Table) -> pd.DataFrame:
    """Each word on show, with every context that it is seen near."""
    y, x = t.counts.nonzero()
    words = np.array(t.words, dtype=object)
    return pd.DataFrame(
        {"word": words[t.rows][y], "context": words[x], "count": t.counts[y, x].astype(int), "PPMI": t.ppmi[y, x]}
    )


VECTORS = {"vectors": vectors_file}
