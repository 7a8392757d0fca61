"""A visitor's own files, from the file field to the stage and back out."""

import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

from benchmarks.harness import ROOT, choose_file, settle
from core.reading.table import read_table
from tests.browser.reading import link, readout
from tests.stage import numbers

AUTO = (ROOT / "assets" / "data" / "auto.csv").read_bytes()
LINE = b"a,b\n1,3\n2,5\n3,7\n4,9\n"
FIT = "regression?data=upload&degree=1&test=0"
HOSTILE = ["<img src=x onerror=alert(1)>", "$a_b$ **c** [d](http://e) :red[f]", '=1+1 "); import os #']


def with_file(visit, address, content, name="mine.csv"):
    page = visit(address, wait=False)
    choose_file(page, name, content)
    return page


def choose(page, label, option):
    menu = page.get_by_role("combobox", name=label)
    menu.scroll_into_view_if_needed()
    page.wait_for_timeout(700)  # a menu closes when the page scrolls
    menu.click()
    page.get_by_role("option", name=option).click()


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    return download.value.path().read_bytes()


def test_a_link_asks_for_the_file_and_keeps_its_settings(visit):
    page = visit("regression?data=upload&x=horsepower&y=mpg&degree=2&test=0", wait=False)
    expect(page.locator("input[type=file]")).to_be_attached()
    expect(page.locator("[data-stage]")).to_have_count(0)
    german = pd.read_csv(io.BytesIO(AUTO)).to_csv(sep=";", decimal=",", index=False, na_rep="?")
    choose_file(page, "autos.csv", f"Autos, 1970–1982\r\n\r\n{german}".encode("utf-16"))
    assert readout(page, "coefficient-0") == approx(56.9001, abs=1e-4)
    expect(page.get_by_text("397 rows, 9 columns, 5 missing cells")).to_be_visible()


def test_one_upload_serves_every_lesson_and_no_other_visitor(visit, site):
    page = with_file(visit, FIT, AUTO)
    settle(page)
    page.goto(f"{site}/pca?data=upload&columns=mpg&columns=weight&k=1&standardize=1")
    assert readout(page, "explained") == approx(
        numbers("pca?data=auto&columns=mpg&columns=weight&k=1&standardize=1")["explained"]
    )
    page.goto(f"{site}/clustering")
    settle(page)
    page.locator('select[name="data"]').select_option("upload")
    expect(page.locator(".stage-note").first).to_contain_text("mine.csv")

    link(page, "data=upload")
    stranger = visit(page.url.removeprefix(f"{site}/"), wait=False)
    expect(stranger.locator("input[type=file]")).to_be_attached()
    assert "mine.csv" not in stranger.content()
    assert stranger.request.get(f"{site}/api/download/clustering/data.csv?data=upload").status == 404


def test_the_menu_leads_to_the_file_field_and_back(visit):
    page = visit("regression?data=auto&degree=7")
    page.locator('select[name="data"]').select_option("upload")
    expect(page.locator("input[type=file]")).to_be_attached()
    assert link(page, "data=upload")["degree"] == ["7"]
    page.go_back()
    expect(page.locator('select[name="data"]')).to_have_value("auto")


def test_an_ambiguous_file_waits_for_an_answer(visit):
    page = with_file(visit, FIT, b'a,b\n1,"1,100"\n2,"2,100"\n3,"3,100"\n')
    expect(page.get_by_role("alert").filter(has_text="ambiguous")).to_be_visible()
    expect(page.locator("[data-stage]")).to_have_count(0)
    choose(page, "Question 1", "1100")
    assert readout(page, "coefficient-1") == approx(1000)


def test_pasted_cells_and_a_corrected_header(visit):
    page = visit(FIT, wait=False)
    page.get_by_label("Or paste cells").fill("0\t100\n1\t3\n2\t5\n3\t7")
    page.get_by_role("button", name="Use this").click()
    expect(page.locator(".stage-note").first).to_contain_text("N = 4")
    choose(page, "Header", "Row 1")
    expect(page.locator(".stage-note").first).to_contain_text("N = 3")
    assert readout(page, "coefficient-1") == approx(2)


def test_a_sheet_can_be_chosen(visit):
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine="xlsxwriter") as book:
        for slope in (2, 5):
            pd.DataFrame({"a": [1, 2, 4], "b": np.array([1, 2, 4]) * slope}).to_excel(
                book, sheet_name=f"by {slope}", index=False
            )
    page = with_file(visit, FIT, file.getvalue(), "book.xlsx")
    assert readout(page, "coefficient-1") == approx(2)
    choose(page, "Sheet", "by 5")
    expect(page.locator('[data-readout="coefficient-1"]')).to_have_text("5")


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"a,b\n1,7\n2,7\n3,7\n", "“b” is constant"), (b"", "no rows of data"), (b"1,2\n" * 5_300_000, "limit of 20 MB")],
    ids=["constant", "empty", "large"],
)
def test_a_file_that_will_not_do_leaves_the_old_one_in_use(visit, content, words):
    page = with_file(visit, FIT, LINE)
    settle(page)
    choose_file(page, "other.csv", content)
    expect(page.get_by_role("alert").filter(has_text=words)).to_be_visible()
    assert readout(page, "coefficient-1") == approx(2)


