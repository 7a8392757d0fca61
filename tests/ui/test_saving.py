"""The offline file's frames, the script and the notebook, without a browser."""

import asyncio
import contextlib
import io
import json

import nbformat
import numpy as np
import pytest
from pytest import approx
from starlette.applications import Starlette
from starlette.testclient import TestClient

from pages import LESSONS
from tests.stage import BY_PATH, frame_at, state_at, uploaded, values_of
from ui.file_routes import file_of, file_routes
from ui.frames import Order
from ui.offline_route import offline_route
from ui.own import NOTHING
from ui.reel import Reel
from ui.script import DATA_FILE, NOTEBOOK_FILE, SCRIPT_FILE
from ui.text import preset

HOSTILE = ["</script><img src=x onerror=alert(1)>", '"""); raise SystemExit #\\', "'\n\nraise SystemExit\u2028"]


def reel_at(link, slider, **framing):
    path, _, query = link.partition("?")
    reel = Reel(BY_PATH[path], Order(path, preset(query), framing=framing), NOTHING, slider)
    reel.start()
    while reel.wanted:
        reel.add()
    return json.loads(reel.encode()), reel.remark


def test_a_reel_holds_what_the_slider_would_show_and_opens_between_stops():
    link = "regression?degree=9&lam=0.0123"
    reel, remark = reel_at(link, "lam")
    stops = next(each["stops"] for each in frame_at(link)["controls"] if each["name"] == "lam")
    assert (reel["opening"], remark) == ("0.0123", "")
    assert reel["control"]["stops"] == sorted([*stops, "0.0123"], key=float)
    for stop in reel["control"]["stops"]:
        saved, live = reel["frames"][stop], frame_at(link, lam=stop)
        assert saved["readouts"] == live["readouts"]
        assert saved["columns"][0][0]["figure"] == live["columns"][0][0]["figure"]
        assert saved["columns"][0][0]["points"] is None
        assert "Degree = 9" in saved["settings"]


@pytest.mark.parametrize(("limit", "value"), [("MOST_STOPS", 5), ("MOST_BYTES", 120_000)])
def test_a_reel_past_a_limit_is_thinned_evenly_and_says_so(monkeypatch, limit, value):
    monkeypatch.setattr(f"ui.reel.{limit}", value)
    reel, remark = reel_at("regression?degree=7", "degree")
    stops = list(map(int, reel["control"]["stops"]))
    assert {0, 7, 15} < set(stops)
    assert max(np.diff(stops)) <= 4
    assert f"{len(stops)} of the slider's 16 stops" in remark


def test_a_reel_has_the_sentence_in_place_of_the_tour():
    step = BY_PATH["regression"].text.tour[0]
    reel, _ = reel_at(f"regression?guide={step.id}", "", present=["1"])
    assert reel["control"] is None
    assert reel["frames"][""]["strip"] == frame_at("regression")["strip"] | {"links": []}


@pytest.fixture
def client():
    with TestClient(Starlette(routes=[offline_route(LESSONS), *file_routes(BY_PATH)])) as client:
        yield client


def offline(client, slider, **order):
    return client.post("/api/offline", json={"order": {"lesson": "regression", "query": {}} | order, "slider": slider})


def test_the_route_reports_progress_and_ends_even_if_the_server_is_never_quiet(client, monkeypatch):
    monkeypatch.setattr("ui.offline_route.WORKERS.later", lambda *_: asyncio.sleep(0, []))
    *progress, last = map(json.loads, offline(client, "degree").text.splitlines())
    assert progress == [{"done": done, "of": 16} for done in range(1, 17)]
    assert last["file"].startswith("<!doctype html>")


def test_what_cannot_be_saved_gets_a_sentence(client):
    assert "no such slider" in offline(client, "nothing").json()["trouble"]
    assert "no such slider" in offline(client, "degree", framing={"lock": ["degree"]}).json()["trouble"]
    assert offline(client, "", lesson="nothing").status_code == 404
    assert offline(client, "", query={"data": ["upload"]}).status_code == 404
    assert client.post("/download/regression/script.py", json=[1]).status_code == 400
    assert client.post("/download/regression", json={"data": ["drawn"], "points": ["0,0"]}).status_code == 409


def printed_by(sources):
    printed, names = io.StringIO(), {}
    with contextlib.redirect_stdout(printed):
        for source in sources:
            exec(source, names)
    return {name: float(value) for name, value in map(str.split, printed.getvalue().splitlines())}, names


def cells_of(lesson, state):
    book = json.loads(file_of(lesson, state, NOTEBOOK_FILE))
    nbformat.validate(book)
    return ([cell["source"] for cell in book["cells"] if cell["cell_type"] == kind] for kind in ("markdown", "code"))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path)
def test_every_notebook_is_valid_and_is_the_script_in_whole_statements(lesson):
    for view in lesson.views:
        state = lesson.at({"view": [view.name]})
        script = view.script(state.values)
        words, code = cells_of(lesson, state)
        assert len(code) >= 2
        assert all(compile(cell, "cell", "exec") for cell in code)
        assert "\n".join(code).split() == script.split()
        assert (DATA_FILE in words[0]) == bool(script.arrays)


def hostile_states():
    rng = np.random.default_rng(0)
    table = uploaded(dict(zip(HOSTILE, [rng.random(30), rng.random(30), HOSTILE * 10], strict=True)))
    yield "classification", state_at("classification?data=upload", table)
    documents = [f"{text.splitlines()[0]} cat" for text in HOSTILE]
    uncut = {"idf": ["sklearn"], "tf": ["raw"], "normalize": ["1"]}  # this script holds the documents as they are
    yield "tfidf", BY_PATH["tfidf"].at({"docs": documents, "query": [HOSTILE[0]], **uncut})


def test_hostile_names_and_documents_stay_text_in_the_script_and_the_notebook():
    for path, state in hostile_states():
        words, code = cells_of(BY_PATH[path], state)
        assert "onerror" not in "".join(words)
        for sources in (code, [file_of(BY_PATH[path], state, SCRIPT_FILE)]):
            printed, names = printed_by(sources)
            assert printed
            assert printed == approx({name: values_of(state)[name] for name in printed}, rel=1e-5)
    assert names["documents"][:2] == [f"{text} cat" for text in HOSTILE[:2]]


def test_a_notebook_runs_beside_its_array_file(tmp_path, monkeypatch):
    lesson = BY_PATH["pca"]
    state = state_at(
        "pca?data=upload", uploaded(dict(zip("abcdefgh", np.random.default_rng(0).random((8, 3000)), strict=True)))
    )
    words, code = cells_of(lesson, state)
    monkeypatch.chdir(tmp_path)
    (tmp_path / DATA_FILE).write_bytes(file_of(lesson, state, DATA_FILE))
    assert DATA_FILE in words[0]
    assert printed_by(code)[0]["explained"] == approx(values_of(state)["explained"])
