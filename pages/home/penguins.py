"""The penguins of the home page: those held out, and the orders in which the others are met."""

from collections.abc import Iterable
from functools import cache

import numpy as np
import pandas as pd

from core.arrays import Floats, Ints
from core.learning import guess, performance
from core.samples import Samples
from core.tables import TABLES
from pages.shared.downloads import Columns
from ui.sliders import Count, Seed

Penguins = Samples[np.int64]
TABLE = TABLES["penguins"]
FEATURES = ("flipper_length_mm", "bill_length_mm")  # in one unit, so a ruler finds the nearest marker
SPECIES = ("Adélie", "Chinstrap", "Gentoo")
HELD_OUT = 100
ORDERS = 200  # a mean is over the seeds below this
CREDIT = f"Data: {TABLE.credit}."

SEED = Seed("seed", "New order", 5, range(2**32), place="data")


def experience_slider(default: int, most: int, pace: int) -> Count:
    return Count("n", "Experience E", default, range(most + 1), pace=pace)


@cache
def everyone() -> Penguins:
    rows = TABLE.complete_rows(FEATURES)
    return Samples(TABLE.numbers(FEATURES, rows), TABLE.class_numbers("species", rows), rows).shuffled(0)


def held_out() -> Penguins:
    return everyone()[:HELD_OUT]


def pool() -> Penguins:
    return everyone()[HELD_OUT:]


def met(seed: int, count: int) -> Penguins:
    return pool().shuffled(seed)[:count]


def side_by_side(seeds: Iterable[int], count: int) -> tuple[Floats, Ints]:
    """The features (R, N, 2) and the labels (R, N) of one order for each seed."""
    orders = [met(seed, count) for seed in seeds]
    return np.array([order.x for order in orders]), np.array([order.y for order in orders])


def score(markers: Floats) -> Floats:
    return performance(held_out().x, held_out().y, markers)


def species_of(labels: Ints) -> list[str]:
    return [SPECIES[label] for label in labels]


def columns_of(penguins: Penguins) -> Columns:
    return {**dict(zip(FEATURES, penguins.x.T, strict=True)), "species": species_of(penguins.y)}


def guesses_file(markers: dict[str, Floats]) -> pd.DataFrame:
    """The held-out penguins, and a column of guesses for each set of markers that has any."""
    test = held_out()
    guesses = {name: species_of(guess(test.x, each)) for name, each in markers.items() if not np.isnan(each).all()}
    return pd.DataFrame({**columns_of(test), **guesses})


def script_data() -> dict[str, Floats | Ints]:
    return {"x": pool().x, "y": pool().y, "x_test": held_out().x, "y_test": held_out().y}
