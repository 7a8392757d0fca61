"""The bundled tables, each with its credit and the columns that a lesson starts on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn import datasets

from core.arrays import Floats, Ints

FOLDER = Path(__file__).parent.parent / "assets" / "data"


@dataclass(frozen=True)
class Table:
    title: str
    credit: str
    read: Callable[[], pd.DataFrame]
    x: str
    y: str
    labels: tuple[str, ...] = ()  # columns that name a class
    codes: tuple[str, ...] = ()  # number columns that are not measurements
    units: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def frame(self) -> pd.DataFrame:
        return self.read()

    @cached_property
    def measurements(self) -> tuple[str, ...]:
        return tuple(c for c in self.frame.select_dtypes("number").columns if c not in self.codes)

    @cached_property
    def known(self) -> dict[str, NDArray[np.bool_]]:
        return {column: self.frame[column].notna().to_numpy() for column in self.frame.columns}

    @cached_property
    def classes(self) -> dict[str, tuple[str, ...]]:
        """The values of each label column, in alphabetical order."""
        return {
            column: tuple(sorted(self.frame[column].dropna().unique())) for column in self.labels
        }

    def heading(self, column: str) -> str:
        """A column's name, with its unit where the name does not give it."""
        return f"{column} ({self.units[column]})" if column in self.units else column

    def complete_rows(self, columns: Sequence[str]) -> Ints:
        """The positions of the rows that have a value in every one of these columns."""
        return np.flatnonzero(np.all([self.known[c] for c in columns], axis=0))

    def numbers(self, columns: Sequence[str], rows: Ints) -> Floats:
        """A float64 copy of these rows and columns."""
        return np.column_stack([self.frame[c].to_numpy(np.float64)[rows] for c in columns])

    def class_numbers(self, column: str, rows: Ints) -> Ints:
        """The class of each of these rows, as its position in `classes`."""
        return np.searchsorted(
            self.classes[column], self.frame[column].to_numpy()[rows].astype(str)
        )


def read_auto() -> pd.DataFrame:
    cars = pd.read_csv(FOLDER / "auto.csv")
    return cars.assign(origin=cars["origin"].map({1: "American", 2: "European", 3: "Japanese"}))


def read_co2() -> pd.DataFrame:
    """Dates become years with a fraction: July 2, 1990 is 1990.4986."""
    weeks = pd.read_csv(FOLDER / "co2_weekly.csv", parse_dates=["date"])
    date = weeks["date"].dt
    return weeks.assign(
        date=(date.year + (date.day_of_year - 1) / (365 + date.is_leap_year)).round(4)
    )


def read_iris() -> pd.DataFrame:
    iris = datasets.load_iris()
    flowers = pd.DataFrame(iris.data, columns=iris.feature_names)
    return flowers.assign(species=iris.target_names[iris.target])


def read_breast_cancer() -> pd.DataFrame:
    """In alphabetical order "malignant" is class 1, the course's positive class."""
    cancer = datasets.load_breast_cancer()
    samples = pd.DataFrame(cancer.data, columns=[str(name) for name in cancer.feature_names])
    return samples.assign(diagnosis=cancer.target_names[cancer.target])


def read_diabetes() -> pd.DataFrame:
    diabetes = datasets.load_diabetes(scaled=False)
    patients = pd.DataFrame(diabetes.data, columns=diabetes.feature_names)
    return patients.assign(progression=diabetes.target)


def read_digits() -> pd.DataFrame:
    """A row is an 8 × 8 image, with ink from 0 to 16 in each pixel."""
    digits = datasets.load_digits()
    images = pd.DataFrame(digits.data, columns=digits.feature_names)
    return images.assign(digit=digits.target.astype(str))


TABLES = {
    "auto": Table(
        "Auto MPG",
        "StatLib; Quinlan 1993",
        read_auto,
        x="horsepower",
        y="mpg",
        labels=("origin",),
        units={"weight": "lb", "displacement": "cu in", "acceleration": "s to 60 mph"},
    ),
    "co2": Table(
        "Mauna Loa CO₂",
        "Keeling and Whorf 2004",
        read_co2,
        x="date",
        y="co2",
        units={"date": "year", "co2": "ppm"},
    ),
    "penguins": Table(
        "Palmer penguins",
        "Palmer Station LTER; Horst, Hill and Gorman",
        lambda: pd.read_csv(FOLDER / "penguins.csv"),
        x="bill_length_mm",
        y="flipper_length_mm",
        labels=("species", "sex", "island"),
        codes=("year",),
    ),
    "iris": Table(
        "Iris",
        "Anderson; Fisher 1936",
        read_iris,
        x="petal length (cm)",
        y="petal width (cm)",
        labels=("species",),
    ),
    "faithful": Table(
        "Old Faithful",
        "Azzalini and Bowman 1990; Härdle 1991",
        lambda: pd.read_csv(FOLDER / "faithful.csv"),
        x="eruptions",
        y="waiting",
        units={"eruptions": "min", "waiting": "min"},
    ),
    "diabetes": Table(
        "Diabetes",
        "Efron, Hastie, Johnstone and Tibshirani 2004",
        read_diabetes,
        x="bmi",
        y="progression",
        codes=("sex",),
    ),
    "breast-cancer": Table(
        "Breast cancer",
        "Wolberg, Street and Mangasarian 1995",
        read_breast_cancer,
        x="mean radius",
        y="mean texture",
        labels=("diagnosis",),
    ),
    "digits": Table(
        "Handwritten digits",
        "Alpaydin and Kaynak 1998",
        read_digits,
        x="pixel_3_4",
        y="pixel_4_4",
        labels=("digit",),
    ),
}
