"""Tokens, corpora, bags of words, their weights, and the power law."""

import math
import unicodedata

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import linregress, rankdata
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from core import tfidf
from core.bags import block, count_words
from core.corpora import CORPORA, NOVELS
from core.power_law import PowerLaw, fit_power_law, law_through, log_mse
from core.tokens import sklearn_tokenize, tokenize

WORDS = ["the", "The", "a", "cat", "don't", "x_1", "café", "cafe\u0301", "кот", "बिल्ली", "黑猫", "42", "?", ""]
texts = st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=8).map(" ".join)
corpora = st.lists(texts, min_size=1, max_size=6)


def weighed(documents, tf=tfidf.log_tf, idf=tfidf.course_idf, normalize=False, cut=tokenize):
    bag = count_words(map(cut, documents))
    return bag, tfidf.weigh(bag.counts, tf, idf, normalize)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("The cat's mat--_very_ 'odd', 42!", "the cat's mat very odd 42"),
        ("Don’t", "don't"),
        ("CAFÉ cafe\u0301 Straße", "café café straße"),
        ("Кошка пьёт, ко\u0301шка", "кошка пьёт ко\u0301шка"),
        ("Ο ΔΡΌΜΟΣ, η γάτα", "ο δρόμος η γάτα"),
        ("बिल्ली चाय पीती है।", "बिल्ली चाय पीती है"),
        ("தமிழ் மொழி", "தமிழ் மொழி"),
        ("كِتَاب می\u200cروم", "كِتَاب می\u200cروم"),
        ("猫がミルクを飲む。고양이", "猫 がミルクを 飲 む 고양이"),
        ("\u0301 ❤\ufe0f … '", ""),
    ],
)
def test_every_script_survives_tokenizing(text, tokens):
    assert tokenize(text) == tokens.split()


@given(texts)
def test_tokens_lose_no_letter_and_ignore_how_accents_were_typed(text):
    tokens = tokenize(text)
    letters = [c for c in unicodedata.normalize("NFC", text.lower()) if c.isalnum()]
    assert [c for c in "".join(tokens) if c.isalnum()] == letters
    assert tokenize(unicodedata.normalize("NFD", text)) == tokens


@given(st.text("aZ0_' -\n", max_size=20))
def test_ascii_text_is_cut_as_any_other(text):
    assert [*tokenize(text), "é"] == tokenize(f"{text} é")


def test_austen_has_269_chapters_and_nothing_else():
    assert [len(CORPORA[novel].documents) for novel in NOVELS] == [50, 61, 48, 55, 31, 24]
    chapters = {chapter.name: chapter.text for chapter in CORPORA["austen"].documents}
    assert len(chapters) == 269
    assert chapters["Pride and Prejudice 1"].startswith("It is a truth universally acknowledged")
    assert chapters["Emma 55"].endswith("the perfect happiness of the union.")
    assert not any(mark in text for text in chapters.values() for mark in ("VOLUME", "CHAPTER", "Signet"))


@given(corpora)
def test_counts_match_scikit_learn(documents):
    bag = count_words(map(tokenize, documents))
    assume(bag.words)
    counts = CountVectorizer(analyzer=tokenize, vocabulary=bag.words).fit_transform(documents).toarray()
    assert np.array_equal(bag.counts.toarray(), counts)
    assert bag.sizes.tolist() == [len(tokenize(text)) for text in documents]
    assert np.all(np.diff(counts.sum(axis=0)) <= 0)


def test_weights_by_hand():
    documents = ["a b c c", "a b", "a"]
    bag, course = weighed(documents)
    assert bag.words == ("a", "b", "c")
    assert course.idf == approx([math.log(3 / 4), 0, math.log(3 / 2)])
    assert course.weights.toarray()[0] == approx([math.log(2) * math.log(3 / 4), 0, math.log(3) * math.log(3 / 2)])
    classic = weighed(documents, tfidf.raw_tf, tfidf.classic_idf)[1]
    assert classic.weights.toarray()[0] == approx([0, math.log(3 / 2), 2 * math.log(3)])


@given(corpora)
def test_the_scikit_learn_formula_is_tfidf_vectorizer(documents):
    bag, ours = weighed(documents, tfidf.raw_tf, tfidf.sklearn_idf, True, sklearn_tokenize)
    vectorizer = TfidfVectorizer()
    if not bag.words:
        with pytest.raises(ValueError, match="empty vocabulary"):
            vectorizer.fit(documents)
        return
    theirs = vectorizer.fit_transform(documents)
    assert sorted(bag.words) == list(vectorizer.get_feature_names_out())
    columns = bag.find(sorted(bag.words))
    assert block(ours.weights, range(len(documents)), columns) == approx(theirs.toarray(), abs=1e-12)


@given(corpora)
def test_scaling_gives_length_one_and_keeps_the_cosines(documents):
    (bag, plain), (_, scaled) = weighed(documents), weighed(documents, normalize=True)
    assume(bag.words)
    x, unit = plain.weights.toarray(), scaled.weights.toarray()
    assert np.linalg.norm(unit, axis=1) == approx(1.0 * x.any(axis=1))
    cosines = tfidf.cosines(x @ x.T)
    assert np.array_equal(np.isnan(cosines), ~np.outer(x.any(axis=1), x.any(axis=1)))
    assert np.nan_to_num(cosines) == approx(cosine_similarity(unit))


def test_no_words_give_no_weights_and_scores_of_zero():
    bag, weighting = weighed(["", "?!"], normalize=True)
    assert weighting.weights.shape == (2, 0)
    assert tfidf.scores(weighting.weights, bag.find(["cat"])).tolist() == [0, 0]


@given(st.lists(st.integers(-3, 3), min_size=1))
def test_ties_share_the_worse_rank(scores):
    score = np.array(scores, dtype=float)
    assert np.array_equal(tfidf.ranks(score + 1e-14 * np.arange(len(score))), rankdata(-score, method="max"))
    assert [tfidf.rank(score, row) for row in range(len(score))] == tfidf.ranks(score).tolist()
    assert tfidf.best(score, 3) == np.argsort(-score, kind="stable")[:3].tolist()


def test_a_power_law_by_hand():
    counts = np.array([60.0, 30, 20, 15])
    for law in (fit_power_law(counts), law_through((2, 4), (30, 15))):
        assert (law.scale, law.exponent) == approx((60, 1))
    assert log_mse(PowerLaw(120, 1), counts) == approx(math.log(2) ** 2)
    assert fit_power_law(np.ones(5)).exponent == approx(0)


def test_the_fitted_law_is_least_squares_on_the_logs():
    counts = np.sort(np.random.default_rng(0).zipf(2, 200))[::-1].astype(float)
    best, line = fit_power_law(counts), linregress(np.log(np.arange(1, 201)), np.log(counts))
    assert (best.exponent, math.log(best.scale)) == approx((-line.slope, line.intercept))
    for factor, step in [(1.01, 0), (0.99, 0), (1, 0.01), (1, -0.01)]:
        assert log_mse(PowerLaw(best.scale * factor, best.exponent + step), counts) > log_mse(best, counts)
