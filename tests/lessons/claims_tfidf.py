"""One check for each tour step, on its states before and after, and a solution to each challenge."""

import math

import numpy as np
from pytest import approx

from pages.tfidf.spectrum import spectrum
from pages.tfidf.texts import counted_words
from tests.stage import numbers, scene_of, values_of
from ui.sheet import Cell

SOLUTIONS = {"first-place": "query=the mat", "fit-the-law": "exponent=1.08&scale=140000"}


def texts(state, column=1):
    """The rows of a sheet, each by the headings of its columns."""
    sheet = scene_of(state).columns[column][0]
    return [dict(zip(sheet.header, (str(Cell.of(e).content) for e in row), strict=True)) for row in sheet.rows]


def bag(before, after):
    first, second = ([*row.values()][1:] for row in texts(before)[:2])
    assert first != second
    first, second = ([*row.values()][1:] for row in texts(after)[:2])
    assert first == second
    assert first.count("1") == 3


def logs(before, after):
    assert [row["cat"] for row in texts(before)[:2]] == ["1", "10"]
    assert [row["cat"] for row in texts(after)[:2]] == ["0.69", "2.40"]
    assert values_of(after)["tf-part"] / math.log(2) == approx(3.5, abs=0.05)


def everywhere(before, after):
    assert texts(before)[-1]["the"] == ""
    *_, df, idf = texts(after)
    assert (df["the"], df["on"], idf["on"]) == ("5", "4", "0")
    assert values_of(after)["idf"] == approx(math.log(5 / 6))
    assert idf["cat"] == max(text for text in idf.values() if text[0].isdigit())
    assert numbers("tfidf?word=the&idf=classic")["idf"] == 0


def strawberries(before, after):
    was, now = values_of(before), values_of(after)
    assert (was["rank"], was["raw-rank"], now["rank"]) == (1, 1, 1)
    assert now["raw-rank"] > 5
    assert now["score"] == approx(was["score"], rel=0.01)
    assert scene_of(after).objective[0].label == "Emma 42"
    bag = counted_words(after.values)
    the, berries = bag.counts[:, bag.find(["the", "strawberries"])].toarray().T
    ahead = the + berries > (the + berries)[200]
    assert len(the) == 269
    assert not berries[ahead].any()
    assert the.max() > 200


def zipf(before, after):
    assert scene_of(before).sentence.startswith("“it” has rank 10.")
    assert values_of(before)["count"] == approx(10_000, rel=0.05)
    assert values_of(after)["count"] == approx(1000, rel=0.05)


def company(before, after):
    z, words = spectrum(before.values), counted_words(before.values).words
    heaviest = [words[j] for j in np.argsort(-z.weights)[:12]]
    assert heaviest[:3] == ["emma", "fanny", "elinor"]
    assert "anne" in heaviest
    was, now = values_of(before), values_of(after)
    assert now["total-weight"] < 0 < was["total-weight"]
    assert now["count"] == approx(was["count"], rel=0.1)
    assert scene_of(after).sentence.startswith("“anne”")
    assert "in all 24 chapters" in scene_of(after).sentence
