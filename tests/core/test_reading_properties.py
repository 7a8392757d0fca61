"""Seeded property tests of the reader and the writer."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

from core.reading.limits import UnreadableError
from core.reading.table import read_table
from core.reading.writing import write_csv

AWKWARD = [
    *("NA", "007", "=1+1", "-5", "+a", "@b", "'=c", "'tis", "?", "n/a", "1,5", "a;b;c", 'say "hi"', "two\nlines"),
    *("Total", "#tag", "3/4/2024", "5 kg", "None", "\t=d", "é東", "Source: e", "Room 12", "back\\", "inf", "a|b"),
]


def assert_same(reading, frame):
    assert not reading.questions
    pd.testing.assert_frame_equal(reading.frame.reset_index(drop=True), frame, check_exact=True)


def days(rng, n):
    return pd.Series(np.datetime64("1990-01-01") + rng.integers(0, 12000, n).astype("m8[D]")).astype("datetime64[us]")


@pytest.mark.parametrize("seed", range(60))
def test_a_clean_table_reads_the_same_in_any_style(seed):
    rng = np.random.default_rng(seed)

    def pick(*options):
        return options[rng.integers(len(options))]

    n = int(rng.integers(4, 30))
    frame = pd.DataFrame(
        {
            "day": days(rng, n),
            "größe": rng.normal(0, 5000, n).round(2),
            "count": rng.integers(0, 9000, n).astype(float),
            "place": rng.choice(["Café", "north", "São Paulo"], n),
        }
    )
    frame.loc[0, "day"], frame.loc[2, "count"] = pd.Timestamp(2001, 1, 25), np.nan
    marks = str.maketrans(pick({",": ""}, {}, {",": ".", ".": ","}, {",": "\xa0", ".": ","}, {",": "", ".": ","}))
    spelling, gap = pick("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%b %d, %Y"), pick("", "?", "n/a", "NA")
    rows = [list(frame.columns)] + [
        [f"{day:{spelling}}", f"{a:,.2f}".translate(marks), gap if np.isnan(b) else f"{b:,.0f}".translate(marks), label]
        for day, a, b, label in frame.itertuples(index=False)
    ]
    before, after, space = pick([], [""]), pick([], [""]), pick("", " ")
    rows = pick([], [["Results"], []]) + [before + [space + cell for cell in row] + after for row in rows]
    text = io.StringIO()
    style = {"delimiter": pick(*",;\t|"), "quoting": pick(csv.QUOTE_MINIMAL, csv.QUOTE_ALL)}
    csv.writer(text, lineterminator=pick("\n", "\r\n", "\r"), **style).writerows(rows)
    assert_same(read_table(text.getvalue().encode(pick("utf-8", "utf-8-sig", "utf-16", "cp1252"))), frame)


@pytest.mark.parametrize("seed", range(80))
def test_what_is_written_is_read_back(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(2, 12))
    choices = [
        pd.Series(rng.normal(size=n) * 10.0 ** rng.integers(-30, 30, n)),
        pd.Series(rng.choice([1.234, 2019.0, np.inf], n)),
        days(rng, n) + pd.to_timedelta(rng.integers(0, 10**10, n) * (seed % 2), unit="us"),
        pd.Series(rng.choice(AWKWARD, n)),
        pd.Series(rng.choice(AWKWARD, n)),
    ]
    names = rng.permutation(["x", "=y", "2019", "0", "nan", "a, b", "#", "total", "kg"]).tolist()
    chosen = rng.permutation(5)[: rng.integers(1, 6)]
    frame = pd.DataFrame(
        {names[j]: choices[j].mask((rng.random(n) < 0.2) & (np.arange(n) != seed % n)) for j in chosen}
    )
    assert_same(read_table(write_csv(frame)), frame)


def test_no_written_text_starts_a_formula():
    cells = ["=1", "+1+a", "-1+a", "@a", "\t=1", "\r=1", " =1"]
    written = write_csv(pd.DataFrame([cells], columns=cells)).decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(written, newline=""))) == [["'" + cell for cell in cells]] * 2


@pytest.mark.parametrize("seed", range(10))
def test_any_bytes_give_a_reading_or_a_refusal(seed):
    rng = np.random.default_rng(seed)
    pieces = [*AWKWARD, *',,,,;\t\n\n\n\n\n" 0123', "1.234", "1e999", "31/02/2024", "0000-01-01", "(", "$", "kg", "x"]
    readings = 0
    for trial in range(30):
        size = rng.integers(0, 40)
        data = "".join(rng.choice(pieces, size)).encode() if trial % 5 else rng.bytes(size)
        try:
            reading = read_table(data)
        except UnreadableError:
            continue
        readings += 1
        assert reading.frame.size
        assert list(reading.kinds) == list(reading.frame.columns)
        assert all(reading.frame.columns)
    assert readings
