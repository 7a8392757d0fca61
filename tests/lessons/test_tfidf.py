"""The TF-IDF lesson, through its links."""

import itertools
import math
from urllib.parse import urlencode

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from sklearn.feature_extraction.text import TfidfVectorizer

from core.corpora import CORPORA
from pages.tfidf.grid import STEPS
from tests.stage import BY_PATH, assert_script_prints_the_readouts, frame_at, numbers, sentence, state_at
from ui.guide import judge, opening

WORDS = ["the", "The", "a", "cat", "dog", "don't", "café", "cafe\u0301", "बिल्ली", "猫", ""]
texts = st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join)


def link(**settings):
    return "tfidf?" + urlencode(settings, doseq=True)


def follow(frame):
    return link(**frame["query"])


def grid(frame):
    return frame["columns"][1][0]


def chosen(frame):
    rows = grid(frame)["rows"]
    (place,) = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell.get("chosen")]
    return place


@pytest.mark.parametrize("rest", ["", "&tf=log10&idf=none", "&normalize=1"])
def test_the_published_cosines_of_three_novels(rest):
    shown = numbers("tfidf?data=three-novels" + rest)
    assert [shown[f"cosine-{pair}"] for pair in ("1-2", "1-3", "2-3")] == approx([0.94, 0.79, 0.69], abs=0.005)
    assert_script_prints_the_readouts(state_at("tfidf?data=three-novels" + rest))


@pytest.mark.parametrize("view", ["fit", "search"])
def test_the_default_is_the_course_formula(view):
    cat, the = math.log(2) * math.log(5 / 2), math.log(2) * math.log(5 / 6)
    assert numbers(link(view=view, data="animals"))["top-score"] == approx(cat + the)
    assert numbers(link(view=view, data="animals", query="Cat, cat!"))["top-score"] == approx(cat)
    assert numbers(link(view=view, data="animals", query="the"))["top-score"] == approx(the)


def test_one_click_chooses_a_whole_formula():
    query = frame_at("tfidf?tf=log10", idf="sklearn")["query"]
    assert (query["tf"], query["normalize"]) == (["raw"], ["1"])
    classic = frame_at(link(**query), idf="classic", query="fox")
    assert numbers(follow(classic))["top-score"] == approx(2 * math.log(5 / 2))


def vectorizer_score(documents, query):
    vectorizer = TfidfVectorizer()
    weights = vectorizer.fit_transform(documents)
    return weights[:, vectorizer.transform([query]).indices].sum(axis=1).max()


@given(st.lists(texts, min_size=1, max_size=5), texts)
def test_scikit_learn_scores_match_tfidf_vectorizer(documents, query):
    shown = numbers(link(docs=documents, query=query, idf="sklearn"))
    assume(shown["vocabulary"])
    assert shown["top-score"] == approx(vectorizer_score(documents, query))


def test_austen_in_the_default_view_matches_tfidf_vectorizer():
    chapters = [chapter.text for chapter in CORPORA["austen"].documents]
    shown = numbers("tfidf?data=austen&idf=sklearn&query=the ball at Netherfield")
    assert shown["documents"] == 269
    assert shown["top-score"] == approx(vectorizer_score(chapters, "the ball at Netherfield"))


@pytest.mark.parametrize(
    "address",
    [
        "data=languages&idf=sklearn",
        "data=languages&idf=classic&normalize=1&tf=log10",
        "data=austen&idf=sklearn",
        "data=austen&query=zzz",
        "docs=&docs=cat&step=cosines",
        'view=search&data=animals&docs=it\'s "so"\\&docs=so&query=so',
    ],
)
def test_scripts_for_awkward_settings(address):
    assert_script_prints_the_readouts(state_at(f"tfidf?{address}"))


@pytest.mark.parametrize("word", ["café", "cafe\u0301", "КОШКА", "γάτα", "बिल्ली", "猫"])
def test_a_word_in_any_script_is_found(word):
    assert numbers(link(data="languages", query=word))["top-score"] > 0


