"""Dates as numbers: years with a fraction, so that July 2, 1990 is 1990.4986."""

import numpy as np
import pandas as pd

from core.arrays import Floats

YEAR = np.timedelta64(1, "Y")


def to_years(dates: pd.Series[pd.Timestamp]) -> Floats:
    """A missing date is NaN."""
    moment = dates.to_numpy("datetime64[ms]")
    year = moment.astype("datetime64[Y]")
    length = (year + YEAR).astype("datetime64[ms]") - year
    return np.asarray(1970 + year.astype(float) + (moment - year) / length)


def to_dates(years: Floats) -> pd.Series[pd.Timestamp]:
    """
    >>> str(to_dates(np.array([1990 + 182 / 365]))[0])
    '1990-07-02 00:00:00'
    """
    year = (np.floor(np.nan_to_num(years, nan=1970)).astype(int) - 1970).astype("datetime64[Y]")
    length = (year + YEAR).astype("datetime64[ms]") - year
    elapsed = np.rint(years % 1 * length.astype(float))
    return pd.Series(year + pd.to_timedelta(elapsed, "ms").to_numpy("timedelta64[ms]"))
