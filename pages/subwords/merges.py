"""Step through the greedy merges, and see them cut a text that they were not learned on."""

from dataclasses import replace

from core import byte_pairs
from core.byte_pairs import encode
from core.pair_counts import PairCounts, Text
from pages.shared.text_data import COLUMN
from pages.subwords.chips import chip, name, pair_name
from pages.subwords.downloads import files
from pages.subwords.panels import (
    BLANK,
    NO_PAIR,
    TEXT_WIDTH,
    THOUSANDS,
    length_chart,
    length_readout,
    pair_sheet,
    text_sheet,
)
from pages.subwords.scripts import training_script
from pages.subwords.texts import (
    SENTENCE,
    SOURCE,
    START,
    STEP,
    TEXT,
    greedy_run,
    last_step,
    notepad,
    spelling,
    steps_taken,
)
from ui import marks
from ui.chart import Chart
from ui.lesson import View
from ui.palette import MISTAKE, MODEL, MUTED
from ui.readouts import Readout, counted, whole
from ui.scene import Scene
from ui.script import Script
from ui.settings import Values
from ui.sheet import Sheet

MOST_LISTED = 3  # merges


def your_tokens(s: Values) -> list[bytes]:
    return encode(s[SENTENCE], spelling(s), greedy_run(s), steps_taken(s))


def chart(s: Values) -> Chart:
    lengths, steps = greedy_run(s).lengths, steps_taken(s)
    drawn = [
        marks.line(range(len(lengths)), lengths, MUTED, width=1.5, dash="dot"),
        marks.line(range(steps + 1), lengths[: steps + 1], MODEL),
        marks.dots([steps], [lengths[steps]], MODEL, symbol="square", size=12),
    ]
    return length_chart(lengths, last_step(s), drawn)


def merge_sheet(s: Values) -> Sheet:
    """Always as many rows, so that the chart above it keeps its size."""
    run, steps = greedy_run(s), steps_taken(s)
    latest = list(enumerate(run.merges[:steps]))[-MOST_LISTED:]
    rows = [[str(k + 1), pair_name(pair, 12), THOUSANDS(run.tables[k][pair])] for k, pair in latest]
    rows += [[BLANK, "", ""]] * (MOST_LISTED - len(rows))
    return Sheet("Latest merges", ["merge", "pair", "count"], rows, words=[1])


def sentence(s: Values, missing: list[bytes]) -> str:
    run, steps = greedy_run(s), steps_taken(s)
    said = "Every token is still a single symbol."
    if steps:
        saved = counted(run.lengths[steps - 1] - run.lengths[steps], "token")
        said = f"Merge {steps} joined “{pair_name(run.merges[steps - 1])}” and saved {saved}."
    if table := run.tables[steps]:
        pair, count = next(iter(table.items()))
        tied = list(table.values()).count(count) > 1
        said += f" Next is “{pair_name(pair)}”, with a count of {count:,}{', the first seen of a tie' * tied}."
    else:
        said += f" {NO_PAIR}"
    if missing:
        said += f" The training text has no “{name(missing[0])}”, so it has no entry. Bytes would spell it."
    return said


def scene(s: Values) -> Scene:
    run, steps, tokens = greedy_run(s), steps_taken(s), your_tokens(s)
    table, known = run.tables[steps], set(run.vocabulary(steps))
    yours = [chip(token) if token in known else replace(chip(token), fill=0.6, color=MISTAKE) for token in tokens]
    cut = text_sheet(s, run, steps, next(iter(table), None), MODEL, ["your text, cut by the same merges", *yours])
    return Scene(
        [[*notepad(s, TEXT_WIDTH), cut], [pair_sheet(table, 0, MUTED)], [chart(s), merge_sheet(s)]],
        sentence(s, [token for token in tokens if token not in known]),
        [length_readout("tokens", "training tokens", run.lengths[steps], MODEL)],
        [
            Readout("vocabulary", "vocabulary", len(known), style=THOUSANDS),
            Readout("top-count", "top count", max(table.values(), default=None), style=THOUSANDS),
            Readout("sentence-tokens", "tokens in your text", len(tokens), style=whole),
        ],
    )


def code(s: Values) -> Script:
    ending = """
        merges, counts, length = train([0] * steps)
        print("tokens", length)
        print("sentence-tokens", sum(len(cut(spell(word), merges)) for word in your_words))
        if max(counts.values(), default=0) > 1:
            print("top-count", max(counts.values()))
    """
    return training_script(s, ending, steps=steps_taken(s), your_words=spelling(s).words(s[SENTENCE]))


VIEW = View(
    "merges",
    "Greedy merges",
    [SOURCE, COLUMN, TEXT, START, SENTENCE, STEP],
    scene,
    code,
    [byte_pairs.train, byte_pairs.encode_word, Text.merge, PairCounts.pop],
    downloads=files(greedy_run, steps_taken),
)
