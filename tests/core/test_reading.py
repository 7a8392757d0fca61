"""Tables as people save them, with the right values written out."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from core.reading.limits import MOST_BYTES, MOST_COLUMNS, MOST_ROWS, UnreadableError
from core.reading.result import Corrections
from core.reading.table import ENCODINGS, read_table

NAN = None


def read(text, **corrections):
    return read_table(text.encode(), Corrections(**corrections))


def columns(reading):
    return {name: [NAN if pd.isna(v) else v for v in column] for name, column in reading.frame.items()}


@pytest.mark.parametrize("name", ["auto", "co2_weekly", "faithful", "penguins"])
def test_course_data_reads_as_pandas_reads_it(name):
    path = Path(__file__).parents[2] / "assets" / "data" / f"{name}.csv"
    reading, expected = read_table(path.read_bytes()), pd.read_csv(path)
    if "date" in expected:
        expected["date"] = pd.to_datetime(expected["date"])
    assert (reading.questions, reading.left_out, reading.notes) == ((), (), ())
    pd.testing.assert_frame_equal(reading.frame, expected.set_axis(expected.index + 2), check_dtype=False)


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("x,y\n1.5,2,\n-3,4,\n", []),
        ("x;y\n1,5;2\n−3;4\n", []),
        (' x , y \r 1.5 , "2" \r(3), +4', []),
        ("sep=;\nx;y\n1,5;2\n3-;4\n", []),
        (",,,\n,x,,y\n,1.5,,2\n,,,\n,-3,,4\n", []),
        ("Trial, by day, final\nx,y\n1.5,2\n-3,4\n", [1]),
        ("Author,Bob\n\nx,y\n1.5,2\n-3,4\n", [1]),
        ("Year,2024\nx,y\n1.5,2\n-3,4\n", [1]),
        ("Year,2024\nRuns,2\n\nx,y\n1.5,2\n-3,4\n", [1, 2]),
        ("# made, by hand\nx,y\n1.5,2\n# pause\n-3,4\n", [1, 4]),
        ("x,y\nkg,[m/s]\n1.5,2\n-3,4\n", [2]),
        ("x,y\n1.5,2\nx,y\n-3,4\n", [3]),
        ("x,y\n1.5,2\n-3,4\nTotal,6\n\nSource: us, 2024\n", [4, 6]),
        ("x,y\n$1.50,2%\n-$3,4 %\n", []),
    ],
)
def test_the_same_table_in_other_clothes(text, left_out):
    reading = read(text)
    assert columns(reading) == {"x": [1.5, -3], "y": [2, 4]}
    assert [row.row for row in reading.left_out] == left_out
    assert not reading.questions


@pytest.mark.parametrize(
    ("text", "x"),
    [
        ("x,y\n1.234,1\n2.345,2\n", [1.234, 2.345]),
        ("x;y\n1.234;0,5\n2.345;2\n", [1234, 2345]),
        ('x,y\n"1,234",0.5\n12,2\n', [1234, 12]),
        ("x;y\n1 234,5;1\n1'000;1\n", [1234.5, 1000]),
        ("x,y\n1,1\n?,1\nn/a,1\n#DIV/0!,1\n-inf,1\n", [1, NAN, NAN, NAN, -np.inf]),
        ("x,y\n007,1\n120,2\n", ["007", "120"]),
        ("x,y\nNA,1\nEU,2\n", ["NA", "EU"]),
        ("x,y\nNA,1\nmale,NA\n", [NAN, "male"]),
        ("x,y\n+,1\n-,2\nNone,3\n", ["+", "-", "None"]),
        ("x,y\nCafé,1\nCAFE\u0301 ,2\nCafé,3\n", ["Café"] * 3),
        ("x,y\n#ff0000,1\nred,2\nblue,3\n", ["#ff0000", "red", "blue"]),
        ("x,y\nAnn,1\nBo,2\nCy,\n", ["Ann", "Bo", "Cy"]),
        ('x,y\n"a,\n\n""b""",1\nc,2\n', ['a,\n\n"b"', "c"]),
        (",x\n0,1.5\n1,2.5\n", [1.5, 2.5]),
        ("x\n1.5\n2.5\n", [1.5, 2.5]),
    ],
)
def test_evidence_settles_it(text, x):
    reading = read(text)
    assert columns(reading)["x"] == x
    assert not reading.questions


