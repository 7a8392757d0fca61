"""Spend a budget of merges yourself, and see whether the greedy rule does better."""

from core import byte_pairs
from core.byte_pairs import Training, greedy, train
from core.pair_counts import Text
from pages.shared.text_data import COLUMN, NEW_DOCUMENTS
from pages.subwords.chips import pair_name
from pages.subwords.downloads import files
from pages.subwords.panels import NO_PAIR, TEXT_WIDTH, THOUSANDS, length_chart, length_readout, pair_sheet, text_sheet
from pages.subwords.scripts import training_script
from pages.subwords.texts import ROWS, SOURCE, START, TEXT, TRAINING_TEXT, greedy_run, notepad, spelling, words_of
from ui import marks
from ui.cache import prepare
from ui.chart import Chart
from ui.choices import Switch
from ui.lesson import View
from ui.painting import Letters
from ui.palette import MODEL, MUTED, YOURS
from ui.readouts import Readout, counted, whole
from ui.scene import Button, Gesture, Scene
from ui.script import Script
from ui.settings import Changes, Values
from ui.sliders import Count

MOST_MERGES = 8
NEW_PAIRS = (*NEW_DOCUMENTS, "text", "start")
# The row of the table, counted from 1, that each merge took.
PICKS = Letters("picks", "Your merges", "", "12345678"[:ROWS], range(MOST_MERGES + 1), follows=NEW_PAIRS)
ROW = Count("row", "Chosen pair", 1, range(1, ROWS + 1), shown=False, follows=("picks", *NEW_PAIRS))
BUDGET = Count("budget", "Budget", 5, range(1, MOST_MERGES + 1))
REVEAL = Switch("reveal", "Show the greedy rule", False)


@prepare(*TRAINING_TEXT, PICKS)
def your_run(s: Values) -> Training:
    return train(words_of(s).counts, spelling(s), [int(row) - 1 for row in s[PICKS]], ROWS)


def spent(s: Values) -> int:
    """Merges beyond the budget wait until it is raised again."""
    return min(len(your_run(s).merges), s[BUDGET])


def chosen_row(s: Values) -> int | None:
    """From 0, while another merge can be made."""
    rows = len(your_run(s).tables[spent(s)])
    return min(s[ROW], rows) - 1 if rows and spent(s) < s[BUDGET] else None


def greedy_lengths(s: Values) -> list[int]:
    return greedy_run(s).lengths[: s[BUDGET] + 1]


def chart(s: Values) -> Chart:
    yours, theirs = your_run(s).lengths[: spent(s) + 1], greedy_lengths(s) * s[REVEAL]
    room = greedy_run(s).lengths[: MOST_MERGES + 1]
    drawn = [
        marks.line([s[BUDGET]] * 2, [-room[0] - 2, 2 * room[0] + 2], MUTED, "budget", width=1.5, dash="dash"),
        marks.series(range(len(yours)), yours, YOURS, "you", size=12),
        marks.series(range(len(theirs)), theirs, MODEL, "greedy" * s[REVEAL], symbol="square", dash="dot", size=7),
    ]
    return length_chart(room, MOST_MERGES, drawn)


def sentence(s: Values) -> str:
    run, steps, row = your_run(s), spent(s), chosen_row(s)
    if row is not None:
        pair, count = list(run.tables[steps].items())[row]
        left = counted(s[BUDGET] - steps, "merge")
        return f"You have {left} left. “{pair_name(pair)}” occurs {count:,} times. Merge it, or click another pair."
    if not steps:
        return f"{NO_PAIR} Try a longer text."
    done = "Your budget is spent." if steps == s[BUDGET] else NO_PAIR
    saved = f"{done} You saved {counted(run.lengths[0] - run.lengths[steps], 'token')}."
    if not s[REVEAL]:
        return f"{saved} Now compare with the greedy rule, which always takes the top pair."
    lead = greedy_lengths(s)[-1] - run.lengths[steps]
    verdict = f"{abs(lead):,} {'fewer: greedy is not always best' if lead > 0 else 'more'}" if lead else "just as many"
    return f"{saved} Always taking the top pair saves {verdict}."


def scene(s: Values) -> Scene:
    run, steps, row = your_run(s), spent(s), chosen_row(s)
    table = run.tables[steps]
    tokens = text_sheet(s, run, steps, None if row is None else list(table)[row], YOURS)
    pairs = pair_sheet(table, -1, MUTED) if row is None else pair_sheet(table, row, YOURS, "choose")
    theirs = greedy_lengths(s)[-1] if s[REVEAL] else None
    return Scene(
        [[*notepad(s, TEXT_WIDTH), tokens], [pairs], [chart(s)]],
        sentence(s),
        [length_readout("your-tokens", "your tokens", run.lengths[steps], YOURS)],
        [
            Readout("merges", "merges made", steps, style=whole),
            Readout("greedy-tokens", "greedy, on this budget", theirs, MODEL, style=THOUSANDS, absent="hidden"),
        ],
    )


def choose(s: Values, at: Gesture) -> Changes:
    return {ROW: int(at.y) + 1} if 0 <= at.y < len(your_run(s).tables[spent(s)]) else {}


def merge(s: Values, _press: Gesture) -> Changes:
    row = chosen_row(s)
    return {} if row is None else {PICKS: s[PICKS][: spent(s)] + str(row + 1)}


def undo(s: Values, _press: Gesture) -> Changes:
    return {PICKS: s[PICKS][: spent(s)][:-1]}


def code(s: Values) -> Script:
    ending = """
        for name, rows in choices.items():
            merges, counts, length = train(rows)
            print(name, length)
    """
    choices = {"your-tokens": [int(row) - 1 for row in s[PICKS][: spent(s)]]}
    if s[REVEAL]:
        choices["greedy-tokens"] = greedy(len(greedy_lengths(s)) - 1)
    return training_script(s, ending, choices=choices)


VIEW = View(
    "by-hand",
    "Merge by hand",
    [SOURCE, COLUMN, TEXT, START, BUDGET, REVEAL, PICKS, ROW],
    scene,
    code,
    [byte_pairs.train, Text.merge],
    {"choose": choose, "merge": merge, "undo": undo},
    [Button("merge", "Merge the chosen pair", fair=True), Button("undo", "Undo a merge", fair=True)],
    files(your_run, spent),
)
