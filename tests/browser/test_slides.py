"""Save: pictures, the offline file and the code, as a teacher takes them away."""

import io
import json
from urllib.parse import urlencode
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

from benchmarks.harness import VIEWPORT, choose_file, settle
from tests.browser.reading import button, link, readout, slider
from tests.stage import BY_PATH, numbers, sentence
from ui.guide import opening
from ui.palette import DARK, PAPER, TRAIN, rgb
from ui.script import DATA_FILE

HOSTILE = ["</script><img src=x onerror=alert(1)>", "R&D; <!-- ]]> &lt; $reel", '"><svg onload=alert(1)>']
SVG = "{http://www.w3.org/2000/svg}"


def saved(control):
    with control.page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def texts_in(picture):
    return ["".join(text.itertext()) for text in picture.iter(f"{SVG}text")]


@pytest.fixture
def open_file(browser, tmp_path):
    """Open a saved page from the disk. It may raise no error, open no alert and make no request."""
    trouble, file = [], tmp_path / "saved.html"
    context = browser.new_context(viewport=VIEWPORT, offline=True)

    def open_saved(content):
        file.write_bytes(content)
        page = context.new_page()
        page.on("pageerror", trouble.append)
        page.on("dialog", trouble.append)
        page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        page.on("request", lambda request: request.url.startswith((file.as_uri(), "data:")) or trouble.append(request))
        page.goto(file.as_uri())
        settle(page)
        return page

    yield open_saved
    context.close()
    assert not trouble


def test_a_chart_and_a_view_are_saved_as_they_are_on_the_stage(browse, open_file):
    page = browse("regression?data=auto&degree=1")
    button(page, "Pin").click()
    link(page, "pin=")
    slider(page, "degree").press("ArrowRight")
    button(page, "Save").click()
    picture = Image.open(io.BytesIO(saved(button(page, "The fit, as PNG")))).convert("RGBA")
    assert picture.size == (1920, 1080)
    assert picture.getchannel("A").getextrema() == (255, 255)
    assert (np.asarray(picture)[..., :3] == rgb(TRAIN)).all(axis=-1).sum() > 5000
    words = " ".join(texts_in(ElementTree.fromstring(saved(button(page, "What is left over, as SVG")))))
    credit = page.locator(".stage-note").first.inner_text().partition("Data: ")[2]
    assert credit
    assert all(part in words for part in ("What is left over", credit, "Pinned, in gray: Degree = 1."))

    file = open_file(saved(button(page, "HTML")))
    assert readout(file, "train-mse") == readout(page, "train-mse")
    expect(file.locator(".stage-pinned")).to_contain_text("Degree = 1.")
    names = [each.get_attribute("aria-label") or each.inner_text() for each in file.get_by_role("button").all()]
    assert names == ["Step back", "Play", "Step", "Present"]
    curves = file.locator(".scatterlayer").first.inner_html()
    button(file, "Step").click()
    assert readout(file, "train-mse") == approx(numbers("regression?data=auto&degree=3")["train-mse"])
    expect(file.locator(".stage-strip")).to_contain_text(sentence("regression?data=auto&degree=3"))
    assert file.locator(".scatterlayer").first.inner_html() != curves
    button(file, "Present").click()
    expect(file.locator(".stage-presenting")).to_be_visible()
    slider(file, "degree").fill("12")
    file.keyboard.press("PageDown")
    expect(slider(file, "degree")).to_have_value("13")
    button(file, "Play").click()
    expect(slider(file, "degree")).to_have_value("15")
    file.emulate_media(color_scheme="dark")
    expect(file.locator(".xtitle").first).to_have_css("fill", "rgb(241, 242, 250)")
    assert file.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded", "loaded"]


