"""Self-supervision: its gestures, its sentences, and that no test example takes part in pretraining."""

import math
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn.neighbors import KNeighborsClassifier, kneighbors_graph

from core.corpora import own_corpus
from core.tables import TABLES
from pages.self_supervised import digits, novels, pixels, rows, sentences, words
from tests.lessons.awkward import ordinary
from tests.stage import BY_PATH, frame_at, numbers, scene_of, sentence, state_at, uploaded, values_of
from ui.actions import perform
from ui.own import Own
from ui.scene import Gesture

LESSON = BY_PATH["self-supervised"]
PIXELS, WORDS, NOVELS, DIGITS = (f"self-supervised?view={view.name}" for view in LESSON.views)


def stroked(state, name, *places):
    return perform(LESSON, state, Gesture(name, *places[-1], stroke=places))


def book(seed, count=400):
    """Sentences of ten words, from a vocabulary that the seed shifts."""
    ranks = np.random.default_rng(seed).zipf(1.3, (count, 10)) % 200 + 20 * seed
    return [" ".join(f"w{rank}" for rank in line) + "." for line in ranks]


def files(*books):
    return Own(text=own_corpus([(f"book {i}.txt", " ".join(lines)) for i, lines in enumerate(books)]))


def test_a_stroke_hides_pixels_and_one_from_a_hidden_pixel_uncovers():
    state = stroked(state_at(f"{PIXELS}&shape=nothing"), "hide", (0.5, 8.5), (2.5, 8.5))
    assert state.query["mask"] == ["111" + "0" * 61]
    assert stroked(state, "hide", (1.5, 8.5), (5.5, 8.5)).query["mask"] == ["1" + "0" * 63]
    assert stroked(state, "hide", (1.5, 0.5)).query == state.query


def test_a_guess_paints_only_hidden_pixels_and_another_digit_starts_afresh():
    state = stroked(state_at(f"{PIXELS}&ink=1&reveal=1"), "guess", (0.5, 8.5), (0.5, 1.5))
    assert state.query["guess"] == ["0" * 32 + "10000000" * 4]
    fresh = perform(LESSON, state, Gesture("seed")).query
    assert (fresh["guess"], fresh["reveal"], fresh["mask"]) == (["0" * 64], ["0"], state.query["mask"])


def test_the_sentences_about_pixels():
    assert sentence(f"{PIXELS}&shape=nothing").startswith("Nothing is hidden")
    assert "hardly differ" in sentence(f"{PIXELS}&shape=sides")
    everything = numbers(f"{PIXELS}&mask={'1' * 64}")
    assert everything["test-error"] == approx(everything["blind-error"])
    assert sentence(f"{PIXELS}&seed=0&reveal=1").startswith("The model wins by 61.0")
    assert numbers(f"{PIXELS}&seed=4&reveal=1")["model-error"] > LESSON.text.challenges[0].at_most


def test_a_click_hides_that_word_and_takes_back_the_bet():
    frame = frame_at(f"{WORDS}&pick=2", ("hide", 3, 1))
    assert frame["columns"][0][0]["rows"][1][3]["text"].strip() == "?"
    assert frame["query"]["pick"] == ["0"]
    assert frame_at(WORDS, ("hide", 0, 1))["query"] == state_at(WORDS).query


def test_you_and_the_model_have_the_same_loss():
    assert "“had”" in sentence(f"{WORDS}&reveal=1")
    right, wrong, blind = (numbers(f"{WORDS}&reveal=1&sure=0.99&pick={pick}") for pick in (2, 1, 0))
    assert [each["your-loss"] for each in (right, wrong, blind)] == approx([0.01, 5.99, 1.61], abs=0.005)
    assert right["model-loss"] == approx(-math.log(right["model-p"]))
    assert numbers(f"{WORDS}&reveal=1&pick=2&sure={right['model-p']}")["your-loss"] == approx(right["model-loss"])
    assert "you lose 0.01, and if not, 5.99" in sentence(f"{WORDS}&sure=0.99&pick=1")


def test_no_bet_is_written_as_certain_or_impossible():
    assert [words.probability(p) for p in (1e-9, 0.006, 0.99, 0.9999)] == ["<1%", "1%", "99%", ">99%"]
    assert "You gave it <1%" in sentence(f"{WORDS}&reveal=1&sure=0.99&pick=1")


def test_short_sentences_leave_room_for_more():
    assert len(scene_of(state_at(f"{WORDS}&data=upload", files(book(0)))).panels[0].rows) == sentences.LINES // 2


