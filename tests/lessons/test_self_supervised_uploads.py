"""Self-supervision on a visitor's own text and table."""

import pytest

from pages.self_supervised import digits
from tests.lessons.awkward import assert_sound, awkward, download, ordinary
from tests.lessons.test_self_supervised import DIGITS, NOVELS, WORDS, book, files
from tests.stage import assert_script_prints_the_readouts, frame_at, scene_of, sentence, uploaded

TABLES = awkward()
TEXTS = {
    "one word": [["word"]],
    "no words": [["?!"]],
    "one sentence, again and again": [["The cat sat on a red mat."] * 400] * 2,
    "no punctuation": [[line[:-1] for line in book(seed)] for seed in (0, 1)],
    "markup": [[f"<img src=x> $a_b$ {'long' * 50} {line}" for line in book(seed)] for seed in (0, 1)],
    "chinese": [["猫喝茶，狗喝水。"] * 20],
}


@pytest.mark.parametrize("method", digits.METHODS)
@pytest.mark.parametrize("table", TABLES)
def test_awkward_tables(table, method):
    state = assert_sound(f"{DIGITS}&data=upload&method={method}", uploaded(TABLES[table]))
    assert (state is None) == (table in {"two rows", "three rows", "four rows", "gaps", "wide", "ten classes"})
    if table in {"names", "rare class"}:
        assert_script_prints_the_readouts(state)


def test_a_large_table_is_sampled_and_says_so():
    state = assert_sound(f"{DIGITS}&data=upload", uploaded(ordinary(20_000)))
    assert "A seeded sample of 1,800 of 20,000 rows" in scene_of(state).panels[0].note
    assert len(download(state, "data")) == 1800


@pytest.mark.parametrize(
    ("link", "usable"),
    [(WORDS, {"one sentence, again and again", "markup", "chinese"}), (NOVELS, {"no punctuation", "markup"})],
)
@pytest.mark.parametrize("text", TEXTS)
def test_awkward_texts(link, usable, text):
    state = assert_sound(f"{link}&data=upload", files(*TEXTS[text]))
    assert (state is not None) == (text in usable)
    if state:
        assert_script_prints_the_readouts(state)


@pytest.mark.parametrize(
    ("link", "own", "said"),
    [
        (WORDS, files(["Too short."]), "Use a longer text"),
        (NOVELS, files(book(0)), "Choose 2 to 10 text files"),
        (NOVELS, files(book(0), book(1, 100)), "“book 1.txt” has fewer than 2,000 words"),
        (DIGITS, uploaded(ordinary(12)), "two classes with 8 complete rows"),
    ],
)
def test_unusable_data_gets_a_cause_and_a_remedy(link, own, said):
    assert said in sentence(f"{link}&data=upload", own)


def test_an_unknown_word_cannot_be_hidden():
    own = files(book(0)[:300] + [f"Zebra {line}" for line in book(0)[300:]])
    notices = frame_at(f"{WORDS}&data=upload", ("hide", 1, 0), own)["notices"]
    assert "“Zebra” is not in the model's vocabulary" in notices["word"]
