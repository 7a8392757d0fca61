"""The bundled tables, each with its credit and the columns that a lesson starts on."""

from pathlib import Path

import pandas as pd
from sklearn import datasets

from core.dates import to_years
from core.table import Table

FOLDER = Path(__file__).parent.parent / "assets" / "data"


def read_auto() -> pd.DataFrame:
    cars = pd.read_csv(FOLDER / "auto.csv")
    return cars.assign(origin=cars["origin"].map({1: "American", 2: "European", 3: "Japanese"}))


def read_co2() -> pd.DataFrame:
    """Dates become years with a fraction: July 2, 1990 is 1990.4986."""
    weeks = pd.read_csv(FOLDER / "co2_weekly.csv", parse_dates=["date"])
    return weeks.assign(date=to_years(weeks["date"]).round(4))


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