def test_hidden_halves_of_digits_gain_under_one_point_at_every_k():
    for k in digits.FEATURES:
        curves = digits.curves(state_at(f"{DIGITS}&method=masked&k={k}").values)
        assert (curves.learned - curves.raw).mean(axis=1).max() < 0.01


def test_the_word_that_fools_the_model_is_next_to_a_rare_one():
    s = state_at(f"{WORDS}&seed=2&word=11").values
    reader = sentences.reader(s)
    assert reader.pairs.uses[reader.test[words.gap(s)[0] + 1]] < 10


@pytest.mark.parametrize(
    ("link", "said"),
    [
        (NOVELS, "beat the raw words in 30 of 30"),
        (f"{NOVELS}&labels=300", "lose to the raw words in 30 of 30"),
        (f"{DIGITS}&method=masked", "neither side wins nine draws in ten: the learned features win 9 and"),
    ],
)
def test_the_sentence_counts_the_draws(link, said):
    assert said in sentence(link)


def test_the_handle_snaps_and_a_typed_number_of_labels_is_used_exactly():
    assert frame_at(NOVELS, ("labels", 44, 0))["query"]["labels"] == ["50"]
    low, typed, high = (numbers(f"{NOVELS}&labels={n}")["raw-accuracy"] for n in (5, 7, 10))
    assert low < typed < high


def test_what_the_math_says_of_the_digits():
    s = state_at(f"{DIGITS}&labels=100").values
    task = rows.split(s).task
    m, n = kneighbors_graph(task.train, 10).nonzero()
    assert np.mean(task.y[m] == task.y[n]) > 0.95
    drawn = task.orders[..., :100].reshape(30, -1)
    nearest = [KNeighborsClassifier(1).fit(task.train[r], task.y[r]).score(task.test, task.y_test) for r in drawn]
    assert np.mean(nearest) > digits.on_features(s).mean() > digits.on_inputs(s).mean()


def test_test_digits_have_no_part_in_the_model_of_pixels(monkeypatch):
    s, table = state_at(PIXELS).values, TABLES["digits"]
    before, frame = pixels.digits.__wrapped__(s), table.frame.copy()
    frame.loc[np.random.default_rng(0).permutation(len(frame))[-450:], list(table.measurements)] = 3.0
    monkeypatch.setitem(TABLES, "digits", replace(table, read=lambda: frame))
    after = pixels.digits.__wrapped__(s)
    assert (after.test == 3).all()
    assert np.array_equal(after.mean, before.mean)
    assert np.array_equal(after.cov, before.cov)


def with_other_endings():
    """Two books, and the same with other words in the last quarter and in the gap before it."""
    return [files(*(book(seed)[:292] + book(seed + shift)[292:] for seed in (0, 1))) for shift in (0, 5)]


def test_test_sentences_have_no_part_in_the_model_of_words():
    a, b = (sentences.reader(state_at(f"{WORDS}&data=upload", own).values) for own in with_other_endings())
    assert not np.array_equal(a.test, b.test)
    assert a.words == b.words
    assert not (a.pairs.counts != b.pairs.counts).nnz
    assert np.array_equal(a.pairs.uses, b.pairs.uses)


def test_test_passages_have_no_part_in_the_vocabulary_the_idf_or_the_features():
    a, b = (novels.library(state_at(f"{NOVELS}&data=upload", own).values) for own in with_other_endings())
    assert not np.array_equal(a.test, b.test)
    assert a.words == b.words
    assert not (a.task.train != b.task.train).nnz
    assert np.array_equal(a.directions, b.directions)


@pytest.mark.parametrize("method", digits.METHODS)
def test_test_rows_have_no_part_in_the_scaling_or_the_features(method):
    link, table = f"{DIGITS}&data=upload&method={method}", ordinary(120)
    before = state_at(link, uploaded(table))
    split = rows.split(before.values)
    table["c0"][split.rows[len(split.task.y) + 1 :]] += 50  # every test row but the first
    after = state_at(link, uploaded(table))
    a, b = (digits.learned(state.values) for state in (before, after))
    assert np.array_equal(rows.split(after.values).task.train, split.task.train)
    assert np.array_equal(a.train, b.train)
    assert a.test[0] == approx(b.test[0])
    assert values_of(before) != values_of(after)


def test_sentences_on_show_are_from_the_last_quarter():
    lines = book(0)
    sheet = scene_of(state_at(f"{WORDS}&data=upload&reveal=1", files(lines))).panels[0]
    assert {" ".join(cell.content for cell in row[1:]) for row in sheet.rows} <= set(lines[300:])
