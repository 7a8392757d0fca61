"""Byte-pair encoding, against the published merges and the plain algorithm."""

from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from core.byte_pairs import encode, greedy, train
from core.corpora import read_chapters
from core.symbols import BYTES, END, LETTERS, LONGEST_WORD, decode
from core.vocabularies import bare_words, rank

spellings = pytest.mark.parametrize("spelling", [LETTERS, BYTES], ids=["letters", "bytes"])
AWKWARD = [" ", "  ", "\n", "\r\n", "\t", "\0", "e\u0301", "🙂", "👩‍👩‍👧", "</w>", "UNK", "ÿ", "\udcff", "猫", "a" * 45]
any_text = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=4), max_size=15).map("".join)
repetitive = st.text("aab é", max_size=70)  # ties and overlaps


def replaced(tokens, pair):
    merged, i = [], 0
    while i < len(tokens):
        width = 2 if tuple(tokens[i : i + 2]) == pair else 1
        merged.append(b"".join(tokens[i : i + width]))
        i += width
    return merged


def plain_training(words, spelling, choices, rows):
    """Count everything afresh at every step."""
    cut, merges, tables, lengths = {word: spelling.symbols(word) for word in words}, [], [], []
    for row in [*choices, rows]:
        counts = Counter()
        for word, tokens in cut.items():
            for pair in pairwise(tokens):
                counts[pair] += words[word]
        tables.append(table := [(pair, count) for pair, count in counts.most_common(rows) if count > 1])
        lengths.append(sum(words[word] * len(tokens) for word, tokens in cut.items()))
        if row >= len(table):
            break
        merges.append(table[row][0])
        cut = {word: replaced(tokens, merges[-1]) for word, tokens in cut.items()}
    return merges, tables, lengths


def assert_like_plain_training(text, spelling, choices, rows):
    words = Counter(spelling.words(text))
    run = train(words, spelling, choices, rows)
    tables = [list(table.items()) for table in run.tables]
    assert (run.merges, tables, run.lengths) == plain_training(words, spelling, choices, rows)
    return run


def test_the_published_merges():
    run = train(Counter({"low ": 5, "lower ": 2, "newest ": 6, "widest ": 3}), LETTERS, greedy(7))
    written = b" ".join(map(b"+".join, run.merges)).replace(END, b"</w>")
    assert written == b"e+s es+t est+</w> l+o lo+w n+e ne+w"
    assert run.lengths == [95, 86, 77, 68, 61, 54, 48, 42]
    assert encode("lowest", LETTERS, run, 7) == [b"low", b"est" + END]


def test_bytes_by_hand():
    run = train(Counter(["aaabdaaabac"]), BYTES, greedy(9))
    assert run.vocabulary(9)[256:] == [b"aa", b"aaa", b"aaab"]
    assert (run.tables[0], run.lengths) == ({(b"a", b"a"): 4}, [11, 9, 7, 5])


@spellings
@settings(max_examples=150)
@given(repetitive | any_text, st.lists(st.sampled_from([0, 0, 0, 1, 2]), min_size=5, max_size=25))
def test_any_choices_give_what_plain_training_gives(spelling, text, choices):
    run = assert_like_plain_training(text, spelling, choices, 3)
    assert len(set(run.vocabulary(25))) == len(run.alphabet) + len(run.merges)


@spellings
def test_austen_gives_what_plain_training_gives(spelling):
    run = assert_like_plain_training(read_chapters("emma")[0].text[:5000], spelling, greedy(250), 1)
    counts = [max(table.values()) for table in run.tables]
    assert counts == sorted(counts, reverse=True)


@spellings
@given(repetitive, repetitive)
def test_held_out_text_is_cut_as_encoding_cuts_it_and_changes_no_merge(spelling, text, other):
    words = Counter(spelling.words(text))
    run = train(words, spelling, greedy(20), held_out=Counter(spelling.words(other)))
    alone = train(words, spelling, greedy(20))
    assert (run.merges, run.alphabet) == (alone.merges, alone.alphabet)
    for cut, lengths in [(text, run.lengths), (other, run.held_out_lengths)]:
        assert [len(encode(cut, spelling, run, k)) for k in range(len(lengths))] == lengths


@spellings
@settings(max_examples=150)
@given(any_text, any_text, st.integers(0, 40))
@example("</w></w> UNK UNK", "a</w> </w>UNK ", 40)
@example("", "", 0)
def test_any_text_decodes_to_itself(spelling, training, text, steps):
    run = train(Counter(spelling.words(training * 2)), spelling, greedy(40))
    for each in (text, training):
        tokens = encode(each, spelling, run, steps)
        assert decode(tokens) == each
        assert spelling is LETTERS or set(tokens) <= set(run.vocabulary(steps))


@spellings
def test_training_stops_when_no_pair_occurs_twice(spelling):
    for text in ("", "a", "abc"):
        assert train(Counter(spelling.words(text)), spelling, greedy(5)).merges == []


@spellings
def test_a_text_without_spaces_is_cut_into_short_words(spelling):
    assert max(map(len, spelling.words("ab" * 1010))) == LONGEST_WORD


def test_a_run_of_plain_letters_is_cut_like_any_other():
    assert BYTES.words(f"{'a' * 45}, b2 né.") == ["a" * 40, "a" * 5, ",", " b2", " né", "."]


def test_an_accent_stays_in_its_word():
    assert BYTES.words("cafe\u0301 हिन्दी!") == ["cafe\u0301", " हिन्दी", "!"]


@given(st.text("abcdef", max_size=30), st.text("abcdefg", min_size=1, max_size=30), st.integers(1, 9))
def test_the_unknown_rate_is_the_share_of_unk(text, other, size):
    ranking = rank(Counter(text), Counter(other))
    known = dict(Counter(text).most_common(size - 1))
    assert ranking.cut(other, size) == [c if c in known else None for c in other]
    assert ranking.unknown_rate(size) == pytest.approx(ranking.cut(other, size).count(None) / len(other))
    assert ranking.entries(size) == len(known) + 1


def test_the_word_unk_is_a_word():
    words = Counter(bare_words(BYTES.words("UNK  UNK a")))
    assert rank(words, words).cut(["UNK", "a"], 2) == ["UNK", None]
