"""The TF-IDF lesson on a visitor's own text."""

import json
import math
import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import linregress, rankdata
from sklearn.feature_extraction.text import TfidfVectorizer

from core.corpora import UNITS, UnusableTextError, own_corpus
from pages.tfidf.formulas import IDF_RULES
from pages.tfidf.grid import STEPS
from tests.lessons.test_every_lesson import built, charts
from tests.lessons.test_tfidf import chosen, follow, link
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
from ui.frames import FRAMES
from ui.own import Own
from ui.scene import Gesture

LESSON = BY_PATH["tfidf"]
VIEWS = ["fit", "search", "power-law"]
ODD = ["<img src=x>", "$a_b$", "{x}", '"); import os #', "document name"]
SIX_MEGABYTES = "word " * 1_260_000


def pasted(text, unit=""):
    return Own(text=own_corpus([("pasted text", text)], unit))


def at(**settings):
    return link(data="upload", **settings)


def download(name, own, **settings):
    state = state_at(at(**settings), own)
    return state.view.downloads[name](state.values)


def zipf_lines(count, words):
    ranks = np.random.default_rng(0).zipf(1.3, (count, 8)) % words
    return [" ".join(f"w{rank}" for rank in line) for line in ranks]


@pytest.mark.parametrize(
    ("texts", "unit", "expected"),
    [
        (["a\nb\r\n \r\nc\n"], "", {"paragraph 1": "a\nb", "paragraph 2": "c"}),
        (["\n\na\rb\n\n"], "", {"line 3": "a", "line 4": "b"}),
        (["a\n\nb"], "line", {"line 1": "a", "line 3": "b"}),
        (["a\n\nb"], "file", {"notes": "a\n\nb"}),
        (["a\nb", ""], "", {"notes": "a\nb", "notes (2)": ""}),
        (["a\nb", "c"], "paragraph", {"notes, paragraph 1": "a\nb", "notes (2), paragraph 1": "c"}),
    ],
)
def test_text_is_cut_into_documents(texts, unit, expected):
    corpus = own_corpus([("notes.txt", text) for text in texts], unit)
    assert {document.name: document.text for document in corpus.documents} == expected
    assert corpus.noun in UNITS


@pytest.mark.parametrize(
    ("text", "words"), [(" \n", "no text"), (SIX_MEGABYTES, "5 MB"), ("a\n" * 200_001, "200,000")], ids=range(3)
)
def test_text_that_does_not_fit_is_refused(text, words):
    with pytest.raises(UnusableTextError, match=words):
        own_corpus([("a.txt", text)])


def test_the_documents_start_as_the_text_or_else_the_wordiest_column():
    own = uploaded({"n": [1, 2, 3], "name": ["Alexandra", "Bartholomew", "Cornelia"], "says": ["a b c", None, "a d"]})
    assert state_at(at(), own).query["column"] == ["says"]
    assert "no words in row 3: it scores 0" in sentence(at(), own)
    assert "holds no text" in state_at(at(column="n"), own).complaints["column"]
    assert frame_at(at(query="a", doc=2), own=own, column="name")["query"]["query"] == ["alexandra"]

    both = Own(own.table, pasted("one\ntwo").text)
    assert numbers(at(), both)["documents"] == 2
    assert numbers(at(column="says"), both)["documents"] == 3
    assert frame_at(at(column="says"), own=both, view="power-law")["query"]["column"] == ["says"]


@pytest.mark.parametrize("view", VIEWS)
def test_a_table_without_usable_text_says_why(view):
    assert "no column of text" in state_at(at(view=view), uploaded({"n": [1, 2]})).complaints["data"]
    assert frame_at(link(view=view), data="upload")["ask"]["data"] == ["upload"]


def test_a_column_past_the_limit_names_it():
    assert "5 MB" in state_at(at(), uploaded({"long": [SIX_MEGABYTES, "a"]})).complaints["data"]
    state = state_at(at(column="long"), uploaded({"long": [SIX_MEGABYTES, "a"], "short": ["b", "c"]}))
    assert "5 MB" in state.complaints["column"]
    assert state.query["column"] == ["short"]


