"""Counts of pairs, PPMI, the short vectors, analogies and the flat map."""

import math

import numpy as np
import pytest
from pytest import approx
from sklearn.manifold import smacof
from sklearn.metrics.pairwise import cosine_similarity

from core import flat_map
from core.analogies import NO_ANSWER, analogy_cosines, answers
from core.cooccurrence import MOST_CONTEXTS, MOST_WORDS, count_pairs, number_words, ppmi
from core.embedding import best_contexts, cosine, decompose, directions, neighbors, squared_error
from core.spelling import near_spellings


def random(*shape):
    return np.random.default_rng(0).normal(size=shape)


@pytest.mark.parametrize("window", [1, 3, 10])
def test_counts_match_a_double_loop(window):
    rng = np.random.default_rng(0)
    documents = [[f"w{n}" for n in rng.integers(0, 1500, size)] for size in (3000, 0, 1, 2000)]
    text = number_words(documents, 2)
    assert text.contexts == MOST_CONTEXTS < len(text.words) < len(text.uses)
    expected = np.zeros((len(text.words), text.contexts))
    for words in documents:
        for i, word in enumerate(words):
            for other in words[max(0, i - window) : i] + words[i + 1 : i + 1 + window]:
                if word in text.rows and text.rows.get(other, math.inf) < text.contexts:
                    expected[text.rows[word], text.rows[other]] += 1
    assert np.array_equal(count_pairs(text, window), expected)
    assert np.array_equal(count_pairs(text, window, [7, 0, len(expected) - 1]), expected[[7, 0, -1]])


def test_the_vocabulary_is_bounded():
    text = number_words([[f"w{n}" for n in range(5000)] * 2], 2)
    assert (len(text.words), len(text.uses), text.length) == (MOST_WORDS, 5000, 10_000)
    assert number_words([], 1).words == ()


def test_ppmi_by_hand():
    counts = np.array([[3.0, 1], [0, 4], [0, 0]])
    assert ppmi(counts, counts.sum(axis=0)) == approx(np.array([[math.log(2), 0], [0, math.log(1.6)], [0, 0]]))
    independent = np.outer([1.0, 2, 7], [3, 5])
    assert not ppmi(independent, independent.sum(axis=0)).any()
    assert not ppmi(np.zeros((2, 2)), np.zeros(2)).any()


def test_one_decomposition_is_the_svd_at_every_dimension():
    m = random(150, 120).clip(0)
    found, (u, sizes, _) = decompose(m), np.linalg.svd(m, full_matrices=False)
    for d in (1, 2, 30, 100):
        words, contexts = found.words[:, :d], found.contexts[:, :d]
        assert np.allclose(np.abs(words), np.abs(u[:, :d] * sizes[:d]), rtol=0, atol=1e-7)
        assert found.errors[d] == approx(np.sum(sizes[d:] ** 2))
        assert found.errors[d] == approx(squared_error(m, words, contexts))
        assert np.allclose(best_contexts(m, words), contexts, rtol=0, atol=1e-7)
        assert squared_error(m, random(150, d), best_contexts(m, random(150, d))) > found.errors[d]


def test_all_dimensions_keep_the_cosines_and_stretching_keeps_the_error():
    m = random(9, 6).clip(0) + 0.1
    units = directions(decompose(m).words)
    assert units @ units.T == approx(cosine_similarity(m))
    words = random(9, 2)
    errors = [squared_error(m, w, best_contexts(m, w)) for w in (words, words @ [[2, 1], [3, -1]])]
    assert errors[0] == approx(errors[1])


def test_zeros_have_no_direction_and_no_neighbors():
    assert not decompose(np.zeros((3, 3))).words.any()
    assert not best_contexts(np.ones((3, 3)), np.zeros((3, 2))).any()
    units = directions(np.array([[1.0, 0], [0, 0], [-2, 0], [3, 3]]))
    assert (neighbors(units, 0, 9), neighbors(units, 1, 9)) == ([3, 2], [])
    assert cosine(units[0], units[1]) is None
    assert cosine(units[0], units[3]) == approx(math.sqrt(0.5))


def test_an_analogy_by_hand_and_as_three_cosines():
    units = directions(np.array([[1, 0, 0.1], [1, 0, -0.1], [0, 1, 0.1], [0, 1, -0.5], [1, 1, 0]]))
    asked = np.array([[0, 1, 2]])
    cosines = analogy_cosines(units, asked)
    assert (answers(cosines, asked, False), answers(cosines, asked, True)) == (2, 3)
    three = cosine_similarity(units)[:3].T @ [-1, 1, 1]
    assert cosines[0] * np.linalg.norm(units[1] - units[0] + units[2]) == approx(three)
    assert answers(analogy_cosines(units[:3], asked), asked, True) == NO_ANSWER


def test_the_map_is_scikit_learns_smacof_and_no_step_adds_distortion():
    vectors = directions(random(20, 8))
    true, places = flat_map.distances(vectors), flat_map.shadow(vectors)
    assert true == approx(np.sqrt((2 - 2 * vectors @ vectors.T).clip(0)), abs=1e-7)
    theirs, _ = smacof(true, init=places, n_init=1, max_iter=flat_map.STEPS, eps=0)
    assert flat_map.flatten(vectors) == approx(theirs, abs=1e-6)
    for _ in range(10):
        before, places = flat_map.distortion(true, places), flat_map.relax(true, places)
        assert flat_map.distortion(true, places) <= before


@pytest.mark.parametrize("vectors", [random(6, 2), random(6, 1), np.ones((6, 3))])
def test_flat_vectors_get_an_exact_map(vectors):
    true, places = flat_map.distances(vectors), flat_map.flatten(vectors)
    assert flat_map.distortion(true, places) == approx(0, abs=1e-9)
    assert flat_map.neighbors_kept(true, places) == 6


def test_distortion_and_kept_neighbors_by_hand():
    line = np.array([[0.0, 0], [1, 0], [3, 0]])
    assert flat_map.distortion(flat_map.distances(line), 1.1 * line) == approx(0.1)
    assert flat_map.neighbors_kept(flat_map.distances(line), np.array([[0.0, 0], [2, 0], [3, 0]])) == 2


def test_near_spellings():
    words = ["the", "happy", "happiness", "carriage"]
    assert near_spellings("happ", words) == ["happy", "happiness"]
    assert near_spellings("cariage", words) == near_spellings("karriage", words) == ["carriage"]
    assert near_spellings("xylophone", words) == near_spellings("a", []) == []
