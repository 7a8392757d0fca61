"""One check for each tour step, on its states before and after, and a solution to each challenge."""

from pytest import approx

from pages.subwords.held_out import vocabularies
from tests.stage import scene_of, values_of
from ui.sheet import Cell

SOLUTIONS = {"beat-greedy": "picks=21", "teach-it": "text=🐍🐍🐍🐍🐍🐍🐍&text=🙂🙂🙂🙂🙂🙃"}


def panel(state, title):
    return next(each for each in scene_of(state).panels if each.title == title)


def rows(state, title):
    """The texts in a sheet, without the headings of its rows."""
    return [[str(Cell.of(entry).content) for entry in row[1:]] for row in panel(state, title).rows]


def cuts(state):
    return rows(state, "Your text, cut three ways")


def pair_counts(state):
    return {pair: int(count) for pair, _, count in rows(state, "Commonest pairs") if pair}


def unknown(before, after):
    was, now = values_of(before), values_of(after)
    assert 1 / was["word-unknown"] == approx(8, abs=0.5)
    assert 1 / now["word-unknown"] == approx(40, abs=5)
    assert after.query["sentence"][0].split()[2] == "unfriending"
    assert cuts(before)[0][2] == cuts(after)[0][2] == "UNK"
    assert now["character-unknown"] < 0.001
    assert now["character-tokens"] > 4 * now["word-tokens"]


def pieces(before, after):
    was, now = values_of(before), values_of(after)
    assert cuts(before)[2] == cuts(before)[1]
    assert now["word-tokens"] < now["subword-tokens"] < was["subword-tokens"] / 2
    assert now["subword-unknown"] == 0
    assert {"␣was", "␣the", "ing"} <= set(cuts(after)[2])
    assert b" unfriending" not in vocabularies(after.values).run.vocabulary(1000 - 256)


def one_merge(before, after):
    assert (values_of(before)["your-tokens"], values_of(after)["your-tokens"]) == (95, 86)
    assert list(pair_counts(before).items())[:2] == [("e + s", 9), ("s + t", 9)]
    assert next(iter(pair_counts(after).items())) == ("es + t", 9)
    assert "s" not in rows(after, "Tokens")[0]
    assert "4 merges left" in scene_of(after).sentence


def new_word(before, after):
    assert "lowest" not in " ".join(after.query["text"])
    assert rows(before, "Tokens")[1] == [*"lowest", "</w>"]
    assert rows(after, "Tokens")[1] == ["low", "est</w>"]


def any_text(before, after):
    chips, joined = rows(after, "Decoded again")
    assert chips == [*rows(before, "Decoded again")[0], "␣", "‹F0›", "‹9F›", "‹90›", "‹8D›"]
    assert joined == after.query["sentence"]
