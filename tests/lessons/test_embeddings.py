"""The embeddings lesson, on typed sentences, on Austen and on a visitor's own text."""

import json
import math
from itertools import combinations, product

import numpy as np
import pytest
from pytest import approx

from core.analogies import ANALOGIES
from core.cooccurrence import count_pairs
from core.corpora import own_corpus
from core.embedding import directions
from pages.embeddings import labels, space
from pages.embeddings.table import STEPS
from pages.embeddings.word_map import CORNER, word_map
from tests.lessons.claims_embeddings import nearest, table
from tests.lessons.test_every_lesson import built
from tests.stage import (
    BY_PATH,
    assert_script_prints_the_readouts,
    frame_at,
    numbers,
    scene_of,
    sentence,
    state_at,
    uploaded,
)
from ui.actions import perform
from ui.cache import PREPARED, SEEDED
from ui.own import Own
from ui.scene import Gesture
from ui.sheet import Cell

LESSON = BY_PATH["embeddings"]
ON_TEXT = ["fit", "neighbors", "analogies", "map"]
STORY = "the man walks home\nthe woman walks out\nmy brother sits home\nmy sister sits out\nthe man sits\n" * 2


def pasted(text):
    return Own(text=own_corpus([("pasted text", text)]))


def text_in(entry):
    return str(Cell.of(entry).content)


def number_in(entry):
    return float(text_in(entry).replace("−", "-").replace(",", ""))


def test_the_opening_cell_by_hand():
    rows = scene_of(state_at("embeddings")).columns[2][0].rows
    assert [number_in(row[2]) for row in rows] == approx([1, 5, 2, 54, 10 / 54, math.log(5.4)], abs=0.005)


@pytest.mark.parametrize("data", ["sentences", "austen"])
@pytest.mark.parametrize("step", STEPS)
def test_a_chosen_cell_shows_its_arithmetic(data, step):
    start = state_at(f"embeddings?data={data}&step={step}&window=4")
    for x, y in [(1, 0), (3, 1), (2, 5)]:
        _, (grid,), (worked,) = scene_of(perform(LESSON, start, Gesture("cell", x, y))).columns
        last = next(i for i, row in enumerate(worked.rows) if isinstance(row[2], Cell))
        assert grid.rows[y][x].chosen
        answer, cell = number_in(worked.rows[last][2]), number_in(grid.rows[y][x])
        if text_in(worked.rows[last][1]) == "the sum":
            assert_adds_up(worked.rows[: last + 1])
            assert answer == approx(cell, abs=0.00501)  # a sum has more digits than its cell
        else:
            assert answer == cell


def assert_adds_up(rows):
    *terms, total = rows
    assert sum(number_in(row[2]) for row in terms) == approx(number_in(total[2]), abs=1e-9)
    for _, working, value in terms:
        if "×" in working:
            exact = math.prod(number_in(part.strip(" ()")) for part in working.split("×"))
            assert exact == approx(number_in(value), rel=0.001, abs=10.0 ** -len(value.split(".")[1]))


def test_every_cell_by_hand_adds_up():
    for row, cell in product(range(1, 6), repeat=2):
        assert_adds_up(scene_of(state_at(f"embeddings?view=by-hand&row={row}&cell={cell}")).columns[2][0].rows[:-1])


def test_every_stop_of_the_window_counts_something_new():
    state = state_at("embeddings")
    stops, text = space.windows(state.values), table(state).space.text
    totals = [count_pairs(text, window).sum() for window in (*stops, 10)]
    assert totals[0] < totals[1] < totals[2] == totals[3]
    assert numbers("embeddings?window=10") == numbers(f"embeddings?window={stops[-1]}")
    assert space.windows(state_at("embeddings?view=neighbors").values)[-1] == 10


@pytest.mark.parametrize("link", ["embeddings?", "embeddings?data=austen&word=morning evening"])
def test_related_words_are_orthogonal_as_one_hot_and_close_as_embeddings(link):
    assert numbers(link)["cosine-one-hot"] == 0
    assert numbers(link)["cosine-vectors"] > 0.8


