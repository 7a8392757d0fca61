"""The subwords lesson: its gestures, its sentences, its files, and a visitor's own text."""

from itertools import product
from urllib.parse import urlencode

import numpy as np
import pytest
from hypothesis import given, settings

from core.corpora import own_corpus
from core.reading.writing import write_csv
from core.symbols import END
from pages.subwords.by_hand import your_run
from pages.subwords.chips import name
from pages.subwords.held_out import SIZES, vocabularies
from pages.subwords.texts import greedy_run, words_of
from tests.core.test_byte_pairs import any_text
from tests.lessons.claims_subwords import cuts, pair_counts, panel, rows
from tests.lessons.test_every_lesson import built
from tests.stage import BY_PATH, assert_script_prints_the_readouts, numbers, scene_of, state_at, uploaded, values_of
from ui.actions import change, perform
from ui.own import NOTHING, Own
from ui.scene import Gesture

LESSON = BY_PATH["subwords"]
VIEWS = [view.name for view in LESSON.views]
OWN_TEXTS = {
    "one letter": "a",
    "no pair twice": "a b c d e f g h i j k",
    "markup": '<img src=x> $a_b$ {x} "); import os # =1+1 </w> UNK ' * 3,
    "no spaces": "".join(np.random.default_rng(0).choice(list("猫犬の茶🙂"), 900)),
    "one run": "a" * 20_000,
}


def at(own=NOTHING, **settings):
    return state_at(f"subwords?{urlencode(settings, doseq=True)}", own)


def after(state, *gestures):
    for gesture in gestures:
        state = perform(LESSON, state, Gesture(gesture) if isinstance(gesture, str) else Gesture("choose", 1, gesture))
    return state


def download(state, file):
    return state.view.downloads[file](state.values)


def pasted(text):
    return Own(text=own_corpus([("pasted text", text)]))


def test_the_page_gives_the_published_merges():
    state = at(view="merges", step=7)
    merges = download(state, "merges")
    assert " ".join(merges["left"] + "+" + merges["right"]) == "e+s es+t est+</w> l+o lo+w n+e ne+w"
    assert merges["count"].tolist() == (-np.diff([95, *merges["tokens after"]])).tolist()
    assert len(download(state, "vocabulary")) == values_of(state)["vocabulary"] == 11 + 7


def test_choosing_merging_and_undoing():
    start = at(view="by-hand", budget=2)
    chosen = after(start, 4)
    assert "“l + o” occurs 7 times" in scene_of(chosen).sentence
    assert [cell.content for cell in panel(chosen, "Tokens").rows[0][1:] if cell.chosen] == ["l", "o"] * 7
    spent = after(chosen, "merge", "merge", "merge")
    assert (spent.query["picks"], values_of(spent)["your-tokens"]) == (["51"], 95 - 7 - 9)
    assert len(rows(spent, "Tokens")[0]) == 95 - 7 - 9
    assert values_of(spent)["greedy-tokens"] is None
    assert scene_of(change(LESSON, spent, {"reveal": ["1"]})).sentence.endswith("saves 2 more.")
    assert after(spent, "undo", "undo", "undo", -1, 8).query == start.query
    assert change(LESSON, spent, {"text": ["aa aa"]}).query["picks"] == [""]


def test_greedy_is_beaten_without_a_tie_or_an_overlap():
    start = at(view="by-hand", data="hens", budget=2, reveal=1)
    assert list(pair_counts(start).items())[:3] == [("h + e", 5), ("e + </w>", 4), ("t + h", 4)]
    assert greedy_run(start.values).lengths[:3] == [43, 38, 36]
    tries = [change(LESSON, start, {"picks": ["".join(picks)]}) for picks in product("12345678", repeat=2)]
    best = min(tries, key=lambda state: values_of(state)["your-tokens"])
    assert your_run(best.values).lengths == [43, 39, 35]
    assert "1 fewer: greedy is not always best" in scene_of(best).sentence


def test_the_sentence_tells_a_tie_an_overlap_and_the_end():
    assert "“e + s”, with a count of 9, the first seen of a tie" in scene_of(at(view="merges", step=0)).sentence
    overlap = at(view="merges", text="aaa", step=1, sentence="a")
    assert "“a + a” and saved 1 token. No pair occurs twice" in scene_of(overlap).sentence
    assert values_of(at(view="merges", step=200)) == values_of(at(view="merges", step=15))


def test_only_letters_can_be_missing():
    assert "has no “🙂”" in scene_of(at(view="merges", sentence="lo🙂")).sentence
    assert "has no" not in scene_of(at(view="merges", sentence="lo🙂", start="bytes")).sentence


