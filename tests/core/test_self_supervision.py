"""The proxy tasks, the features learned without labels, and the comparison with few labels."""

import numpy as np
import pytest
from pytest import approx
from scipy.sparse import csgraph, csr_array
from scipy.stats import ortho_group
from sklearn.linear_model import Ridge
from sklearn.neighbors import NearestCentroid, kneighbors_graph

from core import few_labels, masked_words, pretraining
from core.masked_pixels import fill_in, hidden_error
from core.passages import hold_out_end, passages_of, sentences_of
from core.pca import covariance


def test_filling_in_is_ridge_regression_and_never_reads_a_hidden_pixel():
    x = np.random.default_rng(0).uniform(0, 16, (60, 6))
    train, test, hidden = x[:50], x[50:], np.arange(6) % 3 == 0
    model = train.mean(axis=0), covariance(train), 0.3
    ridge = Ridge(alpha=50 * 0.3).fit(train[:, ~hidden], train[:, hidden])
    filled = fill_in(test, hidden, *model)
    assert filled[:, hidden] == approx(ridge.predict(test[:, ~hidden]).clip(0, 16))
    assert np.array_equal(fill_in(test * ~hidden, hidden, *model), filled)
    assert fill_in(test, np.ones(6, bool), *model)[0] == approx(train.mean(axis=0))
    assert np.array_equal(fill_in(test, np.zeros(6, bool), *model), test)


def test_only_hidden_pixels_are_scored():
    guesses = [hidden_error(np.full(3, ink), np.array([0, 16, 5]), np.array([True, True, False])) for ink in (0, 8, 16)]
    assert guesses == [128, 64, 128]


def test_word_probabilities_by_hand_and_by_the_whole_chain():
    sentences = [list("abcab"), list("dea"), list("abf")]
    numbers = masked_words.vocabulary(sentences)
    assert list(numbers) == list("abcde")
    stream = masked_words.to_stream(sentences, numbers)
    pairs, every = masked_words.count_pairs(stream, 5), np.arange(7)
    table = pairs.following(every[:, None], every)
    assert table[0, 1] == approx((3 + 100 * (3 + 1) / (14 + 7)) / (4 + 100))
    assert table.sum(axis=1) == approx(1)

    texts = np.where(np.arange(len(stream)) == 3, np.arange(5)[:, None], stream)
    joint = table[texts[:, :-1], texts[:, 1:]].prod(axis=1)
    for text in texts:  # whichever word is hidden, the bet is the same
        assert masked_words.predict(pairs, text, np.array([3]), 2)[0] == approx(joint / joint.sum())
    assert masked_words.word_loss(np.array([[0.1, 0.1, 0.5, 0.2, 0.1]]), np.array([7])) == approx(np.log(2))


def test_sentences_and_passages():
    text = 'Oh! no, Mrs. Smith. "Why?" she said.\n\n* *\n\nTitle\n\n猫喝茶。好'
    assert sentences_of(text) == ["Oh! no, Mrs. Smith.", '"Why?" she said.', "Title", "猫喝茶。", "好"]
    words = [f"w{i}" for i in range(250)]
    assert passages_of(" ".join(words)) == [words[:100], words[100:200]]
    assert sentences_of("") == passages_of("") == []


@pytest.mark.parametrize("count", [0, 1, 3, 4, 20, 1001])
def test_no_test_piece_is_next_to_a_training_piece(count):
    train, test = hold_out_end(range(count))
    assert len(test) == count // 4
    assert test[0] - train[-1] - 1 >= max(1, count / 50) if test else len(train) == count


@pytest.mark.parametrize("inputs", [8, pretraining.SMALL + 1])
def test_no_directions_agree_more(inputs):
    x = np.random.default_rng(0).normal(size=(40, inputs))
    visible, hidden = pretraining.hide_half(x, 0)
    assert np.array_equal(visible + hidden, x)
    assert not (visible * hidden).any()
    u, terms = pretraining.agreeing_directions(visible, hidden, 3)
    product = visible.T @ hidden / 40
    w = u @ product / terms[:, None]
    assert (u @ u.T, w @ w.T) == (approx(np.eye(3)), approx(np.eye(3)))
    assert np.mean(np.sum(visible @ u.T * (hidden @ w.T), axis=1)) == approx(terms.sum())
    assert terms == approx(np.linalg.svd(product, compute_uv=False)[:3])
    turned = ortho_group.rvs(inputs, random_state=0)
    assert np.trace(turned[:3] @ product @ turned[:3].T) < terms.sum()


def test_tfidf_by_hand_with_a_passage_of_unknown_words():
    train = pretraining.word_numbers(["aab", "acc", "ccc", "ccc"], "ab")
    idf = pretraining.idf_of(train, 2)
    assert idf == approx(np.log([4 / 3, 2]))
    weights = np.log([3, 2]) * idf
    rows = pretraining.tfidf_rows(train, idf).toarray()
    assert rows[[0, 2]] == approx(np.array([weights / np.linalg.norm(weights), [0, 0]]))


def test_graph_features_are_the_smoothest():
    x = np.random.default_rng(0).normal(size=(70, 2))
    found = pretraining.graph_features(x[:60], x[60:], 4)
    links = kneighbors_graph(x[:60], 10).toarray()
    links = np.maximum(links, links.T)
    assert found.terms == approx(np.linalg.eigvalsh(csgraph.laplacian(links, normed=True))[:4], abs=1e-9)
    z, (m, n) = found.train / np.sqrt(links.sum(axis=1))[:, None], np.nonzero(np.triu(links))
    assert np.sum((z[m] - z[n]) ** 2) == approx(found.terms.sum())
    nearest = np.argsort(np.linalg.norm(x[:60] - x[60], axis=1))[:5]
    assert found.test[0] == approx(found.train[nearest].mean(axis=0))
    assert np.isfinite(pretraining.graph_features(np.ones((12, 2)), np.ones((1, 2)), 2).test).all()


def test_equal_examples_get_equal_features_whatever_their_order():
    x = np.random.default_rng(0).integers(0, 4, (60, 2)) / 3
    found, backward = (pretraining.graph_features(rows, x[:1], 3) for rows in (x, x[::-1]))
    assert found.terms == approx(backward.terms)
    assert np.ptp(found.train[(x == x[0]).all(axis=1)], axis=0) == approx(0, abs=1e-9)


def test_features_that_are_all_alike_score_as_chance_does():
    y = np.repeat([0, 1, 2, 3], [9, 5, 3, 3])
    x = np.ones((20, 2))
    assert few_labels.accuracies(x, few_labels.label_orders(y), x, y) == approx(1 / 4)


@pytest.mark.parametrize("stored", [np.asarray, csr_array])
def test_accuracies_are_those_of_nearest_centroids(stored):
    y = np.arange(90) % 3
    x = np.random.default_rng(0).normal(size=(90, 4)) + np.eye(4)[y]
    drawn = few_labels.label_orders(y[:60])[..., :4]
    assert (y[drawn] == np.arange(3)[:, None]).all()
    assert all(len(set(rows.ravel())) == 12 for rows in drawn)
    expected = [NearestCentroid().fit(x[rows.ravel()], y[rows.ravel()]).score(x[60:], y[60:]) for rows in drawn]
    assert few_labels.accuracies(stored(x[:60]), drawn, stored(x[60:]), y[60:]) == approx(expected)