@pytest.mark.parametrize(
    "cell", ["2024-03-14", "14.3.2024", "3/14/24", "14-Mar-24", '"March 14th, 2024"', "2024-03-14T02:30+02:30"]
)
def test_date_spellings(cell):
    reading = read(f"x,y\n{cell},1\n")
    assert columns(reading)["x"] == [pd.Timestamp(2024, 3, 14)]
    assert not reading.questions


@pytest.mark.parametrize(
    ("text", "key", "answers"),
    [
        ('x,y\n"1,234",1\n', "number:x", {"point": [1234], "comma": [1.234]}),
        ("x;y\n1.234;1\n", "number:x", {"point": [1.234], "comma": [1234]}),
        (
            "x,y\n03/04/2024 1:05 PM,1\n",
            "date:x",
            {"month": [pd.Timestamp("2024-03-04 13:05")], "day": [pd.Timestamp("2024-04-03 13:05")]},
        ),
        ("x,y\n3/29/58,1\n", "century:x", {"19": [pd.Timestamp(1958, 3, 29)], "20": [pd.Timestamp(2058, 3, 29)]}),
        ("x,y\nlost,1\n2,1\n3,1\n", "stray:x", {"missing": [NAN, 2, 3], "text": ["lost", "2", "3"]}),
        ("x,y\n2 kg,1\n3 kg,1\n5 g,1\n", "stray:x", {"missing": [2, 3, NAN]}),
        ("x,y\nmale,1\nNA,2\n", "na:x", {"missing": ["male", NAN], "label": ["male", "NA"]}),
        ("x,2019,2020\na,5,6\n", "header", {"names": ["a"], "data": ["x", "a"]}),
        ("0,1,2\n5,3,8\n", "header", {"names": [5], "data": [0, 5]}),
        ("x\n1,5\n2,5\n", "wide", {"single": [1.5, 2.5], "title": [1, 2], "extra": [1, 2]}),
        ("x,y\n1,2\n3,4,5\n6,7\n", "wide", {"skip": [1, 6], "extra": [1, 3, 6]}),
        ("x,y,\n1,2,\n3,4,5\n6,7,\n", "wide", {"skip": [1, 6]}),
        ("x,y\ngood,1\naverage,2\n", "summary:3", {"skip": ["good"], "keep": ["good", "average"]}),
        ("x,y\na,1,2\nb,3,4\n", "wide", {"shift": ["a", "b"]}),
        ("x,y\na,1\nTotal,1\nb,2\n", "totals:1", {"skip": ["a", "b"], "keep": ["a", "Total", "b"]}),
        ("   x    y\n 1.5    2\n10.5   30\n", "spaces", {"split": [1.5, 10.5]}),
    ],
)
def test_ambiguity_is_asked_and_the_answer_followed(text, key, answers):
    assert [question.id for question in read(text).questions] == [key]
    for answer, first_column in answers.items():
        reading = read(text, answers={key: answer})
        assert next(iter(columns(reading).values())) == first_column
        assert [question.id for question in reading.questions] == [key]


def test_what_was_understood_is_reported():
    reading = read("Title\n\nx;x;;z\n5 kg;a;1;\n6 kg;A;2;\n7 kg;a\n")
    assert reading.kinds == {"x": "number", "x (2)": "category", "column 3": "number"}
    assert (reading.header, reading.separator, reading.units) == (3, ";", {"x": "kg"})
    assert reading.frame.index.tolist() == [4, 5, 6]
    assert [str(dtype) for dtype in reading.frame.dtypes] == ["float64", "str", "float64"]
    assert reading.top[0] == (1, ("Title", "", "", ""))
    for word in ("padded", "dropped", "repeated", "merged"):
        assert any(word in note for note in reading.notes)


def test_corrections_are_followed():
    assert columns(read("1,2\n3,4\n")) == {"column 1": [1, 3], "column 2": [2, 4]}
    assert columns(read("1,2\n3,4\n", header=1)) == {"1": [3], "2": [4]}
    assert columns(read("a,b\nc,d\n", header=0, separator="")) == {"column 1": ["a,b", "c,d"]}
    reading = read("x,y,z\n007,20240131,1\n", kinds={"x": "number", "y": "date", "z": "category"})
    assert columns(reading) == {"x": [7], "y": [pd.Timestamp(2024, 1, 31)], "z": ["1"]}