def test_a_new_file_is_used_whole(visit):
    page = with_file(visit, FIT, LINE)
    link(page, "guide=off")
    choose_file(page, "longer.csv", LINE + b"5,11\n6,13\n")
    expect(page.locator(".stage-note").first).to_contain_text("N = 6")
    after = link(page, "x=a&")
    assert (after["degree"], after.get("n")) == (["1"], None)


def test_another_tab_catches_up_with_a_new_file(visit, site):
    page = with_file(visit, FIT, LINE)
    link(page, "guide=off")
    stale = page.get_by_role("link", name="predictions.csv").get_attribute("href")
    other = page.context.new_page()
    other.goto(page.url)
    choose_file(other, "longer.csv", LINE + b"5,11\n6,13\n")
    expect(other.locator(".stage-note").first).to_contain_text("N = 6")
    assert "changed in another tab" in page.request.get(site + stale).text()
    page.locator('input[name="lam"]').press("ArrowRight")
    expect(page.locator(".stage-note").first).to_contain_text("N = 6")


def correct_kind(page, row, kind):
    """The table of columns is a canvas, so it is worked by its keys."""
    page.locator('[data-testid="stDataFrame"]').first.click(position={"x": 20, "y": 52 + 35 * row})
    page.keyboard.press("ArrowRight", delay=150)
    page.keyboard.press("Enter", delay=150)
    page.get_by_role("option", name=kind).click()


def test_a_corrected_kind_keeps_the_work_and_a_wrong_one_can_be_taken_back(visit):
    page = with_file(visit, f"{FIT}&removed=0", b"a,b,c\n1,3,1\n2,5,2\n3,7,1\n4,9,2\n")
    settle(page)
    correct_kind(page, 2, "date")
    expect(page.get_by_role("alert").filter(has_text="No cell of “c” is a date")).to_be_visible()
    correct_kind(page, 2, "category")
    expect(page.locator('select[name="x"]')).to_contain_text("c = 2")
    expect(page.locator(".stage-note").first).to_contain_text("N = 3")


def test_results_and_drawn_points_download_and_read_back(visit):
    page = visit("regression?data=drawn&points=1,2&points=2,4.5&points=4,4&degree=1")
    page.get_by_role("tab", name="Your data").click()
    points, results = (downloaded(page, name) for name in ("points.csv", "predictions.csv"))
    assert read_table(points).frame.to_numpy().tolist() == [[1, 2], [2, 4.5], [4, 4]]
    assert len(read_table(results).frame) == 3
    slope = readout(page, "coefficient-1")
    choose_file(page, "points.csv", points)
    expect(page.locator(".stage-note").first).to_contain_text("points.csv")
    page.locator('[data-exact="test"]').fill("0")
    page.keyboard.press("Enter")
    assert readout(page, "coefficient-1") == approx(slope)


def test_names_and_labels_stay_text_everywhere(visit):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(dict(zip(HOSTILE, [rng.random(30), rng.random(30), HOSTILE * 10], strict=True)))
    page = with_file(visit, "classification?data=upload", table.to_csv(index=False).encode(), "<b>*x*.csv")
    settle(page)
    expect(page.locator(".xtitle").first).to_have_text(HOSTILE[0])
    expect(page.locator(".ytitle").first).to_have_text(HOSTILE[1])
    expect(page.locator(".stage-note").first).to_contain_text("<b>*x*.csv")
    expect(page.get_by_text("<b>*x*.csv: 30 rows")).to_be_visible()
    saved = downloaded(page, "data.csv")
    assert b"'=1+1" in saved
    assert list(read_table(saved).frame.columns[:3]) == HOSTILE
    page.get_by_role("tab", name="The code").click()
    expect(page.get_by_text("This script stands alone")).to_be_visible()
    page.goto(f"{page.url}&target={HOSTILE[0]}")
    expect(page.locator(".stage-notices")).to_contain_text(HOSTILE[0])
    assert page.locator('img[src="x"], a[href^="http://e"], [data-testid="stMain"] .katex').count() == 0


def test_text_files_become_documents(visit):
    page = visit("tfidf?view=search&data=upload&query=thé", wait=False)
    texts = {"un.txt": "Un café, un thé, déjà très sucré.".encode("cp1252"), "two.txt": b"a dog", "three.txt": b"a hen"}
    files = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in texts.items()]
    page.locator("input[type=file]").set_input_files(files)
    assert readout(page, "top-score") == approx(np.log(2) * np.log(3 / 2))
    choose_file(page, "reviews.csv", b"id,review\n1,good tea\n2,bad tea\n3,no\n")
    expect(page.locator('select[name="column"]')).to_have_value("review")


def test_a_photo_is_quantized(visit):
    file = io.BytesIO()
    Image.fromarray(np.repeat([[[0, 0, 0], [20, 0, 0]]], 20, axis=0).astype(np.uint8)).save(file, "png")
    page = with_file(visit, "clustering?view=photo&data=upload&k=1", file.getvalue(), "two.png")
    assert readout(page, "miss") == approx(10)


def test_a_long_wait_shows_progress(browse):
    page = browse("regression")
    held = []
    page.route("**/api/frame", lambda route: held.append(route))
    page.locator('button[name="seed"]').click()
    expect(page.get_by_role("status").filter(has_text="Computing")).to_be_visible()
    held[0].continue_()
    expect(page.locator(".stage-progress")).to_be_hidden()
