"""One sentence cut into words, characters and subwords, under one limit on the vocabulary."""

from typing import NamedTuple

from core import byte_pairs, symbols
from core.byte_pairs import encode
from core.symbols import BYTES
from core.vocabularies import Ranking, bare_words, rank
from pages.shared.text_data import COLUMN, text_choice
from pages.subwords.chips import CHARACTER, FRAGMENT, SUBWORD, WORD, is_fragment, name, visible
from pages.subwords.downloads import files
from pages.subwords.held_out import SIZE, SIZES, Score, sizes_file, vocabularies, words_file
from pages.subwords.panels import THOUSANDS
from pages.subwords.scripts import held_out_script
from pages.subwords.texts import BOOKS, NOVEL, credit, share_note
from ui import marks
from ui.chart import Axis, Chart
from ui.lesson import View
from ui.palette import MISTAKE, MUTED
from ui.readouts import Readout, counted, percent
from ui.scene import Scene
from ui.settings import Values, shorten
from ui.sheet import Cell, Entry, Sheet
from ui.typed import Phrase


class Look(NamedTuple):
    label: str
    color: str
    dash: str
    symbol: str
    size: int  # so that one marker shows behind another
    named_at: int  # the size where its name starts, clear of the others


LOOKS = {
    "word": Look("words", WORD, "dash", "square", 12, 400),
    "character": Look("characters", CHARACTER, "dot", "diamond", 16, 260),
    "subword": Look("subwords", SUBWORD, "solid", "circle", 11, 1300),
}
SIZE_AXIS = Axis("vocabulary size V (log scale)", 225, 5700, log=True, ticks={v: f"{v:,}" for v in (256, 1000, 5000)})
SENTENCE = Phrase("sentence", "Your text", "Jane was unfriending the proudest man online.", longest=100)


def ranked_chips(ranking: Ranking, tokens: list[str], size: int, color: str) -> list[Cell]:
    unknown = Cell("UNK", 0.8, MISTAKE)
    return [unknown if token is None else Cell(visible(token), 0.4, color) for token in ranking.cut(tokens, size)]


def your_words(s: Values) -> list[str]:
    return bare_words(BYTES.words(s[SENTENCE]))


def cuts_sheet(s: Values) -> Sheet:
    v, text, size = vocabularies(s), s[SENTENCE], s[SIZE]
    tokens = encode(text, BYTES, v.run, v.steps(size))
    cuts = {
        "into words and signs": ranked_chips(v.words, your_words(s), size, WORD),
        "into characters": ranked_chips(v.characters, list(text), size, CHARACTER),
        "into subwords, by byte-pair encoding": [
            Cell(name(token), 0.5, FRAGMENT if is_fragment(token) else SUBWORD) for token in tokens
        ],
    }
    rows: list[list[Entry]] = [[f"{how}: {counted(len(chips), 'token')}", *chips] for how, chips in cuts.items()]
    hint = "␣ is a space" + " · ‹C3› is one byte of a character" * any(map(is_fragment, tokens))
    return Sheet("Your text, cut three ways", [], rows, hint=hint, width=2.1, look="flow")


def rate(share: float) -> str:
    """Only none at all is written as 0."""
    return "0" if not share else "< 0.1%" if share < 0.001 else percent(share)


def score_sheet(s: Values, scores: dict[str, Score]) -> Sheet:
    rows: list[list[Entry]] = [
        [
            f"{LOOKS[kind].label}, {score.entries:,} entries",
            Readout(f"{kind}-unknown", "", score.unknown, LOOKS[kind].color, style=rate),
            Readout(f"{kind}-tokens", "", score.length, LOOKS[kind].color, style=THOUSANDS),
        ]
        for kind, score in scores.items()
    ]
    note = share_note(vocabularies(s).share) + f"The last tenth is held out. Line breaks count as spaces. {credit(s)}"
    return Sheet("On held-out text", ["", "unknown", "tokens"], rows, note)


def size_chart(s: Values, title: str, measure: str, curves: dict[str, list[float]]) -> Chart:
    """Each curve has a value for each of the SIZES, and then one for the size chosen."""
    top = max(max(curve[:-1]) for curve in curves.values()) or 1
    y = Axis(measure, -0.04 * top, 1.12 * top)
    drawn = [marks.line([s[SIZE]] * 2, [y.low, y.high], MUTED, width=1)]
    for kind, (*curve, now) in curves.items():
        label, color, dash, symbol, size, named_at = LOOKS[kind]
        drawn.append(marks.line(SIZES, curve, color, dash=dash))
        drawn.append(marks.dots([s[SIZE]], [now], color, symbol=symbol, size=size))
        drawn.append(marks.label(named_at, curve[SIZES.index(named_at)] + 0.02 * top, label, color, "top right"))
    return Chart(title, SIZE_AXIS, y, drawn, width=1.1)


def sentence(s: Values, scores: dict[str, Score]) -> str:
    words, characters, subwords = scores.values()
    typed = your_words(s)
    lost = [word for word, kept in zip(typed, vocabularies(s).words.cut(typed, s[SIZE]), strict=True) if kept is None]
    said = "The vocabulary of words has all of yours."
    if lost:
        word, kept = visible(shorten(lost[0], 20)), words.entries - 1
        said = f"“{word}” is not among the {kept:,} words kept, so it becomes UNK, for unknown."
    return (
        f"{said if typed else 'Type a sentence to see it cut.'} Subwords lose nothing. A held-out word or sign takes"
        f" {subwords.length / words.length:.1f} of them, or {characters.length / words.length:.1f} characters."
    )


def scene(s: Values) -> Scene:
    v = vocabularies(s)
    along = [v.scores(size) for size in (*SIZES, s[SIZE])]
    scores = along[-1]
    unknown = {kind: [100 * each[kind].unknown for each in along] for kind in LOOKS}
    lengths = {kind: [each[kind].length / v.words.length for each in along] for kind in LOOKS}
    formula = r"T = \text{tokens in the text}, \quad \text{entries} \le V"
    return Scene(
        [
            [cuts_sheet(s), score_sheet(s, scores)],
            [size_chart(s, "What is lost", "held-out tokens that are UNK, %", unknown)],
            [size_chart(s, "How long it gets", "held-out tokens per word or sign", lengths)],
        ],
        sentence(s, scores),
        [
            Readout(
                "tokens", "subwords in the training text", v.run.lengths[v.steps(s[SIZE])], SUBWORD, formula, THOUSANDS
            )
        ],
    )


VIEW = View(
    "fit",
    "Three ways to cut",
    [text_choice(NOVEL, BOOKS), COLUMN, SENTENCE, SIZE],
    scene,
    held_out_script,
    [rank, Ranking.unknown_rate, symbols.words_and_signs, byte_pairs.train, byte_pairs.encode_word],
    downloads=files(lambda s: vocabularies(s).run, lambda s: vocabularies(s).steps(s[SIZE]))
    | {"sizes": sizes_file, "word-counts": words_file},
    warmed=["data"],
)
