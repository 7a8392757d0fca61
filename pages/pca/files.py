"""What K components make of every sample, as tables to download."""

import numpy as np
import pandas as pd

from core.arrays import Floats
from pages.pca.analysis import K, analysis
from pages.shared.cloud_data import cloud_data
from pages.shared.cloud_display import by_column, cloud_results
from pages.shared.downloads import data_file
from ui.scene import UnusableError
from ui.settings import Values


def numbered(prefix: str, values: Floats) -> dict[str, Floats]:
    """The columns of an array, named from 1 on."""
    return {f"{prefix}{i + 1}": column for i, column in enumerate(values.T)}


def kept(s: Values) -> int:
    if not s[K]:
        raise UnusableError("With K = 0 there are no components. Raise K.")
    return s[K]


def codes_file(s: Values) -> pd.DataFrame:
    return cloud_results(s, numbered("z", analysis(s).codes(cloud_data(s).train.x, kept(s))))


def loadings_file(s: Values) -> pd.DataFrame:
    """With each column's mean and unit, so that z = ((x − mean) / unit) · w for any x."""
    found = analysis(s)
    w, scaling = found.pca.directions[: kept(s)], found.scaling
    columns = {"column": list(by_column(s, w)), "mean": scaling.undo(found.pca.mean), "unit": scaling.spread}
    return pd.DataFrame(columns | numbered("w", w.T))


def variances_file(s: Values) -> pd.DataFrame:
    pca = analysis(s).pca
    return pd.DataFrame({"component": np.arange(len(pca.shares)) + 1, "variance": pca.variances, "share": pca.shares})


def rebuilt_file(s: Values) -> pd.DataFrame:
    train = cloud_data(s).train
    return data_file(s, train.rows, by_column(s, analysis(s).rebuilt(train.x, s[K])))
