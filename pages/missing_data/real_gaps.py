"""Where the gaps of a real table are, and whether chance alone could have put them there."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.dates import to_dates
from core.gap_patterns import SHUFFLES, Cuts, coin_cost, cut_nll, try_cuts
from core.table import Table
from pages.missing_data.sample import unusable
from pages.shared.columns import DATA, column_choice, data_choice, table_of
from pages.shared.downloads import results_file
from pages.shared.objective import NLL
from pages.shared.sampling import SEED
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart, Handle
from ui.lesson import View
from ui.palette import MODEL, MUTED, TRAIN, YOURS
from ui.readouts import Readout, at_scale, counted, percent, significant, whole
from ui.scene import Scene
from ui.script import Script, script
from ui.settings import Values, shorten
from ui.sheet import Sheet
from ui.sliders import Count

MOST_LANES = 12
MOST_PATTERNS = 3
PLACES = 500  # gaps closer together than this part of a lane share a mark
MOST_MARKS = 150  # in a lane
RARE = 0.05
PERCENTS = np.arange(1, 100)


def fullest(table: Table) -> str:
    return max(table.measurements, key=lambda column: table.known[column].sum(), default="")


BY = column_choice("by", "Sort rows by", fullest).but(place="controls", carried=False)
CUT = Count("cut", "Cut at %", 50, PERCENTS.tolist())


@dataclass(frozen=True)
class Pattern:
    lanes: dict[str, Floats]  # for each column drawn, where its gaps are, in percent of the sorted rows
    counts: list[int]  # the gaps of each of those columns
    kinds: list[tuple[str, int]]  # what rows lack, and how many do; the commonest first
    values: Floats  # of the sorting column, in order
    gap: NDArray[np.bool_]  # which of those rows are incomplete
    end: float  # the rows that cannot be sorted run from 100 to here
    note: str

    @property
    def cuts(self) -> Ints:
        """The rows left of each cut. Equal values stay together."""
        return np.searchsorted(self.values, self.values[len(self.gap) * PERCENTS // 100])


def kinds_of_row(table: Table) -> list[tuple[str, int]]:
    lacking = table.frame.isna()
    lacking = lacking.loc[:, lacking.any()]
    rows, counts = np.unique(np.packbits(lacking.to_numpy(bool), axis=1), axis=0, return_counts=True)
    kinds = []
    for i in np.argsort(-counts, kind="stable")[:MOST_PATTERNS]:
        names = list(lacking.columns[np.flatnonzero(np.unpackbits(rows[i]))])
        text = shorten(", ".join(names), 30) if len(names) < 3 else f"{shorten(names[0], 18)} and {len(names) - 1} more"
        kinds.append((text or "nothing", int(counts[i])))
    rest = len(lacking) - sum(count for _, count in kinds)
    return kinds + [("something else", rest)] * bool(rest)


@prepare(DATA, BY)
def pattern(s: Values) -> Pattern:
    table = table_of(s)
    assert table
    values = table.numbers([s[BY]], np.arange(len(table.frame)))[:, 0]
    order, placed = np.argsort(values, kind="stable"), len(table.complete_rows([s[BY]]))
    if placed < 2:
        raise unusable("Fewer than two rows have a value in this column, so it cannot sort them. Choose another.")
    counts = {column: int((~known).sum()) for column, known in table.known.items()}
    most = sorted(counts, key=lambda column: -counts[column])[:MOST_LANES]
    lanes = {}
    for column in filter(most.__contains__, counts):
        at = np.flatnonzero(~table.known[column][order])
        at = at[np.linspace(0, len(at) - 1, min(len(at), MOST_MARKS)).round().astype(int)]
        lanes[column] = 100 * (at[np.unique(at * PLACES // len(order), return_index=True)[1]] + 0.5) / placed
    rows = order[:placed]
    gap = ~np.isin(rows, table.complete_rows(list(counts)))
    note = f"{len(order):,} rows. "
    note += f"The {len(lanes)} columns with most gaps. " if len(lanes) < len(counts) else ""
    note += f"At most {MOST_MARKS} gaps of a column, evenly picked, are marked. " * (counts[most[0]] > MOST_MARKS)
    note += f"The last {len(order) - placed:,} cannot be sorted, and are left out of the NLL. " * (placed < len(order))
    end, credit = 100 * len(order) / placed, f"Data: {table.credit}."
    return Pattern(lanes, [counts[c] for c in lanes], kinds_of_row(table), values[rows], gap, end, note + credit)


@prepare(DATA, BY, SEED)
def tried(s: Values) -> Cuts:
    return try_cuts(pattern(s).gap, pattern(s).cuts, np.random.default_rng(s[SEED]))


def written(s: Values, p: Pattern, row: int, digits: int) -> str:
    """The value of the sorting column in one of the sorted rows."""
    span, table = p.values[-1] - p.values[0], table_of(s)
    if s.uploaded and table and s[BY] in table.dates:
        return f"{to_dates(p.values[[row]])[0]:%Y-%m-%d{' %H:%M:%S' * int(span < 0.015)}}"
    return at_scale(span, lambda value: significant(value, digits))(p.values[row])


def pattern_chart(s: Values, p: Pattern) -> Chart:
    level = -np.arange(len(p.lanes), dtype=float)
    x = np.concatenate(list(p.lanes.values()))
    y = np.repeat(level, [len(at) for at in p.lanes.values()])
    top, bottom = 0.5 + 0.07 * len(level), level[-1] - 0.5
    drawn = [
        marks.boxes(0, 100, level - 0.4, level + 0.4, TRAIN, "recorded", alpha=0.22),
        marks.boxes(100, p.end, level - 0.4, level + 0.4, MUTED, alpha=0.3),
        marks.line(*marks.strokes([x, x], [y - 0.4, y + 0.4]), MODEL, "gap", width=2 if len(p.gap) < 1000 else 1.6),
        marks.labels(
            np.full(len(level), 1.01 * p.end), level, [counted(n, "gap") for n in p.counts], MUTED, "middle right", 13
        ),
        marks.line([100 * p.cuts[s[CUT] - 1] / len(p.gap)] * 2, [bottom, top], YOURS, "your cut", width=2),
    ]
    ticks = {float(at): written(s, p, (len(p.values) - 1) * at // 100, 4) for at in range(0, 101, 20)}
    across = Axis(f"rows, in order of {shorten(s[BY])}", -0.5, 1.1 * p.end, ticks=ticks)
    up = Axis("", bottom, top, ticks={float(at): shorten(name, 22) for at, name in zip(level, p.lanes, strict=True)})
    handle = Handle("cut", "Your cut", s[CUT], (0.4 + top) / 2)
    return Chart("Every cell of the table", across, up, drawn, p.note, "drag the cut", width=2, handles=[handle])


def nll_chart(s: Values, cuts: Cuts) -> Chart:
    luck, ends = float(np.quantile(cuts.shuffled, RARE)), [0, 100]
    drawn = [
        marks.line(ends, [cuts.uncut] * 2, MUTED, "no cut", width=2),
        marks.line(ends, [luck] * 2, MODEL, "luck gets here 1 time in 20", width=2, dash="dot"),
        marks.line(PERCENTS, cuts.nll, YOURS, width=2),
    ]
    up = Axis.around("NLL", np.append(cuts.nll, [luck, cuts.uncut]), 0.12)
    handle = Handle("cut", "Your cut", s[CUT], cuts.nll[s[CUT] - 1])
    return Chart("How well a cut predicts the gaps", Axis("cut at %", 0, 100), up, drawn, handles=[handle])


def sentence(s: Values, p: Pattern, cuts: Cuts) -> str:
    by, gaps = shorten(s[BY]), int(p.gap.sum())
    if not gaps and p.end > 100:
        return (
            f"Every incomplete row lacks {by} itself, so it has no place in this order. That is why the data cannot"
            " show whether a gap depends on the missing value. Sort by another column."
        )
    if gaps in {0, len(p.gap)}:
        return f"{'Every' if gaps else 'No'} row here has a gap, so a cut has nothing to tell apart. Choose other data."
    rows, before = int(p.cuts[s[CUT] - 1]), int(cuts.before[s[CUT] - 1])
    sides = (
        f"Below {by} = {written(s, p, rows, 5)} there is a gap in {before:,} of {counted(rows, 'row')},"
        f" and from there on in {gaps - before:,} of {len(p.gap) - rows:,}."
    )
    luck = f"Random gaps bunch up as much as these in {round(SHUFFLES * cuts.by_chance):,} of {SHUFFLES:,} shuffles"
    verdict = (
        "evidence against MCAR." if cuts.by_chance < RARE else "chance could explain this, which does not prove MCAR."
    )
    return f"{sides} {luck}: {verdict}"


def scene(s: Values) -> Scene:
    p, cuts = pattern(s), tried(s)
    kinds = Sheet("Kinds of row", ["lacks", "rows"], [[text, f"{count:,}"] for text, count in p.kinds])
    formula = NLL.replace("y_n | x_n", r"\text{gap}_n | \text{side}_n")
    return Scene(
        [[pattern_chart(s, p)], [nll_chart(s, cuts), kinds]],
        sentence(s, p, cuts),
        [Readout("nll", "your NLL", cuts.nll[s[CUT] - 1], YOURS, formula)],
        [
            Readout("incomplete", "sorted rows with a gap", int(p.gap.sum()), style=whole),
            Readout("best-nll", "best cut", cuts.nll.min()),
            Readout("by-chance", "shuffles as good", cuts.by_chance, style=percent),
        ],
    )


def table_file(s: Values) -> pd.DataFrame:
    table = table_of(s)
    assert table
    return table.frame.copy()


def gaps_file(s: Values) -> pd.DataFrame:
    """How many cells each row lacks, and its side of the cut."""
    table, p = table_of(s), pattern(s)
    assert table
    by, cut = table.values(s[BY]), p.values[p.cuts[s[CUT] - 1]]
    side = np.select([by < cut, by >= cut], ["below the cut", "from the cut on"], "not sorted")
    results = {"gaps": table.frame.isna().sum(axis=1).to_numpy(), "side": side}
    return results_file(s, np.arange(len(by)), {s[BY]: by}, results)


def code(s: Values) -> Script:
    body = """
        def nll(percent):
            sides = np.split(gap, [cuts[percent - 1]])
            return sum(len(side) * bernoulli.entropy(side.mean()) for side in sides if len(side)) / len(gap)

        gap = np.isin(np.arange(rows), incomplete)  # positions among the sorted rows
        print("nll", nll(cut))
        print("best-nll", min(nll(percent) for percent in range(1, 100)))
    """
    gap = pattern(s).gap
    values = {"cut": s[CUT], "rows": len(gap), "cuts": pattern(s).cuts, "incomplete": np.flatnonzero(gap)}
    return script("from scipy.stats import bernoulli", body, **values)


VIEW = View(
    "real-gaps",
    "Real gaps",
    [data_choice("penguins", {}, ("penguins", "auto", "co2"), columns=1), SEED, BY, CUT],
    scene,
    code,
    [coin_cost, cut_nll, try_cuts],
    {"cut": lambda _s, to: {CUT: min(max(round(to.x), 1), 99)}},
    downloads={"data": table_file, "gaps": gaps_file},
)