def test_unrelated_words_stay_apart_though_their_counts_look_alike():
    assert numbers("embeddings?word=cat king")["cosine-vectors"] < 0.3
    unrelated = numbers("embeddings?view=neighbors&word=sister walk")
    assert unrelated["cosine-counts"] > 0.4 > unrelated["cosine-vectors"]


def test_what_the_math_says_of_austen():
    t = table(state_at("embeddings?view=neighbors&word=good bad"))
    assert round(t.space.text.length, -5) == 700_000
    assert t.space.embedding.errors[-1] > t.space.embedding.errors[0] / 2
    assert t.cosines["vectors"] > 0.6
    rows = list(range(500, 4000, 100))
    long, short = directions(t.space.counts(rows)), t.space.units[rows]
    assert np.mean(long > 0) < 0.5
    weights = directions(space.ppmi(t.space.counts(rows), t.space.column_totals))
    assert np.mean(short @ short.T > weights @ weights.T) > 0.5


def test_one_decomposition_serves_every_dimension_word_and_view(monkeypatch):
    numbers("embeddings?view=neighbors")
    monkeypatch.setattr(space, "decompose", None)
    for view in ON_TEXT:
        assert numbers(f"embeddings?view={view}&data=austen&dimension=37&word=tea")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "Type a word."),
        ("sitser", "“sitser” is not in the text, so it has no vector. Showing “sister” instead"),
        ("carria", "Showing “carriage” instead"),
        ("zzz", "“zzz” is not in the text"),
        ("cup", "“cup” is used twice, and only the 4,000 commonest words get a vector."),
        ("king", "“king” is used only 12 times"),
        ("tea dinner supper", "Only the first 2 words are used."),
    ],
)
def test_a_word_that_will_not_do_gets_a_sentence(typed, said):
    assert said in sentence(f"embeddings?view=neighbors&word={typed}")


def test_an_analogy_is_not_tried_on_a_guess():
    link = "embeddings?view=analogies&word=man woman brothr"
    assert "Did you mean “brother”" in sentence(link)
    assert numbers(link)["cosine"] is None
    assert sentence("embeddings?view=analogies&word=man").startswith("Type three words")


def test_typed_sentences_that_give_little():
    assert "vocabulary is empty" in sentence("embeddings?docs=?!")
    assert frame_at("embeddings?docs=")["columns"][0][0]["kind"] == "notepad"
    assert "is 0, so it has no direction" in sentence("embeddings?docs=cat&docs=dog&step=vectors")
    assert "A vocabulary of 2" in sentence("embeddings?docs=cat dog&step=vectors")
    assert "Dimensions 3 and 4 tie" in sentence("embeddings?window=1&step=vectors")


def test_clicking_a_neighbor_compares_it_until_the_word_changes():
    start = state_at("embeddings?view=neighbors")
    clicked = frame_at("embeddings?view=neighbors", ("neighbor", 1, 3))
    assert clicked["query"]["other"] == [nearest(start)[3]]
    assert frame_at("embeddings?view=neighbors&other=aunt", word="tea")["query"]["other"] == [""]


