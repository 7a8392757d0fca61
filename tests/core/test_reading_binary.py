"""Workbooks and photos."""

import datetime
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from PIL import Image

from core.reading.limits import UnreadableError
from core.reading.photo import read_photo
from core.reading.result import Corrections
from core.reading.table import read_table

SHEET = "xl/worksheets/sheet1.xml"
CAPPED = """
import resource, sys
from core.reading.table import UnreadableError, read_table
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
try:
    read_table(sys.stdin.buffer.read())
except UnreadableError as error:
    print(error)
"""


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "default_date_format": "dd/mm/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for address, row in rows.items():
                sheet.write_row(address, row)
    return file.getvalue()


def edited(data, member, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as target:
        assert old in source.read(member)
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new) if name == member else source.read(name))
    return file.getvalue()


def test_a_workbook_opens_on_its_table_with_native_values():
    day = datetime.datetime(2024, 4, 3, 12, 30)
    rows = {"B3": ["day", "x", "y"], "B4": [day, 1.234, "0,5"], "B5": [day.date(), 2.345, "1,5"], "B6": [day, 77, "2"]}
    data = workbook(Empty={}, Notes={"A1": ["About"], "A2": ["Made by us"]}, Data=rows)
    data = edited(data, "xl/worksheets/sheet3.xml", b"><v>77</v>", b' t="e"><v>#DIV/0!</v>')
    reading = read_table(data)
    assert (reading.sheets, reading.sheet, reading.questions) == (("Empty", "Notes", "Data"), "Data", ())
    expected = {"day": [day, datetime.datetime(2024, 4, 3), day], "x": [1.234, 2.345, np.nan], "y": [0.5, 1.5, 2]}
    pd.testing.assert_frame_equal(reading.frame, pd.DataFrame(expected, [4, 5, 6]))
    assert read_table(data, Corrections(sheet="Notes")).frame["About"].tolist() == ["Made by us"]
    for sheet, words in [("Empty", "no rows"), ("Other", "no sheet")]:
        with pytest.raises(UnreadableError, match=words):
            read_table(data, Corrections(sheet=sheet))


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
@pytest.mark.parametrize(
    ("member", "old", "new", "times", "words"),
    [
        (SHEET, b'<c r="A2"', b'<c r="XFD1048576"', 1, "10,485,760 cells"),
        (SHEET, b'<c r="A2"', b"<c s='0' r='xfd1048576'", 1, "10,485,760 cells"),
        (SHEET, b"<sheetData>", b" " * 2**20, 101, "100 MB"),
        ("xl/sharedStrings.xml", b"word", b"a" * 2**20, 1, "100 MB"),
    ],
    ids=["far cell", "far cell spelled oddly", "long sheet", "long shared text"],
)
def test_a_small_workbook_that_unpacks_hugely_is_refused_under_a_memory_cap(member, old, new, times, words):
    data = edited(workbook(Data={f"A{n}": ["word"] for n in range(1, 2000)}), member, old, new * times)
    done = subprocess.run(
        [sys.executable, "-c", CAPPED], input=data, capture_output=True, cwd=Path(__file__).parents[2], check=True
    )
    assert words in done.stdout.decode()


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("mode", "color", "kind", "expected"),
    [
        ("RGB", (10, 20, 30), "BMP", (10, 20, 30)),
        ("RGB", (10, 20, 30), "GIF", (10, 20, 30)),
        ("RGBA", (0, 0, 0, 0), "WEBP", (255, 255, 255)),
        ("LA", (0, 51), "PNG", (204, 204, 204)),
        ("I;16", 100 * 257, "PNG", (100, 100, 100)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
    ],
)
def test_photo_modes(mode, color, kind, expected):
    photo = read_photo(saved(Image.new(mode, (40, 20), color), kind), (10, 10))
    np.testing.assert_array_equal(photo, np.full((5, 10, 3), expected, dtype=float), strict=True)


def test_a_photo_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6  # shown turned clockwise: the left edge becomes the top
    image = Image.fromarray(np.array([[0, 255]], dtype=np.uint8))
    assert read_photo(saved(image, exif=exif), (9, 9))[:, :, 0].tolist() == [[0], [255]]


def test_photo_refusals():
    with pytest.raises(UnreadableError, match="25 megapixels"):
        read_photo(saved(Image.new("1", (5001, 5000)))[:100], (9, 9))  # the header is enough
    for data in (b"", saved(Image.new("L", (9, 9)), "TIFF"), saved(Image.new("L", (99, 99)))[:50]):
        with pytest.raises(UnreadableError, match="save it as PNG"):
            read_photo(data, (9, 9))