@pytest.mark.parametrize(
    ("label", "encoding"),
    [("Café £", "cp1252"), ("Crème", "cp1252"), ("東京です", "cp932")]
    + [("Łódź", name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32")],
)
def test_encodings(label, encoding):
    reading = read_table(f"x,y\n{label},1\n".encode(encoding))
    assert columns(reading) == {"x": [label], "y": [1]}
    assert reading.encoding in ENCODINGS


def test_a_code_page_that_is_not_detected_is_pointed_out_and_can_be_chosen():
    data = "x,y\nМосква,1\n".encode("cp1251")
    assert "if letters look wrong" in read_table(data).notes[0]
    assert columns(read_table(data, Corrections(encoding="cp1251")))["x"] == ["Москва"]


def test_a_pound_sign_is_not_taken_for_a_letter():
    assert read_table("a,b\n£5,1\n£6,2\n".encode("cp1252")).units == {"a": "£"}


@pytest.mark.parametrize(
    ("data", "corrections", "words"),
    [
        (b"", {}, "no rows"),
        (b"x,y\n", {}, "no rows"),
        (b'x,y\n"a,1\nb,2\n', {}, "Row 2 opens a quot"),
        (b'x,y\n"a,1\nb,2\n"c",3\n', {}, "Row 2 opens a quot"),
        (b'x,y\n1,"a', {}, "Row 2 opens a quot"),
        (bytes(range(256)), {}, "not plain text"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), {}, "save it as .xlsx"),
        (b"PK\x03\x04junk", {}, "damaged"),
        (b"x\n\xe9\n", {"encoding": "utf-8"}, "another encoding"),
        (b"x\n1\n", {"header": 9}, "another header"),
        (b"x\na\n", {"kinds": {"x": "number"}}, "another kind"),
    ],
)
def test_refusals_name_the_remedy(data, corrections, words):
    with pytest.raises(UnreadableError, match=words):
        read_table(data, Corrections(**corrections))


def test_limits_are_exact():
    assert len(read("x\n" + "1\n" * MOST_ROWS).frame) == MOST_ROWS
    with pytest.raises(UnreadableError, match="200,000 rows"):
        read("x\n" + "1\n" * (MOST_ROWS + 1))
    with pytest.raises(UnreadableError, match="1,000 columns"):
        read(("1," * MOST_COLUMNS + "1\n") * 2)
    with pytest.raises(UnreadableError, match="20 MB"):
        read_table(b"1" * (MOST_BYTES + 1))


@pytest.mark.parametrize("last", ["Mean,2\nSD,1", "Max,3\nClass average,2\nMin,1", "Average score,2"])
def test_a_block_of_summary_rows_is_asked_about_once(last):
    reading = read(f"name,score\nAnn,1\nBo,2\nCy,3\n{last}\n")
    assert [question.id for question in reading.questions] == ["summary:5"]
    assert columns(reading)["score"] == [1, 2, 3]


def test_a_pupil_called_max_is_no_summary():
    assert read("name,score\nAnn,1\nBo,2\nMax,3\n").questions == ()


def test_years_under_a_merged_heading_are_asked_about():
    reading = read(",Height,\nName,2023,2024\nAnn,150,155\nBo,140,147\n")
    assert [question.id for question in reading.questions] == ["header"]
    assert columns(reading)["2023"] == [150, 140]


def test_the_lower_of_two_header_rows_names_the_columns():
    assert columns(read("Details,Values\nx,y\n1,2\n3,4\n")) == {"x": [1, 3], "y": [2, 4]}


def test_two_numbers_are_not_glued_at_a_space():
    reading = read("height weight\n170 120\n165 135\n")
    assert (reading.questions[0].id, columns(reading)["weight"]) == ("spaces", [120, 135])


def test_amounts_as_accountants_write_them():
    assert columns(read('a,b\n1," $1,200.00 "\n2," $(300.00)"\n3, $-  \n'))["b"] == [1200, -300, 0]


def test_one_answer_serves_the_whole_file():
    reading = read("x;y\n1,125;2,250\n2,375;3,500\n", answers={"number:x": "comma"})
    assert (len(reading.questions), columns(reading)["y"]) == (1, [2.25, 3.5])


def test_genotypes_can_be_kept_apart():
    text = "g,x\n" + "AA,1\nAa,2\naa,3\n" * 2
    assert set(columns(read(text, answers={"case:g": "apart"}))["g"]) == {"AA", "Aa", "aa"}