def test_the_score_is_that_of_trying_each_listed_analogy():
    start, right = state_at("embeddings?view=analogies"), 0
    for place, (*asked, expected) in enumerate(ANALOGIES):
        state = perform(LESSON, start, Gesture("analogy", place % 3 + 1, place // 3))
        assert state.query["word"] == [" ".join(asked)]
        assert expected not in asked
        said = scene_of(state).sentence
        is_right = f"as “{asked[2]}” is to “{expected}”" in said
        assert is_right != (f"The list expects “{expected}”" in said)
        right += is_right
    file = start.view.downloads["analogies"](start.values)
    assert right == numbers("embeddings?view=analogies")["right"] == np.sum(file.iloc[:, 3] == file["answer"])


def test_by_hand_hides_the_answer_and_cannot_beat_it():
    assert "least-error" not in numbers("embeddings?view=by-hand")
    state = state_at("embeddings?view=by-hand&reveal=1")
    best = scene_of(state).columns[0][0].marks[2]
    assert (best["x"][0], best["y"][0]) == approx((best["x"][1], best["y"][1]))
    for word, x, y in zip(["cats", "dogs", "mice", "chase", "eat"], best["x"], best["y"], strict=True):
        state = perform(LESSON, state, Gesture(word, x, y))
    shown = scene_of(state).numbers()
    assert shown["least-error"].value <= shown["error"].value < shown["least-error"].value + 0.001


@pytest.mark.parametrize("query", ["", "word=elizabeth", "dimension=2", "dimension=1", "word=mr mrs&dimension=5"])
def test_labels_overlap_nothing_and_stay_on_the_map(query):
    state = state_at(f"embeddings?view=map&{query}")
    m = word_map(state.values)
    boxes = [
        (at, np.array([labels.width(name), labels.HEIGHT]) / 2) for at, name in zip(m.labels, m.names, strict=True)
    ]
    boxes = [(at, half) for at, half in boxes if np.isfinite(at).all()]
    assert (len(boxes) < len(m.names)) == ("No room" in scene_of(state).columns[0][0].note)
    assert all((np.abs(at) + half <= CORNER).all() for at, half in boxes)
    assert all((np.abs(a - b) >= p + q - 1e-9).any() for (a, p), (b, q) in combinations(boxes, 2))
    assert all((np.abs(m.dots - at) > half).any(axis=1).all() for at, half in boxes)


def test_clicking_a_word_on_the_map_moves_its_group_there():
    m = word_map(state_at("embeddings?view=map").values)
    clicked = frame_at("embeddings?view=map", ("visit", *m.labels[m.names.index("evening")].tolist()))
    assert clicked["query"]["word"] == ["sister evening happy walk"]


@pytest.mark.parametrize("view", ON_TEXT)
@pytest.mark.parametrize(
    "own",
    [pasted(STORY), uploaded({"line": STORY.splitlines()}), pasted("<b>猫</b> 喝 $x$ =1 茶\n猫 {x} 茶 b\n" * 2)],
    ids=["text", "table", "markup"],
)
def test_a_visitors_own_text_is_private_and_downloads(view, own):
    shared = {*PREPARED.entries, *SEEDED.entries}
    state = state_at(f"embeddings?view={view}&data=upload&dimension=3", own)
    assert scene_of(state).objective
    assert_script_prints_the_readouts(state)
    files = {name: make(state.values) for name, make in state.view.downloads.items()}
    assert list(files["vectors"]) == ["word", "dim 1", "dim 2", "dim 3"]
    assert np.array_equal(files["vectors"].iloc[:, 1:], space.space_of(state.values).vectors)
    assert {*PREPARED.entries, *SEEDED.entries} == shared


@pytest.mark.parametrize("view", ON_TEXT)
@pytest.mark.parametrize(
    ("text", "said"),
    [("?!", "has no words"), ("all words differ", "No word is used twice"), ("a a a", ""), ("a\na\nb\nb", "")],
)
def test_too_little_text_gets_a_sentence(view, text, said):
    for own in (pasted(text), pasted(text.replace("a", "a" * 300))):
        shown = built(LESSON, state_at(f"embeddings?view={view}&data=upload", own))
        assert said in shown["strip"]["text"]
        assert "nan" not in json.dumps(shown["strip"])


def test_the_opening_score_is_said_to_be_flattered():
    right = {window: numbers(f"embeddings?view=analogies&window={window}")["right"] for window in range(1, 11)}
    assert (right.pop(2), min(right.values()), max(right.values())) == (11, 3, 9)
    assert "picked after seeing" in scene_of(state_at("embeddings?view=analogies")).panels[2].note


def test_most_rows_of_counts_peak_at_the_commonest_contexts():
    counts = count_pairs(space.space_of(state_at("embeddings?view=neighbors").values).text, 2)
    assert 0.5 < np.mean(counts.argmax(axis=1) < 10) < 1


def test_only_analogies_that_can_be_tried_are_scored():
    link = "embeddings?view=analogies&data=upload"
    shown = numbers(link, pasted(STORY))
    assert shown["right"] + shown["wrong"] == 1
    assert "None of the listed" in sentence(link, pasted("a b c d a b d c"))