@pytest.mark.parametrize("view", VIEWS)
def test_words_stay_with_their_visitor_and_their_column(view):
    shared = {*PREPARED.entries, *SEEDED.entries}, set(FRAMES.entries)
    first = uploaded({"a": ["alpaca x y", "alpaca", "z"], "b": ["bison bison v", "bison", "w u"]})
    second = uploaded({"a": ["coyote coyote x", "y", "coyote"]})
    cases = {"alpaca": (first, "a"), "bison": (first, "b"), "coyote": (second, "a")}
    cases |= {"dingo": (pasted("dingo dingo\nx"), ""), "egret": (pasted("egret egret\nx"), "")}
    for word, (own, column) in cases.items():
        shown = json.dumps(frame_at(at(view=view, column=column, rank=1), own=own))
        assert [each for each in cases if each in shown] == [word]
    assert ({*PREPARED.entries, *SEEDED.entries}, set(FRAMES.entries)) == shared
    assert frame_at(link(view=view), own=first) == frame_at(link(view=view))


def test_thirty_thousand_rows_match_scikit_learn():
    lines, query = zipf_lines(30_000, 5000), "w1 w7 w90"
    own, vectorizer = uploaded({"text": lines}), TfidfVectorizer()
    weights = vectorizer.fit_transform(lines)
    score = np.asarray(weights[:, vectorizer.transform([query]).indices].sum(axis=1)).ravel()
    rank = rankdata(-score.round(10), method="max")

    shown = numbers(at(view="search", idf="sklearn", query=query, doc=123), own)
    assert [shown["top-score"], shown["score"], shown["rank"]] == approx([score.max(), score[122], rank[122]])
    scores = download("scores", own, idf="sklearn", query=query)
    assert np.allclose(scores[["score", "rank"]], np.column_stack([score, rank]))

    long = download("tfidf", own, idf="sklearn")
    assert list(long) == ["document", "word", "count", "weight"]
    assert (len(long), long["count"].sum()) == (weights.nnz, 8 * len(lines))
    rows, columns = long["document"].str[4:].astype(int) - 2, long["word"].map(vectorizer.vocabulary_)
    assert np.allclose(long["weight"], weights[rows.to_numpy(), columns.to_numpy()])

    for view in VIEWS:
        assert len(json.dumps(frame_at(at(view=view), own=own))) < 100_000
        assert_script_prints_the_readouts(state_at(at(view=view, idf="sklearn"), own))
    assert_script_prints_the_readouts(state_at(at(view="search", query="absent"), own))


def test_a_small_matrix_downloads_with_a_column_to_a_word():
    texts = ["the document name", "", "the cat, the cat"]
    own = Own(text=own_corpus(list(zip("abc", texts, strict=True))))
    vectorizer = TfidfVectorizer()
    weights = vectorizer.fit_transform(texts).toarray()
    wide = download("tfidf", own, idf="sklearn").set_index("document name")
    assert list(wide.index) == list("abc")
    assert wide[vectorizer.get_feature_names_out()].to_numpy() == approx(weights)
    assert download("data", own)["text"].tolist() == texts


@pytest.mark.parametrize(
    ("rows", "words", "wide"), [(999, 999, True), (1000, 1000, False), (4900, 999, True), (5100, 999, False)]
)
def test_the_matrix_is_wide_while_it_can_be_read_back(rows, words, wide):
    table = download("tfidf", uploaded({"text": [f"w{row % words}" for row in range(rows)]}))
    assert table.shape == (rows, words + 1 if wide else 4)


def test_the_power_law_is_fitted_to_the_downloaded_counts():
    lines = zipf_lines(500, 300)
    own = pasted("\n".join(lines))
    table = download("word-counts", own, view="power-law")
    assert dict(zip(table["word"], table["count"], strict=True)) == Counter(" ".join(lines).split())
    slope = linregress(np.log(table["rank"]), np.log(table["count"])).slope
    assert numbers(at(view="power-law", reveal=1), own)["best-exponent"] == approx(-slope)


