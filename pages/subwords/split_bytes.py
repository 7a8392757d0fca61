"""Start from the 256 bytes, and any text can be encoded and decoded, whatever the merges were learned on."""

from collections.abc import Sequence
from itertools import accumulate

from core import byte_pairs, symbols
from core.byte_pairs import encode
from core.symbols import BYTES, decode, utf8
from pages.shared.text_data import COLUMN
from pages.subwords.byte_chart import byte_chart
from pages.subwords.chips import SUBWORD, chip, in_hex, pair_name, visible
from pages.subwords.downloads import files
from pages.subwords.scripts import training_script
from pages.subwords.texts import (
    SENTENCE,
    SOURCE,
    START,
    TEXT,
    credit,
    greedy_run,
    notepad,
    share_note,
    step_setting,
    steps_taken,
    words_of,
)
from ui.lesson import View
from ui.palette import MODEL
from ui.readouts import Readout, whole
from ui.scene import Scene
from ui.script import Script
from ui.settings import Values
from ui.sheet import Cell, Entry, Sheet

MOST_CHIPS = 30


def split_characters(text: str, tokens: Sequence[bytes]) -> list[tuple[str, int]]:
    """The characters that are spread over several tokens, each with the number of those."""
    cuts, ends = set(accumulate(map(len, tokens))), accumulate(len(utf8(c)) for c in text)
    inner = [cuts.intersection(range(end - len(utf8(c)) + 1, end)) for c, end in zip(text, ends, strict=True)]
    return [(c, len(inside) + 1) for c, inside in zip(text, inner, strict=True) if inside]


def sentence(s: Values, tokens: Sequence[bytes]) -> str:
    if not tokens:
        return "Type any text, in any script, to see its bytes and tokens."
    steps = steps_taken(s)
    said = (
        f"Merge {steps} made token {255 + steps} of “{pair_name(greedy_run(s).merges[steps - 1])}”. " if steps else ""
    )
    if not (split := split_characters(s[SENTENCE], tokens)):
        return f"{said}No character of your text is split, and its tokens decode to exactly what you typed."
    character, parts = max(split, key=lambda each: each[1])
    return (
        f"{said}“{visible(character)}” is the bytes {in_hex(utf8(character))}, and is split over {parts} tokens."
        " Joined again, the tokens decode to exactly what you typed."
    )


def scene(s: Values) -> Scene:
    run, steps, text = greedy_run(s), steps_taken(s), s[SENTENCE]
    vocabulary = run.vocabulary(steps)
    number_of = {token: number for number, token in enumerate(vocabulary)}
    numbers = [number_of[token] for token in encode(text, BYTES, run, steps)]
    tokens = [vocabulary[number] for number in numbers]
    looked_up = "look up each number" + f"; the first {MOST_CHIPS} are" * (len(tokens) > MOST_CHIPS)
    rows: list[list[Entry]] = [
        [looked_up, *map(chip, tokens[:MOST_CHIPS])],
        ["join the bytes", Cell(decode(tokens), 0.15 * bool(tokens), SUBWORD)],
    ]
    decoded = Sheet("Decoded again", [], rows, share_note(words_of(s).share) + credit(s), look="flow")
    formula = r"\text{decode}(\text{encode}(x)) = x"
    return Scene(
        [[byte_chart(text, tokens, numbers)], [*notepad(s, 1), decoded]],
        sentence(s, tokens),
        [Readout("sentence-tokens", "tokens in your text", len(tokens), MODEL, formula, whole)],
        [
            Readout("characters", "characters", len(text), style=whole),
            Readout("bytes", "bytes", len(utf8(text)), style=whole),
            Readout("vocabulary", "vocabulary", len(vocabulary), style=lambda size: f"256 + {size - 256:.0f}"),
        ],
    )


def code(s: Values) -> Script:
    ending = """
        merges, counts, length = train([0] * steps)
        vocabulary = [bytes([b]) for b in range(256)] + [left + right for left, right in merges]
        numbers = [vocabulary.index(token) for word in your_words for token in cut(spell(word), merges)]
        joined = b"".join(vocabulary[number] for number in numbers)
        assert joined.decode() == "".join(your_words)
        print("sentence-tokens", len(numbers))
        print("characters", len(joined.decode()))
        print("bytes", len(joined))
        print("vocabulary", len(vocabulary))
    """
    return training_script(s, ending, steps=steps_taken(s), your_words=BYTES.words(s[SENTENCE]))


VIEW = View(
    "bytes",
    "Down to bytes",
    [
        SOURCE.but(default="emoji"),
        COLUMN,
        TEXT,
        START.but(default="bytes", options={"bytes": "bytes"}),
        SENTENCE,
        step_setting(4),
    ],
    scene,
    code,
    [symbols.in_bytes, byte_pairs.encode, byte_pairs.encode_word, symbols.decode],
    downloads=files(greedy_run, steps_taken),
)
