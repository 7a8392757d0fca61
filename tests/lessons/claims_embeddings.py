"""One check for each tour step, on its states before and after, and a solution to each challenge."""

import numpy as np
from pytest import approx

from pages.embeddings.space import space_of
from pages.embeddings.table import Table
from pages.embeddings.word_map import word_map
from tests.lessons.claims_tfidf import texts
from tests.stage import scene_of, values_of

SOLUTIONS = {
    "be-the-svd": "vectors=0,1&vectors=0,1&vectors=0,0.6&vectors=0.8,0&vectors=1,0",
    "tune": "window=2&dimension=60",
}


def table(state):
    return Table(state.values, space_of(state.values))


def nearest(state):
    return [row[1].content for row in scene_of(state).columns[0][0].rows]


def one_hot(before, after):
    assert values_of(before)["cosine"] == values_of(after)["cosine"] == 0
    assert np.array_equal(table(after).values, np.eye(10))


def company(before, after):
    counts, weights = texts(before)[0], texts(after)[0]
    assert (counts[""], counts["the"], counts["milk"], counts["dog"]) == ("cat", "2", "1", "0")
    assert float(weights["milk"]) > 3 * float(weights["the"]) > 0
    assert sum(row["the"] != "0" for row in texts(before)) > 5
    assert "milk" in scene_of(after).columns[2][0].rows[2][1]
    assert values_of(after)["cosine-ppmi"] > 0.4


def shorten(before, after):
    was, now = values_of(before), values_of(after)
    assert was["lost"] == 0
    assert was["cosine-vectors"] == approx(was["cosine-ppmi"])
    assert was["cosine-vectors"] < 0.5 < 0.9 < now["cosine-vectors"]
    whole, short = (np.subtract(*t.space.vectors[t.pair]) for t in map(table, (before, after)))
    assert short @ short < 0.2 * (whole @ whole)
    t = table(after)
    drinks = t.space.vectors[t.pair] @ t.space.contexts[[t.space.text.rows[w] for w in ("milk", "water")]].T
    assert drinks.min() > 0.4  # each now seems to drink both


def window(before, after):
    assert nearest(before)[:2] == ["note", "speech"]
    assert {"written", "read"} <= set(nearest(after)) - set(nearest(before))
    assert not {"the", "of"} & set(nearest(after))


def trick(before, after):
    was, now = values_of(before), values_of(after)
    assert was["right"] + was["wrong"] == 24
    assert 2 * now["right"] < was["right"] < was["wrong"]
    assert "is to “sister”, but only because “brother” is left out" in scene_of(before).sentence
    assert "is to “brother”, one of your own three words" in scene_of(after).sentence


def flat_map(before, after):
    assert values_of(before)["distortion"] == approx(0, abs=1e-9)
    assert not {"brother", "mother", "evening", "day"} & set(word_map(before.values).names)
    m = word_map(after.values)
    assert 0 < values_of(after)["kept"] < len(m.groups) / 2
    groups, apart = np.array(list(m.groups.values())), np.linalg.norm(m.places[:, None] - m.places, axis=2)
    assert np.array_equal(groups[np.argsort(apart)[:, 1]], groups)