def test_the_power_law_needs_two_words():
    assert numbers(at(view="power-law", reveal=1), pasted("a a a b"))["best-exponent"] == approx(math.log2(3))
    assert "only one different word" in sentence(at(view="power-law"), pasted("a a"))
    assert "“t” has no words" in sentence(at(view="power-law"), uploaded({"t": ["?", "!"]}))


def test_the_line_opens_on_the_chart_after_a_change_of_data():
    own = pasted(" ".join(f"w{n}" for n in range(2000)))
    chart = charts(scene_of(state_at(follow(frame_at(link(view="power-law"), own=own, data="upload")), own)))[0]
    assert all(chart.y.low < handle.y < chart.y.high for handle in chart.handles)


def test_words_far_into_the_vocabulary_can_be_reached():
    own = pasted(" ".join(f"w{n}" for n in range(300)))
    frame, seen = frame_at(at(query="w299 w150", word="w140"), own=own), []
    for _ in range(20):
        x, y = chosen(frame)
        frame = frame_at(follow(frame), ("cell", x + 1, y), own)
        seen += frame["query"]["word"]
    assert seen == [f"w{n}" for n in range(141, 162) if n != 150]


@pytest.mark.parametrize(
    ("text", "query", "passage"),
    [
        ("Concatenate a Cat", "cat", "“Concatenate a Cat”"),
        ("İ " * 200 + "don’t", "don't", "İ don’t”"),
        ("茶" * 200 + "猫" + "茶" * 200, "猫", "茶猫茶"),
    ],
    ids=range(3),
)
def test_the_passage_holds_the_word(text, query, passage):
    scene = scene_of(state_at(at(view="search", query=query), pasted(text)))
    assert passage in scene.columns[0][1].rows[0][0]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("name", ODD)
def test_names_and_documents_stay_text(view, name):
    for own in (uploaded({name: ODD}), Own(text=own_corpus([(name, text) for text in ODD]))):
        state = state_at(at(view=view, idf="sklearn", query=name), own)
        assert not any(name in readout.formula for readout in scene_of(state).numbers().values())
        assert not any(name in json.dumps(chart.marks, default=list) for chart in charts(scene_of(state)))
        assert_script_prints_the_readouts(state)


words = st.sampled_from(["the", "the", "a", "cat", "dog", "猫", "बिल्ली", "?", "x" * 300, "42", *ODD])
cells = st.lists(st.none() | st.lists(words, max_size=8).map(" ".join), max_size=12)


@pytest.mark.parametrize("view", VIEWS)
@settings(max_examples=60, derandomize=True, deadline=None)
@given(words, cells, st.sampled_from(["", *UNITS]), st.sampled_from(list(IDF_RULES)), st.sampled_from(list(STEPS)))
def test_any_text_gives_a_picture_or_a_sentence(view, first, rest, unit, idf, step):
    texts = [first, *rest]
    own = Own(text=own_corpus([("f", text or "") for text in texts], unit)) if unit else uploaded({"t": texts})
    state = state_at(at(view=view, idf=idf, step=step), own)
    assert_shown(state)
    for gesture in state.view.gestures:
        assert_shown(perform(LESSON, state, Gesture(gesture, 1, 1)))
    shown = scene_of(state).numbers()
    if shown and state.query.get("query") != [""] and "vocabulary is empty" not in scene_of(state).sentence:
        assert_script_prints_the_readouts(state)
        assert all(len(make(state.values)) for make in state.view.downloads.values())


def assert_shown(state):
    assert not state.complaints
    assert not re.search(r"(?i)\b(nan|inf)\b", json.dumps(built(LESSON, state)))
    again = LESSON.at(state.query, state.values.own)
    assert (again.query, again.complaints) == (state.query, {})
    for chart in charts(scene_of(state)):
        assert all(math.isfinite(axis.span) and axis.span > 0 for axis in (chart.x, chart.y))
        dots = [mark["y"] for mark in chart.marks if mark["mode"] == "markers"]
        assert all(np.all((chart.y.low <= y) & (y <= chart.y.high)) for y in dots)
