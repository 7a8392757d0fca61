"""The lecture format, and the lectures that come ready."""

import base64
import json
import random
import zlib

import pytest

from tests.stage import BY_PATH, numbers, state_at
from ui.frames import Order, frame
from ui.lectures.format import MOST_BYTES, Lecture, LectureError, Slide, from_file, from_link, to_file, to_link
from ui.lectures.outline import outline, stop
from ui.lectures.routes import READY, linked
from ui.text import ASSETS, preset

FILE_1 = """{"version": 1, "title": "Week 3", "slides": [
  {"lesson": "overfitting", "settings": "view=u-curve&degree=14", "note": "Why is λ 0?",
   "pin": "view=u-curve&degree=3", "lock": ["n"], "hide": ["noise"]},
  {"lesson": "regression", "settings": "guide=squares"}]}""".encode()
LINK_1 = (
    b"eNp1jzsOwjAQRK9iTUFlJCKoIkUcgwKlQMmSrGLZ4LWDUJSTcQfOhO0KCrr9zNuZXTCTF3YWdaUROBhCjRPRpPbQEMM9CerzAkMiWQaXiCuH"
    b"wHbICipV0mBmejRx20U_06anwRM11SFprAvl6vhULOr9Urtjmt7Y_oGys3HdlHxh0WqMKUVpHAuhXfVXHJ8ZKS_8pBlighq5x0taY23XDx-3"
    b"T14"
)


def file_of(*slides, **fields):
    return json.dumps({"version": 1, "title": "", "slides": slides} | fields).encode()


def test_version_1_opens_whole():
    lecture = from_file(FILE_1, BY_PATH)
    assert lecture == from_link(LINK_1, BY_PATH) == from_file(b"\xef\xbb\xbf" + to_file(lecture), BY_PATH)
    assert lecture == from_link(to_link(lecture).encode(), BY_PATH)
    first, second = outline(lecture, BY_PATH).stops
    assert (lecture.title, first.note, first.answer) == ("Week 3", "Why is λ 0?", None)
    assert first.address == "overfitting?view=u-curve&degree=14&pin=view%3Du-curve%26degree%3D3&lock=n&hide=noise"
    assert "points=4,7" in second.address
    assert second.answer["guide"] == ["squares.answer"]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "cannot be read"),
        (b"x,y\n1,2", "cannot be read"),
        (b'{"version": 1, "title": "\xff", "slides": []}', "cannot be read"),
        (b'{"x":' + b"[" * 100_000, "cannot be read"),
        (file_of({"lesson": "pca", "note": "x" * 201}), r"200.*slides\[0\].note"),
        (file_of({"lesson": "pca", "address": "/data"}), "unknown field `address`"),
        (file_of(version=2, slides="of another shape"), "newer Argmin Lab"),
        (file_of({"lesson": "pca"}, {"lesson": "../data"}), "Slide 2 needs the lesson “../data”"),
        (file_of(*[{"lesson": "pca"}] * 101), "100 slides"),
        (b" " * (MOST_BYTES + 1), "250 kB"),
        (file_of({"lesson": "tfidf", "settings": "docs=" + "é" * 6000}), "Slide 1 holds more"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_a_sentence(content, complaint):
    with pytest.raises(LectureError, match=complaint):
        outline(from_file(content, BY_PATH), BY_PATH)


def test_a_link_cut_anywhere_is_damaged_and_one_that_swells_is_refused():
    for text in [*(LINK_1[:end] for end in range(len(LINK_1))), b"no-such-lecture", "λ".encode()]:
        with pytest.raises(LectureError, match="damaged"):
            linked(text, BY_PATH)
    with pytest.raises(LectureError, match="250 kB"):
        linked(base64.urlsafe_b64encode(zlib.compress(b" " * 40 * MOST_BYTES)), BY_PATH)


def test_a_slide_sets_only_what_its_lesson_reads():
    slide = Slide("pca", "k=1%23x&lecture=other&present=0&embed=true", pin="&slide=9")
    assert stop(BY_PATH["pca"], slide).address == "pca?view=fit&k=1%23x&pin=%26slide%3D9"


def test_a_lecture_too_long_for_a_link_still_has_a_file():
    draw = random.Random(0)
    lecture = Lecture(
        1, "", tuple(Slide("pca", note=draw.randbytes(100).hex(), pin=draw.randbytes(99).hex()) for _ in range(99))
    )
    found = outline(lecture, BY_PATH)
    assert not found.link
    assert "too long for a link" in found.objection
    assert from_file(found.file.encode(), BY_PATH) == lecture


def ready(name):
    return from_file((ASSETS / "lectures" / f"{name}.json").read_bytes(), BY_PATH)


@pytest.mark.parametrize("name", READY)
def test_every_ready_slide_opens_with_no_notice(name):
    slides, stops = ready(name).slides, linked(name.encode(), BY_PATH).stops
    assert 16 <= len(slides) <= 22
    for slide, each in zip(slides, stops, strict=True):
        lesson, query = BY_PATH[slide.lesson], preset(each.address.partition("?")[2])
        shown = json.loads(frame(lesson, Order(lesson.path, query, framing=query)))
        assert not shown["notices"], slide
        assert {*preset(slide.settings), *preset(slide.pin), *slide.lock} <= set(shown["query"]), slide
        assert bool(shown["pin"]) == bool(slide.pin), slide
        assert bool(shown["strip"]["answers"]) == bool(each.answer), slide
        assert slide.note


# What a note says that its picture is: words of the note, the settings on show, and those that are pinned.
COMPARISONS = [
    ("The line is in gray, behind the parabola", "degree", "2", "1"),
    ("one neighbor with the pinned 15", "k", "1", "15"),
    ("Degree 3 is in gray, behind degree 14", "degree", "14", "3"),
    ("no penalty is in gray. Only λ has changed", "lam", "0.02", "0"),
    ("One Gaussian is in gray, behind a mixture", "model", "mixture", "gaussian"),
    ("Swap to drop those rows", "method", "regression", "drop"),
    ("stopped short is in gray, behind the best", "start", "best", "random"),
]


def links_of(words):
    (slide,) = (slide for name in READY for slide in ready(name).slides if words in slide.note)
    return f"{slide.lesson}?{slide.settings}", f"{slide.lesson}?{slide.pin}"


@pytest.mark.parametrize(("words", "setting", "now", "then"), COMPARISONS)
def test_a_note_says_what_is_pinned(words, setting, now, then):
    shown, pinned = (state_at(link).query for link in links_of(words))
    assert (shown[setting], pinned[setting]) == ([now], [then])
    assert {name for name in shown if shown[name] != pinned[name]} <= {setting, "step", "trial"}


def test_what_the_notes_take_for_granted():
    best, stuck = map(numbers, links_of("stopped short"))
    assert stuck["objective"] > 2 * best["objective"]
    assert best["objective"] == pytest.approx(best["best-objective"])
    penalized, _ = links_of("when does the remedy start to hurt")
    assert numbers(penalized.replace("lam=0.02", "lam=1"))["population-risk"] > numbers(penalized)["population-risk"]
    assert numbers(links_of("These gaps are real")[0])["incomplete"] > 0
    bell = numbers(links_of("Move and widen the bell")[0])
    assert numbers(links_of("Move and widen the bell")[0].replace("sigma=1.2", "sigma=2"))["nll"] < bell["nll"]
