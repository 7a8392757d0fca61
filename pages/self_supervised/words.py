"""Hide a word, bet on what it was, and then see the model's bet."""

import math

import numpy as np
import pandas as pd

from core import masked_words
from core.arrays import Floats, Ints
from core.masked_words import CHOICES, SMOOTHING, lineup, predict, word_loss
from pages.self_supervised.books import SOURCE, credit
from pages.self_supervised.sentences import NEW_PAGE, PAGE, WORD, choices, page, reader, reader_if_any
from pages.shared.text_data import COLUMN
from pages.shared.wording import quoted
from ui import marks
from ui.cache import prepare
from ui.chart import Axis, Chart
from ui.choices import Choice, Switch
from ui.lesson import View
from ui.palette import MODEL, MUTED, TRAIN, TRUTH, YOURS
from ui.readouts import Readout, hundredths, thousandths
from ui.scene import Gesture, Scene
from ui.script import Script, script
from ui.settings import Changes, Values, shorten
from ui.sheet import Cell, Entry, Sheet
from ui.sliders import Slider, steps

UNDECIDED = "0"
LOSS = r"-\log \, p_{\text{%s}}(\text{word})"


def picks(s: Values) -> dict[str, str]:
    words = choices(s) if reader_if_any(s) else []
    return {UNDECIDED: "No idea"} | {str(place): shorten(word, 12) for place, word in enumerate(words, 1)}


PICK = Choice("pick", "Your guess", UNDECIDED, picks, kind="buttons", follows=("word", *NEW_PAGE))
SURE = Slider("sure", "How sure", 0.6, (*steps(0.2, 0.95, 0.05), 0.99))
NEIGHBORS = Choice("neighbors", "The model sees", "2", {"0": "No word", "1": "The word before", "2": "Both neighbors"})
REVEAL = Switch("reveal", "Show the model's bet and the word", False, follows=NEW_PAGE)


def gap(s: Values) -> Ints:
    return np.array([page(s)[s[WORD]].at])


def bets(s: Values) -> tuple[Floats, Floats]:
    """Your probabilities and the model's. What you do not put on your guess is shared equally."""
    r, picked = reader(s), np.arange(1, CHOICES + 1) == int(s[PICK])
    yours = np.where(picked, s[SURE], (1 - s[SURE]) / (CHOICES - 1)) if picked.any() else np.ones(CHOICES) / CHOICES
    return yours, predict(r.pairs, r.test, gap(s), int(s[NEIGHBORS]))[0]


def answer(s: Values) -> int:
    return int(reader(s).test[gap(s)[0]]) % CHOICES


@prepare(SOURCE, COLUMN, NEIGHBORS)
def held_out_loss(s: Values) -> float:
    r = reader(s)
    at = np.flatnonzero(r.test < len(r.words))
    return word_loss(predict(r.pairs, r.test, at, int(s[NEIGHBORS])), r.test[at])


def sentences_sheet(s: Values) -> Sheet:
    words, rows = page(s), dict[int, list[Entry]]()
    hidden = words[s[WORD]]
    for word in words:
        seen = word.at - hidden.at in (-1, 1)[: int(s[NEIGHBORS])]
        cell = Cell(word.text, 0.5 * seen, TRAIN)
        if word is hidden:
            cell = Cell(word.text, 0.6, TRUTH, chosen=True) if s[REVEAL] else Cell("    ?    ", 0.6, YOURS, chosen=True)
        rows.setdefault(word.line, [shorten(word.book)]).append(cell)
    note = f"Test sentences. The model sees only what is blue. {credit(s)}"
    hint = "click a word to hide it"
    return Sheet("Hide a word", [], list(rows.values()), note, hint, 1.1, "flow", gesture="hide")


def probability(p: float) -> str:
    """No bet is ever 0 or 1, so none is written that way."""
    return "<1%" if p < 0.005 else ">99%" if p >= 0.995 else f"{p:.0%}"


def bets_chart(s: Values) -> Chart:
    yours, model = bets(s)
    x, shown = np.arange(CHOICES), slice(CHOICES * s[REVEAL])
    drawn = [
        marks.boxes(x - 0.38, x - 0.02, 0, yours, YOURS, "you", alpha=0.35, edge=2),
        marks.boxes(x[shown] + 0.02, x[shown] + 0.38, 0, model[shown], MODEL, "the model", alpha=0.85),
        marks.labels(x - 0.2, yours + 0.07, [*map(probability, yours)], YOURS, size=14),
        marks.labels(x[shown] + 0.2, model[shown] + 0.07, [*map(probability, model[shown])], MODEL, size=14),
        marks.labels([answer(s)][shown], [1.28][shown], ["the hidden word"][shown], TRUTH, size=14),
    ]
    words = Axis("", -0.6, CHOICES - 0.4, ticks={j: shorten(word, 12) for j, word in enumerate(choices(s))})
    return Chart("One of these five", words, Axis("probability", 0, 1.4, ticks={0: "0", 0.5: "0.5", 1: "1"}), drawn)