@pytest.mark.parametrize("view", ["fit", "search"])
@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"docs": ["cat", "", "dog"]}, "Document 2 has no words"),
        ({"docs": ["", "?"]}, "The vocabulary is empty"),
        ({"docs": ["a b"], "idf": "sklearn"}, "two characters or more"),
        ({"query": "cat zebra"}, "No document has “zebra”"),
        ({"idf": "sklearn", "query": "बिल्ली"}, "scikit-learn splits “बिल्ली”"),
        ({"query": "the"}, "in every document, so"),
        ({"query": "on"}, "IDF is"),
    ],
)
def test_trouble_gets_a_sentence_and_the_notepad_stays(view, settings, words):
    address = link(view=view, data="animals", **settings)
    assert words in sentence(address)
    kinds = [
        [panel["kind"] for panel in frame_at(at)["columns"][0]] for at in (address, link(view=view, data="animals"))
    ]
    assert kinds[0] == kinds[1]
    assert kinds[0][0] == "notepad"


@pytest.mark.parametrize("step", STEPS)
def test_a_clicked_cell_becomes_the_chosen_one(step):
    for place in [(1, 0), (4, 2), (5, 1)]:
        assert chosen(frame_at(f"tfidf?step={step}", ("cell", *place))) == place


@pytest.mark.parametrize("data", ["animals", "austen", "three-novels"])
def test_the_terms_of_a_cosine_add_up(data):
    address = link(data=data, step="cosines")
    *terms, total, _ = (float(row[2]["text"]) for row in frame_at(address)["columns"][2][0]["rows"])
    assert sum(terms) == approx(total, abs=1e-9)
    assert total == approx(numbers(address)["dot"], rel=0.001)


def test_a_bundled_corpus_refuses_typed_documents():
    assert "its own documents" in state_at("tfidf?data=austen&docs=cat").complaints["docs"]


def test_every_typed_word_can_be_reached_to_the_right_and_back():
    words = [f"w{'o' * (n % 14)}rd{n}" for n in range(40)]
    frame, seen = frame_at(link(docs=[" ".join(words), "cat"], query="", word=words[0])), []
    for step in [1] * 39 + [-1] * 39:
        x, y = chosen(frame)
        frame = frame_at(follow(frame), ("cell", x + step, y))
        seen += frame["query"]["word"]
    assert seen == words[1:] + words[-2::-1]


def test_a_clicked_row_is_followed_in_both_rankings():
    shown = numbers(follow(frame_at("tfidf?view=search", ("raw", 1, 1))))
    assert shown["raw-rank"] == 2
    assert shown["rank"] > 9


def test_the_first_place_needs_the_negative_idf():
    lesson = BY_PATH["tfidf"]
    challenge = lesson.text.challenges[0]

    def wins(words):
        state = lesson.at(opening(challenge) | {"query": [" ".join(words)]})
        return judge(lesson, challenge, state, state.view.show(state.values))[0]

    own = ["the", "cat", "sat", "on", "a", "mat"]
    winners = [words for n in range(7) for words in itertools.combinations(own, n) if wins(words)]
    assert winners
    assert all("the" in words and len(words) < 6 for words in winners)


def test_a_word_and_a_rank_name_each_other():
    assert frame_at("tfidf?view=power-law", word="Emma")["query"]["rank"] == ["124"]
    assert frame_at("tfidf?view=power-law&word=emma", ("rank", 1, 0))["query"]["word"] == [""]
    assert "is not a word of these 269 chapters" in sentence("tfidf?view=power-law&word=zebra")


def test_dragging_one_end_of_the_line_holds_the_other():
    query = frame_at("tfidf?view=power-law&exponent=1&scale=3000", ("right", 0, 2))["query"]
    a, c = float(query["exponent"][0]), float(query["scale"][0])
    assert (c / 3**a, c / 1000**a) == approx((1000, 100), rel=0.01)


def test_the_best_line_leaves_nothing_to_gain():
    shown = numbers("tfidf?view=power-law&reveal=1&exponent=1.08732&scale=141670")
    assert shown["best-exponent"] == approx(1.0873, abs=1e-4)
    assert shown["excess"] == approx(0, abs=1e-8)