def test_a_picture_has_shading_and_handles_and_a_veiled_one_is_not_offered(browse, site):
    page = browse("regression?view=by-hand", color_scheme="dark")
    button(page, "Save").click()
    picture = ElementTree.fromstring(saved(page.get_by_role("button", name="as SVG").nth(1)))
    assert picture.find(f"{SVG}rect").get("fill") == DARK[PAPER]
    handles = page.locator(".stage-chart").nth(1).locator("[data-handle]")
    assert len(picture.findall(".//*[@class='handle']")) == handles.count() > 0
    assert any(value.startswith("data:image/png") for value in picture.find(f".//{SVG}image").attrib.values())
    assert "Source Sans" not in ElementTree.tostring(picture, encoding="unicode")

    path, step, title = next(
        (path, step, panel.title)
        for path, lesson in BY_PATH.items()
        for step in lesson.text.tour
        for state in [lesson.at(opening(step))]
        for panel in state.view.show(state.values).panels
        if panel.title in step.veil and panel.describe()["kind"] == "chart"
    )
    page.goto(f"{site}/{path}?{urlencode(opening(step), doseq=True)}")
    settle(page)
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_contain_text("shows what is hidden now")
    expect(button(page, f"{title}, as PNG")).to_have_count(0)


def test_hostile_names_in_an_upload_stay_text(visit, open_file):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(dict(zip(HOSTILE, [rng.random(30), rng.random(30), HOSTILE * 10], strict=True)))
    page = visit("classification?data=upload", wait=False)
    choose_file(page, "<b>x.csv", table.to_csv(index=False).encode())
    settle(page)
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_contain_text("holds some of your data")
    shown = page.locator(".js-plotly-plot").first.locator(".xtitle, .ytitle, .legendtext").all_text_contents()
    assert set(HOSTILE[:2]) < set(shown)
    picture = ElementTree.fromstring(saved(page.get_by_role("button", name="as SVG").first))
    assert set(shown) <= set(texts_in(picture))
    assert "<b>x.csv" in "".join(texts_in(picture))
    assert not [node for node in picture.iter() if node.tag.endswith(("script", "img")) or "onload" in node.attrib]
    file = open_file(saved(button(page, "HTML")))
    expect(file.locator(".xtitle").first).to_have_text(HOSTILE[0])
    expect(file.locator("img, [onload]")).to_have_count(0)


def test_a_view_with_no_slider_is_a_still_picture_of_hostile_documents(browse, open_file):
    page = browse(f"tfidf?{urlencode({'docs': HOSTILE, 'query': HOSTILE[0]}, doseq=True)}")
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_contain_text("A still picture")
    file = open_file(saved(button(page, "HTML")))
    assert readout(file, "top-score") == readout(page, "top-score")
    expect(file.locator("textarea")).to_have_value("\n".join(HOSTILE))
    expect(file.locator("textarea")).not_to_be_editable()
    expect(file.locator('img, [onload], [type="range"]')).to_have_count(0)


def test_a_long_link_gives_its_code_and_any_slider(browse, open_file, capsys):
    points = "".join(f"&points={x},{y}" for x, y in np.random.default_rng(0).uniform(-1, 1, (200, 2)))
    page = browse(f"regression?data=drawn{points}")
    on_screen = readout(page, "train-mse")
    page.get_by_role("tab", name="The code").click()
    script, notebook = (saved(page.get_by_role("link", name=name)) for name in ("script.py", "notebook.ipynb"))
    exec("\n".join(cell["source"] for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"), {})
    assert float(dict(map(str.split, capsys.readouterr().out.splitlines()))["train-mse"]) == approx(on_screen)
    button(page, "Save").click()
    assert (saved(button(page, "Script")), saved(button(page, "Notebook"))) == (script, notebook)
    expect(page.get_by_role("dialog")).not_to_contain_text(DATA_FILE)
    page.get_by_role("dialog").get_by_label("Slider").select_option("lam")
    file = open_file(saved(button(page, "HTML")))
    assert readout(file, "train-mse") == on_screen
    slider(file, "lam").press("End")
    assert readout(file, "train-mse") > on_screen


def test_the_dialog_offers_the_array_file_and_outlives_a_lost_connection(visit):
    table = pd.DataFrame(np.random.default_rng(0).random((3000, 8)), columns=list("abcdefgh"))
    page = visit("pca?data=upload", wait=False)
    choose_file(page, "long.csv", table.to_csv(index=False).encode())
    settle(page)
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"Both need {DATA_FILE}")
    page.route("**/api/offline", lambda route: route.abort())
    button(page, "HTML").click()
    expect(page.get_by_role("dialog")).to_contain_text("The server does not answer")
    assert np.load(io.BytesIO(saved(button(page, "Data"))))["x"].shape == (3000, 8)
