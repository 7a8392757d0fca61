"""Every point, with what the fitted density makes of it."""

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.mixture import Mixture, e_step
from pages.density.drawing import check
from pages.density.models import MODEL, data_of, density_of, every_point
from pages.shared.cloud_data import cloud_data
from pages.shared.columns import COLUMNS
from pages.shared.downloads import Columns, results_file
from ui.settings import Values


def points_file(s: Values, results: Columns | None = None) -> pd.DataFrame:
    """The values as recorded, without jitter. Results are for the training points and then the test points."""
    train, test = cloud_data(s).train, cloud_data(s).test
    columns = dict(zip(s[COLUMNS], np.vstack([train.x, test.x]).T, strict=True))
    split = {"set": np.repeat(["training", "test"], [len(train), len(test)])} if test else {}
    return results_file(s, np.append(train.rows, test.rows), columns, {**split, **(results or {})})


def scored_points(s: Values) -> Floats:
    data = every_point(s)
    return np.vstack([data.train.x, data.test.x])


def with_results(s: Values, results: Columns) -> pd.DataFrame:
    """Also what reproducing them takes: the values after jitter, and which rows kernels sampled."""
    recorded, every, used = cloud_data(s), every_point(s), data_of(s)
    moved = np.any(every.train.x != recorded.train.x, axis=0)
    more = {f"{name}, jittered": x for name, x, by in zip(s[COLUMNS], scored_points(s).T, moved, strict=True) if by}
    rows, sampled = (np.append(data.train.rows, data.test.rows) for data in (every, used))
    if len(sampled) < len(rows):
        more["sampled"] = np.isin(rows, sampled).astype(int)
    return points_file(s, {**more, **results})


def densities_file(s: Values) -> pd.DataFrame:
    check(s)
    density, x = density_of(s), scored_points(s)
    results = {"log density": density.log_density(x)}
    if s[MODEL] == "mixture" and isinstance(density, Mixture):
        results |= {f"share of component {k}": r for k, r in enumerate(e_step(density, x)[0], 1)}
    return with_results(s, results)


FITTED = {"data": points_file, "densities": densities_file}