def evidence(s: Values) -> dict[str, Floats | Ints]:
    """The counts that the model's bet comes from, each under its heading."""
    r, at = reader(s), gap(s)
    words, before, after = lineup(r.test[at])[0], r.test[at - 1], r.test[at + 1]

    def heading(side: str, neighbor: Ints, edge: str) -> str:
        beyond = int(neighbor[0]) - len(r.words)
        return f"{side} {quoted(r.words[neighbor[0]])}" if beyond < 0 else (f"{side} an unknown word", edge)[beyond]

    counts = {
        "anywhere": r.pairs.uses[words],
        heading("after", before, "first in a sentence"): r.pairs.together(before, words),
        heading("before", after, "last in a sentence"): r.pairs.together(words, after),
    }
    return dict(list(counts.items())[: 1 + int(s[NEIGHBORS])])


def counts_sheet(s: Values) -> Sheet:
    rows = [
        [heading, *(f"{count:,.0f}" if s[REVEAL] or heading == "anywhere" else "?" for count in counts)]
        for heading, counts in evidence(s).items()
    ]
    note = f"Uses among {reader(s).pairs.uses[:-1].sum():,} training words. The five are adjacent in frequency."
    return Sheet("What the model has counted", ["", *(shorten(word, 12) for word in choices(s))], rows, note)


def sentence(s: Values, yours: Floats, model: Floats) -> str:
    if s[REVEAL]:
        j = answer(s)
        return (
            f"The word is {quoted(choices(s)[j])}. You gave it {probability(yours[j])}; "
            f"the model, {probability(model[j])}. The text itself was the label."
        )
    if s[PICK] == UNDECIDED:
        return f"Which of the five is hidden? With no idea, you lose log 5 = {hundredths(math.log(CHOICES))}."
    right, wrong = (hundredths(-math.log(p)) for p in (s[SURE], (1 - s[SURE]) / (CHOICES - 1)))
    return f"If it is {quoted(choices(s)[int(s[PICK]) - 1])} you lose {right}, and if not, {wrong}. Now show it."


def scene(s: Values) -> Scene:
    (yours, model), word = bets(s), reader(s).test[gap(s)]
    mine, its = (word_loss(p[None], word) if s[REVEAL] else None for p in (yours, model))
    chance = model[answer(s)] if s[REVEAL] else None
    return Scene(
        [[sentences_sheet(s)], [bets_chart(s), counts_sheet(s)]],
        sentence(s, yours, model),
        [
            Readout("your-loss", "your loss", mine, YOURS, LOSS % "you", hundredths, "hidden"),
            Readout("model-loss", "the model's loss", its, MODEL, LOSS % "model", hundredths, "hidden"),
        ],
        [
            Readout("model-p", "the model's p(word)", chance, style=thousandths, absent="hidden"),
            Readout("test-loss", "its mean test loss", held_out_loss(s), style=hundredths),
            Readout("blind-loss", "loss with no idea", math.log(CHOICES), MUTED, style=hundredths),
        ],
    )


def hide(s: Values, cell: Gesture) -> Changes:
    places = [place for place, word in enumerate(page(s)) if word.line == int(cell.y)]
    return {WORD: places[int(cell.x) - 1]} if 1 <= cell.x < len(places) + 1 else {}


def code(s: Values) -> Script:
    weights = ["alone[words]", "following(before, words)", "following(before, words) * following(words, after)"]
    body = f"""
        # Words are numbered by frequency in training. v is any other word, and v + 1 ends a sentence.
        counts = csr_array((np.ones(len(train) - 1), (train[:-1], train[1:])), (v + 2, v + 2))
        uses = counts.sum(axis=1)
        alone = (uses + 1) / (uses + 1).sum()

        def following(first, second):
            return (counts[first, second] + alpha * alone[second]) / (uses[first] + alpha)

        def loss(at):
            before, after, start = test[at - 1], test[at + 1], test[at] // 5 * 5
            weights = [{weights[int(s[NEIGHBORS])]} for words in start + np.arange(5)[:, None]]
            p = weights / np.sum(weights, axis=0)
            return -np.log(p[test[at] % 5, np.arange(len(at))]).mean()

        print("test-loss", loss(np.flatnonzero(test < v)))
    """
    ending = """
        print("model-loss", loss(np.array([gap])))
        print("your-loss", -np.log(yours[test[gap] % 5]))
    """
    r = reader(s)
    given = {"train": r.train, "test": r.test, "v": len(r.words), "alpha": SMOOTHING, "gap": gap(s)[0]}
    return script("from scipy.sparse import csr_array", body + ending * s[REVEAL], **given, yours=bets(s)[0])


def bets_file(s: Values) -> pd.DataFrame:
    yours, model = bets(s)
    hidden = (np.arange(CHOICES) == answer(s)).astype(int)
    return pd.DataFrame({"word": choices(s), "hidden": hidden, **evidence(s), "yours": yours, "model": model})


VIEW = View(
    "words",
    "Hide a word",
    [SOURCE, COLUMN, PAGE, WORD, PICK, SURE, NEIGHBORS, REVEAL],
    scene,
    code,
    [predict, word_loss, masked_words.count_pairs, masked_words.Pairs.following, lineup],
    {"hide": hide},
    downloads={"bets": bets_file},
)
