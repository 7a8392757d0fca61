"""What the views of merging share: the text in chips, the table of pairs, and the fall in tokens."""

from collections.abc import Sequence

from core.byte_pairs import Merge, Training, encode_word
from pages.subwords.chips import pair_name, word_chips
from pages.subwords.texts import ROWS, START, credit, share_note, spelling, words_of
from ui import marks
from ui.chart import Axis, Chart
from ui.readouts import Readout
from ui.settings import Values
from ui.sheet import Bar, Cell, Entry, Sheet
from ui.sliders import steps_across

TEXT_WIDTH = 1.75
THOUSANDS = "{:,.0f}".format
BLANK = "\N{NO-BREAK SPACE}"  # keeps the height of an empty row
KEYS = {
    "letters": "</w> marks the end of a word.",
    "bytes": "␣ is a space, and ‹C3› a byte of a character. A sign or emoji is a word of its own.",
}
NO_PAIR = "No pair occurs twice inside words, so there is nothing left to merge."


def length_readout(name: str, label: str, tokens: int, color: str) -> Readout:
    formula = r"T = \sum_{\text{words}} \text{uses} \times \text{tokens in the word}"
    return Readout(name, label, tokens, color, formula, THOUSANDS)


def text_sheet(s: Values, run: Training, steps: int, pair: Merge | None, tint: str, *more: list[Entry]) -> Sheet:
    """The training text after these steps, with the pair ringed, and then any more rows."""
    counts, opening, share = words_of(s)
    cut = {word: encode_word(spelling(s).symbols(word), run.ranks, steps) for word in set(opening)}
    chips = [cell for word in opening for cell in word_chips(cut[word], pair, tint)]
    whole = len(opening) == counts.total()
    heading = (
        "the training text" if whole else "the start of the training text" + "; all of it is counted" * (share == 1)
    )
    rows: list[list[Entry]] = [[heading, *chips], *more]
    return Sheet(
        "Tokens",
        [],
        rows,
        f"{KEYS[s[START]]} {share_note(share)}{credit(s)}",
        "the ringed pairs merge next" * bool(pair),
        TEXT_WIDTH,
        "flow",
    )


def pair_sheet(table: dict[Merge, int], chosen: int, tint: str, gesture: str = "") -> Sheet:
    top = max(table.values(), default=1)
    rows: list[list[Entry]] = [
        [
            "",
            Cell(pair_name(pair, 11), 0.25 * (row == chosen), tint, chosen=row == chosen),
            Cell(bars=[Bar(0, round(count / top, 3), tint)]),
            THOUSANDS(count),
        ]
        for row, (pair, count) in enumerate(table.items())
    ]
    rows += [[BLANK, "", "", ""]] * (ROWS - len(rows))
    note = "Pairs seen twice or more. Ties: first seen, first listed."
    hint = "click a pair" if gesture else ""
    return Sheet("Commonest pairs", ["", "pair", "", "count"], rows, note, hint, 1.1, "grid", gesture=gesture)


def counting_axis(title: str, low: float, high: float) -> Axis:
    ticks = {tick: THOUSANDS(tick) for tick in steps_across(low, high, 3) if tick.is_integer() and tick >= 0}
    return Axis(title, low, high, ticks=ticks)


def length_chart(lengths: Sequence[int], steps: int, drawn: Sequence[marks.Trace]) -> Chart:
    """With room for these lengths, and this many steps."""
    pad = 0.12 * (lengths[0] - lengths[-1]) + 1
    x = counting_axis("merges, each a new entry", -0.04 * steps - 0.1, 1.04 * steps + 0.1)
    y = counting_axis("tokens T", lengths[-1] - pad, lengths[0] + pad)
    return Chart("Length of the training text", x, y, drawn)
