"""The truth table that the views on formulas share, and the budget on a formula's length."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from core.formula_text import NAMES
from core.formulas import Formula, evaluate, inputs
from core.truth_tables import coin_table, majority_table, parity_table, rule_table
from pages.shared.columns import DATA, data_choice, same_labels
from pages.shared.sampling import SEED
from ui.choices import Choice
from ui.painting import Letters, exactly
from ui.settings import Control, Setting, Values
from ui.sliders import Count

TITLES = {
    "rule": "A hidden rule",
    "flipped": "One wrong label",
    "majority": "Majority",
    "parity": "Parity",
    "coins": "Coin flips",
    "blank": "An empty table",
}
VARIABLES = Choice("variables", "Variables", "4", same_labels("2345"), place="data", carried=True)


class TruthTable(Letters):
    """It can also be typed, with any spaces and line breaks."""

    def read(self, texts: list[str], s: Values) -> str:
        return super().read(["".join("".join(texts).split())], s)

    def widget(self, s: Values) -> Control | None:
        first, second, *_, last = inputs(variables(s))
        order = f"{NAMES[: variables(s)]} = {first}, {second}, …, {last}"
        return {"kind": "lines", "help": f"The labels for {order}. Each is 1, 0, or - for none."}


def variables(s: Values) -> int:
    return int(s[VARIABLES])


def first_table(s: Values) -> str:
    count = variables(s)
    match s[DATA]:
        case "rule" | "flipped":
            return rule_table(count, s[SEED], flipped=int(s[DATA] == "flipped"))
        case "majority":
            return majority_table(count)
        case "parity":
            return parity_table(count)
        case "coins":
            return coin_table(count, s[SEED])
    return "-" * (1 << count)


TABLE = TruthTable(
    "table",
    "Labels",
    first_table,
    "01-",
    lambda s: exactly(2 ** variables(s)),
    follows=("data", "variables", "seed"),
    place="data",
    carried=True,
)


def table_source(data: str, count: int, seed: int) -> tuple[Setting[Any], ...]:
    """The settings in the bar above the charts."""
    draws = SEED.but(label="New table", default=seed, shown=lambda s: s[DATA] in {"rule", "flipped", "coins"})
    return data_choice(data, TITLES), VARIABLES.but(default=str(count)), draws, TABLE


def longest(s: Values) -> int:
    """No table needs more than parity does: a full term for half of the inputs."""
    return variables(s) << variables(s) - 1


BUDGET = Count("m", "Budget m", 6, lambda s: range(longest(s) + 1), limits=(0, 1000))


def samples(s: Values) -> int:
    return len(s[TABLE]) - s[TABLE].count("-")


def table_file(s: Values, formulas: Mapping[str, Formula] | None = None) -> pd.DataFrame:
    """Every input with its label, if it has one, and the value of each formula there."""
    frame = pd.DataFrame([list(map(int, bits)) for bits in inputs(variables(s))], columns=list(NAMES[: variables(s)]))
    frame["label"] = [label.strip("-") for label in s[TABLE]]
    return frame.assign(**{name: evaluate(f, variables(s)).astype(int) for name, f in (formulas or {}).items()})