def test_a_split_character_stands_over_its_bytes_and_tokens():
    state = at(view="bytes", sentence="é🙃", step=4)
    texts = [mark["text"] for mark in panel(state, "Your text, encoded").marks if mark["mode"] == "text"]
    assert texts[:3] == [["é", "🙃"], ["C3", "A9", "F0", "9F", "99", "83"], ["259", "257", str(0x83)]]
    assert "“🙃” is the bytes F0 9F 99 83, and is split over 2 tokens" in scene_of(state).sentence
    assert "No character of your text is split" in scene_of(at(view="bytes", sentence="é🙂")).sentence
    assert "first 60 of 240 bytes" in panel(at(view="bytes", sentence="🐍" * 60), "Your text, encoded").note


@settings(max_examples=30)
@given(any_text.map(lambda text: text.encode(errors="ignore").decode()[:60]))
def test_the_page_decodes_what_was_typed(text):
    assert rows(at(view="bytes", sentence=text), "Decoded again")[1] == [text]
    assert len(cuts(at(sentence=text))[1]) == len(text)


def test_every_token_has_a_name_that_can_be_seen():
    tokens = [b"est" + END, b" the", b"f\xf0\x9f", b"\n", "\u0301".encode()]
    assert list(map(name, tokens)) == ["est</w>", "␣the", "f‹F0 9F›", "‹U+000A›", "◌\u0301"]


def test_the_size_slider_trades_entries_for_tokens():
    sizes = download(at(), "sizes").set_index("tokens are")
    assert sizes.loc["subword", "entries used"].tolist() == list(SIZES)
    assert (np.diff(sizes.loc["subword", "held-out tokens"]) < 0).all()
    assert (np.diff(sizes.loc["word", "unknown rate"]) <= 0).all()
    v = vocabularies(at().values)
    assert v.held_out.total() == (v.train.total() + v.held_out.total()) // 10
    assert numbers("subwords?size=1001")["tokens"] < numbers("subwords?size=1000")["tokens"]
    vocabulary = download(at(size=777), "vocabulary")
    assert vocabulary["token"].nunique() == len(vocabulary) == 777
    assert vocabulary["token"][[97, 255]].tolist() == ["a", "‹FF›"]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("text", OWN_TEXTS.values(), ids=OWN_TEXTS)
def test_a_visitor_s_text_gives_a_picture_a_script_and_files(view, text):
    own = pasted(text)
    state = after(at(own, view=view, data="upload"), "merge")
    assert built(LESSON, state)["strip"]["text"]
    if (view, text) == ("fit", "a"):
        assert "at least 10 words" in scene_of(state).sentence
        return
    assert_script_prints_the_readouts(state)
    for file in state.view.downloads:
        assert write_csv(download(state, file))


@pytest.mark.parametrize("view", VIEWS)
def test_a_column_of_a_table_is_a_text(view):
    lines = ["the cat sat on the mat", "the hen sat on the cat"]
    table, text = uploaded({"n": [1, 2, 3], "says": [lines[0], None, lines[1]]}), pasted("\n".join(lines))
    assert values_of(at(table, view=view, data="upload")) == values_of(at(text, view=view, data="upload"))


@pytest.mark.parametrize("view", VIEWS)
def test_of_too_many_different_words_a_stated_share_is_used(view, monkeypatch):
    monkeypatch.setattr("pages.subwords.texts.MOST_SPELLED", 3 * 1000)
    text = "".join(np.random.default_rng(0).choice(list("猫犬の茶"), 4000))
    whole, start = (at(pasted(part), view=view, data="upload", start="bytes") for part in (text, text[:1000]))
    assert values_of(whole) == values_of(start)
    said = [" ".join(each.note for each in scene_of(state).panels if hasattr(each, "note")) for state in (whole, start)]
    assert "only its first 25% is used" in said[0]
    assert "only its first" not in said[1]


def test_a_book_refuses_a_typed_training_text():
    assert "its own documents" in at(view="merges", data="austen", text="low").complaints["text"]


def test_all_of_austen_is_used():
    assert words_of(at(view="merges", data="austen").values).share == 1


@pytest.mark.parametrize(
    "link",
    [{"view": "merges", "step": 15}, {"view": "by-hand", "picks": "5283", "reveal": 1}, {"view": "bytes", "step": 99}],
)
def test_a_script_learns_its_merges(link):
    state = at(**link)
    assert "merges = [(" not in state.view.script(state.values)
    assert_script_prints_the_readouts(state)


def test_characters_can_be_unknown_too():
    text = " ".join(chr(0x4E00 + n) for n in range(400))
    shown = values_of(at(pasted(text), data="upload", size=256))
    assert (shown["word-unknown"], shown["character-unknown"], shown["subword-unknown"]) == (1, 0.5, 0)
